"""The base of every full screen: a title, a line of keys, and a notice when the window is too small."""

from typing import ClassVar, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding

from woth_tui.game.view import Span, line
from woth_tui.ui.app import WothApp
from woth_tui.ui.terminal.gate import Guarded
from woth_tui.ui.widgets.passage import KeyLine, Passage

T = TypeVar("T")
SMALLEST = 50, 16


class Page(Guarded[T]):
    """Subclasses yield their widgets from `body`. Bindings that have a description appear in the key line.

    The screen has the class `roomy` from 120x34 up. `q` and Escape go back, dismissing with None.
    """

    app = getters.app(WothApp)
    FRAMED: ClassVar[bool] = True
    BINDINGS = [Binding("q,escape", "back", "back")]
    heading = ""

    def compose(self) -> ComposeResult:
        if self.FRAMED:
            yield Passage(line(Span(self.heading, "title")), id="title")
        yield from self.body()
        if self.FRAMED:
            yield KeyLine(id="keys")
        yield Passage(id="too-small")

    def body(self) -> ComposeResult:
        yield from ()

    @property
    def covered(self) -> bool:
        width, height = self.app.size  # which changes a moment before the screen hears of it
        return self.has_class("too-small") or width < SMALLEST[0] or height < SMALLEST[1]

    def retitle(self, heading: str) -> None:
        self.heading = heading
        self.query_one("#title", Passage).show(line(Span(heading, "title")))

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self.set_class(width >= 120 and height >= 34, "roomy")
        self.set_class(width < SMALLEST[0] or height < SMALLEST[1], "too-small")
        need = f"The window is {width}x{height}. It needs {SMALLEST[0]}x{SMALLEST[1]}, and is best from 80x24."
        self.query_one("#too-small", Passage).show(line(need))

    def action_back(self) -> None:
        self.dismiss(None)
