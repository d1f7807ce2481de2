"""A step is one pending piece of the rules. Turn order, reactions and chains are all steps on one stack."""

from typing import Any, ClassVar

from woth_tui.engine.events import RolledOff
from woth_tui.engine.questions import D6_EACH, Answer, Question
from woth_tui.engine.values import Dice, Value


class Step(Value, frozen=True, tag_field="step"):
    """Holds ids and numbers only. Each concrete step has an explicit `tag="..."`, which is stored in saves.

    A step that asks nothing has `run`; one that asks a Choice has `chosen`; one that asks a Roll has `rolled`.
    It is off the stack by the time any of them is called. `play` is the game's own `Play[Position, Rules]`.
    """

    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)

    def lapsed(self, play: Any) -> bool:
        """True drops the step unasked, as when its subject has died."""
        return False

    def ask(self, play: Any) -> Question | None:
        return None

    def prompt(self, play: Any) -> str:
        """The question in words. For a roll it says who rolls for what, for people using real dice."""
        raise NotImplementedError

    def text(self, play: Any, answer: Answer) -> str:
        """One of its options as a person types it, and as the line protocol and saves have it."""
        return str(answer)

    def roller(self, play: Any, die: int) -> int | None:
        """The side that throws this die of the roll; None for a bag draw or a die that belongs to neither."""
        return None

    def run(self, play: Any) -> None:
        pass

    def chosen(self, play: Any, answer: Answer) -> None:
        raise NotImplementedError

    def rolled(self, play: Any, dice: Dice) -> None:
        raise NotImplementedError


class RollOff(Step, frozen=True):
    """Each side rolls a D6 and ties are rerolled. A game subclasses it with a `prize` and `won`."""

    prize: ClassVar[str]

    def ask(self, play: Any) -> Question:
        return D6_EACH

    def prompt(self, play: Any) -> str:
        return f"Roll off for {self.prize}: p1's die, then p2's."

    def roller(self, play: Any, die: int) -> int:
        return die

    def rolled(self, play: Any, dice: Dice) -> None:
        play.emit(RolledOff(self.prize, (dice[0], dice[1])))
        if dice[0] == dice[1]:
            play.then(self)
        else:
            self.won(play, int(dice[1] > dice[0]))

    def won(self, play: Any, winner: int) -> None:
        raise NotImplementedError
