"""The widget that shows a season's table or bracket."""

from textual import getters
from textual.binding import Binding
from textual.geometry import Region, Size, Spacing
from textual.scroll_view import ScrollView
from textual.strip import Strip

from woth_tui.ui.app import WothApp
from woth_tui.ui.club.season_pictures import Picture
from woth_tui.ui.typeset import width_of


class Chart(ScrollView, can_focus=False):
    """It scrolls both ways, under a heading that stays."""

    app = getters.app(WothApp)
    DEFAULT_CSS = "Chart { overflow: auto auto; padding-left: 1; }"
    BINDINGS = [
        Binding("j", "scroll_down", "scroll", key_display="arrows"),
        Binding("k", "scroll_up", show=False),
        Binding("h", "scroll_left", show=False),
        Binding("l", "scroll_right", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture((), [], {})

    def show(self, picture: Picture) -> None:
        if picture != self.picture:
            self.picture = picture
            self.virtual_size = Size(max(map(width_of, picture.rows), default=0), len(picture.rows) + 1)
            self.refresh()

    def bring(self, spot: tuple[int, int]) -> None:
        """Into view, with the rows next to it."""
        region = Region(max(spot[0] - 3, 0), spot[1], 26, 3)
        self.call_after_refresh(self.scroll_to_region, region, spacing=Spacing(), animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        (left, top), base, rows = self.scroll_offset, self.rich_style, self.picture.rows
        spans = self.picture.heading if y == 0 else rows[top + y - 1] if top + y <= len(rows) else ()
        return Strip(self.app.palette.segments(spans, base)).crop_extend(left, left + self.size.width, base)
