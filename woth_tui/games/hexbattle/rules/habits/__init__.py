"""Perks that change how a unit fights, and the units that some of them bring on."""
