"""The exact odds of one attack."""

from functools import lru_cache
from math import comb

from msgspec import Struct

from woth_tui.games.hexbattle.rules.attacks import Attack, at_most, break_test, save_needed, steadied_by
from woth_tui.games.hexbattle.rules.habits.catalogue import HAZARD_HITS
from woth_tui.games.hexbattle.rules.state import Position, stats
from woth_tui.games.hexbattle.rules.tables import Rules


class Forecast(Struct, frozen=True, gc=False):
    """What one attack does, exactly, before any leader reacts."""

    losses: float  # the mean
    destroyed: float
    tested: float  # it survives, and must take a Break Test
    breaks: float  # it survives, and fails that test


def forecast(pos: Position, rules: Rules, blow: Attack, target: int) -> Forecast:
    unit, test = pos.units[target], break_test(pos, rules, target)
    return _forecast(
        blow.dice,
        blow.wounds,
        unit.strength,
        unit.strength if test is None else rules.battle.test_after - unit.lost,
        12 if test is None or steadied_by(unit) is not None else test.needs,
    )


def hazard_losses(pos: Position, rules: Rules, number: int) -> float:
    """The mean losses from a hazard's hits."""
    unit = pos.units[number]
    own = stats(rules, unit)
    return _forecast(HAZARD_HITS, (save_needed(own, own.save) - 1) / 6, unit.strength, unit.strength, 12).losses


@lru_cache(maxsize=16384)
def _forecast(dice: int, wound: float, strength: int, to_test: int, needs: int) -> Forecast:
    chances = [comb(dice, n) * wound**n * (1 - wound) ** (dice - n) for n in range(dice + 1)]
    tested = sum(chances[max(0, to_test) : strength])
    losses = sum(min(n, strength) * chance for n, chance in enumerate(chances))
    return Forecast(losses, sum(chances[strength:]), tested, tested * (1 - at_most(needs)))
