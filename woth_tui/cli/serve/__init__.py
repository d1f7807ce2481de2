"""`woth serve`, and the host's commands beneath it."""
