"""Scenarios for any game: a map, two forces and a mission. All of this is our design."""
