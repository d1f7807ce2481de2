"""Balance and speed of hex battles, over generated scenarios: `python -m tests.benchmarks.hexbattle [PART]...`."""

import time
from collections import Counter
from functools import partial
from statistics import mean, median
from typing import NamedTuple

import click
from msgspec.structs import replace

from woth_tui.ai.players import PLAYERS
from woth_tui.ai.simulate import play_out, scored, spread
from woth_tui.engine.dice import derive
from woth_tui.games.hexbattle.events import Attempted
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.muster import from_scenario
from woth_tui.games.hexbattle.orders import Orders
from woth_tui.scenarios.councils import EMPTY
from woth_tui.scenarios.generate import generate
from woth_tui.scenarios.tables import scenario_rules
from woth_tui.storage.content import Content

CONTENT = Content()
RULES = GAME.rules(CONTENT)
DOCTRINES = list(RULES.council.doctrines.values())


def still(game, play, whim):
    """Gives no orders, but shoots, strikes, moves its leaders and uses their abilities as `normal` does."""
    if isinstance(play.step, Orders):
        play = play.copy()
        play.pos = play.pos.changed(orders=())
    return game.best(play)


PLAYERS["still"] = still


class Result(NamedTuple):
    won: bool
    first_won: bool
    rounds: int
    decisions: int
    seconds: float
    uses: Counter


def battle(seats, council, rivals, seed, number):
    """The side under study takes north and south in turn. None stands for the scenario's own council."""
    side, own_seed = number % 2, derive(seed, number) % 2**62
    councils = [council, rivals[number // 2 % len(rivals)]][:: -1 if side else 1]
    scenario = generate(scenario_rules(CONTENT), own_seed, {}, tuple(councils))
    started = time.process_time()
    play = GAME.start(RULES, from_scenario(RULES, scenario, own_seed))
    outcome = play_out(GAME, play, seats[:: -1 if side else 1], own_seed)
    uses = Counter(event.ability for event in play.events if isinstance(event, Attempted))
    seconds = time.process_time() - started
    return Result(
        outcome.winner == side, outcome.winner == outcome.first, outcome.turns, outcome.decisions, seconds, uses
    )


def share(results, test):
    return scored(sum(map(test, results)), len(results))


def score(results):
    return share(results, lambda result: result.won)


def core(run):
    results = run(("normal", "normal"), None, [None])
    print("First player:", share(results, lambda result: result.first_won))
    print("Median rounds:", median(result.rounds for result in results))
    print("Rounds:", dict(sorted(Counter(result.rounds for result in results).items())))
    print("Reached the round limit:", share(results, lambda result: result.rounds == RULES.battle.rounds))
    print(f"Decisions a player: {mean(result.decisions for result in results) / 2:.0f}")
    print(f"CPU-seconds a battle: {mean(result.seconds for result in results):.2f}")
    uses = sum((result.uses for result in results), Counter())
    for key, ability in RULES.council.abilities.items():
        print(f"  {ability.name}: {uses[key]}")


def rivals(run):
    for seat in ("random", "still"):
        print(f"normal against {seat}:", score(run(("normal", seat), None, [None])))


def field(run):
    for doctrine in DOCTRINES:
        others = [other for other in DOCTRINES if other != doctrine]
        print(f"{doctrine.name} against the others:", score(run(("normal", "normal"), doctrine, others)), flush=True)


def alone(run):
    for doctrine in DOCTRINES:
        results = run(("normal", "normal"), replace(doctrine, creatures=()), [EMPTY])
        print(f"{doctrine.name}'s abilities against none:", score(results), flush=True)


PARTS = {part.__name__: part for part in (core, rivals, field, alone)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--games", default=400)
@click.option("--seed", default=1)
@click.option("--jobs", default=1)
def main(parts, games, seed, jobs):
    def run(seats, council, others):
        own_seed = derive(seed, *seats, council and council.name, len(others))
        return list(spread(partial(battle, seats, council, others, own_seed), games, jobs))

    for part in parts or PARTS:
        PARTS[part](run)


if __name__ == "__main__":
    main()
