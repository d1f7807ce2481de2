"""A campaign that travels: its roads, the enemies on them, who fights, and the nemesis behind."""
