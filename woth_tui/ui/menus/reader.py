"""A long text to scroll: the whole log, the cards, an export."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from woth_tui.game.view import Line, plain
from woth_tui.ui.page import Page
from woth_tui.ui.palette import Palette
from woth_tui.ui.typeset import paragraphs, wrap_all


class Scroll(ScrollView, can_focus=True):
    """Draws only the rows in view, so a log of any length opens at once."""

    BINDINGS = [Binding("j", "scroll_down", "scroll", key_display="arrows/pgup/pgdn"), Binding("k", "scroll_up")]

    def __init__(self, lines: Sequence[Line], palette: Palette, at_end: bool) -> None:
        super().__init__()
        self.lines, self.palette, self.at_end = lines, palette, at_end
        self.rows: list[Line] = []

    def on_resize(self) -> None:
        width = max(self.size.width - 1, 10)
        self.rows = wrap_all(self.lines, width, indent=2)
        self.virtual_size = Size(width, len(self.rows))
        if self.at_end:
            self.scroll_end(animate=False)

    def render_line(self, y: int) -> Strip:
        row, base = y + self.scroll_offset.y, self.rich_style
        segments = self.palette.segments(self.rows[row], base) if row < len(self.rows) else []
        return Strip(segments).adjust_cell_length(self.size.width, base)


class Reader(Page[None]):
    BINDINGS = [
        Binding("c", "copy", "copy"),
        Binding("q,escape,enter", "back", "back"),
    ]

    def __init__(self, heading: str, text: str | Sequence[Line], at_end: bool = False) -> None:
        super().__init__()
        self.heading, self.at_end = heading, at_end
        self.lines = paragraphs(text) if isinstance(text, str) else text

    def body(self) -> ComposeResult:
        yield Scroll(self.lines, self.app.palette, self.at_end)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(map(plain, self.lines)) + "\n")
        self.app.tell("Copied, if your terminal allows it. If not, hold shift and select with the mouse.")
