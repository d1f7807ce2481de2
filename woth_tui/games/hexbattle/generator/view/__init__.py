"""A scenario as it is drawn, told and printed."""
