"""What the generator's steps share."""

from msgspec.structs import replace

from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Side
from woth_tui.games.hexbattle.generator.state import Phase, Play
from woth_tui.geometry.grid import CellOptions
from woth_tui.geometry.hexes import BOARD

DONE = "done"


class Begin(Step, frozen=True, tag="begin"):
    phase: Phase
    side: Side | None = None

    def run(self, play: Play) -> None:
        play.pos = replace(play.pos, phase=self.phase, active=self.side)


class PickHex(Step, frozen=True):
    """A side picks a hex. House rules may leave it none to pick, and then the step is passed over."""

    side: Side

    def hexes(self, play: Play) -> int:
        raise NotImplementedError

    def place(self, play: Play, cell: int) -> None:
        raise NotImplementedError

    def why_not(self, play: Play, cell: int) -> str:
        """Why a hex is not among the `hexes`."""
        raise NotImplementedError

    def continues(self) -> bool:
        return False

    def ask(self, play: Play) -> Choice | None:
        hexes = self.hexes(play)
        return Choice(self.side, CellOptions(BOARD, hexes), self.continues()) if hexes else None

    def chosen(self, play: Play, answer: str) -> None:
        self.place(play, BOARD.index[answer])
