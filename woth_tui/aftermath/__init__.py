"""Between two battles: fighters, forces, and the steps that every game's campaign shares."""
