"""A campaign's map: where its places lie, what the player knows of them, and the one drawing of it."""
