"""Where remote players meet. It is all files under locks, so it needs no server process of its own."""
