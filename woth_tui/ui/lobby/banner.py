"""News that passes over the top of any screen. It takes no keys, and covers only a title or a score."""

from rich.cells import cell_len
from textual.geometry import Region
from textual.timer import Timer

from woth_tui.club.news import Item
from woth_tui.game.view import Span, line, plain
from woth_tui.text import fit
from woth_tui.ui.app import WothApp
from woth_tui.ui.page import Page
from woth_tui.ui.typeset import wrap
from woth_tui.ui.widgets.sheet import Sheet

SECONDS = 4.5  # for as much as is shown at once
MOST_WAITING = 3
WIDE = 60  # columns, in which one row is enough
MORE = Item("There is more for you in the lobby.", "more")


class NewsStrip(Sheet):
    DEFAULT_CSS = "NewsStrip { layer: cover; position: absolute; background: $panel; }"


def spare_room(page: Page[object]) -> Region:
    """The title's row, or in a battle the head of the sidebar: never the board, the question or the keys."""
    shown = (widget.region for name in ("#title", "#side") for widget in page.query(name) if widget.region)
    x, y, width, _ = next(shown, page.region)
    return Region(x, y, width, 1 if width >= WIDE else 2)


class Banner:
    """Shows one item at a time. One that is about nothing is chatter, which is cut short and gives way to the rest."""

    def __init__(self, app: WothApp) -> None:
        self.app = app
        self.items: list[Item] = []  # the first is on show
        self._strip: NewsStrip | None = None
        self._page: Page[object] | None = None
        self._timer: Timer | None = None
        self._rows_read, self._rows_left = 0, False
        app.screen_change_signal.subscribe(app, lambda _: self._follow_screen())

    def add(self, *items: Item) -> None:
        """What is said of a game or a challenge replaces what was said of it before."""
        topics = {"", *(item.about for item in items)}
        queue = [item for item in self.items if item.about not in topics] + list(items)
        if queue[MOST_WAITING + 1 :]:
            queue = [*(item for item in queue[:MOST_WAITING] if item != MORE), MORE]
        self._become(queue)

    def drop(self, about: str) -> None:
        self._become([item for item in self.items if item.about != about])

    def _become(self, items: list[Item]) -> None:
        before, self.items = self.items[:1], items
        if items[:1] != before:
            self._rows_read = 0
            self._show()

    def _top_page(self) -> Page[object] | None:
        return next((screen for screen in reversed(self.app.screen_stack) if isinstance(screen, Page)), None)

    def _follow_screen(self) -> None:
        if self.items and self._top_page() is not self._page:
            self._rows_read = 0
            self._move()

    def _show(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.app.set_timer(SECONDS, self._next) if self.items else None
        self._rows_left = False
        self._move()

    def _move(self) -> None:
        if self._strip:
            self._strip.remove()
        self._strip, self._page = None, self._top_page() if self.items else None
        if self._page:
            self._page.call_after_refresh(self._draw)  # a new screen has no room until then

    def _draw(self) -> None:
        if not self.items or self._strip or not (self._page and self._page.is_attached):
            return
        item, room = self.items[0], spare_room(self._page)
        rows = [plain(row).rstrip() for row in wrap(line(item.text), max(room.width - 3, 1))][self._rows_read :]
        shown, cut = rows[: room.height], len(rows) > room.height
        if not shown:
            return
        shown[-1] = f"{shown[-1]}…" if cut else shown[-1]
        self._rows_read, self._rows_left = self._rows_read + len(shown), cut and bool(item.about)
        width = cell_len(shown[0]) + 2
        if room.x or room.height > 1 or width + cell_len(self._page.heading) >= room.width:  # never half a title
            width = room.width
        self._strip = strip = NewsStrip()
        strip.styles.offset = room.right - width, room.y
        strip.styles.width, strip.styles.height = width, len(shown)
        tone = "chosen" if item.calls else "key"
        strip.rows = [line(Span(fit(f" {row}", width), tone)) for row in shown]
        self._page.mount(strip)

    def _next(self) -> None:
        self._timer = None
        if not self._rows_left:
            self.items, self._rows_read = self.items[1:], 0
        self._show()
