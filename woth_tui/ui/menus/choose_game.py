"""Choosing a game by its picture, and a way to play it."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Vertical

from woth_tui.game.view import Span, line
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.match.lesson import unfinished
from woth_tui.text import fit
from woth_tui.ui.dialogs import Pick
from woth_tui.ui.menus.gallery import Gallery
from woth_tui.ui.menus.starting import quick_match, start_lesson
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.menu import Menu

WAYS = {
    "learn": ("Learn it", "a few minutes, with a coach"),
    "fight": ("Fight now", "against the computer, set up for you"),
    "by-hand": ("Set up and fight", "you place your own side"),
    "custom": ("Custom game", "two players, forces, rules and dice"),
}


class ChooseGameScreen(Page[None]):
    heading = "Choose a game"
    BINDINGS = [
        Binding("right,l,tab", "turn(1)", "game", key_display="left/right", priority=True),
        Binding("left,h,shift+tab", "turn(-1)", show=False, priority=True),
        Binding("enter", "start", "start", priority=True),
        Binding("question_mark", "rules", "rules"),
    ]

    def __init__(self, way: str = "fight") -> None:
        super().__init__()
        rows = [line(Span(fit(label, 19), "bold"), Span(note, "dim")) for label, note in WAYS.values()]
        self.menu = Menu(rows, list(WAYS).index(way))
        self.gallery = Gallery(len(WAYS) + 4, next(iter(GAMES)))

    def body(self) -> ComposeResult:
        yield Vertical(self.gallery, Center(self.menu), classes="front")

    def action_turn(self, step: int) -> None:
        games = list(GAMES)
        self.point(games[(games.index(self.gallery.chosen) + step) % len(games)])

    def point(self, game_id: str) -> None:
        self.gallery.chosen = game_id
        self.gallery.draw()

    def on_sheet_clicked(self, event: Gallery.Clicked) -> None:
        if event.value == self.gallery.chosen:
            self.action_start()
        else:
            self.point(event.value)

    def on_option_list_option_selected(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        way, game_id = list(WAYS)[self.menu.highlighted or 0], self.gallery.chosen
        if not self.is_active:
            return
        with self.app.reporting():
            if way == "learn":
                self.learn(game_id)
            elif way == "custom":
                self.dismiss()
                self.app.open("new-game", game_id)
            else:
                match = quick_match(self.app, game_id, set_up=way == "fight")
                self.dismiss()
                self.app.open_match(match)

    def learn(self, game_id: str) -> None:
        left = unfinished(self.app.home, game_id)

        def begin(again: int) -> None:
            self.dismiss()
            if left and not again:
                self.app.open_match(left)
            else:
                start_lesson(self.app, game_id)

        if left:
            self.app.ask(Pick("You left this lesson unfinished.", ["Go on with it", "Start it again"]), begin)
        else:
            begin(True)

    def action_rules(self) -> None:
        self.app.open("help", find_game(self.gallery.chosen).folder)
