"""An aftermath cut into scenes, and how each is drawn: big dice, and the table that they are rolled on."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from woth_tui.aftermath.events import Headed, Learned, Narrated, Noted, Rolled
from woth_tui.aftermath.phases import HEADINGS, performances
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.state import Aftermath
from woth_tui.aftermath.tables import RollTable
from woth_tui.engine.events import Ended, Event
from woth_tui.engine.values import total
from woth_tui.game.view import SIDES, Beat, Line, Span, dice, line, terms
from woth_tui.text import fit

PIPS = {
    1: ("     ", "  O  ", "     "),
    2: ("O    ", "     ", "    O"),
    3: ("O    ", "  O  ", "    O"),
    4: ("O   O", "     ", "O   O"),
    5: ("O   O", "  O  ", "O   O"),
    6: ("O   O", "O   O", "O   O"),
}
BAR = 12  # columns of experience
THEIRS, HANDED = "Meanwhile", "In brief"
MOST_NEWS, MOST_ESCAPES = 12, 5  # events in a scene that is made of several


@dataclass
class Scene:
    """What is shown at one time: a roll with what came of it, the story, or one side's news."""

    events: list[Event] = field(default_factory=list)
    pos: Any = None  # after it
    phase: str = ""  # in which its last die was rolled
    echo: bool = False  # it only repeats what the player has just chosen
    digest: str = ""  # the title of many scenes told in brief
    opening: bool = False  # the result of the battle, or the arrival at a stop
    tale: bool = False  # at a stop: a choice, its die and all that comes of it
    fate: bool = False  # of a named rival
    brief: bool = False  # rolls that did no harm, a line to each

    @property
    def lead(self) -> Event:
        return next((event for event in self.events if not isinstance(event, Headed)), self.events[0])

    @property
    def roll(self) -> Rolled | None:
        if self.digest or self.brief:
            return None
        return next((event for event in reversed(self.events) if isinstance(event, Rolled)), None)

    @property
    def only_news(self) -> bool:
        return isinstance(self.lead, Noted | Learned) and not (self.digest or self.fate or self.tale or self.opening)

    @property
    def harmless(self) -> bool:
        """Has it nothing but the rolls of fallen who are none the worse?"""
        events = self.events[1:] if self.headed else self.events
        unhurt = all(isinstance(event, Rolled) and event.tone in ("", "dim", "good") for event in events)
        return bool(events) and unhurt and not self.digest and self.phase == "fallen"

    @property
    def news(self) -> list[Noted]:
        return [event for event in self.events if isinstance(event, Noted) and not event.minor]

    @property
    def headed(self) -> bool:
        return isinstance(self.events[0], Headed)

    def takes(self, event: Event) -> bool:
        lead = self.lead
        if self.tale:
            return isinstance(event, Narrated | Noted) or (
                isinstance(event, Rolled) and not event.table and not self.roll
            )
        if self.fate:
            return False
        if self.opening and isinstance(event, Noted):  # the price of a defeat
            return True
        if isinstance(lead, Headed) or isinstance(event, Headed):
            return (
                isinstance(lead, Headed)
                and not isinstance(event, Headed)
                and (isinstance(event, Narrated) or not self.opening)
            )
        if isinstance(lead, Rolled):
            return (
                isinstance(event, Noted)
                and event.side == lead.side
                and event.who in (lead.who, None)
                and not event.minor
            )
        if isinstance(lead, Noted | Learned):
            return isinstance(event, Noted | Learned) and event.side == lead.side
        return isinstance(event, Narrated)

    def concerns(self, sides: Collection[int]) -> bool:
        lead = self.lead
        return not isinstance(lead, Rolled | Noted | Learned) or lead.side in sides or any(n.both for n in self.news)

    @property
    def matters(self) -> bool:
        """Does it wait for a key? Of the other side's affairs, only what befalls a fighter does."""
        if self.digest == THEIRS and self.pos.company:
            return False
        if self.digest:
            return any(self.digest == HANDED or (note.who and note.tone) for note in self.news)
        if self.tale and any(isinstance(event, Narrated) for event in self.events):
            return True
        return self.opening or self.fate or not (self.echo or isinstance(self.lead, Headed))


def scenes(beats: Iterable[Beat], sides: Collection[int], from_the_start: bool, handed: Collection[int]) -> list[Scene]:
    """Only `sides` see their dice land, and not those that `handed` this phase to the computer."""
    cut: list[Scene] = []
    for beat in beats:
        event, pos = beat.event, beat.pos
        if isinstance(event, Ended) or (pos.visit and cut and isinstance(event, Headed)):  # a stop has no phases
            continue
        fate = isinstance(event, Noted) and event.both and event.who is not None and event.who == pos.named
        if fate or not cut or not cut[-1].takes(event):
            opening = from_the_start and not cut
            cut.append(Scene(opening=opening, fate=fate, tale=pos.visit is not None and not isinstance(event, Rolled)))
        cut[-1].events.append(event)
        cut[-1].pos, cut[-1].phase = pos, beat.before.phase
    told: list[Scene] = []
    for scene in cut:
        handed = () if scene.headed else handed
        if not scene.concerns(sides):
            scene.digest = THEIRS
        elif handed and scene.concerns(handed) and not (scene.fate or scene.tale):
            scene.digest = HANDED
        answered = len(told) == 1 and not told[0].headed and told[0].only_news  # it may be passed over, as an echo
        if told and not answered and _joins(told[-1], scene):
            told[-1].brief = told[-1].harmless and scene.harmless
            told[-1].events += scene.events
            told[-1].pos = scene.pos
        else:
            told.append(scene)
    return told


def _joins(last: Scene, scene: Scene) -> bool:
    """Small things share a scene, to spare the player a key for each."""
    if scene.digest:
        return last.digest == scene.digest and not scene.headed
    size = len(last.events) + len(scene.events)
    if last.harmless and scene.harmless:
        return size <= MOST_ESCAPES
    if last.pos.company and last.roll and last.events[-1] is last.roll and scene.roll and not scene.headed:
        return last.roll.who == scene.roll.who and last.roll.table is not None and len(last.events) <= 2  # it led here
    return last.only_news and scene.only_news and size <= MOST_NEWS


def together(events: list[Event]) -> list[Event]:
    """Fighters of whom the same thing is true share a line: `Ug, Mog are Hurt`."""
    result: list[Event] = []
    for text, group in groupby(events, key=lambda event: event.text if isinstance(event, Noted) else ""):
        same = list(group)
        if len(same) > 1 and isinstance(same[0], Noted) and same[0].minor and text.startswith("is "):
            names = ", ".join(note.name for note in same if isinstance(note, Noted))
            same = [replace(same[0], name=names, text=f"are {text.removeprefix('is ')}")]
        result += same
    return result


def of_note(event: Event, camp: Aftermath) -> bool:
    """A company hears of its enemies only what it saw for itself."""
    if isinstance(event, Rolled | Noted) and event.side == 1 and (camp.strangers or camp.company):
        return isinstance(event, Noted) and event.both
    return not (camp.visit and isinstance(event, Headed))


def fate_lines(note: Noted, camp: Aftermath) -> list[Line]:
    """What became of a named rival who fell."""
    fighter = camp.anyone(note.who or "")
    assert fighter is not None
    grave = next((grave for grave in camp.graves if grave.fighter.id == fighter.id), None)
    title = Span(f"The end of {fighter.name}", "bad") if grave else Span(f"{fighter.name} lives", "warn")
    fell = next((each.fell for each in camp.report.showings if each.id == fighter.id), "")
    how = grave.epitaph if grave else f"{fell[:1].upper()}{fell[1:]}, but not finished."
    said = line(Span(note.name, SIDES[note.side]), " ", Span(note.text, note.tone))
    return [line(Span(title.text, f"bold {title.tone}")), (), line(how), (), said]


def log_line(event: Event) -> Line:
    """What is worth keeping in view once a scene has gone, in few words."""
    match event:
        case Headed(text) if text in HEADINGS.values():
            return line(Span(text, "title"))
        case Rolled():
            return line(
                Span(event.name, SIDES[event.side]), " ", dice(event.dice), " ", Span(event.result, event.tone or "dim")
            )
        case Noted(minor=False):
            return line(Span(event.name, SIDES[event.side]), " ", Span(event.text.partition(". ")[0], event.tone))
    return ()


def toll(camp: Aftermath) -> list[Line]:
    """Who did the harm in the battle, and who fell."""
    lines: list[Line] = []
    for side, force in enumerate(camp.forces):
        shown = [(fighter.name, showing) for own, fighter, showing in performances(camp) if own == side]
        name, best = max(shown, key=lambda pair: len(pair[1].victims), default=("", None))
        fallen = sum(bool(showing.fell) for _, showing in shown)
        deeds = f" {name} brought down {best.tally}." if best and best.victims else ""
        lines.append(line(Span(force.name, SIDES[side]), Span(f": {fallen} of {len(shown)} fell.{deeds}", "dim")))
    return lines


def _die(face: int | None) -> list[Span]:
    """None is a die that is still in the air."""
    rows = ("     ", "  ?  ", "     ") if face is None else PIPS.get(face) or ("     ", f"{face:^5}", "     ")
    tone = "dim" if face is None else "bold"
    return [Span(row, tone) for row in ("╭───────╮", *(f"│ {row} │" for row in rows), "╰───────╯")]


def _table(table: RollTable, hit: int | None, tone: str) -> list[Line]:
    starts, lines = table.starts, []
    for start, end in zip(starts, [*(start - 1 for start in starts[1:]), max(table.dice * 6, starts[-1])], strict=True):
        row = table.rows[str(start)]
        text = f"{fit(str(start) if start == end else f'{start}-{end}', 6)}{row.name}{' (gone)' * row.dead}"
        lines.append(
            line(Span(f"> {text}", f"bold {tone}") if start == hit else Span(f"  {text}", "" if hit is None else "dim"))
        )
    return lines


def roll_lines(rules: Progression, roll: Rolled, landed: int, with_table: bool = True) -> list[Line]:
    """`landed` dice are showing. One more than there are shows the result too."""
    over = landed > len(roll.dice)
    faces = [_die(face if n < landed else None) for n, face in enumerate(roll.dice)]
    score = f" = {sum(roll.dice) + total(roll.modifiers)}" if over else ""
    beside = ["", terms(roll.modifiers), score, "", ""]
    lines = [line(Span(roll.name, f"bold {SIDES[roll.side]}"), f" {roll.why}.")]
    for y in range(5):
        lines.append(line(" ", *(line(die[y], " ") for die in faces), Span(beside[y], "bold" if y == 2 else "")))
    if with_table and (table := rules.growth.rolls.get(roll.table or "")):
        lines += _table(table, roll.row if over else None, roll.tone)
    if over:
        lines += [(), line(Span(f"{roll.result}.", f"bold {roll.tone}"), f" {roll.text}")]
    return lines


def experience_line(event: Learned) -> Line:
    """A bar that fills toward the next level: `=` for what it had, and `#` for what is new."""
    goal, gained = max(event.needed or event.now, 1), total(event.gains)
    old, now = (min(max(amount, 0) * BAR // goal, BAR) for amount in (event.now - gained, event.now))
    due = event.needed is not None and event.now >= event.needed
    bar = line(Span("=" * old, "dim"), Span("#" * (now - old), "good"), Span("." * (BAR - now), "dim"))
    return line(
        Span(fit(event.name, 15), SIDES[event.side]),
        " ",
        bar,
        f" +{gained}",
        Span(" advances!" if due else "", "bold good"),
    )
