"""Tune `hard`'s weights for Dead Wars, by SPSA: `python -m tests.benchmarks.deadwars_weights [PAIRS [JOBS]]`.

Two sets, nudged opposite ways at random, play one table from both sides, and the estimate moves toward the winner.
It starts from `HARD`, and prints the mean of the second half of its course.
"""

import sys
import tempfile
from dataclasses import asdict
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean

from woth_tui.ai.evaluation import chance, for_side
from woth_tui.ai.simulate import new_play, scored
from woth_tui.engine.dice import Stream, derive
from woth_tui.engine.questions import Roll
from woth_tui.games.deadwars.ai import policy
from woth_tui.games.deadwars.ai.weights import HARD, NORMAL, Weights
from woth_tui.games.deadwars.game import GAME
from woth_tui.storage.home import Home

NUDGES = {
    "figure": 0.2, "figure_per_round": 0.06, "holder": 0.3, "waiting_holder": 0.35, "gunner": 0.07, "caution": 0.25,
    "pin": 0.002, "finish": 0.25, "gods_die": 0.05, "backup": 0.08, "on_the_way": 0.15, "march": 1.8,
    "left_to_friend": 0.2, "crowded": 0.2, "lasting": 0.1, "gunner_stays": 0.05, "under_fire": 0.004,
    "in_melee": 0.02, "field_of_fire": 0.015, "cover": 0.05, "deploy_cover": 1.5, "deploy_apart": 2,
    "deploy_seen": 0.25, "shrine_near": 0.8, "shrine_guarded": 2, "shrine_central": 0.5,
}  # fmt: skip
SIGNED = {"gunner", "crowded", "lasting", "gunner_stays", "finish", "shrine_central", "deploy_seen", "deploy_apart"}
RATE, BATCH = 0.025, 20
HOME = Home(Path(tempfile.gettempdir()) / "no such home")


def moved(weights, amounts):
    values = {name: value + amounts[name] * NUDGES[name] for name, value in asdict(weights).items()}
    return Weights(**{name: value if name in SIGNED else max(value, 0) for name, value in values.items()})


def both_ways(first, second, seed):
    """The first set's points from two games, and its lead in gods' dice."""
    points = lead = 0
    for side in (0, 1):
        play = new_play(GAME, HOME, GAME.settle(GAME.referee.rules(HOME.content), (HOME, HOME), {}), seed)
        dice = Stream(seed)
        while question := play.question:
            if isinstance(question, Roll):
                play.roll(dice.dice(question))
            else:
                play.choose(next(policy.answers(play, first if question.player == side else second)))
        points += for_side(side, chance(GAME, play))
        lead += play.pos.earned[side] - play.pos.earned[1 - side]
    return points, lead


def trial(weights, number):
    stream = Stream(seed := derive(0, repr(HARD), number), "nudge")
    signs = {name: stream.pick((-1, 1)) for name in NUDGES}
    points, lead = both_ways(moved(weights, signs), moved(weights, {name: -signs[name] for name in signs}), seed)
    return {name: sign * ((points - 1) / 2 + lead / 20) for name, sign in signs.items()}


def main(pairs=6000, jobs=2):
    course = [HARD]
    with Pool(jobs) as pool:
        for start in range(0, pairs, BATCH):
            pulls = pool.map(partial(trial, course[-1]), range(start, start + BATCH), chunksize=1)
            course.append(moved(course[-1], {name: RATE * sum(pull[name] for pull in pulls) for name in NUDGES}))
        late = course[len(course) // 2 :]
        found = Weights(**{name: round(fmean(getattr(each, name) for each in late), 4) for name in NUDGES})
        print(found, flush=True)
        results = pool.map(partial(both_ways, found, NORMAL), [derive(1, "weights", n) for n in range(pairs // 10)])
    print("With no search, against normal:", scored(sum(points for points, _ in results), 2 * len(results)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
