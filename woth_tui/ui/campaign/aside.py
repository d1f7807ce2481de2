"""What stands beside an aftermath's scene: a fighter's card, and the log."""

from textual.geometry import Size

from woth_tui.game.view import Line
from woth_tui.ui.typeset import wrap_all
from woth_tui.ui.widgets.sheet import Sheet


class Log(Sheet):
    """The latest lines that fit."""

    lines: list[Line] = []

    def tell(self, lines: list[Line]) -> None:
        self.lines = lines
        self.on_resize()

    def on_resize(self) -> None:
        width, height = max(self.size.width, 10), max(self.size.height, 1)
        self.show(wrap_all(self.lines[-height:], width, indent=1)[-height:])


class Card(Sheet):
    """A fighter's card, with whatever runs on indented."""

    lines: list[Line] = []

    def tell(self, lines: list[Line]) -> None:
        self.display = bool(lines)
        if lines != self.lines:
            self.lines = lines
            self.on_resize()
            self.refresh(layout=True)

    def wrapped(self, width: int) -> list[Line]:
        return wrap_all(self.lines, max(width, 10), indent=2)

    def on_resize(self) -> None:
        self.show(self.wrapped(self.size.width))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.wrapped(width))
