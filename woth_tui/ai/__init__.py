"""Players that work for any game, and simulation."""

COMPUTERS = ("random", "easy", "normal", "hard")
SEATS = ("human", *COMPUTERS)
