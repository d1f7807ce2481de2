"""A game in progress: a position and a stack of steps, run up to the next question."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Self, TypeVar

from msgspec.structs import replace

from woth_tui.engine.asking import USUAL, Asking
from woth_tui.engine.events import Ended, Event
from woth_tui.engine.questions import Answer, Choice, Question, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice
from woth_tui.errors import IllegalAnswer

P = TypeVar("P")
R = TypeVar("R")


class Play(Generic[P, R]):
    """The one mutable thing in the engine. All it holds is frozen, so `copy` is cheap.

    Steps change the game by setting `pos`, calling `emit` and pushing further steps with `then`.
    """

    __slots__ = ("asking", "emit", "events", "pos", "question", "result", "rules", "stack")

    def __init__(
        self,
        rules: R,
        pos: P,
        steps: Iterable[Step],
        result: Ended | None = None,
        asking: tuple[Asking, Asking] = USUAL,
    ) -> None:
        """`steps` are in the order they will be played."""
        self.rules = rules
        self.pos = pos
        self.stack = list(steps)[::-1]
        self.result = result
        self.asking = asking  # by seat
        self.events: list[Event] = []
        self.emit: Callable[[Event], None] = self.events.append
        self.question: Question | None = None
        self._advance()

    def copy(self) -> Self:
        """The same game, with no events yet."""
        twin = object.__new__(type(self))
        twin.rules, twin.pos, twin.result, twin.question = self.rules, self.pos, self.result, self.question
        twin.stack, twin.asking = self.stack.copy(), self.asking
        twin.events = []
        twin.emit = twin.events.append
        return twin

    @property
    def step(self) -> Step:
        """The step that is asking."""
        return self.stack[-1]

    @property
    def choice(self) -> Choice:
        """The question, where the caller knows it to be a choice."""
        assert isinstance(self.question, Choice)
        return self.question

    def text(self, answer: Answer) -> str:
        return self.step.text(self, answer)

    def answer_called(self, text: str) -> Answer:
        """The pending choice's option that has exactly this text."""
        if isinstance(self.question, Choice):
            for answer in self.question.options:
                if self.text(answer) == text:
                    return answer
        raise IllegalAnswer(f"'{text}' is not one of the options.")

    def continues(self, side: int) -> bool:
        """Is this side being asked the second half of a split choice?"""
        return isinstance(self.question, Choice) and self.question.continues and self.question.player == side

    def then(self, *steps: Step) -> None:
        """Play these next, in this order, before anything already waiting."""
        self.stack += steps[::-1]

    def ask_differently(self, side: int, **changes: Any) -> None:
        first, second = self.asking
        self.asking = (first, replace(second, **changes)) if side else (replace(first, **changes), second)

    def finish(self, winner: int | None, reason: str) -> None:
        self.result = Ended(winner, reason)
        self.emit(self.result)
        self.stack.clear()
        self.question = None

    def choose(self, answer: Answer) -> None:
        question = self.question
        if type(question) is not Choice or answer not in question.options:
            raise IllegalAnswer(f"'{answer}' is not one of the options.")
        self.stack.pop().chosen(self, answer)
        self._advance()

    def roll(self, dice: Dice) -> None:
        question = self.question
        if type(question) is not Roll:
            raise IllegalAnswer("No roll is wanted now.")
        if len(dice) != question.count:
            raise IllegalAnswer(f"That is not a roll of {question}.")
        for die in dice:
            if not 1 <= die <= question.sides:
                raise IllegalAnswer(f"That is not a roll of {question}.")
        self.stack.pop().rolled(self, dice)
        self._advance()

    def _advance(self) -> None:
        """Run steps until one asks something that has more than one answer.

        Here and in `choose` and `roll`, `type(...) is` takes a sixth of the time of `isinstance` on a Struct.
        """
        stack = self.stack
        while stack:
            step = stack[-1]
            if step.lapsed(self):
                stack.pop()
            elif (question := step.ask(self)) is None:
                stack.pop().run(self)
            elif type(question) is Choice:
                if len(question.options) > 1:
                    self.question = question
                    return
                stack.pop().chosen(self, question.options[0])
            elif type(question) is Roll:
                if question.count and question.sides > 1:
                    self.question = question
                    return
                stack.pop().rolled(self, (1,) * question.count)
            else:
                raise TypeError(f"{step} asked neither a choice nor a roll")
        self.question = None
