"""The game as a player sees it."""
