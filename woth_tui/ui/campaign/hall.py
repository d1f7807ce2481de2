"""The hall of fame: every finished campaign, the best first."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll

from woth_tui.campaign import store
from woth_tui.campaign.expedition import plaques
from woth_tui.game.view import Line, Span, line
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage


class HallScreen(Page[None]):
    heading = "Hall of fame"
    CSS_PATH = "hall.tcss"
    AUTO_FOCUS = "Menu"
    BINDINGS = [
        Binding("space,pagedown", "scroll(1)", "read on", key_display="space", priority=True),
        Binding("pageup", "scroll(-1)", show=False, priority=True),
        Binding("c", "copy", "copy the code"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.entries, self.notices = store.hall_of_fame(self.app.home)

    def body(self) -> ComposeResult:
        self.menu, self.plaque = Menu(), Passage()
        self.beside = VerticalScroll(self.plaque, classes="beside")
        if self.notices:
            told = (line(Span(self.app.home.without_paths(notice), "warn")) for notice in self.notices)
            yield Passage(*told, id="notices")
        yield Container(self.menu, self.beside, classes="split")

    def on_mount(self) -> None:
        rows = [line(Span(f"{e.score:5} ", plaques.TONES[e.result]), e.name) for e in self.entries]
        self.menu.fill([*rows, line(Span("      Still to open", "dim"))], 0)

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        if event.option_index < len(self.entries):
            self.plaque.show(*plaques.plaque(self.entries[event.option_index]))
        else:
            with self.app.reporting():
                self.plaque.show(*self.still_to_open())
        self.beside.scroll_home(animate=False)
        self.refresh_bindings()

    def still_to_open(self) -> list[Line]:
        texts = [] if self.entries else [plaques.EMPTY]
        texts += plaques.still_locked(self.app.home, self.entries) or ["Everything is open."]
        return [spans for text in texts for spans in (line(text), ())]

    @property
    def code(self) -> str:
        row = self.menu.highlighted
        return self.entries[row].code if row is not None and row < len(self.entries) else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "copy" or bool(self.code)

    def action_scroll(self, pages: int) -> None:
        self.beside.scroll_relative(y=pages * (self.beside.size.height - 2), animate=False)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.code)
        self.app.tell(f"Copied {self.code}, if your terminal allows it.")
