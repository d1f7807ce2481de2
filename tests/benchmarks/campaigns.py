"""`normal` plays each shipped story and league: `python -m tests.benchmarks.campaigns [COUNT [SEED [NAME...]]]`."""

import sys
import tempfile
from pathlib import Path

from woth_tui.ai.simulate import scored
from woth_tui.campaign import library, simulate
from woth_tui.campaign.course import Terms
from woth_tui.match.record import Seat
from woth_tui.storage.home import Home

LEAGUE_BATTLES = 5


def measure(home, name, count, seed):
    definition = library.find(home, name)
    terms = Terms(players=(Seat("normal"), None), length=LEAGUE_BATTLES if definition.league else 0)
    played = list(simulate.careers(home, definition, terms, count, seed))
    print(f"{name}: p1 scores {scored(sum({0: 1, None: 0.5, 1: 0}[career.winner] for career in played), count)}")
    if definition.league:
        score = scored(*simulate.first_winner_points(played, LEAGUE_BATTLES))
        print(f"  the first winner, in battle {LEAGUE_BATTLES}: {score}")
    battles, dead = sum(len(career.battles) for career in played), sum(career.dead for career in played)
    print(f"  {battles / count:.1f} battles and {dead / count:.1f} of p1's dead in each", flush=True)


def main(count=200, seed=1000, *names):
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for name in names or [item.path.stem for item in library.items(home) if not item.value.expedition]:
            measure(home, name, int(count), int(seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
