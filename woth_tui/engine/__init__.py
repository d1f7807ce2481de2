"""Answer in, events out: steps, questions, events, dice and odds. It knows no game."""
