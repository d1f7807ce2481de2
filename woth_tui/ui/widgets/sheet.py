"""Rows of text that redraw only where they change."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat, zip_longest

from rich.cells import cell_len
from textual import events
from textual.geometry import Region
from textual.message import Message

from woth_tui.game.view import Line, plain
from woth_tui.ui.widgets.drawn import Drawn, Row


def _spots(row: Line) -> Iterator[tuple[str, str]]:
    return chain.from_iterable(zip(text, repeat(tone.partition("@")[0].strip())) for text, tone in row)


def _difference(old: Line, new: Line, y: int) -> Region:
    """The part of a row that must be sent again. Which span a click goes to makes no difference."""
    if any(not (text := plain(row)).isascii() and cell_len(text) != len(text) for row in (old, new)):
        return Region(0, y, max(cell_len(plain(old)), cell_len(plain(new))), 1)
    columns = enumerate(zip_longest(_spots(old), _spots(new), fillvalue=(" ", "")))
    unlike = [x for x, (first, second) in columns if first != second]
    return Region(unlike[0], y, unlike[-1] + 1 - unlike[0], 1) if unlike else Region(0, y, 0, 0)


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
        pairs = enumerate(zip_longest(self.rows, rows, fillvalue=()))
        changed = [_difference(old, new, y) for y, (old, new) in pairs if old != new]
        self.rows = rows
        if regions := [region for region in changed if region]:
            self.refresh(*regions)

    def row(self, y: int) -> Row:
        return self.rows[y] if y < len(self.rows) else ()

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
