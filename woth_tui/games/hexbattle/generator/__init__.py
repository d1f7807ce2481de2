"""Scenarios: their file, the sector generator, its checks and edits."""
