"""A scenario's sheet as text, and the table of all its exports."""

from collections.abc import Callable
from pathlib import Path

from woth_tui.errors import FileError, UserError
from woth_tui.game import AnyGame
from woth_tui.game.picture import sketch
from woth_tui.game.view import Tile, plain
from woth_tui.scenarios.file import Scenario
from woth_tui.scenarios.library import scenario_format
from woth_tui.scenarios.sheet.contents import Section, Sheet
from woth_tui.scenarios.sheet.page import as_svg
from woth_tui.scenarios.sheet.wrapping import wrapped
from woth_tui.storage.files import reason
from woth_tui.storage.home import Home
from woth_tui.text import one_line

COLUMNS = 80


def _sign(tile: Tile) -> str:
    return "".join(plain(row).strip() for row in tile.rows) + tile.glyph or " "


def as_text(game: AnyGame, home: Home, scenario: Scenario, large: bool = False, cards: bool = True) -> str:
    sheet = Sheet(game, home, scenario)
    scales = sheet.grid.scales
    fitting = [n for n, scale in enumerate(scales) if scale.down % 2 == 0]  # plain text has no half rows
    narrow = [n for n in fitting if sheet.grid.layout(scales[n]).size.columns + 3 <= COLUMNS]
    scale = fitting[len(narrow)] if large else narrow[-1]
    heading = [
        row for text in (scenario.name, sheet.headline, one_line(scenario.notes)) for row in wrapped(text, COLUMNS)
    ]
    key = Section("Key", [f"{_sign(tile)} {about}" for tile, about in sheet.key()])
    blocks = [heading, sketch(sheet.grid, game.presenter.tiles(sheet.pos, sheet.rules, scales[scale].counter), scale)]
    for title, rows in (key, *sheet.sections(cards)):
        if rows:
            blocks.append([title, *(f"  {part}" for row in rows for part in wrapped(row, COLUMNS - 2, "  "))])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def as_json(game: AnyGame, home: Home, scenario: Scenario) -> str:
    return scenario_format(lambda _: type(scenario)).dumps(scenario).decode()


def check_target(path: Path) -> bool:
    """Would writing here replace a file? Raises UserError if no file can go here at all."""
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"{path} is {'a folder' if path.is_dir() else 'not an ordinary file'}; name a file.")
        return path.exists()
    except OSError as error:
        raise FileError(f"Cannot write {path}: {reason(error)}") from error


EXPORTS: dict[str, Callable[[AnyGame, Home, Scenario], str]] = {"text": as_text, "svg": as_svg, "json": as_json}
SUFFIXES = {"text": ".txt", "svg": ".svg", "json": ".json"}
