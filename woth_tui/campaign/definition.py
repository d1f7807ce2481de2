"""A campaign as its author writes it: forces, battles, the roads between them, and endings."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.aftermath.stops.tables import Encounter, Ware
from woth_tui.aftermath.tables import (
    MOST_FIGHTERS,
    MOST_JOINING,
    Enlistment,
    Ground,
    Keys,
    Prose,
    Reward,
    Sentence,
    Trait,
)
from woth_tui.engine.values import Count, Key, Name, Small, Value
from woth_tui.errors import UserError
from woth_tui.storage.formats import Format, Raw
from woth_tui.text import pick

BLANKS = ("us", "them", "our-leader", "their-leader", "our-champion", "their-champion", "nemesis")
Share = Annotated[float, Meta(ge=0.1, le=3)]
_BLANK = re.compile(r"\{([^{}]*)\}")


class ForcePlan(Value, frozen=True):
    """A force as it first appears: its `fighters`, or else those that its `origin` gives."""

    name: Name | None = None
    about: Sentence = ""
    origin: Sentence = ""  # one of `Progression.origins`; by default, any
    fighters: Annotated[tuple[Enlistment, ...], Meta(max_length=MOST_FIGHTERS)] = ()
    advances: Small = 0
    passing: bool = False  # it is raised for one battle, from its `fighters`, at the might that the battle asks for
    named: bool = False  # its leader dies only on the board


class Outcome(Reward, frozen=True, kw_only=True):
    next: Key | Keys = ()  # a battle, a stop or an ending, or several places for the player to choose among
    text: Prose = ""

    @property
    def roads(self) -> tuple[str, ...]:
        return (self.next,) if isinstance(self.next, str) else tuple(dict.fromkeys(self.next))


class Battle(Value, frozen=True, kw_only=True):
    name: Name
    teaser: Sentence = ""  # shown on the map, and where the road forks
    briefing: Prose
    opponent: Key = ""
    role: Literal["battle", "lair", "end"] = "battle"  # how the map shows it
    habit: Sentence = ""  # of its boss, which is known beforehand
    ground: Ground | None = None  # shapes a generated table
    subject: Name | None = None  # what a generated mission is about; the teaser is then its briefing
    might: Annotated[float, Meta(ge=0, le=999)] = 0  # that the opponent comes with, so far as `pace` allows
    options: dict[Key, Sentence | bool | int] = {}
    scenario: Sentence | Raw = ""  # a name in the library, a file beside the definition, or the scenario itself
    ours: Keys = ()  # traits that the player's side has for this battle
    theirs: Keys = ()
    training: Small = 0  # advances that the opponent gains beforehand
    reinforcements: Annotated[tuple[Enlistment, ...], Meta(max_length=MOST_JOINING)] = ()
    victory: Outcome = Outcome()
    defeat: Outcome = Outcome()
    draw: Outcome | None = None
    bonus: Reward = Reward()  # for meeting the mission's bonus objective, whoever wins

    @property
    def scenario_name(self) -> str:
        """Empty if it names none. Naming it among the options is the same."""
        return (self.scenario or str(self.options.get("scenario", ""))) if isinstance(self.scenario, str) else ""

    def with_scenario(self, data: Raw) -> "Battle":
        """With its scenario itself, in place of the name."""
        if self.scenario:
            return replace(self, scenario=data)
        return replace(self, scenario=data, options={k: value for k, value in self.options.items() if k != "scenario"})

    def outcome(self, winner: int | None) -> Outcome:
        """Unless the author says otherwise, a draw takes the road of defeat."""
        if winner is None and self.draw:
            return self.draw
        return self.victory if winner == 0 else self.defeat

    @property
    def outcomes(self) -> dict[str, Outcome]:
        return {"victory": self.victory, "defeat": self.defeat} | ({"draw": self.draw} if self.draw else {})

    @property
    def roads(self) -> list[str]:
        return [road for outcome in self.outcomes.values() for road in outcome.roads]


class Stop(Value, frozen=True, kw_only=True):
    """A place with no battle. An encounter with no `scene` of its own draws one of the definition's."""

    kind: Literal["home", "encounter", "camp", "market"] = "encounter"
    name: Name
    teaser: Sentence = ""
    text: Prose = ""
    scene: Encounter | None = None
    wares: Annotated[tuple[Ware, ...], Meta(max_length=12)] = ()
    stock: Keys = ()  # of the game's own purchases, the keys and sections on sale
    next: Key | Keys

    @property
    def roads(self) -> tuple[str, ...]:
        return Outcome(next=self.next).roads


class Company(Value, frozen=True):
    """With one, the player picks who fights, can withdraw, and rests and spends only at camps and markets."""

    squad: Annotated[int, Meta(ge=1, le=24)]  # of the rank and file, who take the field with the leaders
    most: Annotated[int, Meta(ge=1, le=24)]  # of them that it can keep
    purse: Count = 0
    heart: Small = 0  # the defeats that end it
    broken: Key | None = None  # the ending then


class Taunts(Value, frozen=True):
    """What a nemesis says. `{victim}` is the last whom it killed, and `{victor}` the last who beat it, at `{where}`."""

    first: Prose
    killed: Prose
    beaten: Prose
    again: Prose  # if it has neither


class Nemesis(Value, frozen=True):
    """The leader of `force` follows the player, and is fought wherever it catches up."""

    force: Key
    battles: Annotated[tuple[Key, ...], Meta(min_length=1, max_length=12)]  # in turn; they have no `next`
    says: Taunts
    lead: Annotated[int, Meta(ge=1, le=30)] = 5  # days, at the start and after each meeting
    falls: Annotated[int, Meta(ge=1, le=9)] = 2  # the last of which kills it


class Land(Value, frozen=True):
    """A map of hexes, with every other row half a hex to the east: `.` open, `&` forest, `^` hill, `~` river."""

    rows: Annotated[tuple[Annotated[str, Meta(pattern=r"^[.&^~]{1,60}$")], ...], Meta(min_length=1, max_length=20)]
    spots: dict[Key, tuple[Count, Count]] = {}  # each place's column and row, from 0
    number: Annotated[int, Meta(ge=0, lt=1 << 30)] | None = None  # that an expedition's was rolled from


class Ending(Value, frozen=True):
    name: Name
    text: Prose
    won: bool


class Clock(Value, frozen=True):
    """With one, a choice of roads leaves out the battles already fought, and in time gives way to `then`."""

    battles: Annotated[int, Meta(ge=1, le=60)]  # how many can be fought before that
    then: Key


class Definition(Value, frozen=True, kw_only=True):
    name: Name
    game: Key
    about: Sentence = ""
    prologue: Prose = ""
    league: bool = False  # its battles come round in random order, without end
    help: bool = True  # for the side behind
    clock: Clock | None = None
    player: Key = "player"
    forces: Annotated[dict[Key, ForcePlan], Meta(max_length=60)] = {}
    traits: dict[Key, Trait] = {}
    battles: Annotated[dict[Key, Battle], Meta(max_length=60)] = {}
    endings: dict[Key, Ending] = {}
    expedition: bool = False  # all from `player` down is rolled when it starts
    journey: Name | None = None  # "the Long Walk"
    first: Key | None = None  # by default, the first battle
    stops: Annotated[dict[Key, Stop], Meta(max_length=60)] = {}
    encounters: Annotated[dict[Key, Encounter], Meta(max_length=200)] = {}
    pace: tuple[Share, Share] | None = None  # the least and most might of an opponent, as shares of the player's
    company: Company | None = None
    nemesis: Nemesis | None = None
    land: Land | None = None
    fates: dict[Key, tuple[Sentence, ...]] = {}  # what becomes of the fighters, by `ending.FATES`

    def __post_init__(self) -> None:
        if not self.expedition and (len(self.forces) < 2 or not self.battles):
            raise ValueError("it needs at least two forces and one battle")

    @property
    def start(self) -> str:
        return self.first or next(iter(self.battles))

    @property
    def unrolled(self) -> bool:
        return self.expedition and not self.battles

    @property
    def travels(self) -> bool:
        """Is the road chosen on the map, and not as an aftermath ends?"""
        return bool(self.stops or self.company or self.nemesis)

    @property
    def places(self) -> dict[str, Battle | Stop]:
        """All that the map shows."""
        chases = self.nemesis.battles if self.nemesis else ()
        return {key: battle for key, battle in self.battles.items() if key not in chases} | self.stops

    def open_roads(self, outcome: Outcome, fought: Sequence[str]) -> tuple[str, ...]:
        """Where an outcome can lead, after these battles and stops."""
        if not self.clock or len(outcome.roads) < 2:
            return outcome.roads
        fresh = tuple(road for road in outcome.roads if road not in fought)
        return (
            fresh if fresh and sum(key in self.battles for key in fought) < self.clock.battles else (self.clock.then,)
        )

    def onward(self, keys: Iterable[str]) -> set[str]:
        """These places and endings, and all that they lead to."""
        found, waiting = set(), list(keys)
        while waiting:
            if (key := waiting.pop()) not in found:
                found.add(key)
                outcomes = list(self.battles[key].outcomes.values()) if key in self.battles else []
                outcomes += [Outcome(next=self.stops[key].next)] if key in self.stops else []
                for outcome in outcomes:
                    waiting += outcome.roads
                    waiting += [self.clock.then] if self.clock and len(outcome.roads) > 1 else []
        return found


DEFINITION = Format("woth-campaign", Definition)


def fill(text: str, names: Mapping[str, str]) -> str:
    """Put names into an author's text, and join its lines into paragraphs."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    return _BLANK.sub(lambda blank: names[pick(blank[1], names, "blank")], "\n".join(filter(None, paragraphs)))


def route_problems(definition: Definition) -> Iterator[str]:
    """What is wrong with the way that the roads run."""
    battles, endings = definition.battles, definition.endings
    if definition.league:
        if endings or any(battle.roads for battle in battles.values()):
            yield "a league has no endings, and its battles have no 'next'"
        if definition.clock:
            yield "a league has no clock"
        if definition.travels or definition.first or any(plan.passing for plan in definition.forces.values()):
            yield "a league has no stops, company, nemesis, first battle or passing forces"
        if len({battle.opponent for battle in battles.values()}) > 1:
            yield "a league's battles must all have the same opponent"
        return
    if not endings:
        yield "it has no ending. Add a table such as [endings.home]"
    places = definition.places
    for key, stop in definition.stops.items():
        if key in battles or key in endings:
            yield f"'{key}' is both a stop and a battle or ending"
        if not stop.roads or (len(stop.roads) > 1 and set(stop.roads) & set(endings)):
            yield f"at stops.{key}.next: give one ending, or one or more places"
        if endings and definition.onward([key]).isdisjoint(endings):
            yield f"at stops.{key}: no ending can be reached from here"
    for key, battle in battles.items():
        if key not in places:
            if battle.roads:
                yield f"at battles.{key}: a battle with the nemesis has no 'next'"
            continue
        if key in endings:
            yield f"'{key}' is both a battle and an ending"
        for result, outcome in battle.outcomes.items():
            if not outcome.roads:
                yield f"at battles.{key}.{result}: 'next' is missing, so the campaign would stop here with no ending"
            elif len(outcome.roads) > 1 and set(outcome.roads) & set(endings):
                yield f"at battles.{key}.{result}: a choice of roads can list only battles"
        if endings and battle.roads and definition.onward([key]).isdisjoint(endings):
            yield f"at battles.{key}: no ending can be reached from here"
    reached = definition.onward([definition.start])
    reached |= set(battles) - set(places)
    reached |= {definition.company.broken or ""} if definition.company else set()
    for table, keys in (("battles", battles), ("stops", definition.stops), ("endings", endings)):
        for key in keys:
            if key not in reached:
                yield f"at {table}.{key}: unreachable, since no road from the first battle leads to it"


def check_blanks(text: str, more: Sequence[str] = ()) -> None:
    try:
        fill(text, dict.fromkeys((*BLANKS, *more), ""))
    except UserError as error:
        raise UserError(f"in braces: {error}") from None
