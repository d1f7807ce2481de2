"""The roster file: everything about a campaign under way, but for the battle or aftermath being played."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.aftermath.tables import Difficulty, Keys, Rank, Trait
from woth_tui.campaign.definition import Battle, Definition
from woth_tui.engine.values import Count, Key, Modifier, Name, Side, Small, Value
from woth_tui.games.hexbattle.generator.model import Scenario
from woth_tui.match.record import Seat
from woth_tui.storage.formats import Format
from woth_tui.text import some

MOST = 999  # of anything that is counted, battles included
HISTORY_KEPT = 80
Id = Annotated[str, Meta(min_length=1, max_length=80)]
Story = Annotated[str, Meta(max_length=40_000)]  # an author's text, with the names filled in
Stage = Literal["briefing", "battle", "aftermath", "over"]


class Deed(Value, frozen=True):
    battle: Count  # 0 is before the first
    text: str


class Fighter(Value, frozen=True):
    """A figure, a unit or a leader."""

    id: Id
    name: Name
    kind: Key  # its faction, race or type of troops
    born: Key  # the force that it first belonged to
    rank: Rank = "ranker"
    kit: Keys = ()  # equipment, or a leader's abilities
    traits: Annotated[tuple[Trait, ...], Meta(max_length=60)] = ()
    losses: Small = 0  # Strength that a unit is short of
    experience: Count = 0
    level: Small = 0
    battles: Count = 0
    kills: Count = 0
    history: tuple[Deed, ...] = ()

    def has(self, trait: Trait) -> bool:
        return any(own.name == trait.name for own in self.traits)

    def given(self, *traits: Trait) -> "Fighter":
        return replace(self, traits=(*self.traits, *(trait for trait in traits if not self.has(trait)))[-60:])

    def renamed(self, name: str, battle: int) -> "Fighter":
        return (
            self if name == self.name else replace(self, name=name).remembering(battle, f"Was once called {self.name}.")
        )

    def remembering(self, battle: int, text: str) -> "Fighter":
        """A very long life keeps its first line and its latest."""
        history = (*self.history, Deed(battle, text))
        return replace(self, history=history if len(history) <= HISTORY_KEPT else history[:1] + history[2:])


class Force(Value, frozen=True, kw_only=True):
    key: Key
    name: Name
    kind: Key  # of its recruits
    size: Small  # its rank and file at the start
    salt: Annotated[int, Meta(ge=0, le=999_999)]  # orders the names of its recruits
    enlisted: Annotated[int, Meta(ge=0, le=999_999)] = 0
    purse: Count = 0
    fighters: Annotated[tuple[Fighter, ...], Meta(max_length=60)] = ()

    def find(self, who: str) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == who), None)

    def ranked(self, *ranks: str) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.rank in ranks]

    def having(self, fighters: Iterable[Fighter]) -> "Force":
        """Leaders are listed first."""
        order = ("leader", "officer", "ranker")
        return replace(self, fighters=tuple(sorted(fighters, key=lambda fighter: order.index(fighter.rank))))

    def changed(self, fighter: Fighter) -> "Force":
        return self.having(fighter if other.id == fighter.id else other for other in self.fighters)

    def without(self, who: str) -> "Force":
        return self.having(fighter for fighter in self.fighters if fighter.id != who)

    def paid(self, amount: int) -> "Force":
        return replace(self, purse=min(max(self.purse + amount, 0), MOST))

    @property
    def champion(self) -> Fighter:
        """The most famous of those who do not lead."""
        return max(self.fighters, key=lambda f: (f.rank != "leader", f.kills, f.experience, len(f.traits)))


class Grave(Value, frozen=True):
    fighter: Fighter
    force: Key
    battle: Count
    epitaph: str


class Showing(Value, frozen=True):
    """How a battle went for one fighter."""

    id: Id
    experience: tuple[Modifier, ...] = ()
    victims: tuple[Name, ...] = ()
    fell: str = ""  # how, if it did: "Butchered by Urk"
    rolls: Keys = ()  # the tables that it must roll on
    luck: tuple[Modifier, ...] = ()  # on those rolls
    losses: Count = 0
    turned: bool = False  # it ended the battle on the other side

    @property
    def tally(self) -> str:
        """A Dead Wars figure can be brought down more than once."""
        return some(
            [name + ("", " twice", f" {n} times")[min(n - 1, 2)] for name, n in Counter(self.victims).items()], 4
        )


class Report(Value, frozen=True):
    """All that the aftermath needs to know of a battle."""

    winner: Side | None
    score: tuple[Count, Count]
    showings: tuple[Showing, ...]
    income: tuple[tuple[Modifier, ...], tuple[Modifier, ...]] = ((), ())


class Fought(Value, frozen=True):
    """One battle in the chronicle."""

    battle: Key
    opponent: Key
    winner: Side | None
    score: tuple[Count, Count]
    briefing: Story = ""
    story: Story = ""
    notes: tuple[str, ...] = ()


class Roster(Value, frozen=True, kw_only=True):
    name: Name
    seed: Annotated[str, Meta(pattern=r"^-?[0-9]{1,80}$")]
    seats: tuple[Seat, Seat]
    difficulty: Difficulty
    length: Count = 0  # of a league; 0 is until it is retired
    stage: Stage = "briefing"
    at: Key  # a battle; once a story is over, its ending
    ready: tuple[bool, bool] = (False, False)
    prologue: Story = ""
    forces: dict[Key, Force]
    report: Report | None = None  # during the aftermath
    log: Annotated[tuple[Fought, ...], Meta(max_length=MOST)] = ()
    graves: tuple[Grave, ...] = ()
    # Copies, so that editing or removing the originals changes nothing here.
    definition: Definition
    maps: dict[Key, Scenario] = {}

    @property
    def number(self) -> int:
        """Of the battle at hand, from 1."""
        return len(self.log) + 1

    @property
    def battle(self) -> Battle:
        """The battle at hand or, at the end, the last one."""
        return self.definition.battles[self.at if self.at in self.definition.battles else self.log[-1].battle]

    @property
    def sides(self) -> tuple[Force, Force]:
        return self.forces[self.definition.player], self.forces[self.battle.opponent]

    @property
    def wins(self) -> tuple[int, int]:
        winners = [fought.winner for fought in self.log]
        return winners.count(0), winners.count(1)

    @property
    def and_drawn(self) -> str:
        """What to add to a count of wins and losses."""
        drawn = len(self.log) - sum(self.wins)
        return f", {drawn} drawn" if drawn else ""

    @property
    def winner(self) -> int | None:
        """Of a campaign that is over."""
        if self.at in self.definition.endings:
            return 0 if self.definition.endings[self.at].won else 1
        ours, theirs = self.wins
        return None if ours == theirs else int(theirs > ours)

    @property
    def people(self) -> tuple[int, ...]:
        """The sides that people play."""
        return tuple(side for side in (0, 1) if self.seats[side].kind == "human")

    @property
    def met(self) -> list[Force]:
        """The player's force, the one at hand, and then those fought before."""
        keys = (*(force.key for force in self.sides), *(fought.opponent for fought in self.log))
        return [self.forces[key] for key in dict.fromkeys(keys)]

    @property
    def progress(self) -> str:
        names, two = [force.name for force in self.sides], len(self.people) == 2
        record = ("{2} {0}, {3} {1}" if two else "{} won, {} lost").format(*self.wins, *names) + self.and_drawn
        if self.stage != "over":
            doing = {"briefing": "before", "battle": "in", "aftermath": "after"}[self.stage]
            return f"{doing} battle {self.number}" + f" ({record})" * bool(self.log)
        return f"{'drawn' if self.winner is None else 'over' if two else ('won', 'lost')[self.winner]} ({record})"

    def with_forces(self, *forces: Force) -> "Roster":
        return replace(self, forces=self.forces | {force.key: force for force in forces})

    def blanks(self) -> dict[str, str]:
        """The names that an author's text may call for."""
        names: dict[str, str] = {}
        for force, them, their in zip(self.sides, ("us", "them"), ("our", "their"), strict=True):
            leader = (force.ranked("leader") or force.fighters)[0]
            names |= {them: force.name, f"{their}-leader": leader.name, f"{their}-champion": force.champion.name}
        return names


ROSTER = Format("woth-roster", Roster, limit=32 << 20)
