"""A game's evaluator, following the mission where there is one."""

from typing import Any

from woth_tui.engine.questions import Answer
from woth_tui.game import AnyPlay
from woth_tui.game.evaluator import Evaluator
from woth_tui.game.referee import Referee
from woth_tui.scenarios.ai import features

MARGIN = 0.15  # a mission is judged more roughly than a classic battle, so the search is trusted less


class MissionEvaluator(Evaluator[Any, Any]):
    def __init__(self, classic: Evaluator[Any, Any], referee: Referee[Any, Any]) -> None:
        self.classic, self.referee = classic, referee
        self.lines, self.work = classic.lines, classic.work  # type: ignore[misc]

    def rank(self, play: AnyPlay) -> list[Answer]:
        return self.classic.rank(play)

    def best(self, play: AnyPlay) -> Answer:
        return self.classic.best(play)

    def default_policy(self, play: AnyPlay) -> Answer:
        return self.classic.default_policy(play)

    def candidates(self, play: AnyPlay) -> list[Answer]:
        return self.classic.candidates(play)

    def margin(self, play: AnyPlay) -> float:
        return max(self.classic.margin(play), MARGIN if play.pos.mission else 0)

    def worth_planning(self, play: AnyPlay) -> bool:
        return self.classic.worth_planning(play)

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
