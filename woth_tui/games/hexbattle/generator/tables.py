"""The generator's tables, and the options that a scenario is made with."""

from typing import Annotated, Literal

from msgspec import Meta

from woth_tui.engine.values import Key, Name, Shift, Small, Value
from woth_tui.game.referee import Option, Tables
from woth_tui.games.hexbattle.rules.council import CouncilTables
from woth_tui.games.hexbattle.rules.troops import KINDS, Profile
from woth_tui.storage.content import Content
from woth_tui.text import some

OneIn = Annotated[int, Meta(ge=1, le=30)]
Words = Annotated[tuple[Name, ...], Meta(min_length=1)]
Hireling = Literal["dwarf", "goblin"]
Tradable = Literal["rampart", "hill", "forest"]


class Amount(Value, frozen=True):
    """One die, or none if `die` is 0, plus a number."""

    die: Annotated[int, Meta(ge=0, le=12)] = 0
    plus: Shift = 0

    @property
    def values(self) -> range:
        return range(self.plus + bool(self.die), self.plus + self.die + 1)

    def __str__(self) -> str:
        return f"D{self.die}{f'{self.plus:+}' if self.plus else ''}" if self.die else str(self.plus)


class Extra(Value, frozen=True):
    forests: Small = 0
    hills: Small = 0


class TerrainRow(Value, frozen=True):
    river: bool = False
    forests: Amount = Amount()
    hills: Amount = Amount()
    either: Amount = Amount()
    again: Annotated[tuple[Extra, ...], Meta(max_length=12)] = ()  # a further die, with a side for each


class Limits(Value, frozen=True):
    blue_one_in: OneIn
    cavalry_one_in: OneIn
    ranged_one_in: OneIn
    mercenaries_one_in: OneIn
    greens_per_red: Small


class Names(Value, frozen=True):
    before: Words
    after: Words


class Generator(Value, frozen=True):
    contested_on: Annotated[int, Meta(ge=1, le=7)]
    river_shortest: Annotated[int, Meta(ge=2, le=4)]
    river_longest: Annotated[int, Meta(ge=6, le=8)]
    gap: Annotated[int, Meta(ge=1, le=5)]
    units_per_section: Annotated[int, Meta(ge=0, le=5)]
    terrain: dict[Literal["1", "2", "3", "4", "5", "6"], TerrainRow]
    allowance: dict[Key, Amount]
    limits: Limits
    costs: dict[Hireling, Annotated[int, Meta(ge=2, le=12)]]
    trades: dict[Tradable, Annotated[int, Meta(ge=1, le=6)]]
    styles: Annotated[dict[Key, dict[Key, Annotated[float, Meta(ge=0, le=12)]]], Meta(min_length=1)]
    hires: dict[Hireling, tuple[Key, ...]]
    places: dict[Literal["bridge", "ford", "hill", "forest", "rampart", "open"], Words]
    names: Names

    def __post_init__(self) -> None:
        if len(self.terrain) < 6 or len(self.places) < 6 or min(len(self.costs), len(self.hires)) < 2:
            raise ValueError("terrain, places, costs and hires must each keep all their rows")
        for points, amount in self.allowance.items():
            if points not in map(str, range(1, 31)):
                raise ValueError(f"allowance '{points}' must be a number of victory points, from 1 to 30")
            if amount.values[0] < (least := 3 * self.units_per_section + 2) or amount.values[-1] > 20:
                raise ValueError(f"allowance '{points}' must always come to between {least} and 20 units")
        for kind in (kind for kinds in (*self.styles.values(), *self.hires.values()) for kind in kinds):
            if kind not in KINDS.values():
                raise ValueError(f"unknown unit '{kind}'. Choose from: {some(list(KINDS.values()), 30)}.")

    def row(self, roll: int) -> TerrainRow:
        return next(row for face, row in self.terrain.items() if int(face) == roll)


class ScenarioRules(Tables, frozen=True, eq=False, kw_only=True):
    generator: Generator
    council: CouncilTables
    troops: dict[Key, Profile] = {}


def scenario_rules(content: Content) -> ScenarioRules:
    return content.tables("hex", ScenarioRules)


def generator_options(rules: ScenarioRules) -> list[Option]:
    sizes = rules.generator.allowance
    hiring = {
        "random": "A die decides which side may hire dwarves, and which goblins.",
        "north-dwarves": "North may hire dwarves, and South goblins.",
        "north-goblins": "North may hire goblins, and South dwarves.",
        "none": "Both armies are all human.",
    }
    return [
        Option(
            "vp",
            "Victory points",
            "The points that win the battle. They also set the armies' size.",
            tuple(sizes),
            {points: f"{amount} units a side." for points, amount in sizes.items()},
        ),
        Option("mercenaries", "Mercenaries", "Who may hire dwarves, and who goblins.", tuple(hiring), hiring),
        Option("trades", "Trade for terrain", "A side may give up a unit for terrain and a marker.", ("true", "false")),
        Option("contested-terrain", "Contested terrain", "Variant: a die for each sector may let the enemy place it."),
        Option("mercenary-costs", "Mercenary costs", "Variant: a dwarf unit costs more than one, a goblin unit less."),
    ]
