"""The hex board: 113 pointy-top hexes in nine rows, in three sections."""

from math import sqrt
from string import ascii_uppercase
from typing import Annotated, Final

from msgspec import Meta

from woth_tui.geometry.grid import Grid, bits, compass
from woth_tui.geometry.layout import NOWHERE, Layout, Scale, Size
from woth_tui.text import plural

ROWS = 9
# x counts half-hexes from the west and y counts rows from the north, both from 0.
XY = tuple((x, y) for y in range(ROWS) for x in range(y % 2, 25, 2))
HEXES = range(len(XY))
EVERYWHERE = (1 << len(XY)) - 1
AT = {xy: cell for cell, xy in enumerate(XY)}
Hex = Annotated[int, Meta(ge=0, lt=len(XY))]

DIRECTIONS = ("NE", "E", "SE", "SW", "W", "NW")
STEPS = ((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
BESIDE = tuple(tuple(AT.get((x + dx, y + dy)) for dx, dy in STEPS) for x, y in XY)  # by direction; None off the board
NEIGHBOURS = tuple(tuple(cell for cell in six if cell is not None) for six in BESIDE)
DISTANCE = tuple(tuple(abs(ay - by) + max(0, abs(ax - bx) - abs(ay - by)) // 2 for bx, by in XY) for ax, ay in XY)

SECTIONS: Final = ("west", "centre", "east")
SECTION = tuple(bits(c for c in HEXES if low <= XY[c][0] <= high) for low, high in ((0, 7), (7, 17), (17, 24)))
SECTIONS_OF = tuple(tuple(s for s in range(3) if SECTION[s] >> c & 1) for c in HEXES)
HALVES: Final = ("north", "south")  # north is p1
HALF = tuple(bits(c for c in HEXES if XY[c][1] in rows) for rows in (range(5), range(4, 9)))
BACK_ROWS = tuple(bits(c for c in HEXES if XY[c][1] in rows) for rows in (range(4), range(5, 9)))
AROUND = tuple(map(bits, NEIGHBOURS))
EDGE = bits(c for c in HEXES if len(NEIGHBOURS[c]) < 6)
# Hexes are numbered so that each direction is one shift of a set's bits: 1 along a row, 12 or 13 between rows.
_NE, _E, _SE, _SW, _W, _NW = (bits(c for c in HEXES if BESIDE[c][way] is not None) for way in range(6))


def spread(hexes: int) -> int:
    """A set of hexes with all their neighbours."""
    south = (hexes & _E) << 1 | (hexes & _SW) << 12 | (hexes & _SE) << 13
    return hexes | south | (hexes & _W) >> 1 | (hexes & _NE) >> 12 | (hexes & _NW) >> 13


def with_east(hexes: int) -> int:
    """Those of a set of hexes whose eastern neighbour is in it too."""
    return hexes & hexes >> 1 & _E


def pieces(hexes: int) -> list[int]:
    """A set of hexes, split into its connected parts."""
    parts = []
    while hexes:
        part = hexes & -hexes
        while (wider := spread(part) & hexes) != part:
            part = wider
        parts.append(part)
        hexes ^= part
    return parts


def _outline(scale: Scale) -> dict[int, int]:
    """For each half row of a hex, how many columns it is short of the full width on either side."""
    insets = dict.fromkeys(range(scale.down), 0)
    if scale.across > 4:
        shoulder = (scale.across + 2) // 6
        point = scale.across // 2 - shoulder
        insets |= {-1: point, 0: shoulder, scale.down - 1: shoulder, scale.down: point}
    return insets


class Board(Grid):
    """The smallest hexes are bricks. The others have points, which reach half a row into the rows beside them."""

    scales = (Scale(4, 4, Size(4, 2)), Scale(6, 6, Size(5, 3)), Scale(8, 8, Size(6, 3)), Scale(10, 10, Size(8, 4)))

    def __init__(self) -> None:
        super().__init__(f"{ascii_uppercase[x // 2]}{y + 1}" for x, y in XY)

    def lay_out(self, scale: Scale) -> Layout:
        across, down, counter = scale
        top = 0 if across == 4 else 2 if across == 6 else 1  # in half rows, so that counters start on a whole row
        owners = [[NOWHERE] * (13 * across) for _ in range(ROWS * down + 2 * top)]
        origins = []
        for cell, (x, y) in enumerate(XY):
            left, first = x * across // 2, top + y * down
            for half, inset in _outline(scale).items():
                owners[first + half][left + inset : left + across - inset] = [cell] * (across - 2 * inset)
            origins.append((left + (across - counter.columns + 1) // 2, (first + down // 2 - counter.rows + 1) // 2))
        seams = [(column * across, origins[AT[0, y]][1]) for column in (4, 9) for y in range(0, ROWS, 2)]
        return Layout(
            scale,
            owners,
            origins,
            shades=[(x + 3 * (y % 2)) // 2 % 3 for x, y in XY],
            letters={x * across + across // 2 - 1: ascii_uppercase[x] for x in range(13)},
            numbers={origins[AT[y % 2, y]][1] + (counter.rows - 1) // 2: str(y + 1) for y in range(ROWS)},
            margin=2,
            seams=frozenset((x - 1, y + row) for x, y in seams for row in range(counter.rows)),
        )

    def step(self, cell: int, dx: int, dy: int) -> int:
        x, y = XY[cell]
        if not dy:
            return AT.get((x + 2 * dx, y), cell)
        if dx:
            return AT.get((x + dx, y + dy), cell)
        # Straight up or down keeps to one letter's column.
        return AT.get((x - 1 if y % 2 or x == 24 else x + 1, y + dy), cell)

    def distance(self, start: int, end: int) -> int:
        return DISTANCE[start][end]

    def length(self, distance: int) -> str:
        return plural(distance, "hex", "hexes")

    def around(self, cells: int) -> int:
        return spread(cells)

    def point(self, cell: int) -> tuple[float, float]:
        return XY[cell][0] / 24, XY[cell][1] / (ROWS - 1)

    def way(self, start: int, end: int) -> str:
        (ax, ay), (bx, by) = XY[start], XY[end]
        return f"{plural(DISTANCE[start][end], 'hex', 'hexes')} {compass(bx - ax, (by - ay) * sqrt(3))}"


BOARD = Board()


def too_close(enemies: int, gap: int) -> int:
    """The hexes that lie less than `gap` from any of these."""
    for _ in range(gap - 1):
        enemies = spread(enemies)
    return enemies
