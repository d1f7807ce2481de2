"""The computer's play, gathered for the rest of the program."""

from woth_tui.game.evaluator import Evaluator
from woth_tui.games.woth.ai import features, policy
from woth_tui.games.woth.rules.state import Play, Position
from woth_tui.games.woth.rules.tables import Rules


class WothEvaluator(Evaluator[Position, Rules]):
    lines = 80

    def rank(self, play: Play) -> list[str]:
        return policy.rank(play)

    def candidates(self, play: Play) -> list[str]:
        return policy.candidates(play)

    def features(self, play: Play) -> dict[str, float]:
        return features.outlook(play)

    def quiet(self, play: Play) -> bool:
        return features.quiet(play)
