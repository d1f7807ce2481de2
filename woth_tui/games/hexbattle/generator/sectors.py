"""The six sectors, and the terrain that their dice call for. They are numbered west to east, the north's first."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from woth_tui.engine.questions import Roll
from woth_tui.games.hexbattle.generator.model import Sector
from woth_tui.games.hexbattle.generator.tables import Extra, Generator, TerrainRow
from woth_tui.games.hexbattle.rules.troops import Ground
from woth_tui.geometry.hexes import HALF, HALVES, SECTION, SECTIONS
from woth_tui.text import plural

SECTORS = range(6)
AREA = tuple(half & section for half in HALF for section in SECTION)
SECTOR_NAMES = tuple(f"{half}-{section}" for half in HALVES for section in SECTIONS)
PLACING_ORDER = (0, 2, 1, 3, 5, 4)  # in each half: one flank, the other flank, then the centre


def adjacent(a: int, b: int) -> bool:
    """Sectors that share a side share some hexes."""
    return a != b and bool(AREA[a] & AREA[b])


def area_of(sectors: Iterable[int]) -> int:
    return reduce(or_, (AREA[number] for number in sectors), 0)


def number_of(sector: Sector) -> int:
    return 3 * HALVES.index(sector.half) + SECTIONS.index(sector.section)


def placer(sector: Sector) -> int:
    side = HALVES.index(sector.half)
    return 1 - side if sector.contested else side


def river_sectors(sectors: Iterable[Sector], table: Generator) -> list[int]:
    return [number_of(sector) for sector in sectors if table.row(sector.roll).river]


def sectors_of(cell: int) -> list[int]:
    return [number for number in SECTORS if AREA[number] >> cell & 1]


class Due(NamedTuple):
    """What a sector's dice call for. `either` is split between forest and hill by whoever places it."""

    river: bool = False
    forests: int = 0
    hills: int = 0
    either: int = 0

    def __str__(self) -> str:
        parts = (
            self.river and "river",
            self.forests and plural(self.forests, "forest"),
            self.hills and plural(self.hills, "hill"),
            self.either and plural(self.either, "forest or hill", "forests or hills"),
        )
        return ", ".join(part for part in parts if part) or "clear"

    def misfit(self, forests: int, hills: int) -> int:
        """How many hexes would have to change to make these what is due."""
        total = self.forests + self.hills + self.either
        return max(0, self.forests - forests) + max(0, self.hills - hills) + abs(forests + hills - total)


def further_rolls(row: TerrainRow) -> list[tuple[str, Roll]]:
    """The dice that follow a sector's D6, in order, each with what it is for."""
    amounts = {"forests": row.forests.die, "hills": row.hills.die, "forests or hills": row.either.die}
    return [(what, Roll(1, sides)) for what, sides in {**amounts, "what else it has": len(row.again)}.items() if sides]


def _due(row: TerrainRow, dice: Sequence[int]) -> Due:
    faces = iter(dice)
    amounts = (row.forests, row.hills, row.either)
    forests, hills, either = (max(0, a.plus + (next(faces) if a.die else 0)) for a in amounts)
    extra = row.again[next(faces) - 1] if row.again else Extra()
    return Due(row.river, forests + extra.forests, hills + extra.hills, either)


def dues(sector: Sector, table: Generator) -> tuple[Due, ...]:
    """What a sector is due: one thing, or all that it might be if its further dice are not on record."""
    return _dues(table.row(sector.roll), sector.dice)


@cache
def _dues(row: TerrainRow, dice: tuple[int, ...]) -> tuple[Due, ...]:
    throws = list(product(*(range(1, roll.sides + 1) for _, roll in further_rolls(row))))
    return tuple(dict.fromkeys(_due(row, throw) for throw in ([dice] if dice in throws else throws)))


def due_words(sector: Sector, table: Generator) -> str:
    if len(possible := dues(sector, table)) == 1:
        return str(possible[0])
    row = table.row(sector.roll)
    amounts = (("forests", row.forests), ("hills", row.hills), ("forests or hills", row.either))
    land = [f"{amount} {what}" for what, amount in amounts if amount.die or amount.plus]
    return ", ".join(["river", *land] if row.river else land)


def share_out(land: Mapping[int, Ground], due: Mapping[int, Sequence[Due]]) -> dict[int, int]:
    """The sector that each hill and forest belongs to. Those on shared hexes go where they best fit the dice."""
    groups: dict[tuple[tuple[int, ...], Ground], list[int]] = {}
    for cell, kind in sorted(land.items()):
        groups.setdefault((tuple(sectors_of(cell)), kind), []).append(cell)

    @cache
    def settle(number: int, passed_on: frozenset[int]) -> tuple[int, tuple[tuple[int, int], ...]]:
        """Sector by sector, keep some of the hexes shared with a later one and pass on the rest."""
        if number not in SECTORS:
            return 0, ()
        inherited = {cell for cell in passed_on if AREA[number] >> cell & 1}
        mine = [(cells, len(owners) > 1) for (owners, _), cells in groups.items() if owners[0] == number]
        tries = []
        for counts in product(*(range(0 if shared else len(cells), len(cells) + 1) for cells, shared in mine)):
            splits = [(cells[:count], cells[count:]) for (cells, _), count in zip(mine, counts, strict=True)]
            kept = sorted(inherited.union(*(keep for keep, _ in splits)))
            forests = sum(land[cell] == "forest" for cell in kept)
            misfit = min((d.misfit(forests, len(kept) - forests) for d in due.get(number, ())), default=0)
            later, owned = settle(number + 1, (passed_on - inherited).union(*(rest for _, rest in splits)))
            tries.append((misfit + later, (*((cell, number) for cell in kept), *owned)))
        return min(tries)

    return dict(settle(0, frozenset())[1])
