"""Set-up: the starting position, the roll-off, edges, deployment and shrines."""

from collections.abc import Sequence

from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import RollOff, Step
from woth_tui.engine.values import Side
from woth_tui.errors import UserError
from woth_tui.games.deadwars.forces.warbands import check_kit
from woth_tui.games.deadwars.generator.terrain import generate
from woth_tui.games.deadwars.rules.events import Deployed, EdgePicked, ShrinePlaced
from woth_tui.games.deadwars.rules.ground import OPPOSITE, ground
from woth_tui.games.deadwars.rules.movement import occupied
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.rounds import BeginRound
from woth_tui.games.deadwars.rules.shrines import surroundings
from woth_tui.games.deadwars.rules.state import OFF, Fighter, Figure, Play, Position, Who, change
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.grid import CellOptions
from woth_tui.geometry.square import SIZE, TABLE
from woth_tui.text import labels

MOST_GODS = 30  # that a side may start with


def muster(
    rules: Rules,
    names: tuple[str, str],
    sides: tuple[Sequence[Fighter], Sequence[Fighter]],
    seed: int,
    gods: tuple[int, int] = (0, 0),
    aimed_shots: bool = False,
    place: str = "",
) -> Position:
    """A starting position for any two lists of figures, whatever their points, on a table made from `seed`.

    Starting gods' dice can be spent, but were not earned, so they do not count toward victory.
    """
    listed = [(side, n, fighter) for side in (0, 1) for n, fighter in enumerate(sides[side], 1)]
    figures = []
    for (side, n, fighter), label in zip(listed, labels(fighter.name for _, _, fighter in listed), strict=True):
        check_kit(rules, fighter)
        kit = (fighter.name, fighter.race, fighter.items, fighter.id or f"p{side + 1}-{n}", fighter.perks)
        figures.append(Figure(*kit, side=side, label=label, lives=profile(rules, fighter).lives))
    stream = Stream(seed, "table")
    scene = rules.places[place] if place else stream.pick(list(rules.places.values()))
    terrain = generate(scene, rules.terrain, stream)
    pools = (min(gods[0], MOST_GODS), min(gods[1], MOST_GODS))
    pos = Position(names, tuple(figures), scene.name, terrain, aimed_shots, gods=pools)
    check(pos, rules)
    return pos


def check(pos: Position, rules: Rules) -> None:
    if any(len(row) != SIZE for row in pos.terrain):
        raise UserError(f"each row of the terrain must have {SIZE} cells")
    table, cells = ground(pos.terrain), set()
    room = min(table.edge(edge, rules.battle.deployment).bit_count() for edge in OPPOSITE)
    for side, name in enumerate(pos.names):
        if not 1 <= sum(figure.side == side for figure in pos.figures) <= room:
            raise UserError(f"{name} must have from 1 to {room} figures, which is all that can deploy")
    for figure in pos.figures:
        check_kit(rules, figure)
        if figure.lives > profile(rules, figure).lives:
            raise UserError(f"{figure.name} has more lives than it started with")
        if figure.cell == OFF:
            if pos.round and figure.lives:
                raise UserError(f"{figure.name} is alive but not on the table")
        elif figure.cell in cells or table.wall >> figure.cell & 1:
            raise UserError(f"{figure.name} is in a wall or another figure's cell, at {TABLE.names[figure.cell]}")
        cells.add(figure.cell)
    if len({figure.label for figure in pos.figures}) < len(pos.figures):
        raise UserError("two figures have the same label")
    drawn = [*pos.bag, *([pos.act.figure] if pos.act else [])]
    if len(set(drawn)) < len(drawn) or any(pos.figures[who].cell == OFF for who in drawn):
        raise UserError("the bag holds a figure twice, or one that is not on the table")
    if len(pos.shrines) > 2:
        raise UserError("there are more than three shrines")
    if pos.edges and pos.edges[1] != OPPOSITE[pos.edges[0]]:
        raise UserError("the two sides' edges are not opposite")


class RollForEdge(RollOff, frozen=True, tag="roll-for-edge"):
    prize = "the choice of edge"

    def won(self, play: Play, winner: int) -> None:
        play.pos = replace(play.pos, picker=winner)
        order = sorted(enumerate(play.pos.figures), key=lambda entry: entry[1].side != winner)
        deployment = (Deploy(who) for who, _ in order)
        play.then(PickEdge(winner), *deployment, PlaceShrine(1 - winner), PlaceShrine(winner), BeginRound())


class PickEdge(Step, frozen=True, tag="pick-edge"):
    side: Side

    def ask(self, play: Play) -> Choice:
        return Choice(self.side, tuple(OPPOSITE))

    def prompt(self, play: Play) -> str:
        return "Deploy at which edge?"

    def chosen(self, play: Play, answer: str) -> None:
        edge = next(edge for edge in OPPOSITE if edge == answer)
        play.pos = replace(play.pos, edges=(OPPOSITE[edge], edge) if self.side else (edge, OPPOSITE[edge]))
        play.emit(EdgePicked(self.side, edge))


class Deploy(Step, frozen=True, tag="deploy"):
    figure: Who

    def room(self, play: Play) -> int:
        pos = play.pos
        edge = pos.edges[pos.figures[self.figure].side] if pos.edges else "north"
        return ground(pos.terrain).edge(edge, play.rules.battle.deployment) & ~occupied(pos)

    def ask(self, play: Play) -> Choice:
        return Choice(play.pos.figures[self.figure].side, CellOptions(TABLE, self.room(play)))

    def prompt(self, play: Play) -> str:
        return f"Deploy {play.pos.figures[self.figure].name} where?"

    def chosen(self, play: Play, answer: str) -> None:
        change(play, self.figure, cell=TABLE.index[answer])
        play.emit(Deployed(self.figure, TABLE.index[answer]))


class PlaceShrine(Step, frozen=True, tag="place-shrine"):
    side: Side

    def room(self, play: Play) -> int:
        cells = ground(play.pos.terrain).open
        for near in surroundings(play.pos.shrines, play.rules.battle.shrine_gap):
            cells &= ~near
        return cells

    def lapsed(self, play: Play) -> bool:
        return not self.room(play)  # only under house rules

    def ask(self, play: Play) -> Choice:
        return Choice(self.side, CellOptions(TABLE, self.room(play)))

    def prompt(self, play: Play) -> str:
        return "Place a shrine where?"

    def chosen(self, play: Play, answer: str) -> None:
        play.pos = replace(play.pos, shrines=(*play.pos.shrines, TABLE.index[answer]))
        play.emit(ShrinePlaced(self.side, TABLE.index[answer]))
