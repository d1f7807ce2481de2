"""The library of hex scenarios, and the ways to make a new one."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from woth_tui.errors import UserError
from woth_tui.game.view import Line, Span, line
from woth_tui.games.hexbattle.generator import library
from woth_tui.games.hexbattle.generator.checks import broken_rules
from woth_tui.games.hexbattle.generator.game import GAME
from woth_tui.games.hexbattle.generator.generate import generate, new_seed
from woth_tui.games.hexbattle.generator.model import Scenario
from woth_tui.games.hexbattle.generator.tables import generator_options, scenario_rules
from woth_tui.games.hexbattle.generator.view import panels
from woth_tui.games.hexbattle.generator.view.board import ground_tile, scenario_tiles
from woth_tui.geometry.hexes import BOARD, HEXES
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.storage.library import Item, Library
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.battle.battlefield import CARD, panel_rows
from woth_tui.ui.editors.scenario import ScenarioEditor
from woth_tui.ui.editors.scenario_map import export, fit_map
from woth_tui.ui.libraries.library import LibraryScreen
from woth_tui.ui.menus.new_game import ABOUT_DICE, read_seed
from woth_tui.ui.page import Page
from woth_tui.ui.typeset import wrap_all
from woth_tui.ui.widgets.board import BoardView
from woth_tui.ui.widgets.form import Field, Form, option_fields
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.sheet import Sheet

WHO = {"human": "A person at this keyboard.", "computer": "The computer."}


class ScenariosScreen(LibraryScreen[Scenario], inherit_bindings=False):
    """Dismisses with the name of the scenario to play."""

    heading = "Scenarios"
    BINDINGS = [
        Binding("enter", "play", "play", priority=True),
        Binding("g", "generate", "generate"),
        Binding("n", "new", "new: options or by steps"),
        Binding("e", "edit", "edit"),
        Binding("x", "export", "export"),
        *LibraryScreen.BINDINGS,
        Binding("question_mark", "rules", "rules"),
        *Page.BINDINGS,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.options: dict[str, str] = {}  # those last generated with
        self.columns = 0

    def open_library(self) -> Library[Scenario]:
        return library.ScenarioLibrary(self.app.home)

    def body(self) -> ComposeResult:
        self.library, self.items, self.menu = self.open_library(), [], Menu()
        self.rules, self.board, self.about = scenario_rules(self.app.home.content), BoardView(BOARD), Sheet()
        yield Horizontal(Vertical(self.menu, self.about, id="list"), self.board, id="room")

    def on_resize(self) -> None:  # type: ignore[override]
        self.columns = fit_map(self.board, self.size.width, self.size.height - 3)
        self.on_option_list_option_highlighted()

    def preview(self, item: Item[Scenario]) -> None:
        if not self.columns:
            return
        if item.value is None:
            self.board.show({cell: ground_tile(None) for cell in HEXES})
            self.about.show(wrap_all([line(Span(self.app.home.without_paths(item.problem), "bad"))], self.columns))
            return
        self.board.show(scenario_tiles(item.value, self.rules.council, self.board.scale.counter))
        broken = len(broken_rules(item.value, self.rules))
        rows: list[Line] = panels.brief(item.value, broken, with_armies=self.columns < CARD)
        cards = (
            panel_rows(panels.scenario_panels(item.value, self.rules)[:2], self.columns) if self.columns >= CARD else []
        )
        self.about.show([*wrap_all(rows, self.columns), *cards])

    def action_play(self) -> None:
        self.on_option_list_option_selected()

    def action_generate(self, seed: int | None = None) -> None:
        def another(seed: int | None = None) -> Scenario:
            return generate(self.rules, new_seed() if seed is None else seed, self.options)

        self.show(ScenarioEditor(another(seed), another))

    def action_new(self) -> None:
        self.app.ask(GeneratorScreen(self.options), self._make)

    def _make(self, values: dict[str, str]) -> None:
        self.options = {option.key: values[option.key] for option in generator_options(self.rules)}
        if values["way"] == "generate":
            self.action_generate(read_seed(values["seed"]))
            return
        north, south = (Seat("human" if values[side] == "human" else "normal") for side in ("north", "south"))
        seed, manual = read_seed(values["seed"]), values["dice"] == "manual"
        before = {item.path for item in self.items}
        self.app.open_match(
            Match.new(GAME, self.app.home, (north, south), self.options, seed, manual_dice=manual),
            lambda _: self.reload(next((item for item in self.library.items() if item.path not in before), None)),
        )

    def editor(self, subject: Item[Scenario] | Scenario) -> ScenarioEditor:
        return ScenarioEditor(subject)

    def action_export(self) -> None:
        with self.chore():
            export(self.app, self.value)

    def action_rules(self) -> None:
        self.app.open("help", GAME.folder)


class GeneratorScreen(Page[dict[str, str]]):
    """Dismisses with the form's values, and under `way` the button that was pressed."""

    heading = "New scenario"
    BINDINGS = [Binding("g", "make('generate')", "generate"), Binding("s", "make('steps')", "step by step")]

    def __init__(self, values: Mapping[str, str]) -> None:
        super().__init__()
        self.values = values

    def body(self) -> ComposeResult:
        only = "Only for making it step by step."
        self.form = Form(
            [
                Field("generate", "Generate", "The computer makes every choice. You can edit it after.", button=True),
                Field("steps", "Step by step", "Roll, place terrain, recruit and deploy for yourself.", button=True),
                *option_fields(generator_options(scenario_rules(self.app.home.content)), self.values),
                Field("seed", "Seed", "The same number gives the same scenario.", blank="(random)"),
                Field("north", "North chooses", only, "human", list(WHO), WHO),
                Field("south", "South chooses", only, "computer", list(WHO), WHO),
                Field("dice", "Dice", only, "auto", list(ABOUT_DICE), ABOUT_DICE),
            ]
        )
        yield Vertical(self.form, classes="centred")

    def on_form_changed(self, event: Form.Changed) -> None:
        if event.field.button:
            self.action_make(event.field.key)

    def action_make(self, way: str) -> None:
        with self.app.reporting():
            read_seed(self.form.values["seed"])
            self.dismiss({**self.form.values, "way": way})


class ScenarioMadeScreen(ScenarioEditor):
    """The end of making one step by step: it is kept in the library, and opened for the designer's last rule."""

    def __init__(self, match: Match) -> None:
        if not match.play.pos.name:
            raise UserError("This scenario was given up before it was finished.")
        super().__init__(library.keep_made(self.app.home, match.play.pos))
        self.note = "Saved in your library. Now fix whatever looks wrong, or play it."

    def leave(self) -> None:
        self.dismiss(TO_MENU)
