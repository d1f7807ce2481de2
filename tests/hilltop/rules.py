from typing import Annotated

from msgspec.structs import replace

from woth_tui.engine.events import Event
from woth_tui.engine.questions import D3, Choice, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Count, Side, Small, Value, index_of, put
from woth_tui.game.referee import Tables
from woth_tui.geometry.arcs import within
from woth_tui.geometry.grid import Cells, bits
from woth_tui.geometry.hexes import BOARD, HEXES, Hex

NAMES = ("Ann", "Bo", "Cy", "Di")  # p1 has the even runners, and p2 the odd ones
Runner = Annotated[int, index_of("runners")]


class Rules(Tables, frozen=True):
    target: Small
    turns: Count


class Position(Value, frozen=True):
    runners: tuple[Hex, ...]
    flag: Hex
    turn: Count = 1
    active: Side = 0
    score: tuple[Small, Small] = (0, 0)


class Ran(Event, frozen=True, tag="ran"):
    who: Runner
    start: Hex
    end: Hex
    scored: bool


class Turn(Step, frozen=True, tag="turn"):
    def ask(self, play):
        return D3

    def prompt(self, play):
        return "Roll for the distance."

    def rolled(self, play, dice):
        play.then(Pick(dice[0]), EndTurn())


class Pick(Step, frozen=True, tag="pick"):
    reach: Small

    def ask(self, play):
        return Choice(play.pos.active, (play.pos.active, play.pos.active + 2))

    def text(self, play, who):
        return NAMES[who].lower()

    def prompt(self, play):
        return f"Who runs up to {self.reach}?"

    def chosen(self, play, who):
        play.then(Run(who, self.reach))


class Run(Step, frozen=True, tag="run"):
    who: Runner
    reach: Small

    def ask(self, play):
        here = play.pos.runners[self.who]
        free = within(here, self.reach) & ~bits(play.pos.runners)
        return Choice(play.pos.active, Cells(free | 1 << here), continues=True)

    def text(self, play, cell):
        return BOARD.names[cell]

    def prompt(self, play):
        return f"Where does {NAMES[self.who]} run?"

    def chosen(self, play, cell):
        pos = play.pos
        play.emit(Ran(self.who, pos.runners[self.who], cell, cell == pos.flag))
        play.pos = replace(pos, runners=put(pos.runners, self.who, cell))
        if cell == pos.flag:
            play.pos = replace(play.pos, score=put(pos.score, pos.active, pos.score[pos.active] + 1))
            play.then(MoveFlag())


class MoveFlag(Step, frozen=True, tag="move-flag"):
    def ask(self, play):
        return Roll(1, len(HEXES))

    def prompt(self, play):
        return "Roll for the flag's next hex."

    def rolled(self, play, dice):
        play.pos = replace(play.pos, flag=dice[0] - 1)


class EndTurn(Step, frozen=True, tag="end-turn"):
    def run(self, play):
        pos = play.pos
        if pos.score[pos.active] >= play.rules.target:
            play.finish(pos.active, f"{play.rules.target} flags")
        elif pos.turn >= play.rules.turns:
            play.finish(None, "night falls")
        else:
            play.pos = replace(pos, turn=pos.turn + 1, active=1 - pos.active)
            play.then(Turn())
