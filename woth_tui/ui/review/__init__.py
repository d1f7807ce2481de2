"""A game replayed, and its review."""
