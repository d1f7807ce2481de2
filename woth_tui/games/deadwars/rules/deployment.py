"""Set-up: the roll-off, edges, deployment and shrines."""

from msgspec.structs import replace

from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import RollOff, Step
from woth_tui.engine.values import Side
from woth_tui.games.deadwars.rules.events import Deployed, EdgePicked, ShrinePlaced
from woth_tui.games.deadwars.rules.ground import OPPOSITE, ground
from woth_tui.games.deadwars.rules.movement import occupied
from woth_tui.games.deadwars.rules.rounds import BeginRound
from woth_tui.games.deadwars.rules.shrines import surroundings
from woth_tui.games.deadwars.rules.state import OFF, Edge, Play, Position, Who, change
from woth_tui.geometry.grid import Cells
from woth_tui.geometry.square import TABLE


class RollForEdge(RollOff, frozen=True, tag="roll-for-edge"):
    prize = "the choice of edge"

    def won(self, play: Play, winner: int) -> None:
        play.pos = replace(play.pos, picker=winner)
        play.then(*set_up(play.pos, winner))


def set_up(pos: Position, picker: int) -> list[Step]:
    """Whatever a scenario has not settled, and then the first round."""
    order = sorted(enumerate(pos.figures), key=lambda entry: entry[1].side != picker)
    steps: list[Step] = [Deploy(who) for who, figure in order if figure.cell == OFF]
    if steps and not pos.edges:
        steps.insert(0, PickEdge(picker))
    if not pos.mission and not pos.shrines:
        steps += [PlaceShrine(1 - picker), PlaceShrine(picker)]
    return [*steps, BeginRound()]


class PickEdge(Step, frozen=True, tag="pick-edge"):
    side: Side

    def ask(self, play: Play) -> Choice:
        return Choice(self.side, tuple(OPPOSITE))

    def prompt(self, play: Play) -> str:
        return "Deploy at which edge?"

    def chosen(self, play: Play, edge: Edge) -> None:
        play.pos = replace(play.pos, edges=(OPPOSITE[edge], edge) if self.side else (edge, OPPOSITE[edge]))
        play.emit(EdgePicked(self.side, edge))


class PickCell(Step, frozen=True):
    def text(self, play: Play, cell: int) -> str:
        return TABLE.names[cell]


class Deploy(PickCell, frozen=True, tag="deploy"):
    figure: Who

    def room(self, play: Play) -> int:
        pos = play.pos
        edge = pos.edges[pos.figures[self.figure].side] if pos.edges else "north"
        return ground(pos.terrain).edge(edge, play.rules.battle.deployment) & ~occupied(pos)

    def ask(self, play: Play) -> Choice:
        return Choice(play.pos.figures[self.figure].side, Cells(self.room(play)))

    def prompt(self, play: Play) -> str:
        return f"Deploy {play.pos.figures[self.figure].name} where?"

    def chosen(self, play: Play, cell: int) -> None:
        change(play, self.figure, cell=cell)
        play.emit(Deployed(self.figure, cell))


class PlaceShrine(PickCell, frozen=True, tag="place-shrine"):
    side: Side

    def room(self, play: Play) -> int:
        cells = ground(play.pos.terrain).open
        for near in surroundings(play.pos, play.rules.battle.shrine_gap):
            cells &= ~near
        return cells

    def lapsed(self, play: Play) -> bool:
        return not self.room(play)  # only under house rules

    def ask(self, play: Play) -> Choice:
        return Choice(self.side, Cells(self.room(play)))

    def prompt(self, play: Play) -> str:
        return "Place a shrine where?"

    def chosen(self, play: Play, cell: int) -> None:
        play.pos = replace(play.pos, shrines=(*play.pos.shrines, cell))
        play.emit(ShrinePlaced(self.side, cell))
