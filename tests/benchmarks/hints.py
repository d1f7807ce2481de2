"""How well hints tell answers apart, over positions sampled from games between `normal` players."""

import statistics
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

import click

from woth_tui.ai.hints import SHOWN, all_level, hints, ranked
from woth_tui.engine.dice import Stream
from woth_tui.engine.questions import Choice
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.scenarios.generate import KINDS
from woth_tui.storage.home import Home
from woth_tui.text import percent

SEATS = (Seat("human"), Seat("human"))


def positions(game, home, options, seed, count):
    """So many of one game's choices, drawn evenly from all of them."""
    play, dice, seen = Match.new(game, home, SEATS, options, seed).play.copy(), Stream(seed, "sample"), []
    while play.question:
        if isinstance(play.question, Choice):
            seen.append(play.copy())
            play.choose(game.evaluator.best(play))
        else:
            play.roll(dice.dice(play.question))
    return [seen[int((n + dice.random()) * len(seen) / count)] for n in range(count)]


def measure(game, sample, show):
    tally, seconds = Counter(), []
    for play in sample:
        started = time.process_time()
        found = hints(game, play)
        seconds.append(time.process_time() - started)
        reasons = [hint.reason for hint in found]
        tally["several"] += len(found) > 1
        tally["differ"] += len(found) > 1 and all(reasons) and len(set(reasons)) == len(reasons)
        tally["level"] += bool(all_level(found))
        tally["fewer"] += len(found) < min(len(ranked(game, play)), SHOWN)
        if show:
            print(play.step.prompt(play), all_level(found))
            for hint in found:
                print(f"  {play.text(hint.answer)}: {'level' if hint.level else percent(hint.chance)}; {hint.told}")
    several = tally["several"] or 1
    return (
        f"{len(sample)} positions, {tally['several']} with several hints. Of those, reasons all differ in "
        f"{tally['differ'] / several:.0%}, and {tally['level'] / several:.0%} are called level. "
        f"In {tally['fewer'] / len(sample):.0%} of all, fewer are shown since answers come to the same thing. "
        f"CPU: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s"
    )


@click.command()
@click.argument("game_ids", nargs=-1)
@click.option("--games", default=5, help="Games to sample from.")
@click.option("--each", default=12, help="Positions from each.")
@click.option("--seed", default=1000)
@click.option("--missions", is_flag=True, help="Each kind of mission by turns, in place of classic battles.")
@click.option("--show", is_flag=True, help="Print every hint.")
def main(game_ids, games, each, seed, missions, show):
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        options = cycle([{"mission": kind} for kind in KINDS] if missions else [{}])
        for game in map(find_game, game_ids or GAMES):
            sample = [play for n in range(games) for play in positions(game, home, next(options), seed + n, each)]
            print(f"{game.id}: {measure(game, sample, show)}")


if __name__ == "__main__":
    main()
