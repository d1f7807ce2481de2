"""The `woth` command."""
