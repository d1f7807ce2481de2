"""The scenario file: a map, two armies, and the rolls they came from."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from msgspec import UNSET, Meta, Struct, UnsetType, to_builtins
from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.values import Face, Key, Name, Shift, Small, Value
from woth_tui.errors import UserError
from woth_tui.games.hexbattle.rules.council import EMPTY, Council
from woth_tui.games.hexbattle.rules.troops import TROOPS, Arm, Banner, Ground, People, Profile, Troop, house_troops
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import BOARD, HALVES
from woth_tui.scenarios import file
from woth_tui.scenarios.library import scenario_format
from woth_tui.scenarios.rules.mission import Area, Recruit
from woth_tui.storage.formats import Raw
from woth_tui.storage.tidy import tidy
from woth_tui.text import fold

Half = Literal["north", "south"]
Section = Literal["west", "centre", "east"]
Variant = Literal["contested-terrain", "mercenary-costs"]

Points = Annotated[int, Meta(ge=1, le=30)]
Allowance = Annotated[int, Meta(ge=1, le=40)]

VARIANTS: tuple[Variant, ...] = get_args(Variant)
PARTICULARS = ("name", "facing", "hurt", "lives", "traits")
VERSION_1 = (
    *("name", "seed", "victory_points", "first_turn", "allowance"),
    *("variants", "notes", "sectors", "terrain", "armies"),
)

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


class Piece(Placed, frozen=True, kw_only=True):
    """Its `PARTICULARS` are a recruit's, and are written only if they are given."""

    name: Name | UnsetType = UNSET
    facing: Key | UnsetType = UNSET
    hurt: Small | UnsetType = UNSET
    lives: Small | UnsetType = UNSET
    traits: Annotated[dict[Key, Shift], Meta(max_length=12)] | UnsetType = UNSET

    @property
    def particulars(self) -> dict[str, Any]:
        return {field: value for field in PARTICULARS if (value := getattr(self, field)) is not UNSET}


class Unit(Piece, frozen=True, omit_defaults=False):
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


class PlacedCreature(Piece, frozen=True):
    kind: Key  # one of the creatures of its side's council


def recruit_of(piece: Unit | PlacedCreature) -> Recruit:
    return Recruit(
        kind=piece.troop.own_key if isinstance(piece, Unit) else piece.kind, at=piece.hex, **piece.particulars
    )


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


class _TerrainByArea(Struct):
    terrain: dict[Ground, Area]


class _UnitsByArea(Struct):
    units: dict[TroopKey, Area]


def _hexes(areas: Mapping[str, list[str]]) -> dict[str, str]:
    """What is in each hex. A later area covers an earlier one."""
    found = {cell: kind for kind, area in areas.items() for cell in cells_of(BOARD.area(tuple(area)))}
    return {BOARD.names[cell]: kind for cell, kind in sorted(found.items())}


def _listed(army: Any, half: str) -> Any:
    if not isinstance(army, dict) or not isinstance(army.get("units"), dict):
        return army
    try:
        units = _hexes(tidy(army, _UnitsByArea)["units"])
    except UserError as error:
        raise UserError(f"in armies.{half[:40]}, {error}") from error
    return army | {"units": [to_builtins(Unit.of(name, TROOPS[key])) for name, key in units.items()]}


class Scenario(file.Scenario, frozen=True, kw_only=True, omit_defaults=False, tag="hex"):
    victory_points: Points = 5
    first_turn: Half = "north"
    allowance: Allowance | None = None  # the units each side had to spend
    variants: tuple[Variant, ...] = ()
    sectors: tuple[Sector, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    armies: Armies

    @classmethod
    def longhand(cls, raw: Raw) -> Raw:
        """Terrain and units may be written by area: `river = ["A5-F5"]`, `foot = ["C3", "D3"]`."""
        if isinstance(raw.get("terrain"), dict):
            ground = _hexes(tidy(raw, _TerrainByArea)["terrain"])
            raw = raw | {"terrain": [{"hex": name, "kind": kind} for name, kind in ground.items()]}
        if isinstance(raw.get("armies"), dict):
            raw = raw | {"armies": {half: _listed(army, half) for half, army in raw["armies"].items()}}
        return raw

    def as_version_1(self) -> Raw | None:
        if self.mission or any(piece.particulars for army in self.armies for piece in army.pieces):
            return None
        raw = to_builtins(self)
        return {key: raw[key] for key in VERSION_1}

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


def hex_only(game: str) -> type[Scenario]:
    if fold(game) != "hex":
        raise UserError(f"a scenario for {game[:40]}, and not for hex")
    return Scenario


SCENARIO = scenario_format(hex_only)


def with_house_troops(scenario: Scenario, table: Mapping[str, Profile]) -> Scenario:
    """Each unit is as likely to be one of the added kinds that count as it as to stay what it is."""
    if added := house_troops(table):
        stream = Stream(scenario.seed, "house troops")
        for side, army in enumerate(scenario.armies):
            choices = ([unit.troop, *(t for t in added if t.key == unit.troop.key)] for unit in army.units)
            units = tuple(Unit.of(unit.hex, stream.pick(each)) for unit, each in zip(army.units, choices, strict=True))
            scenario = scenario.with_army(side, replace(army, units=units))
    return scenario
