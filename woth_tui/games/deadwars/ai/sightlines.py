"""Sight and cover between one cell and every other at once, as sets of cells. `Ground` has the rule for a pair."""

from collections import defaultdict
from functools import cache, lru_cache, reduce
from itertools import product
from operator import or_

from woth_tui.games.deadwars.rules.ground import Ground
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import CELLS, CONTACT, EVERYWHERE, SIZE, XY, at, ray, rectangle

# A pattern is a set of cells as seen from ORIGIN. Those to the west are kept apart, or its rows would overlap.
ORIGIN = len(CELLS)
WEST = 2 * len(CELLS)
WIDE = tuple(x + 2 * SIZE * y for x, y in XY)  # a numbering in which the difference of two cells tells their offset


@cache
def _patterns() -> tuple[dict[int, int], dict[int, int]]:
    """By an obstacle's offset from the viewer: all the cells behind it, and those of them that touch it."""
    behind: dict[int, int] = defaultdict(int)
    touching: dict[int, int] = defaultdict(int)
    for dx, dy in product(range(1 - SIZE, SIZE), repeat=2):
        start, end = at(max(-dx, 0), max(-dy, 0)), at(max(dx, 0), max(dy, 0))
        target = 1 << ORIGIN + end - start + (WEST if dx < 0 else 0)
        for obstacle in ray(start, end)[:-1]:
            behind[WIDE[obstacle] - WIDE[start]] |= target
            if CONTACT[end] >> obstacle & 1:
                touching[WIDE[obstacle] - WIDE[start]] |= target
    return behind, touching


@lru_cache(maxsize=64)
def _listed(cells: int) -> list[int]:
    return [WIDE[cell] for cell in cells_of(cells)]


def _cast(patterns: dict[int, int], viewer: int, obstacles: list[int]) -> int:
    here, east = WIDE[viewer], rectangle(XY[viewer][0], 0, SIZE, SIZE)
    cells = reduce(or_, [patterns[obstacle - here] for obstacle in obstacles], 0) << viewer >> ORIGIN
    return cells & east | cells >> WEST & (EVERYWHERE ^ east)


class Sightlines:
    """Each set is of cells in sight. Soft cover counts only where there is no hard."""

    __slots__ = ("bare", "hard", "hard_from", "seen", "soft", "soft_from")

    def __init__(self, table: Ground, cell: int) -> None:
        behind, touching = _patterns()
        self.seen = EVERYWHERE ^ _cast(behind, cell, _listed(table.wall))
        # The cells that have cover, or none, against a shot from this one.
        self.hard = self.seen & (table.hard | _cast(touching, cell, _listed(table.hard)))
        self.soft = self.seen & ~self.hard & (table.soft | _cast(touching, cell, _listed(table.soft)))
        self.bare = self.seen ^ self.hard ^ self.soft

        def screened(cover: int) -> int:
            if cover >> cell & 1:
                return self.seen
            return self.seen & _cast(behind, cell, [WIDE[each] for each in cells_of(cover & CONTACT[cell])])

        # The cells against whose shots this one has cover.
        self.hard_from = screened(table.hard)
        self.soft_from = screened(table.soft) & ~self.hard_from


sightlines = lru_cache(maxsize=1024)(Sightlines)
