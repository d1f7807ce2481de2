"""A mission as a player sees it."""
