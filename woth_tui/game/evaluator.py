"""A game as the computer plays it."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, NamedTuple

from woth_tui.engine.play import Play
from woth_tui.engine.questions import Answer, Choice
from woth_tui.game.referee import P, R


class Effort(NamedTuple):
    """How `hard` plays plans out for one choice."""

    work: int  # about how many choices it imagines; with none, the first glance decides
    margin: float  # how much better than the default a plan must turn out, in an even game
    rivals: int = 2  # answers that are played out, besides the default
    glance: int = 16  # the lines that it takes to count for as much as the first glance
    doubt: float = 0.5  # the standard errors by which a plan must also be ahead
    to_the_end: bool = False  # lines run to the result, and so are worth playing however the first glance went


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

    def effort(self, play: Play[P, R]) -> Effort:
        return Effort(self.work if self.worth_planning(play) else 0, self.margin(play))

    def features(self, play: Play[P, R]) -> dict[str, float]:
        """What the evaluation weighs: measures of how p1 stands, each changing sign if the sides are swapped."""
        return {}

    def quiet(self, play: Play[P, R]) -> bool:
        """Can `features` judge the game as it stands? The search plays on until it can."""
        return isinstance(play.question, Choice) and not play.question.continues
