"""The shape of content/woth: every number and table that the rules read."""

from typing import Annotated, Literal

from msgspec import Meta

from woth_tui.engine.values import Count, Key, Name, Perk, Shift, Small, Value, bonus
from woth_tui.engine.wording import filled
from woth_tui.game.referee import Tables
from woth_tui.geometry.square import TABLE, XY, rectangle

Save = Literal["failed", "block", "dodge", "counter", "super-counter"]
Injury = Literal["slumped", "crippled", "thrown", "discombobulated", "enraged", "blinded", "confused"]
Death = Literal["dead", "butchered", "berserk", "explodes", "burn-out"]
Damage = Injury | Death
Overflow = Literal["cool-off"] | Death
Fate = Literal["calm", "all-rage", "beast", "rockfall", "rain", "fruit", "weather", "drums", "lightning", "monolith"]
TrickKey = Literal["roar", "taunt", "boulder", "gravel", "lasso", "charge", "hurl", "curl", "shed"]
HabitKey = Literal["tramples", "broods", "shelled", "gorges", "preaches", "chills"]

# What a perk may change. Each is read in one place in the rules.
STATS = {
    "lob": "to Lobs",
    "scrap": "in Scraps",
    "save": "to saves",
    "rush": "inches of Rush",
    "dodge": "inches of Dodge",
    "throw": "inches when it has an enemy Thrown",
    "limit": "Blood held safely",
    "blood": "Blood at the start",
    "hide": "against Lobs while it stands in terrain",
    "frenzy": "Blood for each kill",
}


class Rank(Value, frozen=True):
    points: Small
    limit: Annotated[int, Meta(ge=0, le=9)]
    bonus: Shift


class Numbers(Value, frozen=True):
    chiefs: Annotated[int, Meta(ge=0, le=5)]
    grunts: Annotated[int, Meta(ge=1, le=20)]
    brawlers: Annotated[int, Meta(ge=2, le=30)]
    target_score: Annotated[int, Meta(ge=1, le=99)]
    raid_points: Small
    turn_limit: Annotated[int, Meta(ge=1, le=500)]
    lob_needs: Small
    rush: Small
    crippled_rush: Small
    dodge: Small
    thrown: Small
    blast: Small
    keep_apart: Small
    burden: Small = 2


class TerrainKind(Value, frozen=True):
    glyph: Annotated[str, Meta(pattern=r"^[!-/:-?^~]$")]
    ground: Literal["forest", "hill", "water", "rock"]


def _check_perks(perks: tuple[Perk, ...]) -> None:
    for perk in perks:
        if perk.stat not in STATS:
            raise ValueError(f"unknown stat '{perk.stat}'. Choose from: {', '.join(STATS)}.")


class Beast(Value, frozen=True):
    name: Name
    lives: Small = 0
    perks: tuple[Perk, ...] = ()

    def __post_init__(self) -> None:
        _check_perks(self.perks)


class Faction(Value, frozen=True):
    name: Name
    strength: str = ""
    flaw: str = ""
    perks: tuple[Perk, ...] = ()
    extra_grunts: Annotated[int, Meta(ge=-4, le=10)] = 0

    def __post_init__(self) -> None:
        _check_perks(self.perks)

    @property
    def about(self) -> str:
        numbers = {stat: bonus(self.perks, stat) for stat in STATS}
        numbers |= {"extra_grunts": self.extra_grunts, "to_be_hit": -numbers["hide"]}
        return filled(f"{self.strength} {self.flaw}".strip(), numbers)


class Omen(Value, frozen=True):
    """A row of the end-of-turn events table."""

    name: Name
    fate: Fate
    text: str
    amount: Annotated[int, Meta(ge=-3, le=3)] = 1

    @property
    def about(self) -> str:
        """The amount is told as its fate reads it."""
        amount = {"all-rage": max(self.amount, 0), "rain": abs(self.amount)}.get(self.fate, self.amount)
        return filled(self.text, {"amount": amount}) or "Nothing comes of it."


def area(text: str) -> int:
    """The cells of a rectangle written as its corners: `C3-F5`."""
    corners = [TABLE.index.get(corner.strip().upper()) for corner in text.split("-")]
    if len(corners) != 2 or corners[0] is None or corners[1] is None:
        raise ValueError(f"'{text}' is not an area. Give two corners from A1 to X24, such as C3-F5.")
    (left, right), (top, bottom) = map(sorted, zip(XY[corners[0]], XY[corners[1]], strict=True))
    return rectangle(left, top, right - left + 1, bottom - top + 1)


class Layout(Value, frozen=True):
    name: Name
    pieces: tuple[str, str, str, str, str, str]
    zones: tuple[str, str]

    def __post_init__(self) -> None:
        for text in self.pieces + self.zones:
            area(text)


class Names(Value, frozen=True):
    tribes: Annotated[tuple[Name, ...], Meta(min_length=2)]
    figures: Annotated[tuple[Name, ...], Meta(min_length=1)]


class Rules(Tables, frozen=True):
    numbers: Numbers
    chief: Rank
    grunt: Rank
    saves: dict[Save, Count]  # the lowest total that gives each result
    damage: dict[str, Damage]
    too_much_blood: dict[str, Overflow]
    super_counter: dict[str, Death]
    events: dict[str, Omen]
    terrain: Annotated[dict[Key, TerrainKind], Meta(min_length=1)]
    factions: Annotated[dict[Key, Faction], Meta(min_length=1)]
    layouts: Annotated[dict[Key, Layout], Meta(min_length=1)]
    names: Names
    beasts: dict[Key, Beast] = {}

    def rank(self, chief: bool) -> Rank:
        return self.chief if chief else self.grunt

    def __post_init__(self) -> None:
        rolled = {"damage": (2, 12), "events": (2, 12), "too_much_blood": (1, 6), "super_counter": (1, 6)}
        for table, (low, high) in rolled.items():
            if set(getattr(self, table)) != {str(row) for row in range(low, high + 1)}:
                raise ValueError(f"at {table}: the rows must be {low} to {high}")
