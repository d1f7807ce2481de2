"""The hex board: 113 pointy-top hexes in nine rows, in three sections."""

from math import sqrt
from string import ascii_uppercase
from typing import Annotated, Final

from msgspec import Meta

from woth_tui.geometry.grid import Grid, bits, compass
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


class Board(Grid):
    """Small tiles are 3 by 2 with a gap between; large ones are 5 by 3 inside a drawn outline."""

    def __init__(self) -> None:
        super().__init__(f"{ascii_uppercase[x // 2]}{y + 1}" for x, y in XY)

    def tile_size(self, large: bool) -> tuple[int, int]:
        return (5, 3) if large else (3, 2)

    def origin(self, cell: int, large: bool) -> tuple[int, int]:
        x, y = XY[cell]
        return (3 + 3 * x, 2 + 4 * y) if large else (2 + 2 * x, 1 + 2 * y)

    def backdrop(self, large: bool) -> list[str]:
        width, height = self.tile_size(large)
        right, bottom = self.origin(HEXES[-1], large)
        rows = [[" "] * (right + width + 1) for _ in range(bottom + height + 1 + large)]
        for cell, (x, y) in enumerate(XY):
            left, top = self.origin(cell, large)
            rows[top + large][0] = str(y + 1)
            if y < 2:  # odd rows are lettered along the top, even rows along the bottom
                rows[-y][left + width // 2] = ascii_uppercase[x // 2]
            if large:
                rows[top - 1][left - 1 : left + 6] = "_.-'-._"
                for row in rows[top : top + height]:
                    row[left - 1] = row[left + width] = "|"
        for cell, (x, y) in enumerate(XY):
            left, top = self.origin(cell, large)
            if large and (y == ROWS - 1 or x in (0, 24)):
                rows[top + height][left - 1 : left + 6] = "'-._.-'"
            if x in (8, 18):  # the section lines run between hexes in odd rows, and through them in even rows
                for row in rows[top : top + height]:
                    row[left - 1] = ":"
        return ["".join(row) for row in rows]

    def step(self, cell: int, dx: int, dy: int) -> int:
        x, y = XY[cell]
        if not dy:
            return AT.get((x + 2 * dx, y), cell)
        if dx:
            return AT.get((x + dx, y + dy), cell)
        # Straight up or down keeps to one letter's column.
        return AT.get((x - 1 if y % 2 or x == 24 else x + 1, y + dy), cell)

    def way(self, start: int, end: int) -> str:
        (ax, ay), (bx, by) = XY[start], XY[end]
        return f"{plural(DISTANCE[start][end], 'hex', 'hexes')} {compass(bx - ax, (by - ay) * sqrt(3))}"


BOARD = Board()


def too_close(enemies: int, gap: int) -> int:
    """The hexes that lie less than `gap` from any of these."""
    for _ in range(gap - 1):
        enemies = spread(enemies)
    return enemies
