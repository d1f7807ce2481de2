"""How much of a game's swing the review explains, and how long it takes.

A game's swing is how far the chance of winning ended from where it began: about 50 points. The review measures each
roll against the other throws, and each run of choices against the computer's own. What those leave of the swing is
unexplained. The share explained is 1 - (sum of |unexplained|) / (sum of |swing|), over the games.
"""

import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from tests.benchmarks.strength import ratio
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.replay import Replay
from woth_tui.match.review import Review
from woth_tui.storage.home import Home
from woth_tui.ui.review.replay import BATCH

PLAYED = {"well": ("normal", "normal"), "poorly": ("easy", "normal"), "badly": ("random", "normal")}


class Reviewed(NamedTuple):
    swing: float
    unexplained: float
    ready: float  # seconds of CPU, from opening the game
    done: float


def played(game_id, home, seats, given, seed):
    """Odd seeds change the seats over."""
    match = Match.new(find_game(game_id), home, tuple(map(Seat, seats[:: -1 if seed % 2 else 1])), given, seed)
    match.run_computer()
    return match


def reviewed(match, refine):
    started = time.process_time()
    review = Review(Replay(match))
    while not review.ready:
        review.take(review.further(BATCH))
    ready = time.process_time() - started
    while refine and not review.done:
        review.take(review.further(BATCH))
    return Reviewed(abs(review.moved()), abs(review.unexplained()), ready, time.process_time() - started)


def findings(name, reviews, refine):
    swings, unexplained, ready, done = map(np.array, zip(*reviews, strict=True))
    share, low, high = ratio(100 * (swings - unexplained), 100 * swings)
    said = f"{name:7} n={len(reviews):<3} explained {share:.0%} ({low:.0%} to {high:.0%})"
    said += f"; opens in {statistics.median(ready):.1f} s, at most {max(ready):.1f}"
    return said + (f"; refined in {statistics.median(done):.1f} s, at most {max(done):.1f}" if refine else "")


@click.command(help=__doc__)
@click.argument("game_ids", metavar="[GAME]...", type=click.Choice(list(GAMES)), nargs=-1)
@click.option("--games", type=click.IntRange(1), default=10, help="Of each standard of play.")
@click.option("--seed", type=int, default=0)
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE")
@click.option("--refine", is_flag=True, help="Time the second pass too. It does not change the totals.")
def main(game_ids, games, seed, options, refine):
    given = dict(option.split("=", 1) for option in options)
    with tempfile.TemporaryDirectory() as folder:
        for game_id in game_ids or GAMES:
            print(game_id)
            every = []
            for name, seats in PLAYED.items():
                matches = (played(game_id, Home(Path(folder)), seats, given, seed + n) for n in range(games))
                every += (reviews := [reviewed(match, refine) for match in matches])
                print(" ", findings(name, reviews, refine), flush=True)
            print(" ", findings("all", every, refine))


if __name__ == "__main__":
    main()
