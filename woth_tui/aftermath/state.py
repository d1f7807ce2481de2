"""The position of an aftermath, and the ways in which its steps change it."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.aftermath.events import Noted, Tone
from woth_tui.aftermath.forces import Fighter, Force, Grave, Id, Report, Story
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.stops.tables import Trek, Visit
from woth_tui.aftermath.tables import Prose, Reward, Sentence
from woth_tui.engine import play as engine
from woth_tui.engine.values import Count, Key, Name, Value

Phase = Literal["result", "fallen", "ranks", "experience", "spoils", "advances", "market", "road", "muster"]


class Road(Value, frozen=True):
    key: Key
    name: Name
    teaser: Sentence
    facts: tuple[Prose, ...] = ()  # what is known of it beforehand
    worth: float = 0  # to the computer


class Aftermath(Value, frozen=True, kw_only=True):
    number: Count  # of the battle just fought
    name: Name  # and its name
    forces: tuple[Force, Force]
    report: Report
    story: Story = ""
    reward: Reward = Reward()  # p1's
    bonus: Reward = Reward()  # and for its bonus objective
    roads: tuple[Road, ...] = ()  # the battles that may come next; none if this was the last
    travels: bool = False  # it is not the last, and the road is chosen afterwards, on the map
    company: bool = False  # p1 picks who fights, and rests and spends only at camps and markets
    strangers: bool = False  # p2 will not be met again, so nothing is rolled for it
    named: Id | None = None  # a rival who dies only on the board
    mortal: bool = False  # and would, in this battle
    visit: Visit | None = None  # if this is a stop on the road, and no battle has been fought
    trek: Trek = Trek()
    benched: tuple[Id, ...] = ()  # at a muster
    phase: Phase = "result"
    rolls: Annotated[int, Meta(ge=0)] = 0  # on tables so far, to vary their words
    # What it adds to the roster, besides the forces.
    graves: tuple[Grave, ...] = ()
    parted: tuple[Fighter, ...] = ()  # who left alive
    notes: tuple[Prose, ...] = ()
    road: Key | None = None
    closed: bool = False  # played to its end

    @property
    def goes_on(self) -> bool:
        return self.travels or bool(self.roads)

    @property
    def sides(self) -> tuple[int, ...]:
        """Those that go through it."""
        return (0,) if self.strangers else (0, 1)

    def fighter(self, side: int, who: str) -> Fighter:
        fighter = self.forces[side].find(who)
        assert fighter is not None
        return fighter

    def name_holders(self, side: int) -> Force:
        """Those besides its own whose names a side's recruits must not take: the enemy, and the newly buried."""
        other = self.forces[1 - side]
        return other.having((*other.fighters, *(grave.fighter for grave in self.graves)))

    def anyone(self, who: str) -> Fighter | None:
        """Living, or just buried or gone."""
        buried = (f for f in (*(grave.fighter for grave in self.graves), *self.parted) if f.id == who)
        return self.forces[0].find(who) or self.forces[1].find(who) or next(buried, None)


Play = engine.Play[Aftermath, Progression]


def set_force(play: Play, side: int, force: Force) -> None:
    first, second = play.pos.forces
    forces = (first, force) if side else (force, second)
    play.pos = replace(play.pos, forces=forces)


def set_fighter(play: Play, side: int, fighter: Fighter) -> None:
    set_force(play, side, play.pos.forces[side].changed(fighter))


def record_change(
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
