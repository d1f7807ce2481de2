"""The first screen."""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Vertical

from woth_tui import __version__
from woth_tui.game.view import Line, Span, line
from woth_tui.match.summary import Listed, latest
from woth_tui.text import fit
from woth_tui.ui.menus.gallery import Gallery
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
MOST_ENTRIES = 11
# Each library's route, name and note, and the game and option that it fills.
WORKSHOP = (
    ("warbands", "Warbands", "build them for Dead Wars", "deadwars", "p1-warband"),
    ("scenarios", "Scenarios", "make maps and missions", "hex", "scenario"),
    ("councils", "War councils", "leaders for hex battles", "hex", "p1-council"),
)


def _row(label: str, note: str) -> Line:
    return line(Span(fit(label, 15), "bold"), Span(note, "dim"))


class Entry(NamedTuple):
    label: str
    note: str
    go: Callable[[], object]


class MenuScreen(Page[None]):
    FRAMED = False
    BINDINGS = [Binding("question_mark", "help", "help"), Binding("q", "app.quit", "quit"), Binding("escape", "stay")]

    def body(self) -> ComposeResult:
        self.menu, self.entries = Menu(), list[Entry]()
        self.gallery = Gallery(len(LOGO) + MOST_ENTRIES + 3)
        logo = [line(Span(row, "blood")) for row in LOGO]
        with Vertical(classes="front"):
            yield Passage(*logo, line(Span(f"three wargames for the terminal, v{__version__}", "dim")), id="logo")
            yield self.gallery
            yield Center(self.menu)
        yield KeyLine(("enter", "choose"), id="keys")

    def on_screen_resume(self) -> None:
        go, before = self.app.open, [entry.label for entry in self.entries]
        fight = Entry("New game", "fight the computer, or a friend", partial(go, "choose-game", "fight"))
        learn = Entry("Learn to play", "a few minutes for each game", partial(go, "choose-game", "learn"))
        self.entries = [
            *((fight, learn) if self.has_played() else (learn, fight)),
            Entry("Expeditions", "cross a new land each time", partial(go, "campaigns", True)),
            Entry("Campaigns", "a roster that grows and dies", partial(go, "campaigns")),
            Entry("Load", "saved and finished games", partial(go, "saves")),
            Entry("Workshop", "warbands, scenarios and war councils", self.pick_library),
            Entry("Help", "keys and rulebooks", self.action_help),
            Entry("Settings", "theme, pace and keys", partial(go, "settings")),
            Entry("Quit", "", self.app.exit),
        ]
        if save := latest(self.app.home.saves):
            note = f"{s.title}, {' v '.join(s.names)}, {s.progress}" if (s := save.summary) else f"{save.name}: damaged"
            self.entries.insert(0, Entry("Continue", note, partial(self.resume, save)))
        if self.app.lobby is not None:
            waiting = self.app.notifier.news.waiting() if self.app.notifier else ""
            note = f"for you: {waiting}" if waiting else "play, watch and talk to other people"
            self.entries.insert(0, Entry("Lobby", note, partial(go, "lobby")))
        same = before == [entry.label for entry in self.entries]
        self.menu.fill([_row(entry.label, entry.note) for entry in self.entries], None if same else 0)
        self.gallery.draw()  # the theme may have changed

    def has_played(self) -> bool:
        """A game, a lesson or a campaign leaves its folder behind."""
        home = self.app.home
        return any(map(os.path.isdir, (home.saves, home.root / "campaigns", home.root / "rosters")))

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

    def pick_library(self) -> None:
        from woth_tui.ui.dialogs import Pick

        def browse(row: int) -> None:
            route, _, _, game, option = WORKSHOP[row]
            self.browse(route, game, option)

        self.app.ask(Pick("Workshop", [_row(name, note) for _, name, note, _, _ in WORKSHOP]), browse)

    def action_help(self) -> None:
        self.app.open("help")
