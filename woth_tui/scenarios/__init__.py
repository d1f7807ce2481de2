"""Hex scenarios: their file, the generator, its checks, edits and exports."""
