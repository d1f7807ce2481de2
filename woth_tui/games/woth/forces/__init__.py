"""Who fights."""
