"""Encounters and wares as their authors write them, and how a journey stands."""

from typing import Annotated, Literal

from msgspec import Meta

from woth_tui.aftermath.forces import Id, Story
from woth_tui.aftermath.tables import Keys, Prose, Reward, Sentence
from woth_tui.engine.values import Count, Key, Name, Shift, Small, Value

Part = Literal["anyone", "champion", "greenest", "injured", "trickster", "officer", "leader"]
LEVEL = "level"  # helps a roll as a stat does


class Trek(Value, frozen=True):
    """What a journey counts, besides its fighters and its purse."""

    heart: Small = 0  # the defeats that would end it; 0 if none do
    lead: Shift | None = None  # days ahead of the nemesis, while there is one
    days_left: Count = 0
    marks: Annotated[tuple[Key, ...], Meta(max_length=200)] = ()  # left by earlier choices


class Effect(Reward, frozen=True, kw_only=True):
    """What comes of a choice: any reward, and these."""

    text: Prose = ""
    pay: Count = 0  # or all that there is
    heart: Shift = 0  # never takes the last
    lead: Shift = 0
    mark: Key | None = None
    rested: bool = False  # everyone is rested, and back to full strength
    # For the fighter whom the encounter is about.
    gives: Keys = ()
    learns: Small = 0  # experience
    cures: bool = False  # all injuries
    rolls: Key | None = None  # a table
    leaves: bool = False


class Way(Value, frozen=True):
    """One of an encounter's choices."""

    label: Annotated[str, Meta(min_length=1, max_length=80, extra={"name": True})]
    cost: Count = 0
    needs: Keys = ()  # somebody with one of these traits, kinds or items
    after: Key | None = None  # a mark
    odds: Annotated[int, Meta(ge=2, le=6)] | None = None  # what a D6 must reach
    helped_by: Keys = ()  # stats of the fighter's traits, or `level`
    then: Effect = Effect()
    otherwise: Effect = Effect()  # if the roll fails

    def __post_init__(self) -> None:
        if self.odds is None and (self.helped_by or self.otherwise != Effect()):
            raise ValueError(f"'{self.label}' has no odds, so nothing can help it, and it cannot fail")


class Encounter(Value, frozen=True):
    name: Name
    text: Prose
    choices: Annotated[tuple[Way, ...], Meta(min_length=2, max_length=4)]
    who: Part = "anyone"
    has: Keys = ()  # that fighter has one of these traits, kinds or items
    after: Key | None = None  # a mark

    def __post_init__(self) -> None:
        if all(way.cost or way.needs or way.after for way in self.choices):
            raise ValueError(f"{self.name} needs a choice that is open to anybody, at no cost")
        if self.who in ("officer", "leader") and any(effect.leaves for effect in self.effects):
            raise ValueError(f"{self.name}: only one of the rank and file can leave")

    @property
    def effects(self) -> list[Effect]:
        return [effect for way in self.choices for effect in (way.then, way.otherwise)]


class Ware(Reward, frozen=True, kw_only=True):
    """Something for sale, or somebody for hire."""

    name: Name
    text: Sentence = ""
    cost: Count


class Visit(Value, frozen=True):
    """A stop as it is played, with the names filled in."""

    text: Story = ""
    scene: Encounter | None = None
    who: Id | None = None  # whom the scene is about
    wares: Annotated[tuple[Ware, ...], Meta(max_length=12)] = ()
    stock: Keys = ()  # of the game's own purchases, the keys and sections on sale
    pursuer: Sentence = ""  # the nemesis's name
