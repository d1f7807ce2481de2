"""What the two boards share: named cells, sets of cells, and a layout in terminal characters."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from math import atan2, pi
from typing import Any, ClassVar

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
