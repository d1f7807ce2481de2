"""The shape of content/campaign. Every game's progression is told in the same kinds of table."""

from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal

from msgspec import Meta

from woth_tui.engine.values import Count, Key, Name, Shift, Small, Value
from woth_tui.errors import UserError
from woth_tui.game.referee import Tables
from woth_tui.text import pick

MOST_FIGHTERS = 30  # in a force as it is founded, and past which no more recruits come
MOST_JOINING = 6  # recruits or reinforcements at one time
Sentence = Annotated[str, Meta(max_length=300, extra={"name": True})]  # one line, like a name
Prose = Annotated[str, Meta(max_length=3000)]
Keys = Annotated[tuple[Key, ...], Meta(max_length=12)]
Few = Annotated[int, Meta(ge=0, le=6)]
Rank = Literal["leader", "officer", "ranker"]
Ground = Literal["open", "forest", "hill", "river"]  # of a place on a campaign's map
HURT = "hurt"  # the trait of those who fell, where a company picks who fights


class Trait(Value, frozen=True):
    """An advance, an injury or a treasure. A fighter keeps its own copy, which later edits do not touch."""

    name: Name
    effects: Annotated[dict[Key, Shift], Meta(min_length=1, max_length=12)]
    text: Sentence = ""
    worth: Annotated[float, Meta(ge=-9, le=9)] = 1  # in ordinary advances; an injury's is negative
    fleeting: bool = False  # lasts one battle
    rests: bool = False  # lasts until its fighter sits a battle out

    def __hash__(self) -> int:
        return hash(self.name)  # so that a force can key a cache

    @property
    def injury(self) -> bool:
        return self.worth < 0

    @property
    def how_long(self) -> str:
        """What to add to its effects."""
        if self.rests:
            return ", until rested"
        return ", for one battle" if self.fleeting else ""


class Row(Value, frozen=True):
    name: Name
    text: Sentence | Annotated[tuple[Sentence, ...], Meta(min_length=1)] = ""  # several are used in turn
    dead: bool = False
    gives: Keys = ()  # one trait, or several for the player to choose among
    then: Key | None = None  # another table to roll on
    losses: Small = 0

    def words(self, turn: int) -> str:
        return self.text if isinstance(self.text, str) else self.text[turn % len(self.text)]


class RollTable(Value, frozen=True):
    """Each row is keyed by the lowest total that gives it. The first also takes anything lower."""

    name: Name
    dice: Annotated[int, Meta(ge=1, le=3)]
    rows: Annotated[dict[str, Row], Meta(min_length=1, max_length=18)]

    def __post_init__(self) -> None:
        for total in self.rows:
            if total not in map(str, range(31)):
                raise ValueError(f"{self.name}: row '{total}' must be a total of the dice, from 0 to 30")

    @property
    def starts(self) -> list[int]:
        return sorted(map(int, self.rows))

    def start(self, total: int) -> int:
        return max((start for start in self.starts if start <= total), default=self.starts[0])

    def row(self, total: int) -> Row:
        return self.rows[str(self.start(total))]


class Enlistment(Value, frozen=True):
    """Fighters as a definition lists them. What is left out is filled in."""

    name: Name | None = None
    kind: Key | None = None
    rank: Rank = "ranker"
    count: Annotated[int, Meta(ge=1, le=MOST_FIGHTERS)] = 1
    kit: Keys = ()
    traits: Keys = ()
    about: Sentence = ""


class Reward(Value, frozen=True, kw_only=True):
    purse: Count = 0
    experience: Small = 0  # for everyone
    everyone: Keys = ()  # traits for all whom they suit
    gifts: Keys = ()  # traits, each for a fighter of the player's choice
    heal: Few = 0  # injuries
    roll: Key | None = None  # a table, for a fighter of the player's choice
    recruits: Annotated[tuple[Enlistment, ...], Meta(max_length=MOST_JOINING)] = ()


class Rest(Reward, frozen=True, kw_only=True):
    """One way to spend the time between battles."""

    name: Name
    text: Sentence = ""
    worth: Annotated[float, Meta(ge=0, le=9)] = 1  # to the computer


class Help(Value, frozen=True):
    """For the weaker side. Each point is one of `traits` on one fighter, for one battle."""

    traits: Annotated[tuple[Key, ...], Meta(min_length=1, max_length=12)]
    share: Annotated[float, Meta(ge=0, le=3)]  # of the gap in might
    after_defeat: Small
    most: Small


class Growth(Value, frozen=True):
    """One game's progression."""

    levels: Annotated[tuple[Count, ...], Meta(max_length=12)]  # the experience at which each is reached
    most: Annotated[int, Meta(ge=1, le=24)]  # of the rank and file that a force can keep
    pace: Small  # advances that a rival gains for each battle that the player fights against someone else
    numbers: dict[Key, Shift]
    help: Help
    traits: dict[Key, Trait]
    rolls: dict[Key, RollTable]
    rests: dict[Key, Rest]
    names: tuple[Name, ...] = ()  # for fighters, beside the game's own
    banners: Annotated[tuple[Name, ...], Meta(min_length=2)] = ("Red", "Blue")  # for forces that are given no name

    def check_reward(self, reward: Reward) -> None:
        for key in (*reward.everyone, *reward.gifts):
            pick(key, self.traits, "trait")
        if reward.roll:
            pick(reward.roll, self.rolls, "table")

    def check(self) -> None:
        """Raise UserError if the tables disagree with each other."""
        for key in self.help.traits:
            pick(key, self.traits, "trait")
        for rest in self.rests.values():
            self.check_reward(rest)
            if rest.recruits:
                raise UserError(f"{rest.name}: only a definition can name recruits")
        leads: dict[str, set[str]] = {}
        for name, rolled in self.rolls.items():
            leads[name] = {pick(row.then, self.rolls, "table") for row in rolled.rows.values() if row.then}
            for key in (key for row in rolled.rows.values() for key in row.gives):
                pick(key, self.traits, "trait")
        try:
            TopologicalSorter(leads).prepare()
        except CycleError as error:
            raise UserError(f"the tables {', '.join(error.args[1][1:])} lead to each other for ever") from None


class GrowthTables(Tables, frozen=True, eq=False, kw_only=True):
    growth: dict[Key, Growth]  # by game
