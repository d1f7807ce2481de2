"""A match wraps a game with its seats, dice, history, undo and autosave."""
