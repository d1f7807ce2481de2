"""The library of every game's scenarios, and the ways to make a new one."""

from collections.abc import Mapping
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from woth_tui.errors import UserError
from woth_tui.game.referee import Option
from woth_tui.game.view import Line, Span, Tile, fitted, line
from woth_tui.games.catalogue import GAMES
from woth_tui.games.hexbattle.generator import library
from woth_tui.games.hexbattle.generator.game import GAME as STEP_BY_STEP
from woth_tui.games.hexbattle.generator.generate import new_seed
from woth_tui.games.hexbattle.generator.tables import generator_options, scenario_rules
from woth_tui.games.scenarios import all_scenarios, referee_of
from woth_tui.geometry.hexes import BOARD
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.scenarios.edits import task_of
from woth_tui.scenarios.file import SEED_LIMIT, Scenario
from woth_tui.scenarios.library import FIRST_GAME
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item, Library
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.battle.battlefield import CARD
from woth_tui.ui.editors.scenario import ScenarioEditor
from woth_tui.ui.editors.scenario_hex import HexEditor, editor_for
from woth_tui.ui.editors.scenario_map import Staging, export, fit_map
from woth_tui.ui.libraries import sharing
from woth_tui.ui.libraries.library import LibraryScreen
from woth_tui.ui.menus.new_game import ABOUT_DICE, read_seed
from woth_tui.ui.page import Page
from woth_tui.ui.typeset import wrap_all
from woth_tui.ui.widgets.board import BoardView
from woth_tui.ui.widgets.form import Field, Form, option_fields
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.sheet import Sheet

WHO = {"human": "A person at this keyboard.", "computer": "The computer."}


def game_of(item: Item[Any]) -> str:
    """A scenario's game; empty if its file is too damaged to say."""
    if item.value:
        return str(item.value.game_id)
    game = (item.publication.game or FIRST_GAME) if item.publication and not item.problem else ""
    return game if game in GAMES else ""


def scenario_rows(item: Item[Any], staging: Staging, width: int) -> list[Line]:
    title = line(Span(item.usable.name, "title"), Span(f" ({staging.game.title})", "dim"))
    return [*wrap_all([title, *sharing.credit(item)], width), *staging.rows(width)]


class ScenariosScreen(LibraryScreen[Any], inherit_bindings=False):
    """Opened for one game, it lists only that game's, and dismisses with the name picked. Otherwise Enter plays it."""

    heading = "Scenarios"
    BINDINGS = [
        Binding("enter", "play", "play", priority=True),
        Binding("n", "new", "new"),
        Binding("g", "generate", "generate"),
        Binding("e", "edit", "edit"),
        Binding("x", "export", "export"),
        *LibraryScreen.BINDINGS,
        Binding("question_mark", "rules", "rules"),
        *Page.BINDINGS,
    ]

    def __init__(self, game_id: str = "") -> None:
        super().__init__()
        self.game_id = game_id
        self.making, self.options = game_id or FIRST_GAME, dict[str, str]()  # the game and options last generated with
        self.columns = 0

    def open_library(self) -> Library[Any]:
        return all_scenarios(self.app.home)

    def body(self) -> ComposeResult:
        self.library, self.items, self.menu = self.open_library(), [], Menu()
        self.board, self.about = BoardView(BOARD), Sheet()
        yield Horizontal(self.board, Vertical(self.menu, self.about, id="side"), id="room")

    def list_items(self) -> list[Item[Any]]:
        """The player's own, the club's, and then each game's ready-made ones."""

        def place(item: Item[Any]) -> int:
            return list(GAMES).index(item.value.game_id) if item.shipped and item.value else -1

        items = super().list_items()
        return sorted((item for item in items if not self.game_id or game_of(item) in ("", self.game_id)), key=place)

    def row(self, item: Item[Any]) -> Line:
        if item.problem:
            return super().row(item)
        if item.publication and self.columns < CARD:  # its author takes the room of its game
            return sharing.named(item, self.columns - 3)
        task = task_of(item.value) if item.value and item.value.mission else ""
        game = game_of(item) if self.columns >= CARD else game_of(item)[:4]
        tag = task if self.game_id else f"{game} {task}".strip()
        room = min(self.columns, 56) - len(tag) - 4
        name = fitted(sharing.named(item, room), room) if room >= 6 else sharing.named(item)
        return line(name, Span(f" {tag}", "dim"))

    def on_resize(self) -> None:  # type: ignore[override]
        self.columns = 0
        self._fit()
        self.on_option_list_option_highlighted()

    def _fit(self) -> None:
        before, self.columns = self.columns, fit_map(self, self.board)
        if self.columns != before:
            self.menu.fill(map(self.row, self.items))

    def preview(self, item: Item[Any]) -> None:
        if not self.columns:
            return
        if item.value is None:
            self.board.show(dict.fromkeys(range(len(self.board.grid.names)), Tile()))
            self.about.show(wrap_all([*sharing.credit(item), sharing.problem(self.app.home, item)], self.columns))
            return
        staging = Staging(self.app.home, item.value)
        self.board.grid = staging.referee.director.facts.grid
        self._fit()
        self.board.show(staging.tiles(self.board.scale))
        self.about.show(scenario_rows(item, staging, self.columns))

    def action_play(self) -> None:
        self.on_option_list_option_selected()

    def picked(self, item: Item[Any]) -> None:
        if self.game_id:
            self.dismiss(item.name)
        else:
            self.app.open("new-game", item.usable.game_id, {"scenario": item.name})

    def action_generate(self, seed: int | None = None) -> None:
        home, referee, options = self.app.home, referee_of(self.making), self.options

        def another(seed: int | None = None) -> Any:
            request = referee.plain_request(home, new_seed() if seed is None else seed, options)
            return referee.generate(referee.rules(home.content), request)

        with self.chore():
            self.show(editor_for(another(seed), another))

    def action_new(self) -> None:
        self.app.ask(
            GeneratorScreen(self.making, self.options, [self.game_id] if self.game_id else [*GAMES]), self._make
        )

    def _make(self, values: dict[str, str]) -> None:
        home, seed = self.app.home, read_seed(values["seed"])
        self.making = values["game"]
        self.options = {option.key: values[option.key] for option in options_for(home, self.making)}
        if values["way"] == "generate":
            self.action_generate(seed)
        elif values["way"] == "blank":
            self.show(editor_for(referee_of(self.making).director.blank("New scenario")))
        else:
            north, south = (Seat("human" if values[side] == "human" else "normal") for side in ("north", "south"))
            options = {option.key: values[option.key] for option in generator_options(scenario_rules(home.content))}
            before = {item.path for item in self.items}
            self.app.open_match(
                Match.new(STEP_BY_STEP, home, (north, south), options, seed, manual_dice=values["dice"] == "manual"),
                lambda _: self.reload(next((item for item in self.list_items() if item.path not in before), None)),
            )

    def editor(self, subject: Item[Any] | Scenario) -> ScenarioEditor:
        return editor_for(subject)

    def action_export(self) -> None:
        with self.chore():
            export(self.app, self.value)

    def action_rules(self) -> None:
        scenario = sharing.opened(self.library, self.item).value if self.items else None
        generated = scenario and scenario.game_id == FIRST_GAME and not scenario.mission
        self.app.open("help", STEP_BY_STEP.folder if generated else "missions")


def options_for(home: Home, game_id: str) -> list[Option]:
    """Those that shape a generated scenario: its mission, and whatever the scenario then settles."""
    referee = referee_of(game_id)
    every = referee.options(referee.rules(home.content), home)
    missions = [option for option in every if option.key.startswith("mission")]
    if game_id == FIRST_GAME:
        return [*missions, *generator_options(scenario_rules(home.content))]
    sample = referee.director.generate(referee.rules(home.content), referee.plain_request(home, 0))
    return [*missions, *(option for option in every if option.key in referee.director.terms(sample))]


class GeneratorScreen(Page[dict[str, str]]):
    """Dismisses with the form's values, and under `way` the button that was pressed."""

    heading = "New scenario"
    BINDINGS = [
        Binding("g", "make('generate')", "generate"),
        Binding("b", "make('blank')", "blank"),
        Binding("s", "make('steps')", "step by step"),
    ]

    def __init__(self, game_id: str, values: Mapping[str, str], games: list[str]) -> None:
        super().__init__()
        self.values, self.games = {**values, "game": game_id}, games

    def fields(self) -> list[Field]:
        only, value, game_id = "Only for making it step by step.", self.values.get, self.values["game"]
        steps = Field("steps", "Step by step", "Roll, place terrain, recruit and deploy for yourself.", button=True)
        for_steps = [
            Field("north", "North chooses", only, value("north", "human"), list(WHO), WHO),
            Field("south", "South chooses", only, value("south", "computer"), list(WHO), WHO),
            Field("dice", "Dice", only, value("dice", "auto"), list(ABOUT_DICE), ABOUT_DICE),
        ]
        return [
            Field("generate", "Generate", "The computer makes every choice. You can edit it after.", button=True),
            Field("blank", "Blank", "An empty map, for you to fill.", button=True),
            Field("game", "Game", "", game_id, self.games, {key: listing.title for key, listing in GAMES.items()}),
            *option_fields(options_for(self.app.home, game_id), self.values),
            *([steps] if game_id == FIRST_GAME else []),
            Field("seed", "Seed", "The same number gives the same scenario.", value("seed", ""), blank="(random)"),
            *(for_steps if game_id == FIRST_GAME else []),
        ]

    def body(self) -> ComposeResult:
        self.form = Form(self.fields())
        yield Vertical(self.form, classes="centred")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters != ("steps",) or self.values["game"] == FIRST_GAME

    def on_form_changed(self, event: Form.Changed) -> None:
        if event.field.button:
            self.action_make(event.field.key)
            return
        self.values[event.field.key] = event.field.value
        if event.field.key == "game":
            self.form.fill(self.fields())
            self.refresh_bindings()

    def action_make(self, way: str) -> None:
        with self.app.reporting():
            if abs(read_seed(self.form.values["seed"]) or 0) > SEED_LIMIT and self.values["game"] != FIRST_GAME:
                raise UserError("The seed can have up to 18 digits.")
            self.dismiss({**self.form.values, "way": way})


class ScenarioMadeScreen(HexEditor):
    """The end of making one step by step: it is kept in the library, and opened for the designer's last rule."""

    def __init__(self, match: Match) -> None:
        if not match.play.pos.name:
            raise UserError("This scenario was given up before it was finished.")
        super().__init__(library.keep_made(self.app.home, match.play.pos))
        self.note = "Saved in your library. Now fix whatever looks wrong, or play it."

    def leave(self) -> None:
        self.dismiss(TO_MENU)
