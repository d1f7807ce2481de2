"""The shape of content/expeditions. Everything is a table with a key, so that house rules can add to it."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct, defstruct

from woth_tui.aftermath.stops.tables import Encounter, Ware
from woth_tui.aftermath.tables import Ground, Keys, Prose, Reward, Sentence
from woth_tui.campaign.definition import Battle, Company, ForcePlan, Share, Taunts
from woth_tui.engine.values import Count, Key, Name, Small, Value

Kind = Literal["battle", "lair", "encounter", "camp", "market"]
Stage = Annotated[tuple[Kind, ...], Meta(min_length=1, max_length=3)]
Might = Annotated[float, Meta(ge=0, le=500)]
Tier = Annotated[int, Meta(ge=1, le=3)]  # of a battle: weak, even or strong
Some = Meta(min_length=1)


class Origin(ForcePlan, frozen=True):
    """A company to start with. `name` is the origin's; the force's own is drawn."""

    locked: bool = False  # until an expedition of this game has been won


class Foe(ForcePlan, frozen=True):
    grounds: tuple[Ground, ...] = ()  # where it is met; by default, anywhere


class Site(Value, frozen=True, kw_only=True):
    """Where a battle is fought, and what for. The land gives it an enemy and a prize."""

    name: Name
    teaser: Sentence  # with a `subject`, it must say what the player has to do
    briefing: Prose
    options: dict[Key, Sentence | bool | int] = {}
    subject: Name | None = None
    grounds: tuple[Ground, ...] = ()
    ours: Keys = ()  # traits that the player's side has for this battle
    theirs: Keys = ()
    victory: Prose
    defeat: Prose


class Prize(Reward, frozen=True, kw_only=True):
    tier: Tier


class Close(Value, frozen=True):
    name: Name
    text: Prose


class Boss(Value, frozen=True, kw_only=True):
    name: Name
    habit: Sentence
    last: bool = False
    ground: Ground = "open"
    foe: ForcePlan
    battle: Battle
    won: Close | None = None
    lost: Close | None = None

    def __post_init__(self) -> None:
        if self.last and not (self.won and self.lost):
            raise ValueError(f"{self.name} is a last enemy, and so needs the endings 'won' and 'lost'")


class Pursuer(Value, frozen=True):
    """A nemesis. Its force's leader must have a name."""

    foe: ForcePlan
    says: Taunts


class Camp(Encounter, frozen=True):
    teaser: Sentence = ""


class Market(Value, frozen=True):
    name: Name
    text: Prose
    teaser: Sentence = ""


class Rumour(Value, frozen=True):
    """What an encounter looks like from afar."""

    name: Name
    teaser: Sentence = ""


class Numbers(Value, frozen=True):
    might: Might  # of an even enemy on the first day
    growth: Might  # and what each day adds
    tiers: tuple[Share, Share, Share]  # of that
    lair: Share
    last: Share
    pace: tuple[Share, Share]
    pay: tuple[Count, Count, Count]  # for a victory of each tier, besides its prize
    lead: Annotated[int, Meta(ge=1, le=30)] = 5
    wares: Annotated[int, Meta(ge=1, le=12)] = 5  # at each market
    stock: Small = 0  # and how many of `stock`


class Expedition(Value, frozen=True, kw_only=True):
    journey: Name
    home: Name
    company: Company
    numbers: Numbers
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=11)]  # the places of each day
    broken: Close
    origins: Annotated[dict[Key, Origin], Some]
    foes: Annotated[dict[Key, Foe], Some]
    sites: Annotated[dict[Key, Site], Some]
    prizes: Annotated[dict[Key, Prize], Some]
    bosses: Annotated[dict[Key, Boss], Some]
    nemeses: Annotated[dict[Key, Pursuer], Some]
    meetings: Annotated[dict[Key, Site], Meta(min_length=1, max_length=12)]  # with the nemesis
    encounters: Annotated[dict[Key, Encounter], Meta(max_length=200)]
    rumours: Annotated[dict[Key, Rumour], Some]
    camps: Annotated[dict[Key, Camp], Some]
    markets: Annotated[dict[Key, Market], Some]
    wares: Annotated[dict[Key, Ware], Some]
    staples: Keys = ()  # of the game's own purchases, the keys and sections that every market sells
    stock: Annotated[tuple[Key, ...], Meta(max_length=200)] = ()  # and those that some do
    fates: dict[Key, Annotated[tuple[Sentence, ...], Some]] = {}  # what became of the survivors


@cache
def tables_of(game: str) -> type[Struct]:
    """Reads one game's expedition, and passes over the others'."""
    own = defstruct("Games", [(game, Expedition)], frozen=True)
    return defstruct("Expeditions", [("expeditions", own)], frozen=True)
