"""The computer's play, gathered for the rest of the program."""

from woth_tui.engine.questions import Answer
from woth_tui.game.evaluator import Evaluator
from woth_tui.games.deadwars.ai import features, policy
from woth_tui.games.deadwars.ai.weights import HARD, HARD_ON_MISSION, Weights
from woth_tui.games.deadwars.rules.spending import Spend
from woth_tui.games.deadwars.rules.state import Play, Position, last_round
from woth_tui.games.deadwars.rules.tables import Rules


def _hard(play: Play) -> Weights:
    """A mission that is decided on points alone is played as a classic battle is."""
    progress = play.pos.mission
    return HARD_ON_MISSION if progress and (progress.goals(0).objectives or progress.goals(1).objectives) else HARD


class DeadWarsEvaluator(Evaluator[Position, Rules]):
    lines = 40
    rank = staticmethod(policy.rank)
    features = staticmethod(features.features)

    def best(self, play: Play) -> Answer:
        return next(policy.answers(play))

    def default_policy(self, play: Play) -> Answer:
        return next(policy.answers(play, _hard(play)))

    def candidates(self, play: Play) -> list[Answer]:
        return list(dict.fromkeys([*policy.rank(play, _hard(play)), self.best(play)]))

    def margin(self, play: Play) -> float:
        """The evaluation is nearly exact in the last round, and rough in the first."""
        return 0.003 + 0.006 * max(last_round(play.pos, play.rules) - play.pos.round, 0)

    def quiet(self, play: Play) -> bool:
        """Not in the middle of an action, whose AP and unblocked danger the evaluation does not weigh."""
        act = play.pos.act
        awaited = act is not None and act.trick is not None  # nor what a trick has done for the roll to come
        return super().quiet(play) and not isinstance(play.step, Spend) and not awaited
