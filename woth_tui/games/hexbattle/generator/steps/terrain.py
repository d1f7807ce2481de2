"""Step 1: roll all six sectors, lay the rivers and their crossings, then place forests and hills."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.engine.questions import D6, Choice, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Count, Dice, Side
from woth_tui.games.hexbattle.generator import rivers, sectors
from woth_tui.games.hexbattle.generator.events import SectorContested, SectorRolled, TerrainPlaced
from woth_tui.games.hexbattle.generator.model import Sector, Terrain
from woth_tui.games.hexbattle.generator.rivers import Course, Leg, SectorNumber
from woth_tui.games.hexbattle.generator.sectors import AREA, SECTOR_NAMES, SECTORS, Due, number_of, placer
from woth_tui.games.hexbattle.generator.state import Draft, Play
from woth_tui.games.hexbattle.generator.steps.base import Begin, PickHex, Word
from woth_tui.games.hexbattle.rules.troops import CROSSINGS, WATER, Ground
from woth_tui.geometry.grid import Cells, bits
from woth_tui.geometry.hexes import AROUND, BOARD, EDGE, HALVES, SECTIONS, Hex, pieces, spread
from woth_tui.text import plural

Crossing = Literal["bridge", "ford"]
Sectors = Annotated[tuple[SectorNumber, ...], Meta(min_length=1, max_length=6)]


def terrain_steps() -> list[Step]:
    return [*map(RollSector, SECTORS), LayRivers(), *map(FillSector, sectors.PLACING_ORDER)]


def sector_in(pos: Draft, number: int) -> Sector:
    return next(sector for sector in pos.sectors if number_of(sector) == number)


def lay(play: Play, side: int, cell: int, kind: Ground, traded: bool = False) -> None:
    name = BOARD.names[cell]
    others = [terrain for terrain in play.pos.terrain if terrain.hex != name]
    play.pos = replace(play.pos, terrain=(*others, Terrain(name, kind, traded)))
    play.emit(TerrainPlaced(side, cell, kind))


def _record(play: Play, sector: Sector) -> None:
    others = [other for other in play.pos.sectors if number_of(other) != number_of(sector)]
    play.pos = replace(play.pos, sectors=tuple(sorted([*others, sector], key=number_of)))


class RollSector(Step, frozen=True, tag="roll-sector"):
    """A D6, then each further die that its row calls for."""

    sector: SectorNumber
    so_far: Sector | None = None

    def _next(self, play: Play, sector: Sector) -> list[tuple[str, Roll]]:
        return sectors.further_rolls(play.rules.generator.row(sector.roll))[len(sector.dice) :]

    def ask(self, play: Play) -> Roll:
        return self._next(play, self.so_far)[0][1] if self.so_far else D6

    def prompt(self, play: Play) -> str:
        what = self._next(play, self.so_far)[0][0] if self.so_far else "its terrain"
        return f"The {SECTOR_NAMES[self.sector]} sector: roll for {what}."

    def roller(self, play: Play, die: int) -> int:
        return self.sector // 3

    def rolled(self, play: Play, dice: Dice) -> None:
        if self.so_far:
            sector = replace(self.so_far, dice=self.so_far.dice + dice)
        else:
            sector = Sector(HALVES[self.sector // 3], SECTIONS[self.sector % 3], dice[0])
        if self._next(play, sector):
            play.then(RollSector(self.sector, sector))
            return
        _record(play, sector)
        play.emit(SectorRolled(sector))
        if "contested-terrain" in play.pos.variants:
            play.then(ContestSector(self.sector))


class ContestSector(Step, frozen=True, tag="contest-sector"):
    sector: SectorNumber

    def ask(self, play: Play) -> Roll:
        return Roll(cuts=(play.rules.generator.contested_on,))

    def prompt(self, play: Play) -> str:
        return f"The {SECTOR_NAMES[self.sector]} sector: roll for who places it."

    def roller(self, play: Play, die: int) -> int:
        return self.sector // 3

    def rolled(self, play: Play, dice: Dice) -> None:
        sector = replace(sector_in(play.pos, self.sector), contested=dice[0] >= play.rules.generator.contested_on)
        _record(play, sector)
        play.emit(SectorContested(sector, dice[0]))


class LayRivers(Step, frozen=True, tag="lay-rivers"):
    among: Sectors = tuple(SECTORS)

    def run(self, play: Play) -> None:
        wet = sectors.river_sectors(play.pos.sectors, play.rules.generator)
        for system in reversed(rivers.systems(number for number in wet if number in self.among)):
            play.then(*_leg(play.pos, rivers.route(system), ()))


def _leg(pos: Draft, route: tuple[Leg, ...], laid: tuple[int, ...], leg: int = 0) -> Iterator[Step]:
    """The next leg of a river, or after the last its crossings."""
    if leg < len(route):
        side = placer(sector_in(pos, route[leg].sector))
        yield from (Begin("rivers", side), LayRiver(side, route, leg, laid))
    elif laid:
        numbers = tuple(part.sector for part in route)
        for done, number in enumerate(numbers):
            side = placer(sector_in(pos, number))
            yield from (Begin("rivers", side), ChooseCrossing(side, numbers[done:], laid[0]))


class LayRiver(PickHex, frozen=True, tag="lay-river"):
    route: Annotated[tuple[Leg, ...], Meta(min_length=1, max_length=6)]
    leg: SectorNumber
    laid: tuple[Hex, ...]
    begun: bool = False

    @property
    def sector(self) -> int:
        return self.route[self.leg].sector

    def course(self, play: Play) -> Course:
        table, water = play.rules.generator, bits(self.laid)
        head = self.laid[-1] if self.laid else None
        barred = spread(play.pos.hexes(*WATER) & ~water)
        legs = self.route[self.leg :]
        return Course(legs, water, head, self.begun, barred, table.river_shortest, table.river_longest)

    def ask(self, play: Play) -> Choice | None:
        course = self.course(play)
        options = Cells(rivers.next_hexes(course), (Word.DONE,) if rivers.may_end(course) else ())
        return Choice(self.side, options) if options else None

    def prompt(self, play: Play) -> str:
        name = SECTOR_NAMES[self.sector]
        if not self.laid:
            return f"Where does the {name} river meet the board's edge?"
        verb = "fork" if self.route[self.leg].fork and not self.begun else "run next"
        return f"Where does the {name} river {verb}?"

    def chosen(self, play: Play, answer: int | Word) -> None:
        if isinstance(answer, Word):
            play.then(*_leg(play.pos, self.route, self.laid, self.leg + 1))
        else:
            lay(play, self.side, answer, "river")
            play.then(replace(self, laid=(*self.laid, answer), begun=True))

    def why_not(self, play: Play, cell: int) -> str:
        course = self.course(play)
        if not AREA[self.sector] >> cell & 1:
            return f"it is outside the {SECTOR_NAMES[self.sector]} sector"
        if course.water >> cell & 1:
            return "the river is there already"
        if course.barred >> cell & 1:
            return "it would touch another river"
        if not self.laid and not EDGE >> cell & 1:
            return "a river is laid from the board's edge"
        if (AROUND[cell] & course.water).bit_count() > 1:
            return "a river is one hex wide"
        if self.laid and not AROUND[cell] >> self.laid[-1] & 1 and (self.begun or not self.route[self.leg].fork):
            return f"the river runs on from {BOARD.names[self.laid[-1]]}"
        return f"the river could not then have {course.shortest} to {course.longest} hexes in each of its sectors"


class ChooseCrossing(Step, frozen=True, tag="choose-crossing"):
    side: Side
    sectors: Sectors  # this one, and those of the river that have yet to choose
    mouth: Hex

    def ask(self, play: Play) -> Choice:
        return Choice(self.side, CROSSINGS)

    def prompt(self, play: Play) -> str:
        return f"A bridge or a ford for the {SECTOR_NAMES[self.sectors[0]]} sector?"

    def chosen(self, play: Play, kind: Crossing) -> None:
        play.then(PlaceCrossing(self.side, self.sectors, self.mouth, kind))


class PlaceCrossing(PickHex, frozen=True, tag="place-crossing"):
    sectors: Sectors
    mouth: Hex
    kind: Crossing
    continues: ClassVar[bool] = True

    def hexes(self, play: Play) -> int:
        river = sum(part for part in pieces(play.pos.hexes(*WATER)) if part >> self.mouth & 1)
        return rivers.crossing_places(river, play.pos.hexes(*CROSSINGS), self.sectors)

    def prompt(self, play: Play) -> str:
        return f"Where is the {SECTOR_NAMES[self.sectors[0]]} {self.kind}?"

    def chosen(self, play: Play, cell: int) -> None:
        lay(play, self.side, cell, self.kind)

    def why_not(self, play: Play, cell: int) -> str:
        if not (play.pos.hexes("river") & AREA[self.sectors[0]]) >> cell & 1:
            return f"a {self.kind} goes on the river, in the {SECTOR_NAMES[self.sectors[0]]} sector"
        return "it needs a bank on each side" if EDGE >> cell & 1 else "some land would be cut off"


class FillSector(Step, frozen=True, tag="fill-sector"):
    sector: SectorNumber

    def run(self, play: Play) -> None:
        sector = sector_in(play.pos, self.sector)
        due, side = sectors.dues(sector, play.rules.generator)[0], placer(sector)
        play.then(Begin("terrain", side), SplitTerrain(side, self.sector, due.forests, due.hills, due.either))


class SplitTerrain(Step, frozen=True, tag="split-terrain"):
    side: Side
    sector: SectorNumber
    forests: Count
    hills: Count
    either: Count

    def ask(self, play: Play) -> Choice:
        ways = range(self.either + 1)
        return Choice(self.side, [Due(forests=self.forests + self.either - n, hills=self.hills + n) for n in ways])

    def text(self, play: Play, split: Due) -> str:
        return plural(split.forests, "forest").replace(" ", "-")

    def prompt(self, play: Play) -> str:
        return f"Forest or hill? The {SECTOR_NAMES[self.sector]} sector has {plural(self.either, 'hex', 'hexes')}."

    def chosen(self, play: Play, split: Due) -> None:
        play.then(
            *(PlaceTerrain(self.side, self.sector, "forest", left) for left in range(split.forests, 0, -1)),
            *(PlaceTerrain(self.side, self.sector, "hill", left) for left in range(split.hills, 0, -1)),
        )


class PlaceTerrain(PickHex, frozen=True, tag="place-terrain"):
    sector: SectorNumber
    kind: Literal["forest", "hill"]
    left: Count

    def hexes(self, play: Play) -> int:
        return AREA[self.sector] & ~play.pos.hexes()

    def prompt(self, play: Play) -> str:
        return f"Place a {self.kind} in the {SECTOR_NAMES[self.sector]} sector ({self.left} to go)."

    def chosen(self, play: Play, cell: int) -> None:
        lay(play, self.side, cell, self.kind)

    def why_not(self, play: Play, cell: int) -> str:
        inside = AREA[self.sector] >> cell & 1
        return "a hex holds one terrain" if inside else f"it is outside the {SECTOR_NAMES[self.sector]} sector"
