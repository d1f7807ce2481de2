"""The generator's account of a scenario: its map, armies and rolls, as text."""

from woth_tui.game.picture import sketch
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.generator.checks import broken_rules
from woth_tui.games.hexbattle.generator.model import Scenario
from woth_tui.games.hexbattle.generator.tables import ScenarioRules
from woth_tui.games.hexbattle.generator.view import panels, sentences
from woth_tui.games.hexbattle.generator.view.board import scenario_tiles
from woth_tui.geometry.hexes import BOARD
from woth_tui.text import one_line


def account(scenario: Scenario, rules: ScenarioRules, large: bool = False, with_map: bool = True) -> str:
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
