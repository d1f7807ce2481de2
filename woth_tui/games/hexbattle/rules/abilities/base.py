"""What every ability is made of: the moments it fits, its targets, and what it does."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec import Struct

from woth_tui.engine.values import Key, Value
from woth_tui.games.hexbattle.rules.attacks import Test
from woth_tui.games.hexbattle.rules.moves import shift, turn
from woth_tui.games.hexbattle.rules.state import Effect, LeaderNo, Play, Position, UnitNo, Until
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import Arc, arc
from woth_tui.geometry.hexes import DISTANCE, Hex

When = Literal["reserve", "deployment", "movement", "shooting", "melee", "break", "hit", "destroyed", "failed-test"]
ANY_PHASE: tuple[When, ...] = ("movement", "shooting", "melee", "break")
NEAR = 2  # the 6" between a unit and the friend who helps it


class Moment(Value, frozen=True):
    """A part of set-up, the start of a phase, or something that has just happened to a unit in a hex."""

    when: When
    unit: UnitNo | None = None
    hex: Hex | None = None


class Use(Value, frozen=True):
    """One leader's ability with its targets."""

    leader: LeaderNo
    ability: Key
    unit: UnitNo
    other: UnitNo | None = None
    arc: Arc | None = None


class Occasion(Struct, frozen=True):
    """One leader looking for a use for one ability."""

    pos: Position
    rules: Rules
    moment: Moment
    leader: int
    key: str

    @property
    def side(self) -> int:
        return self.pos.leaders[self.leader].side

    @property
    def own_turn(self) -> bool:
        return self.pos.active == self.side

    def use(self, unit: int, other: int | None = None, arc: Arc | None = None) -> Use:
        return Use(self.leader, self.key, unit, other, arc)

    def reaches(self, cell: int) -> bool:
        here = self.pos.leaders[self.leader].hex
        return here is not None and DISTANCE[here][cell] <= self.rules.council.abilities[self.key].reach

    def friends(self) -> list[int]:
        """The friendly units within the ability's reach."""
        here, units = self.pos.leaders[self.leader].hex, self.pos.units
        if here is None:
            return []
        distance, most = DISTANCE[here], self.rules.council.abilities[self.key].reach
        return [n for n in self.pos.layout.fielded[self.side] if distance[units[n].hex] <= most]

    def engaged(self, unit: int) -> bool:
        return unit in self.pos.layout.foes

    def supports(self, friend: int, unit: int, *arcs: Arc) -> bool:
        """Whether a friend is unengaged, near a unit and in one of these arcs of it."""
        ahead, cell = self.pos.units[unit], self.pos.units[friend].hex
        return (
            0 < DISTANCE[ahead.hex][cell] <= NEAR
            and not self.engaged(friend)
            and arc(ahead.hex, ahead.facing, cell) in arcs
        )


class AbilityRule:
    """The rule of one ability; its name, cost and reach are in the tables. This base gives one friend an effect."""

    key: ClassVar[str]
    moments: ClassVar[tuple[When, ...]]
    until: ClassVar[Until] = "next-turn"
    always_offered: ClassVar[bool] = False  # offered even to a player who has asked for quiet
    offensive: ClassVar[bool] = False  # only helps a strike, and so does no good in the enemy's turn
    swaps: ClassVar[bool] = False  # its two units change places
    asks: ClassVar[tuple[str, str]] = ("on which unit", "")  # how each of its two targets is asked for

    def ready(self, occasion: Occasion) -> bool:
        """A leader may attempt one ability a turn."""
        return not occasion.pos.leaders[occasion.leader].attempted

    def rolls(self, rules: Rules, moment: Moment) -> bool:
        return rules.council.abilities[self.key].roll

    def owed(self, moment: Moment) -> bool:
        """Whether it finishes an attempt already made, and so cannot be declined."""
        return False

    def retest(self, pos: Position, rules: Rules, use: Use) -> Test | None:
        """The Break Test that it lets a unit take again."""
        return None

    def units(self, occasion: Occasion) -> list[int]:
        """Those it could be given to: it does not stack with itself."""
        return [n for n in occasion.friends() if not occasion.pos.units[n].effect(self.key)]

    def uses(self, occasion: Occasion) -> Iterator[Use]:
        """Every legal use."""
        return map(occasion.use, self.units(occasion))

    def timely(self, occasion: Occasion) -> bool:
        """Whether any use could be useful at this moment."""
        return True

    def useful(self, occasion: Occasion, use: Use) -> bool:
        """Whether a legal use is worth interrupting a player for, at a timely moment."""
        return True

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        play.pos = play.pos.with_effect(use.unit, Effect(self.key, use.leader, self.until, use.other, use.arc))


def alike(pos: Position, use: Use) -> bool:
    """Would swapping its two units leave the enemy facing just what he faced before?"""
    assert use.other is not None
    one, other = pos.units[use.unit], pos.units[use.other]
    same_troops = one.kind == other.kind and one.people == other.people
    return same_troops and one.strength == other.strength and set(one.perks) == set(other.perks)


def swap(play: Play, use: Use, facings_too: bool = False) -> None:
    assert use.other is not None
    one, other = play.pos.units[use.unit], play.pos.units[use.other]
    shift(play, {use.unit: other.hex, use.other: one.hex}, "swap")
    if facings_too:
        turn(play, use.unit, other.facing)
        turn(play, use.other, one.facing)
