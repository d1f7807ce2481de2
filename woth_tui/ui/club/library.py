"""The club's library: the host's scenarios and all that players have published, in one list."""

from collections.abc import Callable
from itertools import groupby
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll

from woth_tui.errors import UserError
from woth_tui.game.view import Line, Span, line
from woth_tui.games.catalogue import GAMES
from woth_tui.games.scenarios import all_scenarios
from woth_tui.geometry.hexes import BOARD
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item, Library
from woth_tui.text import fold
from woth_tui.ui.dialogs import AskText
from woth_tui.ui.editors.scenario_map import Staging, fit_map
from woth_tui.ui.libraries import sharing
from woth_tui.ui.libraries.councils import council_library, council_lines
from woth_tui.ui.libraries.scenarios import game_of, scenario_rows
from woth_tui.ui.libraries.warbands import warband_library, warband_lines
from woth_tui.ui.page import Page
from woth_tui.ui.typeset import paragraphs, wrap_all
from woth_tui.ui.widgets.board import BoardView
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage
from woth_tui.ui.widgets.sheet import Sheet

EMPTY = """Nobody has published anything yet.

To be the first, go to Workshop in the main menu, pick one of your own scenarios, warbands or councils, and press P."""


class Kind(NamedTuple):
    library: Callable[[Home], Library[Any]]
    option: str  # the one that chooses it for a game
    game: str = ""  # a scenario names its own
    lines: Callable[[Home, Any], list[Line]] | None = None  # and is shown as a map


KINDS = (
    Kind(all_scenarios, "scenario"),
    Kind(warband_library, "p1-warband", "deadwars", warband_lines),
    Kind(council_library, "p1-council", "hex", council_lines),
)


class Entry(NamedTuple):
    kind: Kind
    library: Library[Any]
    item: Item[Any]

    @property
    def section(self) -> str:
        if not self.kind.game and (game := game_of(self.item)):
            return f"Scenarios: {GAMES[game].title}"
        return f"{self.library.noun.capitalize()}s"

    def matches(self, typed: str) -> bool:
        words = fold(f"{self.item.name} {self.section} {self.library.noun}s {self.kind.game or game_of(self.item)}")
        return all(fold(word) in words for word in typed.split())


class ClubLibraryScreen(Page[None]):
    heading = "Club library"
    AUTO_FOCUS = "Menu"
    DEFAULT_CSS = """
    ClubLibraryScreen #room { height: 1fr; }
    ClubLibraryScreen #page { height: 1fr; padding: 1 1 0 1; }
    ClubLibraryScreen.tall #page { padding: 0 1; }
    ClubLibraryScreen #side { width: 1fr; height: 1fr; border-left: solid $rule; padding-left: 1; }
    ClubLibraryScreen #side > Sheet { height: 1fr; }
    """
    BINDINGS = [
        Binding("enter", "play", "play", priority=True),
        Binding("c", "copy", "copy to mine"),
        Binding("w", "withdraw", "withdraw"),
        Binding("slash", "find", "find"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self.rows: list[Entry | str] = []  # with a heading before each section
        self.wanted, self.columns = "", 0

    def body(self) -> ComposeResult:
        self.board, self.text, self.menu, self.about = BoardView(BOARD), Passage(), Menu(), Sheet()
        self.page = VerticalScroll(self.text, id="page")
        self.menu.styles.height, self.menu.styles.max_height = "auto", "40vh"
        self.menu.styles.padding, self.menu.styles.margin = 0, (0, 0, 1, 0)
        yield Horizontal(self.board, self.page, Vertical(self.menu, self.about, id="side"), id="room")

    def on_screen_resume(self) -> None:
        self.reload()

    def on_resize(self) -> None:  # type: ignore[override]
        self.preview()

    def reload(self) -> None:
        """The highlight stays on its file, whatever has come or gone."""
        at = self.entry.item.path if self.entries else None
        found: list[Entry] = []
        for kind in KINDS:
            library = kind.library(self.app.home)
            entries = (Entry(kind, library, item) for item in sharing.listed(self.app, library))
            found += sorted(entries, key=lambda entry: entry.section)
        self.entries = [entry for entry in found if entry.matches(self.wanted)]
        self.retitle(f"Club library: {self.wanted}" if self.wanted else "Club library")
        self.rows = [row for title, group in groupby(self.entries, lambda e: e.section) for row in (title, *group)]
        places = {row.item.path: n for n, row in enumerate(self.rows) if isinstance(row, Entry)}
        near = min(places.values(), key=lambda n: abs(n - (self.menu.highlighted or 0)), default=0)
        self._fill(places.get(at, near) if at else near)
        self.preview()
        self.refresh_bindings()

    @property
    def entry(self) -> Entry:
        if self.rows and isinstance(row := self.rows[self.menu.highlighted or 1], Entry):
            return row
        raise UserError("There is nothing here yet.")

    # Showing

    def _fill(self, at: int | None = None) -> None:
        width = self.columns - 3
        self.menu.fill(
            (line(Span(row, "key")) if isinstance(row, str) else sharing.named(row.item, width) for row in self.rows),
            at,
        )
        for number, row in enumerate(self.rows):
            if isinstance(row, str):
                self.menu.disable_option_at_index(number)

    def _fit(self, has_map: bool) -> None:
        """Words take the map's place, so that the list stays where it is."""
        before, self.columns = self.columns, fit_map(self, self.board)
        self.board.display, self.page.display = has_map, not has_map
        self.page.styles.width = self.board.styles.width
        if self.columns != before:
            self._fill()

    def on_option_list_option_highlighted(self) -> None:
        self.preview()
        if self.menu.highlighted == 1:  # or the first heading could never be scrolled back to
            self.menu.scroll_home(animate=False)

    def preview(self) -> None:
        home = self.app.home
        if not self.size.width:
            return
        if not self.entries:
            self._show_text(paragraphs("Nothing matches. Press / to change that." if self.wanted else EMPTY), [])
            return
        kind, library, item = self.entry
        item = sharing.opened(library, item)
        if item.value is None:
            self._show_text([sharing.problem(home, item)], sharing.credit(item))
        elif kind.lines:
            title = line(Span(item.value.name, "title"), Span(f" ({library.noun})", "dim"))
            self._show_text(kind.lines(home, item.value), [title, *sharing.credit(item)])
        else:
            staging = Staging(home, item.value)
            self.board.grid = staging.referee.director.facts.grid
            self._fit(has_map=True)
            self.board.show(staging.tiles(self.board.scale))
            self.about.show(scenario_rows(item, staging, self.columns))

    def _show_text(self, text: list[Line], about: list[Line]) -> None:
        self._fit(has_map=False)
        self.text.show(*text)
        self.page.scroll_home(animate=False)
        self.about.show(wrap_all(about, self.columns))

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "find":
            return bool(self.entries or self.wanted)
        return bool(self.entries) or action not in ("play", "copy", "withdraw")

    def action_play(self) -> None:
        with self.app.reporting():
            kind, library, item = self.entry
            value = library.fresh(item).usable
            self.app.open("new-game", kind.game or value.game_id, {kind.option: item.name})

    def action_copy(self) -> None:
        with self.app.reporting():
            _, library, item = self.entry
            copy = library.add(library.fresh(item).usable)
            self.app.tell(f"'{copy.name}' is now among your own {library.noun}s, in the Workshop.")

    def action_withdraw(self) -> None:
        with self.app.reporting():
            sharing.withdraw(self.app, self.entry.item, self.reload)

    def action_find(self) -> None:
        def find(typed: str) -> None:
            self.wanted, self.menu.highlighted = typed[:40], None
            self.reload()

        self.app.ask(AskText("Show only those with this name, author, game or kind:", self.wanted), find)
