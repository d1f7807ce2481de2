"""Small questions in a box. Each dismisses with None when it is cancelled."""

from collections.abc import Sequence
from typing import TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input

from woth_tui.game.view import Line, Span, line
from woth_tui.text import one_line
from woth_tui.ui.app import WothApp
from woth_tui.ui.terminal.gate import Guarded
from woth_tui.ui.typeset import paragraphs
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import KeyLine, Passage

T = TypeVar("T")
SMALLEST = 30, 10


class Dialog(Guarded[T], ModalScreen[T]):
    app = getters.app(WothApp)
    BINDINGS = [Binding("escape", "back", "cancel")]
    KEYS: tuple[tuple[str, str], ...] = ()

    def __init__(self, text: str | Sequence[Line], classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.lines = paragraphs(text) if isinstance(text, str) else text

    def compose(self) -> ComposeResult:
        with Vertical(id="box"):
            with VerticalScroll(can_focus=type(self).body is Dialog.body):
                yield Passage(*self.lines)
            yield from self.body()
            yield KeyLine(*self.KEYS)

    def body(self) -> ComposeResult:
        yield from ()

    @property
    def covered(self) -> bool:
        """In a window this small its question is cut short."""
        return self.size.width < SMALLEST[0] or self.size.height < SMALLEST[1]

    def action_back(self) -> None:
        self.dismiss(None)


class Notice(Dialog[None]):
    BINDINGS = [Binding("enter,space,q,escape", "back", "ok", key_display="enter")]


class Confirm(Dialog[bool]):
    """Enter does nothing here, so that a held key cannot agree to anything."""

    BINDINGS = [Binding("y", "agree", "yes"), Binding("n,q,escape", "back", "no", key_display="n")]

    def action_agree(self) -> None:
        self.dismiss(True)


class LineInput(Input):
    """One line of text, with control characters kept out, pasted or typed."""

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, max_length=500, id=id)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = one_line(event.text[:2000])[:300]

    def validate_value(self, value: str) -> str:
        return "".join(character for character in value if character == " " or one_line(character))


class AskText(Dialog[str]):
    KEYS = (("enter", "ok"),)

    def __init__(self, question: str, value: str = "") -> None:
        super().__init__(question)
        self.value = value

    def body(self) -> ComposeResult:
        yield LineInput(self.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(one_line(event.value))


class Pick(Dialog[int]):
    """Dismisses with the index of the row picked. `notes` has a line on each."""

    BINDINGS = [Binding("q,escape", "back", "cancel", key_display="q")]
    KEYS = (("enter", "pick"),)

    def __init__(self, question: str, rows: Sequence[str | Line], at: int = 0, notes: Sequence[str] = ()) -> None:
        super().__init__([line(Span(question, "title"))])
        self.menu, self.notes, self.note = Menu(rows, at), notes, Passage(classes="note")

    def body(self) -> ComposeResult:
        yield self.menu
        if any(self.notes):
            yield self.note

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        if any(self.notes):
            self.note.show(line(Span(self.notes[event.option_index], "dim")))

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        self.dismiss(event.option_index)


class PasteBox(Dialog[str]):
    """Takes a file's text from the terminal's paste, or from typed keys where a terminal sends those instead."""

    TAKES_TEXT = True
    BINDINGS = [Binding("ctrl+s", "done", "done"), Binding("escape", "back", "cancel")]

    def __init__(self, what: str) -> None:
        super().__init__(f"Paste the {what}'s JSON now.")
        self.typed: list[str] = []

    def on_paste(self, event: events.Paste) -> None:
        self.dismiss(event.text)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character and len(self.typed) < 1 << 20:
            self.typed.append(event.character)

    def action_done(self) -> None:
        self.dismiss("".join(self.typed))
