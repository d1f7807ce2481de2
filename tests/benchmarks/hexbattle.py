"""Balance and speed of hex battles, over generated scenarios: `python -m tests.benchmarks.hexbattle [PART]...`."""

import time
from collections import Counter
from functools import partial
from itertools import cycle, islice, permutations
from statistics import mean, median
from typing import NamedTuple

import click
from msgspec.structs import replace

from woth_tui.ai.players import PLAYERS
from woth_tui.ai.simulate import Outcome, play_out, scored, spread
from woth_tui.engine.dice import derive
from woth_tui.games.hexbattle.forces.muster import from_scenario
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.rules.council import EMPTY
from woth_tui.games.hexbattle.rules.events import Attempted
from woth_tui.games.hexbattle.rules.orders import Orders
from woth_tui.scenarios.file import SEED_LIMIT
from woth_tui.storage.content import Content

CONTENT = Content()
RULES = GAME.referee.rules(CONTENT)
DOCTRINES = list(RULES.council.doctrines.values())


def still(game, play, whim):
    """Gives no orders, but shoots, strikes, moves its leaders and uses their abilities as `normal` does."""
    if isinstance(play.step, Orders):
        play = play.copy()
        play.pos = play.pos.changed(orders=())
    return game.evaluator.best(play)


PLAYERS["still"] = still


class Result(NamedTuple):
    sides: tuple  # each a seat and its council; None is a doctrine picked by the generator
    outcome: Outcome
    seconds: float
    uses: Counter


def battle(pairings, seed, number):
    sides, own_seed = pairings[number], derive(seed, number) % SEED_LIMIT
    seats, councils = zip(*sides, strict=True)
    scenario = generate(scenario_rules(CONTENT), own_seed, {}, councils)
    started = time.process_time()
    play = GAME.start(RULES, from_scenario(RULES, scenario, own_seed))
    outcome = play_out(GAME, play, seats, own_seed)
    uses = Counter(event.ability for event in play.events if isinstance(event, Attempted))
    return Result(sides, outcome, time.process_time() - started, uses)


def share(results, test):
    return scored(sum(map(test, results)), len(results))


def score(results, side):
    return share([each for each in results if side in each.sides], lambda each: each.sides[each.outcome.winner] == side)


def field(run):
    """Every doctrine against every other."""
    sides = [("normal", doctrine) for doctrine in DOCTRINES]
    results = run(sides)
    for side in sides:
        print(f"{side[1].name} against the others:", score(results, side))
    rounds = [each.outcome.turns for each in results]
    print("First player:", share(results, lambda each: each.outcome.winner == each.outcome.first))
    print("Median rounds:", median(rounds), dict(sorted(Counter(rounds).items())))
    print("Reached the round limit:", share(rounds, lambda count: count == RULES.battle.rounds))
    print(f"Decisions a player: {mean(each.outcome.decisions for each in results) / 2:.0f}")
    print(f"CPU-seconds a battle: {mean(each.seconds for each in results):.2f}")
    uses = sum((each.uses for each in results), Counter())
    for key, ability in RULES.council.abilities.items():
        print(f"  {ability.name}: {uses[key]}")


def alone(run):
    for doctrine in DOCTRINES:
        side = ("normal", replace(doctrine, creatures=()))
        print(f"{doctrine.name} abilities against none:", score(run([side, ("normal", EMPTY)]), side), flush=True)


def rivals(run):
    for seat in ("random", "still"):
        side = ("normal", None)
        print(f"normal against {seat}:", score(run([side, (seat, None)]), side), flush=True)


PARTS = {part.__name__: part for part in (field, alone, rivals)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--games", default=300, help="For each side under study.")
@click.option("--seed", default=1)
@click.option("--jobs", default=1)
def main(parts, games, seed, jobs):
    def run(sides):
        """Each pair of sides meets both ways round, on a new scenario every time."""
        pairings = list(islice(cycle(permutations(sides, 2)), games * len(sides) // 2))
        own_seed = derive(seed, *((seat, council and council.name) for seat, council in sides))
        return list(spread(partial(battle, pairings, own_seed), len(pairings), jobs))

    for part in parts or PARTS:
        PARTS[part](run)


if __name__ == "__main__":
    main()
