"""A club's screens: standings, seasons and the shared library."""
