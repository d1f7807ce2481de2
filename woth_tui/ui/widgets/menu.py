"""A list to pick from."""

from collections.abc import Iterable

from textual import getters
from textual.binding import Binding
from textual.widgets import OptionList

from woth_tui.game.view import Line, line
from woth_tui.ui.app import WothApp


class Menu(OptionList):
    """An OptionList of plain text or lines, with j and k, and a `>` that shows the place without colour."""

    app = getters.app(WothApp)
    BINDINGS = [Binding("j", "cursor_down", show=False), Binding("k", "cursor_up", show=False)]

    def __init__(self, rows: Iterable[str | Line] = (), at: int = 0, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.rows = [line(row) for row in rows]
        self._marked = at

    def on_mount(self) -> None:
        if self.rows and not self.option_count:
            self.fill(self.rows, self._marked)

    def fill(self, rows: Iterable[str | Line], at: int | None = None) -> None:
        """Replace the rows, keeping the highlight where it was unless told otherwise."""
        place = (self.highlighted or 0) if at is None else at
        self.rows = [line(row) for row in rows]
        self.set_options(self.app.palette.text(line("  ", row)) for row in self.rows)
        self.highlighted = min(place, len(self.rows) - 1) if self.rows else None

    def action_page_down(self) -> None:
        self._turn_page(1)

    def action_page_up(self) -> None:
        self._turn_page(-1)

    def _turn_page(self, way: int) -> None:
        """Textual's own paging fails on a list that has not been drawn since it was filled."""
        goal = (self.highlighted or 0) + way * max(self.size.height, 1)
        enabled = [index for index, option in enumerate(self.options) if not option.disabled]
        self.highlighted = min(enabled, key=lambda index: abs(index - goal), default=None)

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        for index in {self._marked, highlighted}:
            if index is not None and index < self.option_count:
                row = self.rows[index]
                shown = line("> ", *(span.text for span in row)) if index == highlighted else line("  ", row)
                self.replace_option_prompt_at_index(index, self.app.palette.text(shown))
        self._marked = highlighted or 0
