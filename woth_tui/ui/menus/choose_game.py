"""Choosing a game by its picture, and a way to play it."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Vertical

from woth_tui.errors import UserError
from woth_tui.game.view import Line, Span, line
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.match.lesson import unfinished
from woth_tui.scenarios.file import Scenario
from woth_tui.scenarios.generate import KINDS
from woth_tui.scenarios.referee import CLASSIC, MISSIONS, ScenarioReferee
from woth_tui.text import fit, one_line, shortened
from woth_tui.ui.dialogs import Pick
from woth_tui.ui.menus.gallery import Gallery
from woth_tui.ui.menus.starting import quick_match, start_lesson
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.menu import Menu

WAYS = {
    "learn": ("Learn it", "a few minutes, with a coach"),
    "fight": ("Fight now", "against the computer, set up for you"),
    "by-hand": ("Set up and fight", "you place your own side"),
    "mission": ("A mission", "hold, slay, carry... on a new map"),
    "scenario": ("A scenario", "a story on a map made for it"),
    "custom": ("Custom game", "two players, forces, rules and dice"),
}


def _scenario_row(scenario: Scenario, shipped: bool) -> Line:
    goals = (*scenario.mission.p1.objectives, *scenario.mission.p2.objectives) if scenario.mission else ()
    kinds = dict.fromkeys(str(objective.__struct_config__.tag) for objective in goals) or [CLASSIC]
    about = ", ".join(kinds) + ("" if shipped else "; yours")
    return line(Span(fit(shortened(scenario.name, 27), 28), "bold"), Span(about, "dim"))


def _story(scenario: Scenario) -> str:
    return shortened(one_line(scenario.notes or (scenario.mission.briefing if scenario.mission else "")), 160)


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
            elif way == "mission":
                self.pick_mission(game_id)
            elif way == "scenario":
                self.pick_scenario(game_id)
            elif way == "custom":
                self.dismiss()
                self.app.open("new-game", game_id)
            else:
                self.fight(game_id, {}, set_up=way == "fight")

    def fight(self, game_id: str, options: dict[str, str], set_up: bool = True) -> None:
        with self.app.reporting():
            match = quick_match(self.app, game_id, options, set_up)
            self.dismiss()
            self.app.open_match(match)

    def pick_mission(self, game_id: str) -> None:
        kinds = {"random": MISSIONS["random"], **KINDS}
        rows = [line(Span(fit(kind.title(), 9), "bold"), Span(about, "dim")) for kind, about in kinds.items()]
        self.app.ask(Pick("Which kind of mission?", rows), lambda n: self.fight(game_id, {"mission": list(kinds)[n]}))

    def pick_scenario(self, game_id: str) -> None:
        """Missions first, and of those the player's own."""
        referee = find_game(game_id).referee
        library = referee.library(self.app.home) if isinstance(referee, ScenarioReferee) else None
        items, shared = (library.items(), library.offered()) if library else ([], {})
        found = sorted((item for item in items if item.value), key=lambda item: item.usable.mission is None)
        if not found and not shared:
            raise UserError("This game has no scenarios yet.")
        names = [*(item.name for item in found), *shared]
        rows = [_scenario_row(item.usable, item.shipped) for item in found] + [line(Span(n, "bold")) for n in shared]
        notes = [_story(item.usable) for item in found] + [shortened(about, 160) for about in shared.values()]
        question = Pick("Which scenario?", rows, notes=notes)
        self.app.ask(question, lambda n: self.fight(game_id, {"scenario": names[n]}))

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
