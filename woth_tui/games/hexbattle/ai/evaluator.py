"""The computer's play, gathered for the rest of the program."""

from woth_tui.game.evaluator import Evaluator
from woth_tui.games.hexbattle.ai import general, policy
from woth_tui.games.hexbattle.ai.features import about_to_roll, measure
from woth_tui.games.hexbattle.rules.state import Play, Position
from woth_tui.games.hexbattle.rules.tables import Rules


class HexEvaluator(Evaluator[Position, Rules]):
    lines = 12
    work = 0  # the features follow the reply in averages; playing it out takes seconds a turn, and chooses no better
    rank = staticmethod(policy.rank)
    best = staticmethod(policy.best)
    default_policy = staticmethod(general.best)
    candidates = staticmethod(general.candidates)
    features = staticmethod(measure)

    def quiet(self, play: Play) -> bool:
        return super().quiet(play) or about_to_roll(play.step)
