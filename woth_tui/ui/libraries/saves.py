"""The list of saved games."""

from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from woth_tui.errors import FileError
from woth_tui.game.view import Line, Span, line
from woth_tui.match.match import Match
from woth_tui.match.savefile import can_go_back
from woth_tui.match.summary import Listed, delete_save, list_saves, rename_save
from woth_tui.storage import files
from woth_tui.text import fit, one_line
from woth_tui.ui.app import WothApp
from woth_tui.ui.dialogs import AskText, Confirm
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage


def open_save(app: WothApp, path: Path) -> None:
    """Play a save, offering its previous copy if it is damaged."""

    def restore(sure: bool | None) -> None:
        with app.reporting():
            if sure:
                files.restore_previous(path)
                app.open_match(Match.open(path))

    with app.reporting():
        try:
            app.open_match(Match.open(path))
        except FileError as error:
            if not can_go_back(path, error):
                raise
            offer = "Go back to the previous good copy? The damaged file is kept."
            app.push_screen(Confirm(f"{app.home.without_paths(str(error))}\n\n{offer}"), restore)


class SavesScreen(Page[None]):
    heading = "Saved games"
    BINDINGS = [
        Binding("enter", "open", "open", priority=True),
        Binding("v", "replay", "replay"),
        Binding("r", "rename", "rename"),
        Binding("d", "delete", "delete"),
    ]

    def body(self) -> ComposeResult:
        self.menu, self.columns, self.note = Menu(), Passage(id="columns"), Passage(classes="note")
        self.saves: list[Listed] = []
        self.problem = ""  # with the folder itself
        yield from (self.columns, self.menu, self.note)

    def on_screen_resume(self) -> None:
        try:
            self.saves, self.problem = list_saves(self.app.home.saves), ""
        except FileError as error:
            self.saves, self.problem = [], f"Cannot read {error}"
        self.tabulate()

    def on_resize(self, event: object) -> None:
        self.tabulate()

    def tabulate(self) -> None:
        spare = self.app.size.width - 80
        widths = 16 + spare // 4, 9 + min(spare // 4, 5), 20 + spare // 2, 9, 16

        def row(*cells: str, tone: str = "") -> Line:
            return line(Span(" ".join(map(fit, cells, widths)), tone))

        rows = []
        for save in self.saves:
            if s := save.summary:
                players = s.players if spare >= 40 else " v ".join(s.names)
                rows.append(row(save.name, s.title, players, "finished" if s.over else s.progress, s.date))
            else:
                rows.append(row(save.name, "", "cannot be opened", tone="bad"))
        self.columns.show(line("  ", row("Name", "Game", "Players", "Turn", "Saved", tone="dim")))
        self.menu.fill(rows)
        self.on_option_list_option_highlighted()

    @property
    def save(self) -> Listed | None:
        return None if self.menu.highlighted is None else self.saves[self.menu.highlighted]

    def on_option_list_option_highlighted(self) -> None:
        home, save = self.app.home, self.save
        if self.problem:
            about = Span(home.without_paths(one_line(self.problem)), "bad")
        elif save is None:
            about = Span("No saves yet. Every game is saved as you play it.")
        elif s := save.summary:
            about = Span(f"{s.title}: {s.players}, {s.progress}.")
        else:
            about = Span(home.without_paths(save.problem), "bad")
        self.note.show(line(about), line(Span("" if home.remote else one_line(f"In {home.saves}"), "dim")))

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if self.save and self.is_active:
            open_save(self.app, self.save.path)

    def action_replay(self) -> None:
        with self.app.reporting():
            if self.save:
                self.app.open("replay", Match.open(self.save.path))

    def action_rename(self) -> None:
        def rename(name: str | None) -> None:
            with self.app.reporting():
                if name and save:
                    rename_save(save.path, name)
                    self.on_screen_resume()

        if save := self.save:
            self.app.push_screen(AskText("Its new name:", save.name), rename)

    def action_delete(self) -> None:
        def delete(sure: bool | None) -> None:
            with self.app.reporting():
                if sure and save:
                    delete_save(save.path)
                    self.on_screen_resume()

        if save := self.save:
            self.app.push_screen(Confirm(f"Delete '{save.name}' for good?"), delete)
