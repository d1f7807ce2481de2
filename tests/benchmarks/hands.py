"""How often a game changes hands between two `normal` players: without standing orders, and with the default ones."""

import tempfile
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click

from woth_tui.engine.dice import derive
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.table.timing import Timing
from woth_tui.storage.home import Home


class Asked(NamedTuple):
    """A question that was put to a person."""

    player: int
    active: int | None  # whose turn it was; None in set-up


class Hands(NamedTuple):
    set_up: int  # hand-overs before the first turn
    play: int  # and those from there on, with the one that starts it
    turns: int  # or runs of one side's activations


def start(game, home, options, seed, by_turns):
    return Match.new(game, home, (Seat("human"), Seat("human")), options, seed, timing=Timing(by_turns=by_turns))


def play_out(match):
    """Answer as `normal` would to the end, and give all that was asked."""
    asked = []
    while match.play.question:
        status = match.game.referee.status(match.play.pos, match.play.rules)
        asked.append(Asked(match.player, status.active if status.turn else None))
        match.choose(match.game.evaluator.best(match.play), match.number)
    return asked


def count(asked):
    takeovers = [next(run) for _, run in groupby(asked, key=lambda each: each.player)][1:]
    set_up = sum(each.active is None for each in takeovers)
    turns = sum(active is not None for active, _ in groupby(each.active for each in asked))
    return Hands(set_up, len(takeovers) - set_up, turns)


def row(games):
    totals = [hands.set_up + hands.play for hands in games]
    set_up, play, turns = map(fmean, zip(*games, strict=True))
    return (
        f"{fmean(totals):5.1f} a game ({min(totals)} to {max(totals)}): {set_up:.1f} in set-up, "
        f"and {play:.1f} in {turns:.1f} turns or runs, {play / turns:.2f} each"
    )


@click.command(help=__doc__)
@click.argument("game_ids", metavar="[GAME]...", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--games", type=click.IntRange(1), default=50, help="For each game, classic and with a mission.")
@click.option("--seed", default=1)
@click.option("--option", "options", type=(str, str), multiple=True, metavar="KEY VALUE", help="One of the game's.")
def main(game_ids, games, seed, options):
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for game in map(find_game, game_ids or GAMES):
            for label, mission in (("classic", "classic"), ("missions", "random")):
                given = {"mission": mission, **dict(options)}
                for by_turns in (False, True):
                    matches = (start(game, home, given, derive(seed, label, n), by_turns) for n in range(games))
                    counts = [count(play_out(match)) for match in matches]
                    print(f"{game.id:8} {label:8} {'with' if by_turns else 'without':7} {row(counts)}", flush=True)


if __name__ == "__main__":
    main()
