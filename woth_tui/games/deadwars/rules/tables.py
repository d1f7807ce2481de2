"""The shape of content/deadwars/*.toml."""

from typing import Annotated, Literal

from msgspec import Meta

from woth_tui.engine.values import Count, Key, Name, Shift, Small, Value
from woth_tui.game.referee import Tables

Action = Literal["sp", "ch", "as", "sh", "do"]
Kind = Literal["gun", "melee", "armour", "gear"]
Trait = Literal["sharpshot", "blast", "reap", "deadly", "heals"]
TrickKey = Literal[
    "overwatch", "quick-draw", "grenade", "bodyguard", "pass-the-buck", "transfusion", "meat-hook", "both-ends",
    "silver-bullet",
]  # fmt: skip
HabitKey = Literal["feeds", "vanishes", "shrouded", "warded", "raises", "repays"]
ACTIONS: dict[Action, str] = {"sp": "Sprint", "ch": "Charge", "as": "Assault", "sh": "Shoot", "do": "Dodge"}
BEST_STAT, WORST_STAT = -1, 6

Stat = Annotated[int, Meta(ge=BEST_STAT, le=WORST_STAT)]
Save = Annotated[int, Meta(ge=2, le=6)]
Some = Annotated[int, Meta(ge=1, le=30)]
Row = Annotated[str, Meta(pattern=r"^[.#=~]{1,24}$")]
Piece = Annotated[tuple[Row, ...], Meta(min_length=1, max_length=24)]


class Limits(Value, frozen=True):
    points: Count
    fewest: Some
    most: Some

    def __post_init__(self) -> None:
        if self.fewest > self.most:
            raise ValueError("'fewest' is more than 'most'")


class Battle(Value, frozen=True):
    rounds: Some
    dice: Some
    deployment: Annotated[int, Meta(ge=2, le=11)]
    shrine_gap: Small
    shrine_reach: Small
    sprint: Some
    charge: Some
    assault: Some
    dodge: Some
    blast: Small
    hard_cover: Save
    soft_cover: Save
    deadly_saves: bool = False  # cover and armour save against Deadly attacks too
    deadly_limit: Small = 0  # the most Deadly AP that a weapon gives in one action; 0 is no limit


class Race(Value, frozen=True):
    name: Name
    stats: dict[Action, Stat]
    lives: Some
    points: Count
    names: tuple[Name, ...] = ()  # for new figures

    def __post_init__(self) -> None:
        if missing := [action for action in ACTIONS if action not in self.stats]:
            raise ValueError(f"{self.name} has no stat for {', '.join(missing)}")


class Item(Value, frozen=True):
    name: Name
    kind: Kind
    points: Count
    bonus: dict[Action, Shift] = {}
    traits: tuple[Trait, ...] = ()
    range: Some | None = None
    save: Save | None = None
    excludes: tuple[Key, ...] = ()


class Amounts(Value, frozen=True):
    """About how many cells of each kind a generated table has."""

    wall: Annotated[int, Meta(ge=0, le=200)]
    hard: Annotated[int, Meta(ge=0, le=200)]
    soft: Annotated[int, Meta(ge=0, le=200)]


class Place(Value, frozen=True):
    name: Name
    landmarks: Annotated[tuple[Piece, ...], Meta(min_length=1)]
    scatter: Annotated[tuple[Piece, ...], Meta(min_length=1)]
    roads: tuple[tuple[Small, Small, Small, Small], ...] = ()  # left, top, width, height; no landmark stands on one
    upright: bool = False  # pieces are flipped but never turned, so that they line up
    wild: bool = False  # chance never picks it
    amounts: Amounts | None = None  # in place of the usual
    middle: Annotated[tuple[Row, ...], Meta(max_length=24)] = ()  # a piece that is laid across the centre first


class Rules(Tables, frozen=True, eq=False, kw_only=True):
    limits: Limits
    battle: Battle
    races: dict[Key, Race]
    items: dict[Key, Item]
    terrain: Amounts
    places: dict[Key, Place]

    def __post_init__(self) -> None:
        if not self.races or not self.places:
            raise ValueError("there must be at least one race and one place")
        for item in self.items.values():
            if unknown := [key for key in item.excludes if key not in self.items]:
                raise ValueError(f"{item.name} excludes '{unknown[0]}', which is not an item")
        if self.limits.fewest * min(race.points for race in self.races.values()) > self.limits.points:
            raise ValueError(f"no warband of {self.limits.fewest} figures fits in {self.limits.points} points")
