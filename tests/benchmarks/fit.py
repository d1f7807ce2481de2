"""Refit a game's evaluation to self-play, and write content/FOLDER/evaluation.toml."""

import tempfile
from functools import partial
from itertools import cycle
from pathlib import Path

import click
import numpy as np

from woth_tui.ai.evaluation import chance
from woth_tui.ai.simulate import new_play, spread
from woth_tui.cli.simulate import progress_bar
from woth_tui.engine.dice import Stream, derive
from woth_tui.engine.questions import Choice
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.scenarios.ai.features import PREFIX
from woth_tui.storage.home import Home

SELF_PLAY = {"woth": 20000, "deadwars": 2500, "hex": 700}
MISSIONS = {"woth": 4200, "deadwars": 1200, "hex": 720}
STRAY = 0.12  # how often a player tries something else, so that the fit also sees what a hunch never does
VARIED = 0.3  # the share of games played with options drawn at random
MEMORY = 0.7  # the lambda of TD(lambda)
RIDGE = 10.0
MISSION_RIDGE = {"woth": 1.0, "deadwars": 3.0, "hex": 1.0}  # with less, Dead Wars takes lost time for a gain
MISSION_SPACING = {"woth": 5, "deadwars": 8, "hex": 8}  # one quiet position in so many is fitted


def some_options(game, home, stream, missions):
    rules = game.referee.rules(home.content)
    options = game.referee.options(rules, home) if stream.random() < VARIED else []
    given = {option.key: stream.pick(option.choices) for option in options if option.key not in ("scenario", "mission")}
    if missions:
        given = {"mission": "random", "mission-side": stream.pick(["p1", "p2"])}
    return game.settle(rules, (home, home), given)


def self_play(game_id, home, missions, number):
    """The outlook of each quiet position of a game, and p1's score. No other command uses these seeds."""
    game, seed = find_game(game_id), derive(0, "fit", number)
    stream = Stream(seed, "whim")
    play, rows = new_play(game, home, some_options(game, home, stream, missions), seed), []
    due = cycle([True] + [False] * (MISSION_SPACING[game_id] - 1 if missions else 0))
    while (question := play.question) is not None:
        begun = game.evaluator.quiet(play) and game.referee.status(play.pos, play.rules).turn
        if begun and next(due) and (row := game.evaluator.features(play)) not in rows[-1:]:
            rows.append(row)
        if not isinstance(question, Choice):
            play.roll(stream.dice(question))
        else:
            play.choose(
                stream.pick(game.evaluator.candidates(play))
                if stream.random() < STRAY
                else game.evaluator.default_policy(play)
            )
    return rows, chance(game, play)


def logistic(lead):
    return 0.5 + 0.5 * np.tanh(lead / 2)


def fit(games, memory=MEMORY, ridge=RIDGE):
    """Logistic regression, at first on results. Then each position's target is blended with the estimates of the
    positions that followed it, which takes out much of the luck."""
    games = [(rows, score) for rows, score in games if rows]
    names = sorted({name for rows, _ in games for row in rows for name, amount in row.items() if amount})
    table = np.array([[row.get(name, 0) for name in names] for rows, _ in games for row in rows], dtype=float)
    scale = np.sqrt((table**2).sum(axis=0) / (table != 0).sum(axis=0))
    table /= scale
    lengths, scores = np.array([len(rows) for rows, _ in games]), np.array([score for _, score in games])
    ends, targets, weights = lengths.cumsum(), scores.repeat(lengths), np.zeros(len(names))
    for round_ in range(16):
        estimates = logistic(table @ weights)
        if round_ >= 5:
            for back in range(2, lengths.max() + 1):
                rows = ends[lengths >= back] - back
                targets[rows] = memory * targets[rows + 1] + (1 - memory) * estimates[rows + 1]
        curve = (table.T * (estimates * (1 - estimates))) @ table + ridge * np.eye(len(names))
        weights += np.linalg.solve(curve, table.T @ (targets - estimates) - ridge * weights)
    brier = np.mean((logistic(table @ weights) - scores.repeat(lengths)) ** 2)
    return dict(zip(names, weights / scale, strict=True)), brier


def write(game, home, fitted, missions):
    others = game.referee.rules(home.content).evaluation.items()
    weights = {name: weight for name, weight in others if name.startswith(PREFIX) != missions} | fitted
    if missions:
        weights[f"{PREFIX}classic"] = 1  # a battle for points is judged as a classic one is
    lines = [
        "# The weights behind `hard`, hints and reviews, fitted to self-play.",
        f"# To refit them after a change of rules: python -m tests.benchmarks.fit {game.id} [--missions]",
        "",
        "[evaluation]",
        *(f"{name} = {weight:.4f}" for name, weight in sorted(weights.items())),
    ]
    (home.content.root / game.folder / "evaluation.toml").write_text("\n".join(lines) + "\n")


@click.command(help=__doc__)
@click.argument("game_id", metavar="GAME", type=click.Choice(list(GAMES)))
@click.option("--games", type=click.IntRange(10), help="How many to play.")
@click.option("--jobs", type=click.IntRange(1), default=1)
@click.option("--missions", is_flag=True, help="Fit the weights for missions, and leave the classic ones.")
def main(game_id, games, jobs, missions):
    games, played = games or (MISSIONS if missions else SELF_PLAY)[game_id], []
    with tempfile.TemporaryDirectory() as folder, progress_bar("Self-play", games) as advance:
        home = Home(Path(folder))
        for result in spread(partial(self_play, game_id, home, missions), games, jobs):
            played.append(result)
            advance()
    weights, brier = fit(played, ridge=MISSION_RIDGE[game_id] if missions else RIDGE)
    write(find_game(game_id), home, weights, missions)
    print(f"{len(weights)} weights; Brier score on the games fitted: {brier:.4f}")


if __name__ == "__main__":
    main()
