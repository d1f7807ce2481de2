"""The scenario file: a map, two armies, and the rolls they came from."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.values import Face, Key, Name, Value
from woth_tui.games.hexbattle.rules.council import EMPTY, Council
from woth_tui.games.hexbattle.rules.troops import TROOPS, Arm, Banner, Ground, People, Profile, Troop, house_troops
from woth_tui.geometry.hexes import BOARD, HALVES
from woth_tui.storage.formats import Format

Half = Literal["north", "south"]
Section = Literal["west", "centre", "east"]
Variant = Literal["contested-terrain", "mercenary-costs"]

NOTES_LIMIT = 400
SEED_LIMIT = 2**63 - 1
Seed = Annotated[int, Meta(ge=-SEED_LIMIT, le=SEED_LIMIT)]
Points = Annotated[int, Meta(ge=1, le=30)]
Allowance = Annotated[int, Meta(ge=1, le=40)]

VARIANTS: tuple[Variant, ...] = get_args(Variant)

if TYPE_CHECKING:
    HexName = str
    TroopKey = str
else:  # so that the loader forgives their letter case, and lists the valid ones
    HexName = Literal[BOARD.names]
    TroopKey = Literal[tuple(TROOPS)]


class Placed(Value, frozen=True):
    hex: HexName

    @property
    def cell(self) -> int:
        return BOARD.index[self.hex]


class Terrain(Placed, frozen=True):
    kind: Ground
    traded: bool = False  # had in place of a unit, by the side in whose rows it lies


class Unit(Placed, frozen=True, omit_defaults=False):
    banner: Banner
    arm: Arm
    ranged: bool = False
    people: People = "human"
    kind: Key | UnsetType = UNSET  # one that house rules add

    @classmethod
    def of(cls, name: HexName, troop: Troop) -> "Unit":
        return cls(name, troop.banner, troop.arm, troop.ranged, troop.people, troop.house or UNSET)

    @property
    def troop(self) -> Troop:
        return Troop(self.banner, self.arm, self.ranged, self.people, "" if self.kind is UNSET else self.kind)


class PlacedCreature(Placed, frozen=True):
    kind: Key  # one of the creatures of its side's council


class Army(Value, frozen=True):
    units: tuple[Unit, ...]
    council: Council = EMPTY
    creatures: tuple[PlacedCreature, ...] = ()
    marker: HexName | None = None  # this side's to guard: a point to the enemy while an enemy unit stands on it

    @property
    def pieces(self) -> list[Unit | PlacedCreature]:
        return [*self.units, *self.creatures]


class Armies(Value, frozen=True):
    """Also a pair, indexed by side: north is 0."""

    north: Army
    south: Army

    def __getitem__(self, side: int) -> Army:
        return self.south if side else self.north

    def __iter__(self) -> Iterator[Army]:
        return iter((self.north, self.south))


class Sector(Value, frozen=True):
    half: Half
    section: Section
    roll: Annotated[int, Meta(ge=1, le=6)]
    dice: tuple[Face, ...] = ()  # the further dice that the roll called for
    contested: bool = False  # the opponent placed its terrain


class Scenario(Value, frozen=True, kw_only=True, omit_defaults=False):
    name: Name
    seed: Seed = 0
    victory_points: Points
    first_turn: Half
    allowance: Allowance | None = None  # the units each side had to spend
    variants: tuple[Variant, ...] = ()
    notes: Annotated[str, Meta(max_length=NOTES_LIMIT)] = ""
    sectors: tuple[Sector, ...] = ()
    terrain: tuple[Terrain, ...]
    armies: Armies

    @property
    def first(self) -> int:
        """The side that takes the first turn."""
        return HALVES.index(self.first_turn)

    @property
    def ground(self) -> dict[int, Ground]:
        """The terrain of each hex that has any."""
        return {terrain.cell: terrain.kind for terrain in self.terrain}

    def with_army(self, side: int, army: Army) -> "Scenario":
        return replace(self, armies=replace(self.armies, **{HALVES[side]: army}))


SCENARIO = Format("woth-scenario", Scenario)


def with_house_troops(scenario: Scenario, table: Mapping[str, Profile]) -> Scenario:
    """Each unit is as likely to be one of the added kinds that count as it as to stay what it is."""
    if added := house_troops(table):
        stream = Stream(scenario.seed, "house troops")
        for side, army in enumerate(scenario.armies):
            choices = ([unit.troop, *(t for t in added if t.key == unit.troop.key)] for unit in army.units)
            units = tuple(Unit.of(unit.hex, stream.pick(each)) for unit, each in zip(army.units, choices, strict=True))
            scenario = scenario.with_army(side, replace(army, units=units))
    return scenario
