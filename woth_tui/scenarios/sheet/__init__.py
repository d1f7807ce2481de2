"""A scenario as a sheet to print and play from, as text or SVG."""
