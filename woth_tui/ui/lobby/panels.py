"""The lobby's panels: who is on, and the chat."""

import time
from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size

from woth_tui.club.chat import Said
from woth_tui.club.hall import Person
from woth_tui.club.news import mentions
from woth_tui.game.view import Line, Span, fitted, heading, line
from woth_tui.lobby.limits import HOUR
from woth_tui.ui.dialogs import LineInput
from woth_tui.ui.lobby.rows import ago
from woth_tui.ui.typeset import flow, key_item, width_of, wrap
from woth_tui.ui.widgets.sheet import Sheet

COLUMN = 22  # the least width for a name and its marks
LULL = HOUR  # the chat shows when a silence this long began


def named(person: Person, me: str, width: int = 99) -> Line:
    """A name and its marks, which are cut down to fit. A click opens the player's page."""

    def marked(organiser: str, you: str) -> Line:
        return line(
            Span(person.name, f"{'bold ' if person.name == me else ''}@player={person.name}"),
            Span(you if person.name == me else "", "dim"),
            Span(organiser if person.organiser else "", "magic"),
            Span(" playing" if person.playing else "", "good"),
        )

    whole = marked(" organiser", " (you)")
    return whole if width_of(whole) <= width else marked(" org.", "")


class Who(Sheet):
    def __init__(self, me: str) -> None:
        super().__init__()
        self.me = me
        self.people: Sequence[Person] = ()

    def show_people(self, people: Sequence[Person]) -> None:
        before, self.people = len(self.people), people
        self.on_resize()
        if len(people) != before and self.styles.is_auto_height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 - len(self.people) // -max(width // COLUMN, 1)

    def on_resize(self) -> None:
        width, height = self.size
        columns = max(width // COLUMN, 1)
        each, room = width // columns, max(height - 1, 1) * columns
        shown = self.people if len(self.people) <= room else self.people[: room - 1]
        cells = [named(person, self.me, each - 1) for person in shown]
        if hidden := len(self.people) - len(shown):
            cells.append(line(Span(f"and {hidden} more", "dim @key=p")))
        rows = [cells[n : n + columns] for n in range(0, len(cells), columns)]
        title = heading(f"On now ({len(self.people)})", width)
        self.show([title, *(line(*(line(fitted(cell, each - 1), " ") for cell in row)) for row in rows)])


class Talk(Container):
    """The chat, over a row that has its keys or, while the player talks, their line."""

    DEFAULT_CSS = """
    Talk > #said { height: 1fr; }
    Talk > #talk-keys { height: 1; }
    Talk > LineInput { display: none; }
    Talk.open > LineInput { display: block; }
    Talk.open > #talk-keys { display: none; }
    """

    def __init__(self, me: str) -> None:
        super().__init__()
        self.me = me
        self.lines: Sequence[Said] = ()
        self.back = 0  # lines of chat that are scrolled off the foot
        self.trouble = ""  # why the last line was refused
        self.sheet, self.keys = Sheet(id="said"), Sheet(id="talk-keys")
        self.box = LineInput(placeholder="Say something to the whole lobby")
        self.box.can_focus = self.box.select_on_focus = False

    def compose(self) -> ComposeResult:
        yield from (self.sheet, self.keys, self.box)

    @property
    def is_open(self) -> bool:
        return self.has_class("open")

    def set_open(self, wanted: bool) -> None:
        self.set_class(wanted, "open")
        self.box.can_focus, self.back, self.trouble = wanted, 0, ""
        self.draw()

    def show_lines(self, lines: Sequence[Said], muted: bool) -> None:
        self.keys.show(flow([key_item("t", "talk"), key_item("m", "unmute" if muted else "mute")], 99))
        if lines == self.lines:
            return
        if self.back and self.lines and lines:  # keep the reader's place
            self.back = min(max(self.back + lines[-1].number - self.lines[-1].number, 0), len(lines) - 1)
        self.lines = lines
        self.draw()

    def turn_back(self, count: int) -> None:
        self.back = max(min(self.back + count, len(self.lines) - 1), 0)
        self.draw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.turn_back(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.turn_back(-1)

    def on_resize(self) -> None:
        self.draw()

    def draw(self) -> None:
        width, room = self.size.width, self.size.height - 2
        if width < 4 or room < 1:
            return
        rows = wrap(line(Span(self.trouble, "bad")), width) if self.trouble else []
        lines, newer = self.lines[: len(self.lines) - self.back], None
        for said in reversed(lines):
            if len(rows) >= room:
                break
            rows[:0] = self._rows(said, newer, width)
            newer = said
        if not rows:
            rows = [line(Span("Nobody has said anything yet.", "dim"))]
        title = heading(f"Chat, {self.back} more below" if self.back else "Chat", width)
        self.sheet.show([title, *[()] * (room - len(rows)), *rows[-room:]])

    def _rows(self, said: Said, newer: Said | None, width: int) -> list[Line]:
        mine = said.by == self.me
        name = Span(f"{said.by}:", f"{'p1' if mine else 'p2'} @player={said.by}")
        words = Span(said.text, "bold" if not mine and mentions(said, self.me) else "")
        lull = (newer.when if newer else time.time()) - said.when >= LULL
        return wrap(line(name, " ", words, Span(f" ({ago(said.when)})" if lull else "", "dim")), width, 2)
