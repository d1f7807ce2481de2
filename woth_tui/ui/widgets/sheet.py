"""Rows of text that redraw only where they change."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from woth_tui.game.view import Line
from woth_tui.ui.widgets.drawn import Drawn


class Sheet(Drawn):
    """Shows rows that are already wrapped. A span with the tone `@name=value` can be clicked; `@key=x` presses x."""

    class Clicked(Message):
        def __init__(self, name: str, value: str) -> None:
            super().__init__()
            self.name, self.value = name, value

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.rows: Sequence[Line] = ()

    def show(self, rows: Sequence[Line]) -> None:
        changed = [y for y, (old, new) in enumerate(zip_longest(self.rows, rows, fillvalue=())) if old != new]
        self.rows = rows
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        base = self.base
        segments = self.app.palette.segments(self.rows[y], base) if y < len(self.rows) else []
        return Strip(segments).adjust_cell_length(self.size.width, base).simplify()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.rows):
            return
        x = offset.x
        for text, tone in self.rows[offset.y]:
            if 0 <= x < cell_len(text) and "@" in tone:
                name, _, value = tone.partition("@")[2].partition("=")
                event.stop()
                if name == "key":
                    self.app.post_message(events.Key(value, value if len(value) == 1 else None))
                else:
                    self.post_message(self.Clicked(name, value))
            x -= cell_len(text)
