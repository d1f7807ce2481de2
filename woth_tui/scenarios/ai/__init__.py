"""A mission as the computer plays it."""
