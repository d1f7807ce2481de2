"""Terrain had in place of a unit, and the victory marker that comes with it."""

from collections.abc import Iterable

from woth_tui.games.hexbattle.generator.model import Terrain
from woth_tui.games.hexbattle.rules.troops import WATER
from woth_tui.geometry.grid import bits
from woth_tui.geometry.hexes import HALF, NEIGHBOURS, XY


def owner(cell: int) -> int:
    """The side in whose half a hex lies; the middle row is given to the north."""
    return 0 if HALF[0] >> cell & 1 else 1


def traded_by(side: int, terrain: Iterable[Terrain]) -> list[Terrain]:
    """A rampart can be had in no other way, so it need not say that it was traded for."""
    return [t for t in terrain if (t.kind == "rampart" or (t.traded and t.kind not in WATER)) and owner(t.cell) == side]


def row_beside(cell: int, side: int, forward: bool) -> list[int]:
    """The hexes directly ahead of one, or behind it, for a side that faces the enemy's edge."""
    row = XY[cell][1] + (1 if forward != bool(side) else -1)
    return [other for other in NEIGHBOURS[cell] if XY[other][1] == row]


def marker_places(side: int, traded: Iterable[Terrain], taken: int) -> int:
    """On one of the hills or forests, or on an empty hex directly behind one of the ramparts."""
    places = 0
    for terrain in traded:
        behind = bits(row_beside(terrain.cell, side, forward=False)) & ~taken
        places |= behind if terrain.kind == "rampart" else 1 << terrain.cell
    return places
