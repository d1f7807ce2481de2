"""The lobby's list. Textual takes a millisecond to draw each option, and draws them all when one changes."""

from collections.abc import Sequence

from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from woth_tui.game.view import Line, Span, plain
from woth_tui.ui.widgets.menu import Menu


class RowList(Menu):
    """A Menu of single lines that it draws itself. Its options are blank, and only hold the places."""

    def show(self, lines: Sequence[Line], choosable: Sequence[bool], at: int) -> None:
        """The list stays scrolled as it was, since others' moves change it while it is being read."""
        self.rows = list(lines)
        if list(choosable) != [not option.disabled for option in self.options]:
            top = self.scroll_y
            self.set_options(Option(" ", disabled=not wanted) for wanted in choosable)
            self.scroll_y = top
        self.highlighted = at
        self.refresh()

    def watch_highlighted(self, highlighted: int | None) -> None:
        OptionList.watch_highlighted(self, highlighted)

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        if index >= len(self.rows):
            return Strip.blank(width, self.rich_style)
        here = index == self.highlighted
        parts = ("option-list--option", "option-list--option-highlighted") if here else ("option-list--option",)
        base = self.get_visual_style(*parts).rich_style
        spans = (Span(f"> {plain(self.rows[index])}"),) if here else (Span("  "), *self.rows[index])
        strip = Strip(self.app.palette.segments(spans, base)).adjust_cell_length(width, base)
        return strip.apply_meta({"option": index})  # by which a click finds it
