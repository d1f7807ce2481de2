"""What the scenario screens share: the map, sized to its room, the words beside it, and exporting."""

from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from textual.geometry import Size

from woth_tui.errors import UserError
from woth_tui.game.view import SIDES, Line, Span, Tile, heading, line, plain
from woth_tui.games.hexbattle.generator import model as hex_model
from woth_tui.games.hexbattle.generator.checks import broken_rules
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.generator.view import panels, sentences
from woth_tui.games.scenarios import game_of, referee_of
from woth_tui.geometry.grid import Grid
from woth_tui.geometry.layout import Scale
from woth_tui.scenarios import edits
from woth_tui.scenarios.file import Scenario
from woth_tui.scenarios.rules.state import situation
from woth_tui.scenarios.rules.steps import orders
from woth_tui.scenarios.sheet.exports import EXPORTS, SUFFIXES, check_target
from woth_tui.storage import files
from woth_tui.storage.home import Home
from woth_tui.text import one_line
from woth_tui.ui.app import WothApp
from woth_tui.ui.battle.battlefield import CARD, SIDE, WIDE_SIDE, panel_rows
from woth_tui.ui.dialogs import AskText, Confirm, Pick
from woth_tui.ui.editors.scenario_words import in_forms, summary
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.page import Page
from woth_tui.ui.typeset import wrap_all
from woth_tui.ui.widgets.board import BoardView, board_size, largest_scale
from woth_tui.ui.widgets.passage import KeyLine

FORMS = {"text": "plain text", "svg": "a printable SVG sheet", "json": "a scenario file (JSON)"}
AT_LIMIT = {"p1": "P1 wins", "p2": "P2 wins", "draw": "it is a draw", "points": "more points win"}
FRAME = 4  # rows for the title and the keys


class Staging:
    """A scenario's starting position, and what there is to say of it. Its mission may be unfinished."""

    def __init__(self, home: Home, scenario: Scenario) -> None:
        self.home, self.scenario = home, scenario
        self.game, self.referee = game_of(scenario), referee_of(scenario.game_id)
        self.rules = self.referee.rules(home.content)
        self._tiles: dict[Scale, dict[int, Tile]] = {}

    @cached_property
    def mistake(self) -> str:
        return in_forms(one_line(next(self.referee.mistakes(self.home, self.scenario), "")))

    @cached_property
    def pos(self) -> Any:
        shown = edits.drawable(self.referee.director, self.rules, self.scenario) if self.mistake else self.scenario
        try:
            return self.referee.start_of(self.home, shown)
        except UserError:  # such as more figures than the game has room for
            return self.referee.start_of(self.home, replace(shown, mission=None))

    @cached_property
    def things(self) -> list[edits.Thing]:
        return edits.things(self.referee.director, self.scenario, self.pos)

    def tiles(self, scale: Scale) -> dict[int, Tile]:
        if scale not in self._tiles:
            self._tiles[scale] = self.game.presenter.tiles(self.pos, self.rules, scale.counter)
        return self._tiles[scale]

    @cached_property
    def _limits(self) -> list[str]:
        """Where it is unlike anything that the hex generator makes, which is no fault."""
        scenario = self.scenario
        if isinstance(scenario, hex_model.Scenario):
            return broken_rules(scenario, scenario_rules(self.home.content))
        return []

    def _mission_lines(self) -> list[Line]:
        mission = self.scenario.mission
        if mission is None and isinstance(self.scenario, hex_model.Scenario):
            return [line(sentences.headline(self.scenario))]
        if mission is None:
            return [line("A classic battle.")]
        rows = []
        for side, goals in zip(SIDES, (mission.p1, mission.p2), strict=True):
            if goals.objectives:
                task = summary(goals) if self.mistake else orders(goals, situation(self.pos))
                rows.append(line(Span(side.upper(), side), f" {task}."))
        rows.append(line(f"Otherwise {AT_LIMIT[mission.at_limit]} after turn {mission.turns}."))
        return [*rows, line(Span(one_line(mission.briefing), "dim"))]

    def _force_lines(self) -> list[Line]:
        figures, names = self.referee.director.facts.figures(self.pos), self.referee.names(self.pos)
        counts = [sum(figure.side == side for figure in figures) for side in (0, 1)]
        rows = [line(Span(f"{SIDES[side].upper()} {names[side]}", SIDES[side]), f" {counts[side]}") for side in (0, 1)]
        if isinstance(self.scenario, hex_model.Scenario):
            return [line(row, f", {army.council.name}") for row, army in zip(rows, self.scenario.armies, strict=True)]
        return rows

    def rows(self, width: int) -> list[Line]:
        """To go beside its map, the most needed first."""
        scenario = self.scenario
        lines = [*self._mission_lines(), *self._force_lines(), line(Span(one_line(scenario.notes), "dim"))]
        if self._limits:
            lines.append(line(Span("Beyond the generator's limits.", "dim")))
        rows = wrap_all([row for row in lines if row], width)
        if self.mistake:
            rows = [heading("Unfinished", width, "warn"), *wrap_all([line(self.mistake)], width), (), *rows]
        if width >= CARD and isinstance(scenario, hex_model.Scenario):
            rows += panel_rows(panels.scenario_panels(scenario, scenario_rules(self.home.content)), width)
        return rows

    def info(self) -> str:
        """All of it, with every mistake."""
        shown = self.scenario
        if self.mistake:
            shown = replace(shown, mission=None)
        lists = {
            "Unfinished": list(self.referee.mistakes(self.home, self.scenario)),
            "The mission": [plain(row) for row in self._mission_lines() if row] if self.mistake else [],
        }
        first = "".join("\n  ".join([title, *rows]) + "\n\n" for title, rows in lists.items() if rows)
        last = "\n  ".join(["\nThe generator would not have made this", *self._limits]) if self._limits else ""
        return first + EXPORTS["text"](self.game, self.home, shown) + last


def _is_tall(grid: Grid, window: Size) -> bool:
    """Does even the smallest map need the rows of the title and the keys?"""
    return board_size(grid, grid.scales[0]).rows - 1 > window.height - FRAME and window.height >= 24


def fitting(grid: Grid, window: Size) -> Scale:
    """The largest that leaves room for a panel."""
    return largest_scale(grid, window.width - WIDE_SIDE, window.height - FRAME)


def fit_map(page: Page[Any], board: BoardView, zoomed: Scale | None = None) -> int:
    """Size the map, which is on the left. Returns the columns left for the panel's text.

    A tall map takes the window's whole height, and the title and the keys move to its side.
    """
    width, tall = page.size.width, _is_tall(board.grid, page.size)
    board.scale = zoomed or fitting(board.grid, page.size)
    board.styles.width = across = max(min(board_size(board.grid, board.scale).columns, width - SIDE), 1)
    page.set_class(tall, "tall")
    keys = page.query_one("#keys", KeyLine)
    page.query_one("#side").styles.margin = (
        (1, 0, keys.get_content_height(page.size, page.size, width - across - 2), 0) if tall else 0
    )
    for frame in page.query("#title, #keys"):
        frame.styles.width, frame.styles.offset = (width - across, (across, 0)) if tall else (width, (0, 0))
    return max(width - across - 2, 4)


def export(app: WothApp, scenario: Scenario) -> None:
    """Offer each form of export: to read and copy, and, unless the player is remote, as a file."""
    ways = [(form, to_file) for to_file in ((False,) if app.home.remote else (True, False)) for form in EXPORTS]

    def chosen(way: int) -> None:
        form, to_file = ways[way]
        text = EXPORTS[form](game_of(scenario), app.home, scenario)
        if to_file:
            suggested = files.file_stem(scenario.name) + SUFFIXES[form]
            app.ask(AskText("The file to write:", suggested), lambda typed: _write(app, typed or suggested, text))
        else:
            app.push_screen(Reader(scenario.name, text))

    app.ask(Pick("Export", [f"{'Save' if to_file else 'View'} as {FORMS[form]}" for form, to_file in ways]), chosen)


def _write(app: WothApp, typed: str, text: str) -> None:
    path = Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)

    def write(_: object = None) -> None:
        files.write_atomic(path, text.encode())
        app.tell(f"Wrote {path.absolute()}")

    if check_target(path):
        app.ask(Confirm(f"{path} already exists. Replace it?"), write)
    else:
        write()
