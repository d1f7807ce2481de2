"""A mission as its author writes it. It is all data, and every list is bounded."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from woth_tui.engine.values import Key, Name, Shift, Small, Value
from woth_tui.scenarios.rules.objectives import AnyObjective, Number, Objective, Survive
from woth_tui.scenarios.rules.situation import Situation

Player = Literal["p1", "p2"]
PLAYERS: tuple[Player, Player] = ("p1", "p2")
Spot = Annotated[str, Meta(min_length=1, max_length=40)]  # a cell `C3`, a block `C3-F5`, an edge `north`, or a place
Area = Annotated[tuple[Spot, ...], Meta(min_length=1, max_length=600)]
Words = Annotated[str, Meta(max_length=600)]


class Recruit(Value, frozen=True, kw_only=True):
    """A figure, or a unit. Each game says which kinds, kit and traits it has."""

    name: Name | None = None  # with none, the game names it
    kind: Key | None = None  # with none, the game's commonest
    at: Spot | None = None  # it stands on the free cell nearest to this
    facing: Key | None = None
    kit: Annotated[tuple[Key, ...], Meta(max_length=8)] = ()
    hurt: Small = 0  # the Blood, lost lives or lost Strength that it starts with
    lives: Small = 0  # more than its kind has: with any, it is a boss
    traits: Annotated[dict[Key, Shift], Meta(max_length=12)] = {}


class Arrival(Recruit, frozen=True, kw_only=True):
    """One that the mission adds to a side's own force."""

    side: Player
    at: Spot
    count: Annotated[int, Meta(ge=1, le=10)] = 1


class Prop(Value, frozen=True):
    """One that is not `carried` is in the way, until it has taken its `hits`, if it has any."""

    name: Name
    at: Spot
    carried: bool = False
    only: Player | None = None  # the one side that can pick it up
    hits: Small = 0


class Hazard(Value, frozen=True):
    name: Name
    cells: Area
    starts: Number = 1  # the turn in which it appears
    spreads: Small = 0  # by one cell, every so many turns


class Goals(Value, frozen=True):
    """A side with no objectives wins only by stopping the other."""

    objectives: Annotated[tuple[AnyObjective, ...], Meta(max_length=4)] = ()
    need: Literal["all", "any"] = "all"
    bonus: AnyObjective | None = None  # decides nothing, but pays in a campaign

    @property
    def everything(self) -> tuple[Objective, ...]:
        return (*self.objectives, self.bonus) if self.bonus else self.objectives

    @property
    def won_by_lasting(self) -> bool:
        lasting = [isinstance(objective, Survive) for objective in self.objectives]
        return any(lasting) and (self.need == "any" or all(lasting))

    def met(self, now: Situation, side: int) -> bool | None:
        states = {objective.met(now, side) for objective in self.objectives}
        decisive = self.need == "any"  # one success settles `any`, and one failure `all`
        if decisive in states:
            return decisive
        return not decisive if states == {not decisive} else None


class Trigger(Value, frozen=True):
    """It fires once, on just one of `turn`, `falls`, `enters` and `taken`."""

    turn: Number | None = None
    falls: Name | None = None
    enters: Name | None = None
    taken: Name | None = None
    by: Player | None = None  # the only side whose entering or taking counts
    say: Words = ""
    bring: Annotated[tuple[Arrival, ...], Meta(max_length=6)] = ()
    ground: Annotated[dict[Key, Area], Meta(max_length=8)] = {}
    p1: Goals | None = None  # in place of that side's
    p2: Goals | None = None

    def __post_init__(self) -> None:
        if sum(when is not None for when in (self.turn, self.falls, self.enters, self.taken)) != 1:
            raise ValueError("a trigger needs just one of turn, falls, enters and taken")


class Mission(Value, frozen=True, kw_only=True, dict=True):
    briefing: Words = ""
    told_to: Player = "p1"  # who the briefing's "you" is
    turns: Annotated[int, Meta(ge=1, le=30)]
    at_limit: Literal["p1", "p2", "draw", "points"] = "p2"
    places: Annotated[dict[Name, Area], Meta(max_length=12)] = {}
    props: Annotated[tuple[Prop, ...], Meta(max_length=24)] = ()
    hazards: Annotated[tuple[Hazard, ...], Meta(max_length=6)] = ()
    figures: Annotated[tuple[Arrival, ...], Meta(max_length=12)] = ()
    p1: Goals = Goals()
    p2: Goals = Goals()
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=12)] = ()

    def __hash__(self) -> int:
        """Positions are hashed in every search, and its tables cannot be."""
        return hash((self.turns, self.briefing))

    def all_goals(self) -> Iterator[tuple[int, Goals]]:
        """Every set of goals that a side may ever have, with that side."""
        for both in ((self.p1, self.p2), *((trigger.p1, trigger.p2) for trigger in self.triggers)):
            yield from ((side, goals) for side, goals in enumerate(both) if goals)
