"""Generated missions with `normal` on both sides: the task's score, and what seeing the objectives is worth."""

import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import click

from tests.benchmarks.players import players
from woth_tui.ai.players import PLAYERS
from woth_tui.ai.simulate import new_play, play_out, scored
from woth_tui.engine.dice import derive
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.scenarios.ai import tactics
from woth_tui.scenarios.generate import KINDS
from woth_tui.storage.home import Home


def blind(game, play, whim):
    with patch.object(tactics, "orders", return_value=None):
        return PLAYERS["normal"](game, play, whim)


def points(game, home, kind, seats, number, seed):
    """What the side with the task scores. It is p1 and p2 by turns; `seats` has its player first."""
    side, own_seed = number % 2, derive(seed, kind, number)
    given = {"mission": kind, "mission-side": f"p{side + 1}"}
    options = game.settle(game.referee.rules(home.content), (home, home), given)
    with patch.dict(PLAYERS, players(game.id), blind=blind):
        outcome = play_out(game, new_play(game, home, options, own_seed), seats[::-1] if side else seats, own_seed)
    return 0.5 if outcome.winner is None else float(outcome.winner == side)


@click.command(help=__doc__)
@click.argument("game_id", metavar="GAME", type=click.Choice(list(GAMES)))
@click.argument("kinds", nargs=-1, type=click.Choice(list(KINDS)))
@click.option("--games", type=click.IntRange(2), default=200, help="For each kind.")
@click.option("--seed", default=1, help="Tune on any but 1.")
@click.option("--rival", help="Score --player against this seat, or `blind`, with and against the task by turns.")
@click.option("--player", default="normal")
def main(game_id, kinds, games, seed, rival, player):
    game, total = find_game(game_id), 0.0
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for kind in kinds or KINDS:
            began, score = time.process_time(), 0.0
            for number in range(games):
                if rival and number % 4 >= 2:
                    score += 1 - points(game, home, kind, (rival, player), number, seed)
                else:
                    score += points(game, home, kind, (player, rival or player), number, seed)
            print(f"{kind}: {scored(score, games)}, {(time.process_time() - began) / games:.2f} s a game", flush=True)
            total += score
    print(f"all: {scored(total, games * len(kinds or KINDS))}")


if __name__ == "__main__":
    main()
