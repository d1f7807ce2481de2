"""The generator's three steps, in the order they are played: terrain, armies, placing."""
