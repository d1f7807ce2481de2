"""A game as the computer plays it."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic

from woth_tui.engine.play import Play
from woth_tui.engine.questions import Answer, Choice
from woth_tui.game.referee import P, R


class Evaluator(ABC, Generic[P, R]):
    """`rank` is enough for `easy` and `normal`. With `features`, and their weights in the tables, `hard` searches."""

    lines: ClassVar[int] = 30  # the ways for the dice to fall that a search follows after each answer
    work: ClassVar[int] = 150  # about how many choices it imagines for one of its own, in playing plans out

    @abstractmethod
    def rank(self, play: Play[P, R]) -> list[Answer]:
        """A few plausible and unlike answers to the pending choice, best first, with no randomness.

        `normal` takes the first, `easy` strays down the list, `hard` searches it, and the cursor starts on it.
        """

    def best(self, play: Play[P, R]) -> Answer:
        """`rank(play)[0]`; override it where that can be found faster."""
        return self.rank(play)[0]

    def default_policy(self, play: Play[P, R]) -> Answer:
        """`hard`'s answer before any search, and the one that a search presumes further on."""
        return self.best(play)

    def candidates(self, play: Play[P, R]) -> list[Answer]:
        """The answers that `hard` weighs, beginning with its default."""
        return self.rank(play)

    def margin(self, play: Play[P, R]) -> float:
        """How much better than its default an answer must seem, in an even game, before `hard` trusts the search."""
        return 0.002

    def worth_planning(self, play: Play[P, R]) -> bool:
        """Is this a choice to spend `work` on? The others are made at a glance."""
        return self.work > 0

    def features(self, play: Play[P, R]) -> dict[str, float]:
        """What the evaluation weighs: measures of how p1 stands, each changing sign if the sides are swapped."""
        return {}

    def quiet(self, play: Play[P, R]) -> bool:
        """Can `features` judge the game as it stands? The search plays on until it can."""
        return isinstance(play.question, Choice) and not play.question.continues
