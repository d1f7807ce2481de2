"""A scenario as text, and the table of all its exports."""

from collections.abc import Callable
from pathlib import Path

from woth_tui.errors import FileError, UserError
from woth_tui.game.picture import sketch
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.generator.checks import broken_rules
from woth_tui.games.hexbattle.generator.model import SCENARIO, Scenario
from woth_tui.games.hexbattle.generator.tables import ScenarioRules
from woth_tui.games.hexbattle.generator.view import panels, sentences
from woth_tui.games.hexbattle.generator.view.board import scenario_tiles
from woth_tui.games.hexbattle.generator.view.sheet import as_svg
from woth_tui.geometry.hexes import BOARD
from woth_tui.storage.files import reason
from woth_tui.text import one_line


def as_text(scenario: Scenario, rules: ScenarioRules, large: bool = False, with_map: bool = True) -> str:
    heading = [scenario.name, f"{sentences.headline(scenario)} Seed {scenario.seed}.", one_line(scenario.notes)]
    blocks = [[row for row in heading if row]]
    if with_map:
        scale = int(large)
        blocks += [
            sketch(BOARD, scenario_tiles(scenario, rules.council, BOARD.scales[scale].counter), scale),
            panels.legend(large),
        ]
    lists = {
        "Generator rules that it breaks": broken_rules(scenario, rules),
        **{panel.title: list(map(plain, panel.lines)) for panel in panels.scenario_panels(scenario, rules)},
        "Terrain": sentences.terrain_words(scenario),
    }
    blocks += [[title, *(f"  {row}" for row in rows)] for title, rows in lists.items() if rows]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def as_json(scenario: Scenario, rules: ScenarioRules) -> str:
    return SCENARIO.dumps(scenario).decode()


def check_target(path: Path) -> bool:
    """Would writing here replace a file? Raises UserError if no file can go here at all."""
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"{path} is {'a folder' if path.is_dir() else 'not an ordinary file'}; name a file.")
        return path.exists()
    except OSError as error:
        raise FileError(f"Cannot write {path}: {reason(error)}") from error


EXPORTS: dict[str, Callable[[Scenario, ScenarioRules], str]] = {"text": as_text, "svg": as_svg, "json": as_json}
SUFFIXES = {"text": ".txt", "svg": ".svg", "json": ".json"}
