"""Facing, arcs and sight on the hex board. A unit faces a corner: 0 is north, and the rest follow clockwise."""

from functools import cache
from math import atan2, degrees, sqrt
from typing import Annotated, Literal

from msgspec import Meta

from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import AT, BESIDE, DISTANCE, STEPS, XY, too_close

Facing = Annotated[int, Meta(ge=0, le=5)]
Arc = Literal["front", "right", "rear", "left"]
FACINGS = ("n", "ne", "se", "s", "sw", "nw")
FACING_NAMES = ("north", "north-east", "south-east", "south", "south-west", "north-west")
NORTH, SOUTH = 0, 3

# A facing lies between the hex sides numbered facing - 1, on its left, and facing, on its right.
FRONT = tuple(tuple(bits(c for c in (six[f - 1], six[f]) if c is not None) for f in range(6)) for six in BESIDE)
# By bearing from straight ahead. Exactly 60 degrees from ahead or behind is a flank.
_ARCS: tuple[Arc, ...] = (
    *("front", "front", "right", "right", "right", "rear"),
    *("rear", "rear", "left", "left", "left", "front"),
)


@cache
def _bearing(dx: int, dy: int) -> int:
    """Twice the number of the corner that points exactly this way, or else the odd number between two corners."""
    corner, beyond = divmod(round(degrees(atan2(dx, -dy * sqrt(3)))) % 360, 60)
    return 2 * corner + (beyond > 0)


BEARING = tuple(tuple(_bearing(bx - ax, by - ay) for bx, by in XY) for ax, ay in XY)


def arc(cell: int, facing: int, other: int) -> Arc:
    """Where another hex lies, for a unit in this one."""
    return _ARCS[BEARING[cell][other] - 2 * facing]


@cache
def _by_bearing(cell: int) -> list[int]:
    found = [0] * len(_ARCS)
    for other, bearing in enumerate(BEARING[cell]):
        if other != cell:
            found[bearing] |= 1 << other
    return found


@cache
def in_arc(cell: int, facing: int, which: Arc) -> int:
    return sum(cells for bearing, cells in enumerate(_by_bearing(cell)) if _ARCS[bearing - 2 * facing] == which)


@cache
def within(cell: int, distance: int) -> int:
    return too_close(1 << cell, distance + 1) if distance >= 0 else 0


def ahead(cell: int, facing: int) -> int | None:
    """The hex that a corner points at, just past the two front hexes."""
    (x, y), (lx, ly), (rx, ry) = XY[cell], STEPS[facing - 1], STEPS[facing]
    return AT.get((x + lx + rx, y + ly + ry))


def direction(cell: int, neighbour: int) -> int:
    return BESIDE[cell].index(neighbour)


@cache
def _between(dx: int, dy: int, distance: int) -> tuple[frozenset[tuple[int, int]], ...]:
    """A line of sight from the origin, which is the same anywhere on the board."""
    steps = 12 * distance
    found: dict[frozenset[tuple[int, int]], None] = {}
    for step in range(1, steps, 2):  # odd twelfths of a step miss every corner, and sample every hex that is cut
        px, py = dx * step, dy * step
        near = {
            (x, y): (x * steps - px) ** 2 + 3 * (y * steps - py) ** 2
            for y in (py // steps, py // steps + 1)
            for x in range(px // steps - 1, px // steps + 3)
            if (x + y) % 2 == 0
        }
        least = min(near.values())
        found[frozenset(xy for xy, far in near.items() if far == least)] = None
    ends = {(0, 0), (dx, dy)}
    crossed = {xy for spot in found if len(spot) == 1 for xy in spot}
    return tuple(spot for spot in found if not spot & ends and (len(spot) == 1 or not spot & crossed))


@cache
def sight_line(start: int, end: int) -> tuple[int, ...]:
    """What lies between two centres, as sets of hexes: one for a hex crossed, two where the line runs along a side."""
    (ax, ay), (bx, by) = XY[start], XY[end]
    spots = ([(ax + x, ay + y) for x, y in spot] for spot in _between(bx - ax, by - ay, DISTANCE[start][end]))
    return tuple(bits(AT[xy] for xy in spot) for spot in spots if all(xy in AT for xy in spot))


def in_sight(start: int, end: int, blocking: int) -> bool:
    for spot in sight_line(start, end):  # noqa: SIM110 (three times as fast as all() over a generator)
        if spot & blocking == spot:
            return False
    return True


def nearest(cell: int, cells: int) -> list[int]:
    """Those of a set of hexes that are closest to one."""
    least = min((DISTANCE[cell][other] for other in cells_of(cells)), default=0)
    return list(cells_of(cells & within(cell, least)))
