"""Making a scenario step by step, as the rest of the program sees it: a game that nobody wins."""

from collections.abc import Sequence

from msgspec.structs import replace

from woth_tui.engine.steps import Step
from woth_tui.errors import UserError
from woth_tui.game import Game
from woth_tui.game.referee import Option, Referee, Request
from woth_tui.game.view import Status
from woth_tui.games.hexbattle.forces import councils
from woth_tui.games.hexbattle.generator import library
from woth_tui.games.hexbattle.generator.ai.evaluator import ScenarioEvaluator
from woth_tui.games.hexbattle.generator.checks import check_board, check_council
from woth_tui.games.hexbattle.generator.generate import SHORT_SEEDS, all_steps, blank
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES, Draft
from woth_tui.games.hexbattle.generator.tables import ScenarioRules, generator_options, scenario_rules
from woth_tui.games.hexbattle.generator.view.presenter import ScenarioPresenter
from woth_tui.geometry.hexes import BOARD
from woth_tui.storage.home import Home
from woth_tui.text import pick


class ScenarioReferee(Referee[Draft, ScenarioRules]):
    packages = ("woth_tui.games.hexbattle.generator",)
    position_type = Draft
    rules_type = ScenarioRules
    rules = staticmethod(scenario_rules)  # its tables are the hex game's

    def options(self, rules: ScenarioRules, home: Home) -> list[Option]:
        return generator_options(rules)

    def setup(self, rules: ScenarioRules, request: Request) -> Draft:
        north, south = (tuple(i.value for i in councils.library(home).items() if i.value) for home in request.homes)
        return replace(blank(rules, request.seed % SHORT_SEEDS, request.options), own_councils=(north, south))

    def opening(self, pos: Draft) -> Sequence[Step]:
        return all_steps()

    def check(self, pos: Draft, rules: ScenarioRules) -> None:
        pick(str(pos.victory_points), rules.generator.allowance, "number of victory points")
        check_board(pos.scenario(), rules)
        for name, own in zip(SIDE_NAMES, pos.own_councils, strict=True):
            for council in own:
                check_council(council, rules, name)
        if pos.phase != "rolls" and len(pos.sectors) < 6:
            raise UserError("all six sectors are rolled before anything is placed")

    def names(self, pos: Draft) -> tuple[str, str]:
        return SIDE_NAMES

    def status(self, pos: Draft, rules: ScenarioRules) -> Status:
        return Status(0, (pos.phase,), pos.phase, pos.active, None)

    def save_result(self, home: Home, pos: Draft) -> str:
        return f"Saved '{library.keep_made(home, pos).name}' in the scenario library." if pos.name else ""


GAME = Game("scenario", "Scenario", "scenario", BOARD, ScenarioReferee(), ScenarioPresenter(), ScenarioEvaluator())
