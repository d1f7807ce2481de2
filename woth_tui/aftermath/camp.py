"""The position of an aftermath, what it reports, and the kinds of step that it is made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.aftermath.progression import Progression, pair
from woth_tui.aftermath.tables import Prose, Reward, Sentence
from woth_tui.campaign.roster import Fighter, Force, Grave, Id, Report, Story
from woth_tui.engine import play as engine
from woth_tui.engine.events import Event
from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Count, Face, Key, Modifier, Name, Side, Small, Value
from woth_tui.match.answers import COMMANDS
from woth_tui.text import fold

Tone = Literal["", "good", "bad", "warn", "dim"]
Phase = Literal["result", "fallen", "ranks", "experience", "spoils", "advances", "market", "road"]
DONE = "done"


class Road(Value, frozen=True):
    key: Key
    name: Name
    teaser: Sentence


class Camp(Value, frozen=True, kw_only=True):
    number: Count  # of the battle just fought
    name: Name  # and its name
    forces: tuple[Force, Force]
    report: Report
    story: Story = ""
    reward: Reward = Reward()  # p1's
    roads: tuple[Road, ...] = ()  # the battles that may come next; none if this was the last
    phase: Phase = "result"
    rolls: Annotated[int, Meta(ge=0)] = 0  # on tables so far, to vary their words
    # What it adds to the roster, besides the forces.
    graves: tuple[Grave, ...] = ()
    notes: tuple[Prose, ...] = ()
    road: Key | None = None
    closed: bool = False  # played to its end

    def fighter(self, side: int, who: str) -> Fighter:
        fighter = self.forces[side].find(who)
        assert fighter is not None
        return fighter

    def namesakes(self, side: int) -> Force:
        """Those besides its own whose names a side's recruits must not take: the enemy, and the newly buried."""
        other = self.forces[1 - side]
        return other.having((*other.fighters, *(grave.fighter for grave in self.graves)))

    def anyone(self, who: str) -> Fighter | None:
        """Living or just buried."""
        buried = (grave.fighter for grave in self.graves if grave.fighter.id == who)
        return self.forces[0].find(who) or self.forces[1].find(who) or next(buried, None)


Play = engine.Play[Camp, Progression]


class Headed(Event, frozen=True, tag="heading"):
    text: str


class Narrated(Event, frozen=True, tag="narration"):
    text: Story


class Noted(Event, frozen=True, tag="note"):
    """Something befell a fighter or, with no `who`, a whole force."""

    side: Side
    name: Name
    text: str
    tone: Tone = ""
    who: Id | None = None
    minor: bool = False
    both: bool = False  # it is the other side's news too


class Learned(Event, frozen=True, tag="experience"):
    side: Side
    name: Name
    gains: tuple[Modifier, ...]
    now: Count
    needed: Count | None  # for its next level


class Rolled(Event, frozen=True, tag="table-rolled"):
    side: Side
    name: Name
    who: Id
    why: str
    dice: tuple[Face, ...]
    modifiers: tuple[Modifier, ...]
    result: str
    text: str = ""
    tone: Tone = ""
    table: Key | None = None
    row: Small = 0  # the lowest total that gives it


def set_force(play: Play, side: int, force: Force) -> None:
    play.pos = replace(play.pos, forces=pair(force, side, play.pos.forces[1 - side]))


def set_fighter(play: Play, side: int, fighter: Fighter) -> None:
    set_force(play, side, play.pos.forces[side].changed(fighter))


def befall(
    play: Play, side: int, fighter: Fighter, text: str, tone: Tone = "", headline: bool = True, both: bool = False
) -> None:
    """Keep a changed fighter, and tell what changed: now, in its history and, as a headline, in the chronicle."""
    set_fighter(play, side, fighter.remembering(play.pos.number, text[0].upper() + text[1:]))
    play.emit(Noted(side, fighter.name, text, tone, fighter.id, both=both))
    if headline:
        note = f"{fighter.name} ({play.pos.forces[side].name}) {text}"
        play.pos = replace(play.pos, notes=(*play.pos.notes, note))


def announce(play: Play, side: int, text: str, tone: Tone = "") -> None:
    play.emit(Noted(side, play.pos.forces[side].name, text, tone))


class FighterStep(Step, frozen=True):
    """A step about one fighter, which is dropped if that fighter is gone."""

    side: Side
    who: Id

    def lapsed(self, play: Play) -> bool:
        return play.pos.forces[self.side].find(self.who) is None

    def roller(self, play: Play, die: int) -> int:
        return self.side

    def fighter(self, play: Play) -> Fighter:
        return play.pos.fighter(self.side, self.who)


@dataclass(frozen=True)
class Item:
    """One answer to a choice, with all that is needed to show it and to weigh it."""

    answer: str
    label: str
    details: tuple[str, ...] = ()
    worth: float = 0
    who: str = ""  # the fighter it is about


class Ask(Step, frozen=True):
    """A choice from a menu. With nothing on the menu it is dropped."""

    topic: ClassVar[str]  # in the rulebook
    side: Side

    def menu(self, play: Play) -> list[Item]:
        raise NotImplementedError

    def take(self, play: Play, item: Item) -> None:
        raise NotImplementedError

    def ask(self, play: Play) -> Choice | None:
        answers = [item.answer for item in self.menu(play)]
        return Choice(self.side, answers) if answers else None

    def chosen(self, play: Play, answer: str) -> None:
        self.take(play, next(item for item in self.menu(play) if item.answer == answer))


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Names as answers: easy to type, and like no other answer or command."""
    used, answers = {*COMMANDS, DONE, "?", "", *taken}, []
    for name in names:
        answer = fold(name).strip("-")
        while answer in used or answer.split("-")[0] in COMMANDS:
            answer = f"the-{answer}".strip("-")
        used.add(answer)
        answers.append(answer)
    return answers


def fighter_items(rules: Progression, worths: Iterable[tuple[Fighter, float]], taken: Iterable[str] = ()) -> list[Item]:
    rows = list(worths)
    return [
        Item(
            answer,
            fighter.name,
            (f"{rules.title(fighter)}, level {fighter.level}", rules.profile(fighter)),
            n,
            fighter.id,
        )
        for answer, (fighter, n) in zip(distinct((fighter.name for fighter, _ in rows), taken), rows, strict=True)
    ]
