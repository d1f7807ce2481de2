"""The first screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from woth_tui import __version__
from woth_tui.errors import FileError
from woth_tui.game.view import Span, line
from woth_tui.games.catalogue import GAMES
from woth_tui.match.summary import Listed, latest
from woth_tui.text import fit
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import KeyLine, Passage

LOGO = (
    "██   ██     █████     ██████    ██  ██",
    "██   ██    ██   ██      ██      ██  ██",
    "██ █ ██    ██   ██      ██      ██████",
    "███████    ██   ██      ██      ██  ██",
    " ██ ██  ██  █████  ██   ██  ██  ██  ██",
)


class Entry(NamedTuple):
    label: str
    note: str
    go: Callable[[], object]


class MenuScreen(Page[None]):
    FRAMED = False
    BINDINGS = [Binding("question_mark", "help", "help"), Binding("q", "app.quit", "quit"), Binding("escape", "stay")]

    def body(self) -> ComposeResult:
        self.menu = Menu()
        logo = [line(Span(row, "blood")) for row in LOGO]
        with Vertical(classes="centred"):
            yield Passage(*logo, line(Span(f"three wargames for the terminal, v{__version__}", "dim")), id="logo")
            yield self.menu
        yield KeyLine(("enter", "choose"), id="keys")

    def on_screen_resume(self) -> None:
        go = self.app.open
        self.entries = [
            Entry("New game", "W.O.T.H, Dead Wars or a hex battle", partial(go, "new-game")),
            Entry("Learn to play", "a few minutes for each game", self.pick_lesson),
            Entry("Campaigns", "a roster that grows and dies", partial(go, "campaigns")),
            Entry("Load", "saved and finished games", partial(go, "saves")),
            Entry("Warbands", "build them for Dead Wars", partial(self.browse, "warbands", "deadwars", "p1-warband")),
            Entry("Scenarios", "generate and edit hex battles", partial(self.browse, "scenarios", "hex", "scenario")),
            Entry("War councils", "leaders for hex battles", partial(self.browse, "councils", "hex", "p1-council")),
            Entry("Help", "keys and rulebooks", self.action_help),
            Entry("Settings", "theme, pace and keys", partial(go, "settings")),
            Entry("Quit", "", self.app.exit),
        ]
        if save := latest(self.app.home.saves):
            note = f"{s.title}, {' v '.join(s.names)}, {s.progress}" if (s := save.summary) else f"{save.name}: damaged"
            self.entries.insert(0, Entry("Continue", note, partial(self.resume, save)))
        if self.app.lobby is not None:
            self.entries.insert(0, Entry("Lobby", "play and watch other people", partial(go, "lobby")))
        rows = [line(Span(fit(entry.label, 15), "bold"), Span(entry.note, "dim")) for entry in self.entries]
        self.menu.fill(rows, None if len(rows) == len(self.menu.rows) else 0)

    def on_mount(self) -> None:
        self.on_screen_resume()

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        if self.is_active:
            self.entries[event.option_index].go()

    def resume(self, save: Listed) -> None:
        from woth_tui.ui.libraries.saves import open_save

        open_save(self.app, save.path)

    def browse(self, route: str, game: str, option: str) -> None:
        """Picking something from a library starts a game with it."""
        self.app.open(route, then=lambda name: self.app.open("new-game", game, {option: name}) if name else None)

    def pick_lesson(self) -> None:
        from woth_tui.ui.dialogs import Pick

        dialog = Pick("Learn which game?", [g.title for g in GAMES.values()], notes=[g.blurb for g in GAMES.values()])
        self.app.ask(dialog, lambda row: self.learn(list(GAMES)[row]))

    def learn(self, game_id: str) -> None:
        from woth_tui.match.lesson import Lesson, unfinished
        from woth_tui.ui.dialogs import Pick

        def start() -> None:
            lesson = Lesson(game_id, self.app.home)
            try:
                lesson.keep(replacing=left)
            except FileError as error:
                self.app.tell(f"This lesson is not being saved. {error}")
            self.app.open("lesson", lesson, then=self.app.play_rematch)

        if left := unfinished(self.app.home, game_id):
            dialog = Pick("You left this lesson unfinished.", ["Go on with it", "Start it again"])
            self.app.ask(dialog, lambda row: start() if row else self.app.open_match(left))
        else:
            start()

    def action_help(self) -> None:
        self.app.open("help")
