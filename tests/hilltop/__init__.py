"""Hilltop: a whole game in one folder. It proves the seams, and is the example in docs/architecture.md."""
