"""Each W.O.T.H faction against the field: `python -m tests.benchmarks.woth [GAMES_A_PAIR]`."""

import sys
import tempfile
from collections import Counter
from itertools import permutations
from pathlib import Path

from woth_tui.ai.simulate import scored, simulate
from woth_tui.games.catalogue import find_game
from woth_tui.storage.home import Home


def main(games):
    game, points = find_game("woth"), Counter()
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        factions = list(game.referee.rules(home.content).factions)
        for seed, (first, second) in enumerate(permutations(factions, 2), games):
            tally = simulate(game, home, {"p1-faction": first, "p2-faction": second}, ("normal", "normal"), games, seed)
            points.update({first: tally.p1_points, second: games - tally.p1_points})
    for faction in factions:
        print(f"{faction:12} {scored(points[faction], games * 2 * (len(factions) - 1))}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
