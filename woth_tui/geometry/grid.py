"""What the two boards share: named cells, sets of cells, and a layout in terminal characters."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from math import atan2, dist, pi
from typing import Any, ClassVar

from woth_tui.errors import UserError
from woth_tui.geometry.layout import Layout, Scale

_WINDS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def bits(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def compass(east: float, south: float) -> str:
    return _WINDS[round(atan2(south, east) / (pi / 4)) % 8]


class Grid(ABC):
    """A board's cells, and where each is drawn."""

    scales: ClassVar[tuple[Scale, ...]]  # the smallest first, which fits 80x24

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
        self.index = {name: cell for cell, name in enumerate(self.names)}
        self._layouts: dict[Scale, Layout] = {}

    def layout(self, scale: Scale) -> Layout:
        if scale not in self._layouts:
            self._layouts[scale] = self.lay_out(scale)
        return self._layouts[scale]

    @abstractmethod
    def lay_out(self, scale: Scale) -> Layout: ...

    @abstractmethod
    def step(self, cell: int, dx: int, dy: int) -> int:
        """Where a cursor key leads; at the edge, the same cell."""

    @abstractmethod
    def way(self, start: int, end: int) -> str:
        """Distance and direction in words."""

    @abstractmethod
    def distance(self, start: int, end: int) -> int:
        """In the board's own measure, to the nearest whole one."""

    @abstractmethod
    def length(self, distance: int) -> str:
        """A distance with its unit, briefly."""

    @abstractmethod
    def around(self, cells: int) -> int:
        """These cells, and all that touch them."""

    def grown(self, cells: int, ring: int) -> int:
        """Like `around`, but so that ring upon ring stays round."""
        return self.around(cells)

    @abstractmethod
    def point(self, cell: int) -> tuple[float, float]:
        """How far east and south a cell is, each from 0 to 1."""

    def cell_near(self, east: float, south: float) -> int:
        return min(range(len(self.names)), key=lambda cell: dist(self.point(cell), (east, south)))

    def middle(self, cells: int) -> int:
        """The one of these that is nearest to their centre."""
        points = {cell: self.point(cell) for cell in cells_of(cells)}
        centre = [sum(axis) / len(points) for axis in zip(*points.values(), strict=True)]
        return min(points, key=lambda cell: dist(points[cell], centre))

    def nearest(self, near: int, among: int) -> int | None:
        """The one `among` some cells that is in or nearest to others, and of several, the most central."""
        if not among or not near:
            return None
        centre, ring = self.middle(near), 0
        while not near & among:
            near, ring = self.grown(near, ring), ring + 1
        return min(cells_of(near & among), key=lambda cell: dist(self.point(cell), self.point(centre)))

    def toward(self, cell: int, cells: int) -> int:
        """A cell on the way from one to the nearest of some others, a few steps ahead."""
        goal = min(cells_of(cells), key=lambda other: self.distance(cell, other))
        (east, south), (far_east, far_south) = self.point(cell), self.point(goal)
        share = min(0.12 / max(dist((east, south), (far_east, far_south)), 0.01), 1)
        return self.cell_near(east + share * (far_east - east), south + share * (far_south - south))

    def parts(self, cells: int) -> list[int]:
        """A set of cells, split into those that touch."""
        found = []
        while cells:
            part = cells & -cells
            while (wider := self.around(part) & cells) != part:
                part = wider
            found.append(part)
            cells ^= part
        return found

    def largest_part(self, cells: int) -> int:
        return max(self.parts(cells), key=int.bit_count, default=0)

    def area(self, spots: tuple[str, ...]) -> int:
        """The cells of some spots, each a cell `C3`, a block `C3-F5` or an edge `north`. Raises UserError."""
        return _area(self, spots)

    def blocks(self, cells: int) -> tuple[str, ...]:
        """A few spots that make up these cells, for `area` to read."""
        spots = []
        while cells:
            first = next(cells_of(cells))
            blocks = {f"{self.names[first]}-{self.names[last]}": _block(self, first, last) for last in cells_of(cells)}
            whole = [(block.bit_count(), spot) for spot, block in blocks.items() if not block & ~cells]
            count, spot = max(whole, key=lambda found: found[0])
            spots.append(spot if count > 1 else self.names[first])
            cells &= ~blocks[spot]
        return tuple(spots)


@cache
def _columns_and_rows(grid: Grid) -> tuple[dict[str, int], dict[int, int]]:
    columns: dict[str, int] = {}
    rows: dict[int, int] = {}
    for cell, name in enumerate(grid.names):
        columns[name[0]] = columns.get(name[0], 0) | 1 << cell
        rows[int(name[1:])] = rows.get(int(name[1:]), 0) | 1 << cell
    return columns, rows


def _block(grid: Grid, corner: int, other: int) -> int:
    columns, rows = _columns_and_rows(grid)
    west, east = sorted(grid.names[cell][0] for cell in (corner, other))
    north, south = sorted(int(grid.names[cell][1:]) for cell in (corner, other))
    across = sum(cells for letter, cells in columns.items() if west <= letter <= east)
    return across & sum(rows[number] for number in range(north, south + 1))


@lru_cache(maxsize=512)
def _area(grid: Grid, spots: tuple[str, ...]) -> int:
    rows = _columns_and_rows(grid)[1]
    edges = {
        "north": rows[1],
        "south": rows[len(rows)],
        "west": sum(row & -row for row in rows.values()),
        "east": sum(1 << row.bit_length() - 1 for row in rows.values()),
    }
    cells = 0
    for spot in spots:
        corners = [grid.index.get(corner.strip().upper(), -1) for corner in spot.split("-")]
        if spot.strip().lower() in edges:
            cells |= edges[spot.strip().lower()]
        elif len(corners) > 2 or -1 in corners:
            choices = f"a cell from A1 to {grid.names[-1]}, a block such as C3-F5, or an edge such as north"
            raise UserError(f"'{spot}' is not on the map. Give {choices}.")
        else:
            cells |= _block(grid, corners[0], corners[-1])
    return cells


class Cells(Sequence[Any]):
    """A choice's options: any `others`, and then a set of cells, which are never listed unless asked for."""

    __slots__ = ("_count", "mask", "others")

    def __init__(self, mask: int, others: tuple[Any, ...] = ()) -> None:
        self.mask, self.others = mask, others
        self._count = len(others) + mask.bit_count()

    def __len__(self) -> int:
        return self._count

    def __contains__(self, answer: object) -> bool:
        if type(answer) is int:
            return answer >= 0 and bool(self.mask >> answer & 1)
        return answer in self.others

    def __iter__(self) -> Iterator[Any]:
        yield from self.others
        yield from cells_of(self.mask)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice) or not 0 <= index < self._count:
            return list(self)[index]
        if index < len(self.others):
            return self.others[index]
        # Strike out the higher cells, and this one is the highest left. On digits, that takes no Python loop.
        digits = bin(self.mask)
        return len(digits) - 1 - digits.replace("1", "0", self._count - 1 - index).index("1")
