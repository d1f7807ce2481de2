"""The game as the computer plays it."""
