"""The limits on an army, and which units may still join one."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import ceil
from operator import add
from typing import NamedTuple

from woth_tui.games.hexbattle.generator.tables import Generator, Limits
from woth_tui.games.hexbattle.rules.troops import TROOPS, People, Troop
from woth_tui.text import plural

WHOLE = 4  # costs are counted in quarters of a unit


class Tally(NamedTuple):
    units: int = 0
    blue: int = 0
    cavalry: int = 0
    ranged: int = 0
    dwarves: int = 0
    goblins: int = 0
    green_foot: int = 0
    red_foot: int = 0
    green_cavalry: int = 0
    red_cavalry: int = 0

    def plus(self, troop: Troop) -> "Tally":
        return Tally._make(map(add, self, _counted(troop)))


@cache
def _counted(troop: Troop) -> tuple[int, ...]:
    own = [(banner, arm) == troop[:2] for arm in ("foot", "cavalry") for banner in ("green", "red")]
    people = (troop.people == "dwarf", troop.people == "goblin")
    return tuple(map(int, (1, troop.banner == "blue", troop.arm == "cavalry", troop.ranged, *people, *own)))


def tally(troops: Iterable[Troop]) -> Tally:
    return Tally(*map(sum, zip(*map(_counted, troops), strict=True)))


class Terms(NamedTuple):
    """What a side has to spend, and on what."""

    allowance: int  # less any unit that it traded away
    hires: People
    dwarf_cost: int
    goblin_cost: int
    limits: Limits

    def cost(self, people: People) -> int:
        return {"human": WHOLE, "dwarf": self.dwarf_cost, "goblin": self.goblin_cost}[people]

    def spent(self, army: Tally) -> int:
        return WHOLE * army.units + (self.dwarf_cost - WHOLE) * army.dwarves + (self.goblin_cost - WHOLE) * army.goblins


def terms_of(table: Generator, allowance: int, hires: People, priced: bool) -> Terms:
    """`priced` is the variant `mercenary-costs`."""
    dwarf, goblin = (table.costs["dwarf"], table.costs["goblin"]) if priced else (WHOLE, WHOLE)
    return Terms(allowance, hires, dwarf, goblin, table.limits)


def in_units(quarters: int) -> str:
    return f"{quarters / WHOLE:g}"


class Limit(NamedTuple):
    """One of the numbered rules, as it stands for an army of some size."""

    label: str
    have: int
    bound: int
    at_least: bool
    rule: str

    @property
    def kept(self) -> bool:
        return self.have >= self.bound if self.at_least else self.have <= self.bound


def limits_on(army: Tally, size: int, limits: Limits) -> list[Limit]:
    def share(label: str, count: int, one_in: int, at_least: bool = False) -> Limit:
        bound = ceil(size / one_in) if at_least else size // one_in
        rule = f"at {'least' if at_least else 'most'} {bound} of {size} units {'must' if at_least else 'may'} be"
        return Limit(label.capitalize(), count, bound, at_least, f"{rule} {label}, not {count}")

    def escort(arm: str, greens: int, reds: int) -> Limit:
        bound = limits.greens_per_red * reds
        rule = f"{reds} red {arm} {'needs' if reds == 1 else 'need'} {bound} green {arm}, not {greens}"
        return Limit(f"Green {arm}", greens, bound, True, rule)

    return [
        share("blue", army.blue, limits.blue_one_in, at_least=True),
        escort("foot", army.green_foot, army.red_foot),
        escort("cavalry", army.green_cavalry, army.red_cavalry),
        share("cavalry", army.cavalry, limits.cavalry_one_in),
        share("ranged", army.ranged, limits.ranged_one_in),
        share("mercenaries", army.dwarves + army.goblins, limits.mercenaries_one_in),
    ]


def limits_in_sight(army: Tally, terms: Terms) -> list[Limit]:
    """The limits that bind, as they would stand if the rest of the allowance went on humans."""
    size = army.units + max(0, terms.allowance * WHOLE - terms.spent(army)) // WHOLE
    return [limit for limit in limits_on(army, size, terms.limits) if limit.bound or not limit.at_least]


def army_problems(army: Tally, terms: Terms) -> list[str]:
    """Each limit that a finished army breaks."""
    found = [limit.rule for limit in limits_on(army, army.units, terms.limits) if not limit.kept]
    if not 0 <= WHOLE * terms.allowance - (spent := terms.spent(army)) < WHOLE:
        found.append(f"it spends {in_units(spent)} of an allowance of {plural(terms.allowance, 'unit')}")
    return found


def _fillings(army: Tally, terms: Terms) -> Iterator[tuple[int, int]]:
    """The numbers of further humans and mercenaries that would spend just what is left."""
    left, cost = WHOLE * terms.allowance - terms.spent(army), terms.cost(terms.hires)
    if left >= 0:
        for hired in range(1 if cost == WHOLE else left // cost + 1):
            yield (left - hired * cost) // WHOLE, hired


def can_finish(army: Tally, terms: Terms) -> bool:
    """Could further units make this a legal army? Those would be the greens that its reds lack, and then blue foot."""
    limits = terms.limits
    green_foot = max(0, limits.greens_per_red * army.red_foot - army.green_foot)
    green_cavalry = max(0, limits.greens_per_red * army.red_cavalry - army.green_cavalry)
    for humans, hired in _fillings(army, terms):
        size = army.units + humans + hired
        blue_foot = humans + hired - green_foot - green_cavalry
        if (
            blue_foot >= 0
            and (army.blue + blue_foot) * limits.blue_one_in >= size
            and (army.cavalry + green_cavalry) * limits.cavalry_one_in <= size
            and army.ranged * limits.ranged_one_in <= size
            and (army.dwarves + army.goblins + hired) * limits.mercenaries_one_in <= size
            and (terms.hires != "dwarf" or green_cavalry <= humans)
        ):
            return True
    return False


@lru_cache(maxsize=20_000)
def recruits(army: Tally, terms: Terms) -> tuple[Troop, ...]:
    """The units that may join, each leaving a way to a legal army."""
    for_hire = (troop for troop in TROOPS.values() if troop.people in ("human", terms.hires))
    return tuple(troop for troop in for_hire if can_finish(army.plus(troop), terms))


def why_not(army: Tally, troop: Troop, terms: Terms) -> str:
    """Why a unit that is not among the `recruits` may not join."""
    if troop.people not in ("human", terms.hires):
        return f"this side may not hire {troop.people} units"
    army = army.plus(troop)
    humans, _ = next(_fillings(army, terms), (None, None))
    if humans is None:
        return "there is not enough of the allowance left"
    broken = [limit for limit in limits_on(army, army.units + humans, terms.limits) if not limit.kept]
    if over := [limit.rule for limit in broken if not limit.at_least]:
        return over[0]
    if sum(limit.bound - limit.have for limit in broken) <= humans:
        return "the green cavalry that red cavalry needs would make too many cavalry"
    needed = " and ".join(f"{limit.bound - limit.have} more {limit.label.lower()}" for limit in broken)
    return f"the army would need {needed}, with room for {humans}"
