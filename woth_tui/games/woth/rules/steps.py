"""What the steps share. An option is a figure's number, a cell, a trick, or a way to decline."""

from enum import StrEnum

from msgspec import Struct

from woth_tui.engine.steps import Step
from woth_tui.games.woth.rules.state import Play, Who
from woth_tui.games.woth.rules.tables import TrickKey
from woth_tui.geometry.square import TABLE


class Decline(StrEnum):
    END = "end"  # the phase
    STAY = "stay"  # where it is
    NEITHER = "neither"  # gains Blood from a Block


class Use(Struct, frozen=True):
    """A figure uses a trick."""

    who: int
    trick: TrickKey


Pick = int | Decline | Use


class PicksFigure(Step, frozen=True):
    def text(self, play: Play, answer: Pick) -> str:
        if isinstance(answer, Use):  # a question about one figure need not name it again
            return answer.trick if isinstance(self, FigureStep) else f"{answer.trick} {self.text(play, answer.who)}"
        return answer.value if isinstance(answer, Decline) else play.pos.figures[answer].label


class PicksCell(Step, frozen=True):
    def text(self, play: Play, answer: Pick) -> str:
        if isinstance(answer, Use):
            return answer.trick
        return answer.value if isinstance(answer, Decline) else TABLE.names[answer]


class FigureStep(Step, frozen=True):
    """A step about one figure, which is dropped if that figure has died."""

    who: Who

    def lapsed(self, play: Play) -> bool:
        return play.pos.figures[self.who].gone

    def roller(self, play: Play, die: int) -> int:
        return play.pos.figures[self.who].side

    def name(self, play: Play) -> str:
        return play.pos.figures[self.who].name
