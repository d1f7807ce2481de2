"""Exact odds of an action roll and of saves.

They are sums over the rules' own tests, since a pool of a dozen dice has too many throws to try one by one.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from woth_tui.games.deadwars.rules.actions import needs, rerolls, succeeds
from woth_tui.games.deadwars.rules.danger import SavingThrow
from woth_tui.games.deadwars.rules.knacks.tricks import pool
from woth_tui.games.deadwars.rules.spending import ap_to_block
from woth_tui.games.deadwars.rules.state import Activation, Position
from woth_tui.games.deadwars.rules.tables import Rules

Spread = tuple[Fraction, ...]  # the chance of 0, of 1, of 2...


def binomial(count: int, chance: Fraction) -> Spread:
    return tuple(comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(count + 1))


@lru_cache(maxsize=1024)
def ones(dice: int, rerolls_left: int) -> Spread:
    """The 1s that are left after rerolls."""
    spread = [Fraction(0)] * (dice + 1)
    for rolled, chance in enumerate(binomial(dice, Fraction(1, 6))):
        again = min(rolled, rerolls_left)
        for still, share in enumerate(ones(again, rerolls_left - again) if again else (Fraction(1),)):
            spread[rolled - again + still] += chance * share
    return tuple(spread)


@lru_cache(maxsize=1024)
def ap_spread(dice: int, target: int) -> Spread:
    if rerolls(target):  # only a 1 fails
        return ones(dice, rerolls(target))[::-1]
    return binomial(dice, Fraction(sum(succeeds(face, target) for face in range(1, 7)), 6))


def action_spread(pos: Position, rules: Rules, act: Activation) -> Spread:
    """The AP that a declared action may roll."""
    return ap_spread(pool(rules, act), needs(pos, rules, act))


def average(spread: Sequence[Fraction]) -> Fraction:
    return sum((n * chance for n, chance in enumerate(spread)), Fraction(0))


def at_least(spread: Sequence[Fraction], count: int) -> Fraction:
    return sum(spread[max(count, 0) :], Fraction(0))


@lru_cache(maxsize=1024)
def mean_deadly(count: int, chance: float, limit: int) -> float:
    """How many of so many dice or attacks are Deadly, if each has this chance to be. A `limit` of 0 is none."""
    if not limit:
        return count * chance
    return float(sum(min(n, limit) * share for n, share in enumerate(binomial(count, Fraction(chance)))))


@lru_cache(maxsize=256)
def gets_past(throws: tuple[SavingThrow, ...]) -> Fraction:
    """The chance that one danger is not saved."""
    return Fraction(prod(throw.needs - 1 for throw in throws), 6 ** len(throws))


def falls_despite_dodge(
    pos: Position, rules: Rules, who: int, count: int, passes: Fraction, deadly: int = 0, wounds: Fraction = Fraction(1)
) -> Fraction:
    """The chance that so many attacks knock a figure out, if it takes no more and then dodges with no gods' dice.

    Each of `count` plain attacks `passes` its saves with one chance, and each Deadly one `wounds` with another.
    """
    figure, chance = pos.figures[who], Fraction(0)
    dodge = action_spread(pos, rules, Activation(who, "do"))
    for lost, likelihood in enumerate(binomial(deadly, wounds)):
        for danger, share in enumerate(binomial(count, passes), len(figure.danger)):
            too_much = danger - (figure.lives - lost) + 1
            survives = at_least(dodge, ap_to_block(rules, "do", too_much)) if lost < figure.lives else 0
            chance += likelihood * share * (1 - survives)
    return chance
