"""What the generator's steps share."""

from enum import StrEnum
from typing import ClassVar

from msgspec.structs import replace

from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Side
from woth_tui.games.hexbattle.generator.state import Phase, Play
from woth_tui.geometry.grid import Cells
from woth_tui.geometry.hexes import BOARD


class Word(StrEnum):
    DONE = "done"
    NO_TRADE = "no-trade"


class Begin(Step, frozen=True, tag="begin"):
    phase: Phase
    side: Side | None = None

    def run(self, play: Play) -> None:
        play.pos = replace(play.pos, phase=self.phase, active=self.side)


class PickHex(Step, frozen=True):
    """A side picks a hex. House rules may leave it none to pick, and then the step is passed over."""

    side: Side
    continues: ClassVar[bool] = False

    def hexes(self, play: Play) -> int:
        raise NotImplementedError

    def why_not(self, play: Play, cell: int) -> str:
        """Why a hex is not among the `hexes`."""
        raise NotImplementedError

    def ask(self, play: Play) -> Choice | None:
        hexes = self.hexes(play)
        return Choice(self.side, Cells(hexes), self.continues) if hexes else None

    def text(self, play: Play, answer: int | Word) -> str:
        return answer.value if isinstance(answer, Word) else BOARD.names[answer]
