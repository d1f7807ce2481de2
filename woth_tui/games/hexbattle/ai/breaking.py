"""How likely a unit is to fall to all the blows of one turn. A Break Test needs two losses, so blows add up to more
than their parts."""

from functools import lru_cache
from math import comb

from woth_tui.games.hexbattle.rules.abilities.universal import bolster_reach
from woth_tui.games.hexbattle.rules.attacks import break_test, steadied_by
from woth_tui.games.hexbattle.rules.state import Position
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.hexes import DISTANCE

GRAIN = 20  # mean losses are rounded to so many parts of a Strength, so that their odds can be cached
TYPICAL = 0.25  # the chance that a die wounds


@lru_cache(maxsize=8192)
def at_least(losses: int, grains: int) -> float:
    """The chance of so many losses, from blows with this mean."""
    dice = max(round(grains / GRAIN / TYPICAL), 3)
    wound = grains / GRAIN / dice
    return 1 - sum(comb(dice, n) * wound**n * (1 - wound) ** (dice - n) for n in range(min(losses, dice + 1)))


def fails_alone(pos: Position, rules: Rules, number: int) -> float:
    """The chance that a unit fails a Break Test, before anybody bolsters it."""
    test = break_test(pos, rules, number)
    return 0.0 if test is None or steadied_by(pos.units[number]) is not None else 1 - test.chance


def fails(pos: Position, rules: Rules, number: int) -> float:
    """The chance that a unit breaks if it is tested, with the best leader at hand to bolster it."""
    if not (chance := fails_alone(pos, rules, number)):
        return 0.0
    unit, reach, again = pos.units[number], bolster_reach(rules), 0.0
    distance = DISTANCE[unit.hex]
    for index, leader in enumerate(pos.leaders):
        if leader.side != unit.side or leader.hex is None or distance[leader.hex] > reach:
            continue
        spent = leader.attempted and leader.side != pos.active
        free = leader.hex == unit.hex or leader.hex not in pos.layout.at
        if free and not spent and (second := break_test(pos, rules, number, index)):
            again = max(again, second.chance)
    return chance * (1 - again)
