"""Where a unit may be placed, so that both sides can still place all the rest."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from woth_tui.games.hexbattle.generator.tables import Generator
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import BACK_ROWS, HEXES, SECTION, SECTIONS, XY, too_close
from woth_tui.text import plural

_WEST, _CENTRE, _EAST = SECTION
# Hexes that lie in the same sections are alike to the rule of three units in each.
STRIPS = (_WEST & ~_CENTRE, _WEST & _CENTRE, _CENTRE & ~_WEST & ~_EAST, _CENTRE & _EAST, _EAST & ~_CENTRE)
_FOURTH_ROWS = bits(cell for cell in HEXES if XY[cell][1] in (3, 5))


class Deploying(NamedTuple):
    """One side, part-way through placing."""

    wanting: tuple[int, ...]  # the units that each section still lacks
    units: int  # still to place
    creatures: int
    free: int  # the hexes open to it now

    @classmethod
    def of(cls, placed: int, units: int, creatures: int, free: int, table: Generator) -> "Deploying":
        least = table.units_per_section if units else 0
        return cls(tuple([max(0, least - (placed & part).bit_count()) for part in SECTION]), units, creatures, free)

    def placing(self, cell: int) -> "Deploying":
        """After its next piece: a unit, or a creature once the units are down."""
        free = self.free & ~(1 << cell)
        if not self.units:
            return Deploying(self.wanting, 0, self.creatures - 1, free)
        wanting = tuple([max(0, lack - (part >> cell & 1)) for lack, part in zip(self.wanting, SECTION, strict=True)])
        return Deploying(wanting, self.units - 1, self.creatures, free)

    def fits(self, zone: int) -> bool:
        """Could it finish within these hexes? A unit on a shared hex serves two sections."""
        free, (west, centre, east) = self.free & zone, self.wanting
        doubled = min(west, (free & STRIPS[1]).bit_count()) + min(east, (free & STRIPS[3]).bit_count())
        return (
            west + centre + east - min(centre, doubled) <= self.units
            and self.units + self.creatures <= free.bit_count()
            and west <= (free & _WEST).bit_count()
            and centre <= (free & _CENTRE).bit_count()
            and east <= (free & _EAST).bit_count()
        )


@cache
def _truces(side: int, gap: int) -> list[tuple[int, int]]:
    """Pairs of zones, this side's and the enemy's, that lie far enough apart for each to fill its own freely.

    In the first the enemy keeps right back, and in the second this side does. In the rest each has three rows, and
    perhaps some shared hexes of the fourth.
    """
    mine, theirs = BACK_ROWS[side], BACK_ROWS[1 - side]
    truces = [(mine, theirs & ~too_close(mine, gap)), (mine & ~too_close(theirs, gap), theirs)]
    for claims in product((0, mine, theirs), repeat=2):
        forward = (claims[0] & STRIPS[1] | claims[1] & STRIPS[3]) & _FOURTH_ROWS
        zones = [rows & (~_FOURTH_ROWS | forward) for rows in BACK_ROWS]
        zones[0] &= ~too_close(zones[1] & forward, gap)
        zones[1] &= ~too_close(zones[0], gap)
        truces.append((zones[side], zones[1 - side]))
    return truces


def _leaves_a_way(cell: int, own: Deploying, enemy: Deploying, truces: Iterable[tuple[int, int]], gap: int) -> bool:
    own, denied = own.placing(cell), too_close(1 << cell, gap)
    return any(own.fits(mine) and enemy.fits(theirs & ~denied) for mine, theirs in truces)


def places(side: int, own: Deploying, enemy: Deploying, gap: int) -> int:
    """The hexes for this side's next piece. If the rules cannot be met at all, as after an edit, any free hex."""
    truces = _truces(side, gap)
    if enemy.fits(truces[0][1]):  # as nearly always: nothing can crowd the enemy, so one hex speaks for its strip
        strips = (own.free & strip for strip in STRIPS)
        allowed = sum(strip for strip in strips if strip and own.placing(strip.bit_length() - 1).fits(own.free))
    else:
        allowed = bits(cell for cell in cells_of(own.free) if _leaves_a_way(cell, own, enemy, truces, gap))
    return allowed or own.free


def why_not(cell: int, own: Deploying, least: int) -> str:
    """Why a free hex is not among the `places`."""
    after = own.placing(cell)
    if after.fits(after.free):
        return f"the enemy would have no room for all its units, with {least} in each section"
    lacking = " and ".join(f"{lack} in the {name}" for lack, name in zip(after.wanting, SECTIONS, strict=True) if lack)
    if not lacking:
        return "there would be no room for the rest"
    return f"each section needs {least} units, which would leave {plural(after.units, 'unit')} to put {lacking}"
