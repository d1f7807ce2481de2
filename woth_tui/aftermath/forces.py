"""Fighters, their forces, and the report of how a battle went for them."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.aftermath.tables import Keys, Rank, Sentence, Trait
from woth_tui.engine.values import Count, Key, Modifier, Name, Side, Small, Value
from woth_tui.text import some

MOST = 999  # of anything that is counted, battles included
HISTORY_KEPT = 80
Id = Annotated[str, Meta(min_length=1, max_length=80)]
Story = Annotated[str, Meta(max_length=40_000)]  # an author's text, with the names filled in


class Deed(Value, frozen=True):
    battle: Count  # 0 is before the first
    text: str


class Fighter(Value, frozen=True):
    """A figure, a unit or a leader."""

    id: Id
    name: Name
    kind: Key  # one of `Progression.kinds`
    born: Key  # the force that it first belonged to
    rank: Rank = "ranker"
    kit: Keys = ()  # equipment, or a leader's abilities
    traits: Annotated[tuple[Trait, ...], Meta(max_length=60)] = ()
    losses: Small = 0  # how far it is below full strength
    experience: Count = 0
    level: Small = 0
    battles: Count = 0
    kills: Count = 0
    history: tuple[Deed, ...] = ()

    @property
    def lasting_traits(self) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if not trait.fleeting)

    def has(self, trait: Trait) -> bool:
        return any(own.name == trait.name for own in self.traits)

    def given(self, *traits: Trait) -> "Fighter":
        return replace(self, traits=(*self.traits, *(trait for trait in traits if not self.has(trait)))[-60:])

    def rested(self) -> "Fighter":
        return replace(self, losses=0, traits=tuple(trait for trait in self.traits if not trait.rests))

    def renamed(self, name: str, battle: int) -> "Fighter":
        if name == self.name:
            return self
        return replace(self, name=name).remembering(battle, f"Was once called {self.name}.")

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
    where: Sentence = ""  # if it was not in that battle, but at a stop after it


class Performance(Value, frozen=True):
    """How a battle went for one fighter."""

    id: Id
    experience: tuple[Modifier, ...] = ()
    victims: tuple[Name, ...] = ()
    fell: str = ""  # how, if it did: "Butchered by Urk"
    rolls: Keys = ()  # the tables that it must roll on
    luck: tuple[Modifier, ...] = ()  # on those rolls
    losses: Count = 0
    turned: bool = False  # it ended the battle on the other side
    caught_on: Small = 0  # if its side withdrew: the highest roll on which it does not get away

    @property
    def tally(self) -> str:
        """In some games a victim can be brought down more than once."""
        times = {1: "", 2: " twice"}
        return some([name + times.get(n, f" {n} times") for name, n in Counter(self.victims).items()], 4)


class Report(Value, frozen=True):
    """All that the aftermath needs to know of a battle."""

    winner: Side | None
    score: tuple[Count, Count]
    showings: tuple[Performance, ...]
    income: tuple[tuple[Modifier, ...], tuple[Modifier, ...]] = ((), ())
    scored: bool = True  # points had a part in it
    bonus: Sentence = ""  # p1's bonus objective, if it was met
    withdrew: bool = False  # p1 did
