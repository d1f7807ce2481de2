"""A campaign as its author writes it: forces, battles, the roads between them, and endings."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.aftermath.tables import MOST_FIGHTERS, MOST_JOINING, Enlistment, Keys, Prose, Reward, Sentence, Trait
from woth_tui.engine.values import Key, Name, Small, Value
from woth_tui.errors import UserError
from woth_tui.storage.formats import Format, Raw
from woth_tui.text import pick

BLANKS = ("us", "them", "our-leader", "their-leader", "our-champion", "their-champion")
_BLANK = re.compile(r"\{([^{}]*)\}")


class ForcePlan(Value, frozen=True):
    """A force as it first appears: its `fighters`, or else those that its `origin` gives."""

    name: Name | None = None
    about: Sentence = ""
    origin: Sentence = ""  # one of `Progression.origins`; by default, any
    fighters: Annotated[tuple[Enlistment, ...], Meta(max_length=MOST_FIGHTERS)] = ()
    advances: Small = 0


class Outcome(Reward, frozen=True, kw_only=True):
    next: Key | Keys = ()  # a battle or an ending, or several battles for the player to choose among
    text: Prose = ""

    @property
    def roads(self) -> tuple[str, ...]:
        return (self.next,) if isinstance(self.next, str) else tuple(dict.fromkeys(self.next))


class Battle(Value, frozen=True, kw_only=True):
    name: Name
    teaser: Sentence = ""  # shown on the map, and where the road forks
    briefing: Prose
    opponent: Key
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
    forces: Annotated[dict[Key, ForcePlan], Meta(min_length=2, max_length=12)]
    traits: dict[Key, Trait] = {}
    battles: Annotated[dict[Key, Battle], Meta(min_length=1, max_length=60)]  # the first is the start
    endings: dict[Key, Ending] = {}

    @property
    def start(self) -> str:
        return next(iter(self.battles))

    def open_roads(self, outcome: Outcome, fought: Sequence[str]) -> tuple[str, ...]:
        """Where an outcome can lead, after these battles."""
        if not self.clock or len(outcome.roads) < 2:
            return outcome.roads
        fresh = tuple(road for road in outcome.roads if road not in fought)
        return fresh if fresh and len(fought) < self.clock.battles else (self.clock.then,)

    def onward(self, keys: Iterable[str]) -> set[str]:
        """These battles and endings, and all that they lead to."""
        found, waiting = set(), list(keys)
        while waiting:
            if (key := waiting.pop()) not in found:
                found.add(key)
                for outcome in self.battles[key].outcomes.values() if key in self.battles else ():
                    waiting += outcome.roads
                    waiting += [self.clock.then] if self.clock and len(outcome.roads) > 1 else []
        return found


DEFINITION = Format("woth-campaign", Definition)


def fill(text: str, names: Mapping[str, str]) -> str:
    """Put names into an author's text, and join its lines into paragraphs."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    return _BLANK.sub(lambda blank: names[pick(blank[1], BLANKS, "blank")], "\n".join(filter(None, paragraphs)))


def route_problems(definition: Definition) -> Iterator[str]:
    """What is wrong with the way that the roads run."""
    battles, endings = definition.battles, definition.endings
    if definition.league:
        if endings or any(battle.roads for battle in battles.values()):
            yield "a league has no endings, and its battles have no 'next'"
        if definition.clock:
            yield "a league has no clock"
        if len({battle.opponent for battle in battles.values()}) > 1:
            yield "a league's battles must all have the same opponent"
        return
    if not endings:
        yield "it has no ending. Add a table such as [endings.home]"
    for key, battle in battles.items():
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
    for table, keys in (("battles", battles), ("endings", endings)):
        for key in keys:
            if key not in reached:
                yield f"at {table}.{key}: unreachable, since no road from the first battle leads to it"


def check_blanks(text: str) -> None:
    try:
        fill(text, dict.fromkeys(BLANKS, ""))
    except UserError as error:
        raise UserError(f"in braces: {error}") from None
