"""The club's seasons, each over its table or bracket."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.binding import Binding

from woth_tui.club.seasons import seasons_folder
from woth_tui.club.seasons.season import load, season_ids
from woth_tui.club.seasons.state import State
from woth_tui.errors import FileError
from woth_tui.game.view import Line, Span, line
from woth_tui.lobby.lobby import Lobby
from woth_tui.text import fit, shortened
from woth_tui.ui.club import season_words as words
from woth_tui.ui.club.season import SeasonScreen
from woth_tui.ui.club.season_chart import Chart
from woth_tui.ui.club.season_form import NewSeasonScreen
from woth_tui.ui.club.season_pictures import Picture, draw
from woth_tui.ui.page import Page
from woth_tui.ui.watching import Watch
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import KeyLine, Passage


class SeasonsScreen(Page[str]):
    """Dismisses with the id of a game to open."""

    heading = "Seasons"
    DEFAULT_CSS = """
    SeasonsScreen > Menu { height: auto; max-height: 25%; margin-top: 1; }
    SeasonsScreen > #about { padding: 0 1; border-top: solid $rule; }
    SeasonsScreen > Chart { height: 1fr; }
    """
    BINDINGS = [Binding("n", "new", "new season")]

    def __init__(self) -> None:
        super().__init__()
        self.states: list[State] = []
        self.problems: list[str] = []
        self.organiser = False
        self.visited = ""  # the id of the season to come back to

    @property
    def lobby(self) -> Lobby:
        lobby: Lobby = self.app.lobby
        return lobby

    @property
    def state(self) -> State | None:
        return self.states[self.menu.highlighted] if self.menu.highlighted is not None else None

    def body(self) -> ComposeResult:
        self.menu, self.about, self.chart = Menu(), Passage(id="about"), Chart()
        yield from (self.menu, self.about, self.chart)

    def on_mount(self) -> None:
        server_home = self.lobby.server_home
        Watch(self, self.look, gap=1).follow([server_home.results.path], [seasons_folder(server_home)])

    def on_screen_resume(self) -> None:
        self.look()

    def on_resize(self, event: object) -> None:
        self.call_after_refresh(self.look)

    def read(self) -> None:
        """Those that are going come first, mine before others', and then the latest."""
        server_home, self.states, self.problems = self.lobby.server_home, [], []
        with suppress(FileError):  # the lobby says what is wrong
            self.organiser = server_home.organisers.include(self.lobby.name)
        with suppress(FileError):
            for season_id in season_ids(server_home):
                try:
                    self.states.append(State(season_id, load(server_home, season_id), server_home.results))
                except FileError as error:
                    self.problems.append(f"A season cannot be read. Tell the host: {error}")
        me = self.lobby.name
        self.states.sort(key=lambda s: (s.over, not s.over and me not in s.names, -s.season.acts[0].when, s.terms.name))

    def look(self) -> None:
        if self.is_active:
            wanted, self.visited = self.visited or (self.state.id if self.state else ""), ""
            self.read()
            at = next((n for n, state in enumerate(self.states) if state.id == wanted), 0)
            if (rows := [*map(self.row, self.states)]) != self.menu.rows or at != self.menu.highlighted:
                self.menu.fill(rows, at)
            self.explain()

    def row(self, state: State) -> Line:
        width = min(max(len(other.terms.name) for other in self.states), self.app.size.width - 32)
        tone = "key" if self.lobby.name in state.names and not state.over else ""
        status = words.status(state, self.lobby.server_home.uptime.now())
        return line(Span(fit(shortened(state.terms.name, width), width + 3), tone), status)

    def explain(self) -> None:
        about = "There are no seasons yet. "
        about += (
            "Press n to start one." if self.organiser else "An organiser starts them, and the host names organisers."
        )
        if state := self.state:
            about = words.summary(state)
        problems = (line(Span(self.app.home.without_paths(problem), "bad")) for problem in self.problems[:1])
        self.about.show(*problems, line(Span(about, "dim")), ())
        size = self.app.size.width - 2, self.chart.size.height
        self.chart.show(draw(state, self.lobby.name, size) if state else Picture((), [], {}))
        self.query_one(KeyLine).keys = (("enter", "fixtures"),) if state else ()
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        self.explain()

    def on_option_list_option_selected(self) -> None:
        if (state := self.state) and self.is_active:
            self.visit(state.id)

    def visit(self, season_id: str) -> None:
        def leave_for(key: str) -> None:
            self.dismiss(key)

        server_home, self.visited = self.lobby.server_home, season_id
        with self.app.reporting():
            self.app.ask(SeasonScreen(State(season_id, load(server_home, season_id), server_home.results)), leave_for)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "new" or self.organiser

    def action_new(self) -> None:
        self.app.ask(NewSeasonScreen(), self.visit)
