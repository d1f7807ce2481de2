"""A game's evaluator, following the mission where there is one."""

from typing import Any

from woth_tui.engine.questions import Answer
from woth_tui.game import AnyPlay
from woth_tui.game.evaluator import Effort, Evaluator
from woth_tui.game.referee import Referee
from woth_tui.scenarios.ai import features

# A mission is judged more roughly than a classic battle. So a glance alone is hardly trusted, and lines of play decide.
GLANCE_MARGIN = 0.15
UNDER_WAY = Effort(work=400, margin=0.01, glance=4, doubt=1)
LAST_MOVES = Effort(work=400, margin=0.02, rivals=3, glance=1, doubt=1.5, to_the_end=True)


class MissionEvaluator(Evaluator[Any, Any]):
    def __init__(self, classic: Evaluator[Any, Any], referee: Referee[Any, Any]) -> None:
        self.classic, self.referee = classic, referee
        self.lines = classic.lines  # type: ignore[misc]

    def rank(self, play: AnyPlay) -> list[Answer]:
        return self.classic.rank(play)

    def best(self, play: AnyPlay) -> Answer:
        return self.classic.best(play)

    def default_policy(self, play: AnyPlay) -> Answer:
        return self.classic.default_policy(play)

    def candidates(self, play: AnyPlay) -> list[Answer]:
        return self.classic.candidates(play)

    def margin(self, play: AnyPlay) -> float:
        return max(self.classic.margin(play), GLANCE_MARGIN if play.pos.mission else 0)

    def effort(self, play: AnyPlay) -> Effort:
        if play.pos.mission is None:
            return self.classic.effort(play)
        return LAST_MOVES if features.moves_left(play.pos) <= 1 else UNDER_WAY

    def quiet(self, play: AnyPlay) -> bool:
        return self.classic.quiet(play)

    def features(self, play: AnyPlay) -> dict[str, float]:
        progress = play.pos.mission
        if progress is None:
            return self.classic.features(play)
        found = features.of_mission(play.pos, play.rules, self.referee.status(play.pos, play.rules).active)
        if progress.scored:
            weights = play.rules.evaluation
            lead = sum(weights.get(name, 0) * amount for name, amount in self.classic.features(play).items())
            found[f"{features.PREFIX}classic"] = lead * features.weight_of_points(progress)
        return found
