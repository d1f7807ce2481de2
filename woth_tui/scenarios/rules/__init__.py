"""A mission: what is written, how it stands, and the steps that run it. A game's rules need only these."""
