"""The computer's play, gathered for the rest of the program."""

from woth_tui.game.evaluator import Evaluator
from woth_tui.games.hexbattle.ai import general, policy
from woth_tui.games.hexbattle.ai.features import about_to_roll, measure
from woth_tui.games.hexbattle.rules.state import Play, Position
from woth_tui.games.hexbattle.rules.tables import Rules


class HexEvaluator(Evaluator[Position, Rules]):
    lines = 12
    work = 350
    rank = staticmethod(policy.rank)
    best = staticmethod(policy.best)
    default_policy = staticmethod(general.best)
    candidates = staticmethod(general.candidates)
    worth_planning = staticmethod(general.charge_at_stake)  # planning every choice would take seconds a turn
    features = staticmethod(measure)

    def margin(self, play: Play) -> float:
        return 0.005

    def quiet(self, play: Play) -> bool:
        return super().quiet(play) or about_to_roll(play.step)
