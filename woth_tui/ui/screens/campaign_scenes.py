"""An aftermath cut into scenes, and how each is drawn: big dice, and the table that they are rolled on."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from woth_tui.campaign.camp import Headed, Learned, Narrated, Noted, Rolled
from woth_tui.campaign.progression import Progression
from woth_tui.campaign.tables import RollTable
from woth_tui.engine.events import Ended, Event
from woth_tui.engine.values import total
from woth_tui.match.follow import Beat
from woth_tui.text import fit
from woth_tui.view import SIDES, Line, Span, line, terms

PIPS = {
    1: ("     ", "  O  ", "     "),
    2: ("O    ", "     ", "    O"),
    3: ("O    ", "  O  ", "    O"),
    4: ("O   O", "     ", "O   O"),
    5: ("O   O", "  O  ", "O   O"),
    6: ("O   O", "O   O", "O   O"),
}
BAR = 12  # columns of experience


@dataclass
class Scene:
    """What is shown at one time: a roll with what came of it, the story, or one side's news."""

    events: list[Event] = field(default_factory=list)
    pos: Any = None  # after it
    asked_for: bool = False  # it only repeats what the player has just chosen, or left to the computer
    opening: bool = False  # the result of the battle, which stands alone

    @property
    def lead(self) -> Event:
        return next((event for event in self.events if not isinstance(event, Headed)), self.events[0])

    @property
    def roll(self) -> Rolled | None:
        return self.lead if isinstance(self.lead, Rolled) else None

    def takes(self, event: Event) -> bool:
        lead = self.lead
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

    def matters(self, mine: Collection[int]) -> bool:
        """Does it wait for the player? The other side's affairs pass by themselves."""
        lead = self.lead
        if isinstance(lead, Rolled | Noted | Learned) and not self.asked_for:
            return lead.side in mine or any(isinstance(event, Noted) and event.both for event in self.events)
        return self.opening


def scenes(beats: Iterable[Beat], from_the_start: bool) -> list[Scene]:
    cut: list[Scene] = []
    for beat in beats:
        if not isinstance(beat.event, Ended):
            if not cut or not cut[-1].takes(beat.event):
                cut.append(Scene(opening=from_the_start and not cut))
            cut[-1].events.append(beat.event)
            cut[-1].pos = beat.pos
    return cut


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
    dice = [_die(face if n < landed else None) for n, face in enumerate(roll.dice)]
    score = f" = {sum(roll.dice) + total(roll.modifiers)}" if over else ""
    beside = ["", terms(roll.modifiers), score, "", ""]
    lines = [line(Span(roll.name, f"bold {SIDES[roll.side]}"), f" {roll.why}.")]
    lines += [line(" ", *(line(die[y], " ") for die in dice), Span(beside[y], "bold" * (y == 2))) for y in range(5)]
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
        Span(fit(event.name, 15), SIDES[event.side]), " ", bar, f" +{gained}", Span(" advances!" * due, "bold good")
    )
