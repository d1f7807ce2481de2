"""Where a river may run. It is laid from its mouth at the board's edge, a hex at a time, one sector after another.

Each hex touches only the one before it, so the river is one hex wide. A hex is allowed only if the river can still be
finished from it, so no choice leads to a dead end.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise, permutations
from typing import Annotated, NamedTuple

from msgspec import Meta

from woth_tui.engine.values import Value
from woth_tui.games.hexbattle.generator.sectors import AREA, PLACING_ORDER, adjacent
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import AROUND, DISTANCE, EDGE, EVERYWHERE, HEXES, pieces, spread

SectorNumber = Annotated[int, Meta(ge=0, le=5)]
_STEPS_TO = tuple(tuple(min(DISTANCE[cell][other] for other in cells_of(area)) for cell in HEXES) for area in AREA)


class Leg(Value, frozen=True):
    """One sector's stretch of a river. It flows on from the last one, or else forks from the river's side."""

    sector: SectorNumber
    fork: bool = False


def systems(sectors: Iterable[int]) -> list[frozenset[int]]:
    """River sectors grouped by river: those that are adjacent share one."""
    groups: list[frozenset[int]] = []
    for number in sectors:
        joined = [group for group in groups if any(adjacent(number, other) for other in group)]
        groups = [group for group in groups if group not in joined] + [frozenset({number}).union(*joined)]
    return sorted(groups, key=min)


@cache
def route(system: frozenset[int]) -> tuple[Leg, ...]:
    """The order in which a river's sectors are laid, flank to flank if it can be. Only a T of four needs a fork."""
    orders = permutations(number for number in PLACING_ORDER if number in system)
    chains = [order for order in orders if all(adjacent(a, b) for a, b in pairwise(order))]
    if chains:
        return tuple(map(Leg, min(chains, key=lambda order: (order[0] % 3 == 1, order[-1] % 3 == 1))))
    bar = range(3) if 0 in system else range(3, 6)
    return (*map(Leg, bar), *(Leg(number, fork=True) for number in system.difference(bar)))


class Course(NamedTuple):
    """A river part-way through being laid."""

    legs: tuple[Leg, ...]  # the one being laid, and those to come
    water: int  # its hexes so far
    head: int | None  # the last of them
    begun: bool  # whether this leg has a hex yet
    barred: int  # other rivers and their banks
    shortest: int
    longest: int

    @property
    def length(self) -> int:
        """In this leg's sector. A shared hex counts in both its sectors."""
        return (self.water & AREA[self.legs[0].sector]).bit_count()

    def adding(self, cell: int) -> "Course":
        return Course(self.legs, self.water | 1 << cell, cell, True, self.barred, self.shortest, self.longest)

    def moving_on(self) -> "Course":
        return Course(self.legs[1:], self.water, self.head, False, self.barred, self.shortest, self.longest)


def _touching(course: Course) -> list[int]:
    """The hexes that would keep the river one hex wide, whatever became of it afterwards."""
    leg, water, head = course.legs[0], course.water, course.head
    room = AREA[leg.sector] & ~water & ~course.barred
    if head is None:
        return list(cells_of(room & EDGE))
    if leg.fork and not course.begun:
        room &= spread(water & ~EDGE) & ~EDGE
    elif course.length >= course.longest or (EDGE >> head & 1 and water != 1 << head):
        return []  # long enough, or it has run off the board again
    else:
        room &= AROUND[head] & ~(EDGE if EDGE >> head & 1 else 0)
    return [cell for cell in cells_of(room) if (AROUND[cell] & water).bit_count() == 1]


def may_end(course: Course) -> bool:
    """May this leg stop here?"""
    if course.length < course.shortest:
        return False
    rest = course.moving_on()
    forks = (leg for leg in rest.legs if leg.fork and adjacent(leg.sector, course.legs[0].sector))
    return not rest.legs or (all(_touching(rest._replace(legs=(leg,))) for leg in forks) and _finishable(rest))


@lru_cache(maxsize=20_000)
def _finishable(course: Course) -> bool:
    if may_end(course):
        return True
    onward = _touching(course)
    if len(course.legs) > 1 and not course.legs[1].fork:
        steps = _STEPS_TO[course.legs[1].sector]
        onward = sorted((c for c in onward if steps[c] <= course.longest - course.length), key=steps.__getitem__)
    return any(_finishable(course.adding(cell)) for cell in onward)


def next_hexes(course: Course) -> int:
    return bits(cell for cell in _touching(course) if _finishable(course.adding(cell)))


def crossing_places(river: int, crossings: int, sectors: Sequence[int]) -> int:
    """Where the first of these sectors may put its bridge or ford, so that the others can still join all the land."""

    def enough(made: int, waiting: Sequence[int]) -> bool:
        if not waiting:
            return len(pieces(EVERYWHERE & ~river | made)) == 1
        return any(enough(made | 1 << cell, waiting[1:]) for cell in places(made, waiting[0]))

    def places(made: int, number: int) -> Iterable[int]:
        return cells_of(river & AREA[number] & ~made & ~EDGE)

    return bits(cell for cell in places(crossings, sectors[0]) if enough(crossings | 1 << cell, sectors[1:]))
