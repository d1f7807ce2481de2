"""The leaders' 24 abilities, a file to a list. Outside this folder, no rule knows one from another."""
