"""Lists of what the player keeps: saves, warbands, war councils and scenarios."""
