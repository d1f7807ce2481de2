"""One computer player against another: its score, its thinking time, and how true the winning chances were."""

import statistics
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import click
import numpy as np

from tests.benchmarks.fit import logistic
from tests.benchmarks.players import players
from woth_tui.ai.evaluation import chance, for_side
from woth_tui.ai.simulate import new_play, scored, spread
from woth_tui.cli.simulate import progress_bar
from woth_tui.engine.dice import Stream, derive, throw
from woth_tui.engine.questions import Roll
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.storage.home import Home

BANDS = (0.5, 0.55, 0.65, 0.75, 0.85, 0.95, 1.01)
RESAMPLES = 1000


@dataclass
class Duel:
    points: float  # the player's
    p1_points: float
    seconds: list[float]  # of CPU, for each of the player's own turns
    forecasts: list[tuple[float, int]]  # p1's chance and lead in score, as each turn begins


def turn_of(game, play):
    """A side's turn; in Dead Wars, a figure's activation."""
    status = game.referee.status(play.pos, play.rules)
    return status, (status.turn, status.active, game.id == "deadwars" and game.referee.stage(play))


def duel(game_id, home, seats, given, seed, number):
    """Each table is played twice, with the seats changed over."""
    game, side, seed = find_game(game_id), number % 2, derive(seed, "strength", number // 2)
    play = new_play(game, home, game.settle(game.referee.rules(home.content), (home, home), given), seed)
    seated = [players(game_id)[seat] for seat in seats]
    whim, rolls, seconds, forecasts = Stream(seed, "whim", side), 0, Counter(), {}
    while (question := play.question) is not None:
        if isinstance(question, Roll):
            play.roll(throw(seed, rolls, question))
            rolls += 1
            continue
        status, turn = turn_of(game, play)
        if status.turn and turn not in forecasts and game.evaluator.quiet(play):
            forecasts[turn] = chance(game, play), status.score[0] - status.score[1]
        started = time.process_time()
        answer = seated[question.player != side](game, play, whim)
        if question.player == side == status.active:
            seconds[turn] += time.process_time() - started
        play.choose(answer)
    result = chance(game, play)
    return Duel(for_side(side, result), result, list(seconds.values()), list(forecasts.values()))


def ratio(tops, bottoms):
    """A mean over positions, and its 95% interval. Those of one game share a result, so whole games are resampled."""
    picks = np.random.default_rng(0).integers(len(tops), size=(RESAMPLES, len(tops)))
    low, high = np.quantile(tops[picks].sum(axis=1) / bottoms[picks].sum(axis=1).clip(1), (0.025, 0.975))
    return tops.sum() / bottoms.sum(), low, high


def calibration(duels):
    rows = [(n, *forecast, duel.p1_points) for n, duel in enumerate(duels) for forecast in duel.forecasts]
    games, said, leads, results = map(np.array, zip(*rows, strict=True))

    def mean(values, among=True):
        among = np.broadcast_to(among, games.shape)
        return ratio(np.bincount(games, values * among), np.bincount(games, among))

    favoured, won = np.maximum(said, 1 - said), np.where(said >= 0.5, results, 1 - results)
    for low, high in pairwise(BANDS):
        if (band := (low <= favoured) & (favoured < high)).any():
            share = "{:.1%} ({:.1%} to {:.1%})".format(*mean(won, band))
            yield f"  {band.sum():5} positions given {favoured[band].mean():.1%} scored {share}"
    # The rival forecast gets the best slope there is for these very games.
    by_score = min(((logistic(slope * leads) - results) ** 2 for slope in np.geomspace(0.01, 3, 200)), key=np.mean)
    ours = (said - results) ** 2
    yield f"  Brier score {ours.mean():.4f}; from the score difference alone {by_score.mean():.4f}"
    yield "  better by {:.4f} ({:.4f} to {:.4f})".format(*mean(by_score - ours))


def findings(seats, duels):
    yield f"{seats[0]} against {seats[1]}: {scored(sum(duel.points for duel in duels), len(duels))}"
    drawn = sum(duel.points == 0.5 for duel in duels)
    yield f"  {sum(duel.points == 1 for duel in duels)} won, {drawn} drawn"
    seconds = [each for duel in duels for each in duel.seconds]
    median, p95 = statistics.median(seconds), np.quantile(seconds, 0.95)
    yield f"  {len(seconds)} turns: median {median:.2f} s of CPU, p95 {p95:.2f} s, longest {max(seconds):.2f} s"
    yield from calibration(duels)


@click.command(help=__doc__)
@click.argument("game_id", metavar="GAME", type=click.Choice(list(GAMES)))
@click.argument("player", default="hard")
@click.argument("rival", default="normal")
@click.option("--games", type=click.IntRange(2), default=100)
@click.option("--seed", type=int, default=0)
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE")
@click.option("--jobs", type=click.IntRange(1), default=1)
def main(game_id, player, rival, games, seed, options, jobs):
    seats, given, duels = (player, rival), dict(option.split("=", 1) for option in options), []
    with tempfile.TemporaryDirectory() as folder, progress_bar("Playing", games) as advance:
        for played in spread(partial(duel, game_id, Home(Path(folder)), seats, given, seed), games, jobs):
            duels.append(played)
            advance()
    print(*findings(seats, duels), sep="\n")


if __name__ == "__main__":
    main()
