"""The computer's play, gathered for the rest of the program."""

from woth_tui.game.evaluator import Evaluator
from woth_tui.games.woth.ai import features, policy
from woth_tui.games.woth.ai.hard import policy as hard
from woth_tui.games.woth.rules.state import Position
from woth_tui.games.woth.rules.tables import Rules


class WothEvaluator(Evaluator[Position, Rules]):
    lines = 80
    rank = staticmethod(policy.rank)
    default_policy = staticmethod(hard.default_policy)
    candidates = staticmethod(hard.candidates)
    quiet = staticmethod(features.quiet)
    features = staticmethod(features.features)
