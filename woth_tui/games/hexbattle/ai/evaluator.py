"""The computer's play, gathered for the rest of the program."""

from woth_tui.game.evaluator import Evaluator
from woth_tui.games.hexbattle.ai import features, policy
from woth_tui.games.hexbattle.rules.state import Play, Position
from woth_tui.games.hexbattle.rules.tables import Rules


class HexEvaluator(Evaluator[Position, Rules]):
    lines = 12

    def rank(self, play: Play) -> list[str]:
        return policy.rank(play)

    def candidates(self, play: Play) -> list[str]:
        return policy.candidates(play)

    def features(self, play: Play) -> dict[str, float]:
        return features.outlook(play)

    def quiet(self, play: Play) -> bool:
        return super().quiet(play) or features.about_to_roll(play.step)
