"""The base of the widgets that draw themselves a row at a time."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.geometry import Region, Spacing
from textual.strip import Strip
from textual.widget import Widget

from woth_tui.ui.app import WothApp

Row = Sequence[tuple[str, str]]  # text and tones


def _padded(segments: list[Segment], padding: Spacing, width: int, base: Style) -> list[Segment]:
    text, room = "".join([segment.text for segment in segments]), max(width - padding.width, 0)
    if (used := len(text) if text.isascii() else cell_len(text)) > room:
        segments, used = Segment.adjust_line_length(segments, room, base), room
    left, right = Segment(" " * padding.left, base), Segment(" " * (room - used + padding.right), base)
    return [segment for segment in (left, *segments, right) if segment.text]


class Drawn(Widget):
    """Textual's own way from a line to the screen took a fifth of each move, so it is left only borders to do."""

    app = getters.app(WothApp)
    _look: object = None  # all but a row itself that its strip depends on

    def row(self, y: int) -> Row:
        raise NotImplementedError

    def spans(self, row: Row) -> Iterable[tuple[str, str]]:
        return row

    def render_line(self, y: int) -> Strip:
        segments = self.app.palette.segments(self.spans(self.row(y)), self.base)
        return Strip(segments).adjust_cell_length(self.size.width, self.base).simplify()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.base = self.rich_style
        styles, width = self.styles, self.outer_size.width
        if any(styles.border.spacing) or styles.padding.height:
            return super().render_lines(crop)
        palette, filters, padding = self.app.palette, self.get_line_filters(), styles.padding
        if (look := (self.base, palette, filters, padding, width)) != self._look:
            self._look, self._strips = look, dict[int, tuple[Row, Strip]]()
        strips = []
        for y in crop.line_range:
            row = self.row(y)
            if y not in self._strips or self._strips[y][0] != row:
                segments = _padded(palette.segments(self.spans(row), self.base), padding, width, self.base)
                for line_filter in filters:
                    segments = line_filter.apply(segments, styles.background)
                self._strips[y] = row, Strip(segments, width)
            strips.append(self._strips[y][1])
        return strips if crop.column_span == (0, width) else [strip.crop(*crop.column_span) for strip in strips]
