"""A table's terrain as sets of cells, and what follows from it alone: sight, cover and shortest paths."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import sqrt

from woth_tui.games.deadwars.rules.state import Edge
from woth_tui.geometry.grid import bits
from woth_tui.geometry.square import CONTACT, EVERYWHERE, SIZE, between, rectangle

WALL, HARD, SOFT, OPEN = "#=~."
CENTRE = rectangle(SIZE // 2 - 1, SIZE // 2 - 1, 2, 2)
OPPOSITE: dict[Edge, Edge] = {"north": "south", "south": "north", "west": "east", "east": "west"}
HEADINGS = ((1, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1))
OFFSETS = tuple(dx + dy * SIZE for dx, dy in HEADINGS)
# Every length that a path can have, shortest first, with its straight and its diagonal steps.
_LENGTHS = sorted((a + b * sqrt(2), a, b) for a, b in product(range(121), range(85)) if 0 < a + b * sqrt(2) <= 120)

Exits = tuple[int, ...]  # for each heading, the cells from which a step that way is allowed


def before(cells: int, offset: int) -> int:
    """The cells from which one step leads into these. It wraps at the table's sides, which `Exits` rule out."""
    return cells >> offset if offset > 0 else cells << -offset


def straight(exits: Exits, cells: int) -> int:
    return (cells & exits[0]) << 1 | (cells & exits[1]) << SIZE | (cells & exits[4]) >> 1 | (cells & exits[5]) >> SIZE


def diagonal(exits: Exits, cells: int) -> int:
    south = (cells & exits[2]) << SIZE + 1 | (cells & exits[3]) << SIZE - 1
    return south | (cells & exits[6]) >> SIZE + 1 | (cells & exits[7]) >> SIZE - 1


def flood(exits: Exits, start: int, inches: float) -> Iterator[tuple[float, int]]:
    """Each distance from a set of cells, rising, with the cells whose shortest path is that long."""
    yield 0, start
    unseen = EVERYWHERE ^ start
    waiting = {(1, 0): straight(exits, start), (0, 1): diagonal(exits, start)}
    for length, a, b in _LENGTHS:
        if length > inches or not waiting:
            return
        if ring := waiting.pop((a, b), 0) & unseen:
            unseen ^= ring
            waiting[a + 1, b] = waiting.get((a + 1, b), 0) | straight(exits, ring)
            waiting[a, b + 1] = waiting.get((a, b + 1), 0) | diagonal(exits, ring)
            yield length, ring


class Ground:
    def __init__(self, terrain: tuple[str, ...]) -> None:
        cells = "".join(terrain)
        self.wall, self.hard, self.soft = (
            bits(cell for cell, found in enumerate(cells) if found == kind) for kind in (WALL, HARD, SOFT)
        )
        self.open = EVERYWHERE ^ self.wall
        # A diagonal needs both cells beside it open, so that no step cuts a wall's corner.
        self.exits: Exits = tuple(
            rectangle(-dx, -dy, SIZE, SIZE)
            & self.open
            & before(self.open, dx)
            & before(self.open, dy * SIZE)
            & before(self.open, dx + dy * SIZE)
            for dx, dy in HEADINGS
        )

    def sees(self, a: int, b: int) -> bool:
        return not between(a, b) & self.wall

    def cover(self, firer: int, target: int) -> str:
        """`hard`, `soft` or nothing: what the target stands on, or the line crosses next to it."""
        shelter = between(firer, target) & CONTACT[target] | 1 << target
        if shelter & self.hard:
            return "hard"
        return "soft" if shelter & self.soft else ""

    def edge(self, edge: Edge, depth: int) -> int:
        """The open cells within so many rows of an edge."""
        x, y = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}[edge]
        return rectangle(x * (SIZE - depth), y * (SIZE - depth), SIZE, SIZE) & self.open

    def connected(self) -> bool:
        reached, found = 0, self.open & -self.open
        while found != reached:
            reached, found = found, found | straight(self.exits, found)
        return reached == self.open


ground = lru_cache(maxsize=16)(Ground)
