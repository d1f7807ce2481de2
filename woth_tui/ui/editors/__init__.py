"""Editors of warbands, war councils and scenarios."""
