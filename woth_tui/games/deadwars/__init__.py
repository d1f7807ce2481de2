"""Dead Wars 2000, by Deathzap."""
