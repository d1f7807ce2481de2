"""Tune `hard`'s weights for Dead Wars, by SPSA, and print them.

In each game two sets, nudged opposite ways at random, play each other. After each batch, the luck of the dice and of
the warbands is regressed out of the results, and the weights move toward the sets that did better than their luck.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from woth_tui.ai.evaluation import chance
from woth_tui.ai.simulate import new_play
from woth_tui.engine.dice import Stream, derive
from woth_tui.engine.questions import Roll
from woth_tui.games.deadwars.ai import policy
from woth_tui.games.deadwars.ai.estimates import ap_chances
from woth_tui.games.deadwars.ai.weights import HARD, HARD_ON_MISSION
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.events import ActionRolled, Died, GotUp, SaveRolled, StayedDown
from woth_tui.games.deadwars.rules.rounds import points_standing
from woth_tui.scenarios.generate import KINDS
from woth_tui.storage.home import Home

CLASSIC = {
    "figure": 0.25, "figure_per_round": 0.08, "holder": 0.3, "waiting_holder": 0.25, "gunner": 0.08, "caution": 0.3,
    "gods_die": 0.06, "on_the_way": 0.2, "march": 2, "lasting": 0.25, "gunner_stays": 0.12, "under_fire": 0.005,
    "cover": 0.06, "action": 0.2, "last_life": 0.2, "support": 0.35, "threat": 0.3, "volley": 0.4,
    "weakest_link": 0.015, "aim": 0.025, "relied_on": 0.1, "willing": 0.25, "worn": 0.5, "deploy_cover": 2,
    "deploy_apart": 2, "deploy_seen": 0.3, "deploy_view": 0.6, "shrine_near": 0.8, "shrine_central": 0.5,
    "shrine_view": 2.5,
}  # fmt: skip
MISSIONS = {
    "errand": 0.3, "hunted": 1.8, "guarded": 2, "shy": 9, "idle_shrine": 0.12, "dash": 0.5, "escort": 0.7,
    "chase": 0.45, "place": 0.9, "hold": 0.3, "gunner_hangs_back": 0.15, "threat": 0.25, "aim": 0.025,
    "gods_die": 0.06, "caution": 0.3, "action": 0.15, "figure": 0.3, "wreck": 0.6, "hinder": 0.4, "flee": 0.7,
}  # fmt: skip
SIGNED = {"gunner", "gunner_stays", "shrine_central", "deploy_seen", "deploy_apart", "gunner_hangs_back"}
SHARES = {"on_the_way", "last_life", "relied_on", "willing"}
BATCH = 50


def moved(weights, nudges, amounts):
    def bounded(name, value):
        least, most = -99 if name in SIGNED else 0, 1 if name in SHARES else 99
        return round(min(max(float(value), least), most), 4)

    steps = zip(nudges.items(), amounts, strict=True)
    return replace(weights, **{name: bounded(name, getattr(weights, name) + by * size) for (name, size), by in steps})


def luck(play):
    """How far p1's dice were above the average, less p2's."""
    found = dict.fromkeys(("fights", "sprints", "dodges", "deadly", "saves", "recoveries"), 0.0)
    for event in play.events:
        if isinstance(event, ActionRolled | SaveRolled | GotUp | StayedDown | Died):
            sign = -1 if play.pos.figures[event.figure].side else 1
            if isinstance(event, ActionRolled):
                usual = sum(n * share for n, share in enumerate(ap_chances(len(event.dice), max(event.needs, 2))))
                found[{"sp": "sprints", "do": "dodges"}.get(event.action, "fights")] += sign * (event.ap - usual)
                found["deadly"] += sign * (event.dice.count(6) - len(event.dice) / 6) * (event.action in ("sh", "ch"))
            elif isinstance(event, SaveRolled):
                found["saves"] += sign * (event.saved - len(event.dice) * (7 - event.needs) / 6)
            else:
                found["recoveries"] += sign * (isinstance(event, GotUp) - 1 / 6)
    return found


def trial(home, sets, given, seed):
    """How well p1 did, and what besides its weights may account for that."""
    play = new_play(GAME, home, GAME.settle(GAME.referee.rules(home.content), (home, home), given), seed)
    dice = Stream(seed)
    while question := play.question:
        if isinstance(question, Roll):
            play.roll(dice.dice(question))
        else:
            play.choose(next(policy.answers(play, sets[question.player])))
    pos, result = play.pos, chance(GAME, play) - 0.5
    causes = luck(play) | {pos.names[0]: 1, pos.names[1]: -1}
    if given:
        return result, causes | {given["mission"]: 1 if given["mission-side"] == "p1" else -1}
    standing = points_standing(pos, play.rules, 0) - points_standing(pos, play.rules, 1)
    return result / 2 + (pos.earned[0] - pos.earned[1]) / 20 + standing / 400, causes | {"picks": 1 - 2 * pos.picker}


def unexplained(trials):
    names = sorted({name for _, causes in trials for name in causes})
    table = np.array([[causes.get(name, 0) for name in names] for _, causes in trials], dtype=float)
    results = np.array([result for result, _ in trials])
    return results - table @ np.linalg.solve(table.T @ table + np.eye(len(names)), table.T @ results)


@click.command(help=__doc__)
@click.option("--games", default=3000)
@click.option("--rate", default=0.04, help="The nudges that a weight moves, for each game's worth of evidence.")
@click.option("--seed", default=0)
@click.option("--missions", is_flag=True)
def main(games, rate, seed, missions):
    weights, nudges = (HARD_ON_MISSION, MISSIONS) if missions else (HARD, CLASSIC)
    stream, trials = Stream(seed, "nudges"), []
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for start in range(0, games, BATCH):
            signs = np.array([[stream.pick((-1, 1)) for _ in nudges] for _ in range(BATCH)])
            for number, own in enumerate(signs, start):
                given = {"mission": stream.pick(list(KINDS)), "mission-side": f"p{number % 2 + 1}"} if missions else {}
                sets = moved(weights, nudges, own), moved(weights, nudges, -own)
                trials.append(trial(home, sets, given, derive(seed, "weights", number)))
            weights = moved(weights, nudges, rate * unexplained(trials)[-BATCH:] @ signs)
            print(start + BATCH, ", ".join(f"{name}={getattr(weights, name)}" for name in nudges), flush=True)


if __name__ == "__main__":
    main()
