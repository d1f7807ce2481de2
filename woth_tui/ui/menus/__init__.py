"""The menu, and the screens that belong to no game."""
