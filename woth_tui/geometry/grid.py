"""What the two boards share: named cells, sets of cells, and a layout in terminal characters."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from math import atan2, pi
from typing import Any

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
    """A board's cells, and where each is drawn. `large` is the layout for a big terminal."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
        self.index = {name: cell for cell, name in enumerate(self.names)}

    @abstractmethod
    def tile_size(self, large: bool) -> tuple[int, int]:
        """A tile's columns and rows."""

    @abstractmethod
    def origin(self, cell: int, large: bool) -> tuple[int, int]:
        """The column and row of a tile's first character."""

    @abstractmethod
    def backdrop(self, large: bool) -> list[str]:
        """Rulers and outlines, in rows of equal length, over which tiles are drawn."""

    @abstractmethod
    def step(self, cell: int, dx: int, dy: int) -> int:
        """Where a cursor key leads; at the edge, the same cell."""

    @abstractmethod
    def way(self, start: int, end: int) -> str:
        """Distance and direction in words."""

    def cell_at(self, x: int, y: int, large: bool) -> int | None:
        width, height = self.tile_size(large)
        for cell in range(len(self.names)):
            left, top = self.origin(cell, large)
            if left <= x < left + width and top <= y < top + height:
                return cell
        return None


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
