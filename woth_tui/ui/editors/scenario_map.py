"""What the scenario screens share: the map, sized to its room, and exporting."""

from pathlib import Path

from woth_tui.games.hexbattle.generator.model import Scenario
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.generator.view.exports import EXPORTS, SUFFIXES, check_target
from woth_tui.geometry.hexes import BOARD
from woth_tui.geometry.layout import Scale
from woth_tui.storage import files
from woth_tui.ui.app import WothApp
from woth_tui.ui.battle.battlefield import SIDE, WIDE_SIDE
from woth_tui.ui.dialogs import AskText, Confirm, Pick
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.widgets.board import BoardView, board_size, largest_scale

FORMS = {"text": "plain text", "svg": "a printable SVG sheet", "json": "a scenario file (JSON)"}


def fitting(width: int, height: int) -> Scale:
    """The largest that leaves room for a panel."""
    return largest_scale(BOARD, width - WIDE_SIDE, height)


def fit_map(board: BoardView, width: int, height: int, zoomed: Scale | None = None) -> int:
    """Size the map to its room, unless it is zoomed by hand. Returns the columns left for the panel's text."""
    board.scale = zoomed or fitting(width, height)
    board.styles.width = across = max(min(board_size(BOARD, board.scale).columns, width - SIDE), 1)
    return max(width - across - 2, 4)


def export(app: WothApp, scenario: Scenario) -> None:
    """Offer each form of export: to read and copy, and, unless the player is remote, as a file."""
    ways = [(form, to_file) for to_file in ((False,) if app.home.remote else (True, False)) for form in EXPORTS]

    def chosen(way: int) -> None:
        form, to_file = ways[way]
        text = EXPORTS[form](scenario, scenario_rules(app.home.content))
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
