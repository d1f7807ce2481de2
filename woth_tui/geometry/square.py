"""The 24" square table, one cell to the inch, from A1 in the north-west to X24."""

from functools import cache
from math import dist, hypot, isqrt
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta

from woth_tui.geometry.grid import Grid, bits, compass
from woth_tui.geometry.layout import Layout, Scale, Size
from woth_tui.text import plural

SIZE = 24
CELLS = range(SIZE * SIZE)
EVERYWHERE = (1 << len(CELLS)) - 1
XY = tuple((cell % SIZE, cell // SIZE) for cell in CELLS)
Cell = Annotated[int, Meta(ge=0, lt=len(CELLS))]


def at(x: int, y: int) -> int:
    return y * SIZE + x


def on_table(x: int, y: int) -> bool:
    return 0 <= x < SIZE and 0 <= y < SIZE


def gap2(a: int, b: int) -> int:
    """The square of the distance, which is exact."""
    (ax, ay), (bx, by) = XY[a], XY[b]
    return (ax - bx) ** 2 + (ay - by) ** 2


@cache
def _band(start: int, length: int, stride: int) -> int:
    return bits(n * stride for n in range(max(start, 0), min(start + length, SIZE)))


def rectangle(left: int, top: int, width: int, height: int) -> int:
    """The part of a rectangle that lies on the table."""
    return _band(left, width, 1) * _band(top, height, SIZE)


@cache
def _disc(x: int, inches: int) -> int:
    """About a cell of this column, with its top in the first row, and as if the table had no south edge."""
    halves = (isqrt(inches**2 - dy**2) for dy in range(-inches, inches + 1))
    return sum(_band(x - half, 2 * half + 1, 1) << row * SIZE for row, half in enumerate(halves))


@cache
def within(cell: int, inches: int) -> int:
    (x, y), inches = XY[cell], min(max(inches, 0), 2 * SIZE)
    return _disc(x, inches) << y * SIZE >> inches * SIZE & EVERYWHERE


CONTACT = tuple(rectangle(x - 1, y - 1, 3, 3) ^ 1 << at(x, y) for x, y in XY)
BIT = tuple(1 << cell for cell in CELLS)
_WEST, _EAST = rectangle(0, 0, 1, SIZE), rectangle(SIZE - 1, 0, 1, SIZE)


def spread(mask: int) -> int:
    """These cells and all that are in contact with them."""
    mask |= (mask & ~_WEST) >> 1 | (mask & ~_EAST) << 1
    return (mask | mask >> SIZE | mask << SIZE) & EVERYWHERE


@cache
def _offsets(dx: int, dy: int) -> tuple[int, ...]:
    across, down = abs(dx), abs(dy)
    x = y = 0
    result = []
    while (x, y) != (across, down):
        # Which cell border the line meets next; through a corner it meets both and enters neither neighbour.
        lead = (2 * x + 1) * down - (2 * y + 1) * across
        x, y = x + (lead <= 0), y + (lead >= 0)
        result.append((x if dx > 0 else -x) + (y if dy > 0 else -y) * SIZE)
    return tuple(result)


def ray(start: int, end: int) -> list[int]:
    """The cells whose inside the line between two centres enters, in order: without `start`, with `end`."""
    (ax, ay), (bx, by) = XY[start], XY[end]
    return [start + offset for offset in _offsets(bx - ax, by - ay)]


@cache
def _crossed(dx: int, dy: int) -> int:
    # Raised by a row, since a line running south-west may begin with a step back along its own.
    return bits(offset + SIZE for offset in _offsets(dx, dy)[:-1])


def between(a: int, b: int) -> int:
    """The cells that the line from one centre to another crosses, without either end."""
    if a > b:
        a, b = b, a
    (ax, ay), (bx, by) = XY[a], XY[b]
    return _crossed(bx - ax, by - ay) << a >> SIZE


class Table(Grid):
    scales = (
        Scale(2, 2, Size(2, 1)),
        Scale(3, 2, Size(3, 1)),
        Scale(3, 3, Size(3, 1)),
        Scale(4, 4, Size(4, 2)),
        Scale(5, 4, Size(5, 2)),
        Scale(6, 6, Size(6, 3)),
    )

    def __init__(self) -> None:
        super().__init__(f"{ascii_uppercase[x]}{y + 1}" for x, y in XY)

    def lay_out(self, scale: Scale) -> Layout:
        across, down, _ = scale
        owners = [[at(x // across, half // down) for x in range(SIZE * across)] for half in range(SIZE * down)]
        tops = [(y * down + 1) // 2 for y in range(SIZE)]  # the first row that a cell has to itself
        return Layout(
            scale,
            owners,
            origins=[(x * across, tops[y]) for x, y in XY],
            shades=[(x + y) % 2 for x, y in XY],
            letters={x * across + (across - 1) // 2: ascii_uppercase[x] for x in range(SIZE)},
            numbers={top: str(y + 1) for y, top in enumerate(tops)},
            margin=2 if across == 2 else 3,
        )

    def step(self, cell: int, dx: int, dy: int) -> int:
        x, y = XY[cell]
        return at(min(max(x + dx, 0), SIZE - 1), min(max(y + dy, 0), SIZE - 1))

    def distance(self, start: int, end: int) -> int:
        return round(dist(XY[start], XY[end]))

    def length(self, distance: int) -> str:
        return f'{distance}"'

    def around(self, cells: int) -> int:
        return spread(cells)

    def grown(self, cells: int, ring: int) -> int:
        if ring % 2:
            return spread(cells)
        sideways = (cells & ~_WEST) >> 1 | (cells & ~_EAST) << 1
        return (cells | sideways | cells >> SIZE | cells << SIZE) & EVERYWHERE

    def point(self, cell: int) -> tuple[float, float]:
        return XY[cell][0] / (SIZE - 1), XY[cell][1] / (SIZE - 1)

    def way(self, start: int, end: int) -> str:
        (ax, ay), (bx, by) = XY[start], XY[end]
        return f"{plural(round(hypot(bx - ax, by - ay)), 'inch', 'inches')} {compass(bx - ax, by - ay)}"


TABLE = Table()
