"""The base of the widgets that draw themselves a row at a time."""

from textual import getters
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from woth_tui.ui.app import WothApp


class Drawn(Widget):
    """`render_line` lays its tones over `base`. Asking for `rich_style` on every row took a sixth of each move."""

    app = getters.app(WothApp)

    def render_lines(self, crop: Region) -> list[Strip]:
        self.base = self.rich_style
        return super().render_lines(crop)
