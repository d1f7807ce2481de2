"""W.O.T.H, War Of The Hominids, by Deathzap."""
