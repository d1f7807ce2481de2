"""Where the shrines are, and who holds them."""

from functools import lru_cache
from typing import NamedTuple

from woth_tui.games.deadwars.rules.ground import CENTRE
from woth_tui.games.deadwars.rules.state import Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import BIT, TABLE, within

CENTRE_CELL = next(cells_of(CENTRE))
MOST_SHRINES = 5  # in a scenario


class Shrine(NamedTuple):
    number: int  # 0 is the centre
    cell: int
    zone: int  # the cells from which it is claimed


def shrine_name(number: int, cell: int) -> str:
    return f"the shrine at {TABLE.names[cell]}" if number else "the centre shrine"


@lru_cache(maxsize=256)
def _surroundings(placed: tuple[int, ...], inches: int) -> tuple[int, ...]:
    centre = 0
    for cell in cells_of(CENTRE):
        centre |= within(cell, inches)
    return (centre, *(within(cell, inches) for cell in placed))


def surroundings(pos: Position, inches: int) -> tuple[int, ...]:
    """For each shrine, the cells within so many inches: straight, from its nearest cell and through walls."""
    found = _surroundings(pos.shrines, inches)
    return found if pos.centre else found[1:]


def zones(pos: Position, rules: Rules) -> tuple[int, ...]:
    return surroundings(pos, rules.battle.shrine_reach)


def shrines(pos: Position, rules: Rules) -> list[Shrine]:
    cells = (CENTRE_CELL, *pos.shrines)
    return [
        Shrine(number, cells[number], zone) for number, zone in enumerate(zones(pos, rules), 0 if pos.centre else 1)
    ]


def claimants(pos: Position, zone: int) -> tuple[int, ...]:
    return tuple([who for who, figure in enumerate(pos.figures) if zone & BIT[figure.cell] and figure.standing])


def holder(pos: Position, zone: int) -> int | None:
    """The side with a figure near the shrine, if no enemy is."""
    return sole_side(pos, claimants(pos, zone))


def sole_side(pos: Position, figures: tuple[int, ...]) -> int | None:
    sides = {pos.figures[who].side for who in figures}
    return sides.pop() if len(sides) == 1 else None
