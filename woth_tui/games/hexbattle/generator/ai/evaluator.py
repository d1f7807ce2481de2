"""The computer's play, gathered for the rest of the program."""

from woth_tui.game.evaluator import Evaluator
from woth_tui.games.hexbattle.generator.ai import policy
from woth_tui.games.hexbattle.generator.state import Draft
from woth_tui.games.hexbattle.generator.tables import ScenarioRules


class ScenarioEvaluator(Evaluator[Draft, ScenarioRules]):
    rank = staticmethod(policy.rank)
