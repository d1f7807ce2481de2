"""The position of a hex battle, and the small ways of reading and changing it."""

from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from woth_tui.engine import play as engine
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Count, Key, Name, Perk, Side, Small, Value, index_of, put
from woth_tui.games.hexbattle.rules.tables import Rules, Stats, stats_of
from woth_tui.games.hexbattle.rules.troops import Ground, People, Positive
from woth_tui.geometry.arcs import FRONT, Arc, Facing
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import AROUND, Hex
from woth_tui.scenarios.rules.state import Progress
from woth_tui.scenarios.rules.steps import REVIEW

UnitNo = Annotated[int, index_of("units")]
LeaderNo = Annotated[int, index_of("leaders")]
Id = Annotated[str, Meta(min_length=1, max_length=80)]
Perks = Annotated[tuple[Perk, ...], Meta(max_length=40)]
Phase = Literal["set-up", "movement", "shooting", "melee", "break"]
PHASES: tuple[Phase, ...] = get_args(Phase)[1:]
# When an effect ends: with this phase or turn, as its user's next turn starts, after his next Movement phase,
# or once the unit has attacked.
Until = Literal["phase", "turn", "next-turn", "movement", "attack"]
SURPRISE, ROOTED = "surprise", "rooted"  # effects that are not an ability's own


class Effect(Value, frozen=True):
    key: Key  # an ability, SURPRISE or ROOTED
    leader: LeaderNo
    until: Until
    other: UnitNo | None = None
    arc: Arc | None = None


class Unit(Value, frozen=True, cache_hash=True):
    id: Id  # lasts from battle to battle
    name: Name
    side: Side
    kind: Key  # a row of the troops, or a creature
    people: People | None  # None for a creature
    hex: Hex  # off the field, where it was last
    facing: Facing
    strength: Count
    state: Literal["field", "unplaced", "ambush", "flank", "destroyed", "escaped"] = "field"
    perks: Perks = ()
    effects: tuple[Effect, ...] = ()
    sent_by: LeaderNo | None = None  # into reserve
    called: Small = 0  # how many units its wounds have brought on
    risen: bool = False  # it has been raised from the dead, or is what got up; neither can be again
    # The rest are cleared as each turn starts.
    moved: bool = False
    lost: Count = 0
    hurt_by: UnitNo | None = None
    wavering: bool = False  # has failed a Break Test, and breaks unless bolstered

    def effect(self, key: str) -> Effect | None:
        for effect in self.effects:
            if effect.key == key:
                return effect
        return None


class Leader(Value, frozen=True):
    id: Id
    name: Name
    side: Side
    rank: Small  # 0 is the Warlord; Commanders count from 1
    abilities: tuple[Key, ...] = ()
    perks: Perks = ()
    hex: Hex | None = None  # None before he is placed, and when he is dead
    dead: bool = False
    attempted: bool = False
    moved: bool = False


class Army(Value, frozen=True):
    name: Name
    council: str = ""
    marker: Hex | None = None  # its own to guard


class Patch(Value, frozen=True):
    hex: Hex
    kind: Ground


class Field(Value, frozen=True, dict=True, cache_hash=True):
    """The terrain, which only a mission changes."""

    patches: tuple[Patch, ...] = ()

    def of(self, *kinds: str) -> int:
        return bits(patch.hex for patch in self.patches if patch.kind in kinds)

    @cached_property
    def ground(self) -> dict[int, Ground]:
        return {patch.hex: patch.kind for patch in self.patches}

    @cached_property
    def river(self) -> int:
        return self.of("river")

    @cached_property
    def ends_move(self) -> int:
        return self.of("forest", "ford")

    @cached_property
    def blocks_sight(self) -> int:
        return self.of("forest", "hill")


class Position(Value, frozen=True, dict=True, cache_hash=True):
    field: Field
    armies: tuple[Army, Army]
    units: tuple[Unit, ...]
    leaders: tuple[Leader, ...]
    target: Positive  # victory points
    first: Side
    active: Side
    title: str = ""
    round: Small = 0
    phase: Phase = "set-up"
    # An order may be paid for by either of two sections, so this is every way that the orders left could stand.
    orders: tuple[tuple[Count, Count, Count], ...] = ()
    mission: Progress | None = None

    @property
    def impassable(self) -> int:
        return self.field.river | self.mission.blocked if self.mission else self.field.river

    @cached_property
    def layout(self) -> "Layout":
        return Layout(self.units)

    def leader_at(self, cell: int) -> int | None:
        for number, leader in enumerate(self.leaders):
            if leader.hex == cell:
                return number
        return None

    def leader_of(self, unit: int) -> int | None:
        own = self.units[unit]
        return self.leader_at(own.hex) if own.state == "field" else None

    def joined(self, leader: int) -> int | None:
        cell = self.leaders[leader].hex
        return None if cell is None else self.layout.at.get(cell)

    def stand(self, unit: int) -> "Stand":
        own = self.units[unit]
        return Stand(unit, own.hex, own.facing)

    def changed(self, **changes: Any) -> "Position":
        """For changes that move no unit, so that the layout need not be worked out again."""
        twin = replace(self, **changes)
        twin.__dict__.update(self.__dict__)
        return twin

    def with_unit(self, number: int, **changes: Any) -> "Position":
        units = put(self.units, number, replace(self.units[number], **changes))
        return self.changed(units=units) if _PLACE.isdisjoint(changes) else replace(self, units=units)

    def with_leader(self, number: int, **changes: Any) -> "Position":
        return self.changed(leaders=put(self.leaders, number, replace(self.leaders[number], **changes)))

    def with_army(self, side: int, **changes: Any) -> "Position":
        return self.changed(armies=put(self.armies, side, replace(self.armies[side], **changes)))

    def with_effect(self, unit: int, effect: Effect) -> "Position":
        """Nothing stacks with itself."""
        others = (old for old in self.units[unit].effects if old.key != effect.key)
        return self.with_unit(unit, effects=(*others, effect))


_PLACE = frozenset(("hex", "facing", "state", "perks"))


class Stand(Struct, frozen=True, gc=False):
    """A unit where it is, or where it might be: previews and the computer ask the rules about moves not yet made."""

    unit: int
    hex: int
    facing: int


class Layout:
    """Who is where, and who is engaged with whom."""

    __slots__ = ("at", "fielded", "foes", "fronts", "held", "occupied", "perked")

    def __init__(self, units: tuple[Unit, ...]) -> None:
        self.at: dict[int, int] = {}
        self.fielded: tuple[list[int], list[int]] = ([], [])
        self.held, self.fronts = [0, 0], [0, 0]  # by side: its units' hexes, and their front hexes
        self.foes: dict[int, list[int]] = {}  # only engaged units are here
        self.perked = 0  # the hexes of units with perks of their own, which alone can have habits
        at, fielded, held, fronts = self.at, self.fielded, self.held, self.fronts
        for number, unit in enumerate(units):
            if unit.state == "field":
                cell, side = unit.hex, unit.side
                at[cell] = number
                fielded[side].append(number)
                held[side] |= 1 << cell
                fronts[side] |= FRONT[cell][unit.facing]
                if unit.perks:
                    self.perked |= 1 << cell
        self.occupied = held[0] | held[1]
        for number in fielded[0]:
            unit = units[number]
            if touching := AROUND[unit.hex] & held[1]:
                for cell in cells_of(touching):
                    other = at[cell]
                    if engaged(unit.hex, unit.facing, cell, units[other].facing):
                        self.foes.setdefault(number, []).append(other)
                        self.foes.setdefault(other, []).append(number)


def engaged(cell: int, facing: int, other: int, other_facing: int) -> bool:
    """Two enemies are engaged if either has the other in a front hex."""
    return bool((FRONT[cell][facing] >> other | FRONT[other][other_facing] >> cell) & 1)


def stats(rules: Rules, unit: Unit) -> Stats:
    return stats_of(rules, unit.kind, unit.people, unit.perks)


def review(pos: Position) -> tuple[Step, ...]:
    """What follows a move or an attack."""
    return (REVIEW,) if pos.mission else ()


def points(pos: Position, side: int) -> int:
    """One for each enemy unit destroyed, one for the enemy Warlord, and one while standing on the enemy's marker."""
    marker = pos.armies[1 - side].marker
    score = len([unit for unit in pos.units if unit.state == "destroyed" and unit.side != side])
    score += len([leader for leader in pos.leaders if leader.dead and leader.rank == 0 and leader.side != side])
    if marker is not None and pos.layout.held[side] >> marker & 1:
        score += 1
    return score


Play = engine.Play[Position, Rules]
