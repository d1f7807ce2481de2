"""A club on a server: its standings, seasons and library, and the keeper that tends them."""
