"""Set-up: the designer's own (`home`), and the seven that his readers suggested."""

from enum import StrEnum
from functools import cache, lru_cache
from math import atan2, pi
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.engine.questions import Choice, Roll
from woth_tui.engine.steps import RollOff, Step
from woth_tui.engine.values import Count, Dice, Key, Side, Small, put
from woth_tui.games.woth.rules.events import Placed, Posted, SetUpRolled
from woth_tui.games.woth.rules.scoring import VERDICT, points_matter
from woth_tui.games.woth.rules.state import OFF, PIECES, Deployment, Play, Position, Terrain, Who, moved, occupied
from woth_tui.games.woth.rules.steps import FigureStep, PicksCell, PicksFigure
from woth_tui.games.woth.rules.tables import area
from woth_tui.games.woth.rules.turn import Turn
from woth_tui.geometry.grid import Cells, bits, cells_of
from woth_tui.geometry.square import BIT, CELLS, EVERYWHERE, SIZE, TABLE, XY, rectangle, spread, within

EDGES = {
    "north": rectangle(0, 0, SIZE, 1),
    "south": rectangle(0, SIZE - 1, SIZE, 1),
    "west": rectangle(0, 0, 1, SIZE),
    "east": rectangle(SIZE - 1, 0, 1, SIZE),
}
QUARTERS = ("north-west", "north-east", "south-west", "south-east")
CARD_CORNERS = (1, 7, 14, 20)  # where a dealt piece starts, so that neighbours are still 3 cells apart
DealtPiece = Annotated[int, Meta(ge=0, lt=PIECES)]


def opening(pos: Position) -> list[Step]:
    first: list[Step]
    match pos.deployment:
        case "cards":
            first = [DrawLayout()]
        case "encounter":
            first = [DealPiece(()), *(Arrive(who, figure.side) for who, figure in enumerate(pos.figures))]
        case "assault":
            first = [AssaultRollOff()]
        case _:
            first = [PlacingRollOff()] if waiting(pos, 0) or waiting(pos, 1) else []
    return [*first, DealFigures(()), FirstTurnRollOff() if pos.first is None else FirstTurn(pos.first)]


def waiting(pos: Position, side: int) -> list[int]:
    return [who for who, f in enumerate(pos.figures) if f.cell == OFF and (f.side == side or pos.undealt)]


def held_by(pos: Position, side: int) -> int:
    held = 0
    for figure in pos.figures:
        if figure.side == side and figure.cell != OFF:
            held |= BIT[figure.cell]
    return held


def touched_by(pos: Position, side: int) -> tuple[int, ...]:
    held = held_by(pos, side)
    return tuple(piece for piece, cells in enumerate(pos.terrain.touching) if cells & held)


def nearest_free(pos: Position, zone: int, barred: int = 0) -> int:
    """The free cells of a zone or, when none is legal, those nearest to it. So set-up never loops."""
    free = EVERYWHERE ^ occupied(pos)
    allowed = free & ~barred or free
    while not zone & allowed:
        zone = spread(zone) or EVERYWHERE
    return zone & allowed


# Taking turns to place figures


class PlacingRollOff(RollOff, frozen=True, tag="placing-roll-off"):
    prize: ClassVar[str] = "placing first"
    layout: Key | None = None

    def won(self, play: Play, winner: int) -> None:
        play.then(PickFigure(winner, self.layout))


class PickFigure(PicksFigure, frozen=True, tag="pick-figure"):
    side: Side
    layout: Key | None = None

    def ask(self, play: Play) -> Choice | None:
        left = waiting(play.pos, self.side)
        # Brawlers are all alike, so there is nothing to pick.
        return Choice(self.side, left[:1] if play.pos.undealt else left) if left else None

    def run(self, play: Play) -> None:
        if waiting(play.pos, 1 - self.side):
            play.then(replace(self, side=1 - self.side))

    def prompt(self, play: Play) -> str:
        return "Who is placed next?"

    def chosen(self, play: Play, who: int) -> None:
        if play.pos.undealt:
            step: Step = PlaceAnywhere(who, self.side)
        else:
            step = PlaceInLayout(who, self.layout) if self.layout else RollZone(who)
        play.then(step, replace(self, side=1 - self.side))


@cache
def wedge(hour: int) -> int:
    """The twelfth of the table that lies toward this hour of a clock face."""
    middle = (SIZE - 1) / 2
    hours = [atan2(x - middle, middle - y) / pi * 6 for x, y in XY]
    # Rounded to the nearest hour. A cell on the line between two goes to the later.
    return bits(cell for cell in CELLS if int(hours[cell] + 12.501) % 12 == hour % 12)


def sixteenth(quarter: int, part: int) -> int:
    """A quarter of a quarter of the table."""
    return rectangle(quarter % 2 * 12 + part % 2 * 6, quarter // 2 * 12 + part // 2 * 6, 6, 6)


def zones(pos: Position, side: int) -> list[tuple[str, int]]:
    """What each result of the placing roll names, and its cells: none if it must be rerolled."""
    return _zones(pos.deployment, pos.terrain, held_by(pos, 1 - side))


@lru_cache(maxsize=4)  # placing one figure asks several times
def _zones(deployment: Deployment, terrain: Terrain, enemy: int) -> list[tuple[str, int]]:
    match deployment:
        case "clock":
            return [(f"{hour} o'clock", 0 if wedge(hour) & enemy else wedge(hour)) for hour in range(1, 13)]
        case "quarters":
            squares = {f"the {QUARTERS[b]} of the {QUARTERS[a]}": sixteenth(a, b) for a in range(4) for b in range(4)}
            return [(name, 0 if cells & enemy else cells) for name, cells in squares.items()]
        case "terrain-type":
            kinds = dict.fromkeys((piece.kind for piece in terrain.pieces), 0)
            for piece, touching in zip(terrain.pieces, terrain.touching, strict=True):
                kinds[piece.kind] |= 0 if touching & enemy else touching
            return list(kinds.items())
        case _:
            pieces = enumerate(zip(terrain.inside, terrain.touching, strict=True), 1)
            return [(f"piece {n}", 0 if touching & enemy else inside) for n, (inside, touching) in pieces]


class RollZone(FigureStep, frozen=True, tag="roll-zone"):
    def zones(self, play: Play) -> list[tuple[str, int]]:
        return zones(play.pos, play.pos.figures[self.who].side)

    def ask(self, play: Play) -> Roll | None:
        table = self.zones(play)
        for _, cells in table:
            if cells:
                return Roll(2, 4, "order") if play.pos.deployment == "quarters" else Roll(1, len(table))
        return None

    def run(self, play: Play) -> None:
        play.then(PlaceAnywhere(self.who, play.pos.figures[self.who].side))

    def prompt(self, play: Play) -> str:
        return f"Roll for where {self.name(play)} starts."

    def rolled(self, play: Play, dice: Dice) -> None:
        zone = dice[0] - 1 if len(dice) == 1 else (dice[0] - 1) * 4 + dice[1] - 1
        name, cells = self.zones(play)[zone]
        play.emit(SetUpRolled(self.name(play), dice, name, again=not cells))
        play.then(PlaceInZone(self.who, zone) if cells else self)


class Place(FigureStep, PicksCell, frozen=True):
    def cells(self, play: Play) -> int:
        raise NotImplementedError

    def ask(self, play: Play) -> Choice:
        return Choice(play.pos.figures[self.who].side, Cells(self.cells(play)), continues=True)

    def prompt(self, play: Play) -> str:
        return f"Where does {self.name(play)} stand?"

    def chosen(self, play: Play, cell: int) -> None:
        place(play, self.who, cell)


def place(play: Play, who: int, cell: int) -> None:
    play.pos = moved(play.pos, who, cell)
    play.emit(Placed(who, cell))


class PlaceInZone(Place, frozen=True, tag="place-in-zone"):
    zone: Count

    def cells(self, play: Play) -> int:
        pos, side = play.pos, play.pos.figures[self.who].side
        barred = 0
        if pos.deployment in ("clock", "quarters"):
            for cell in cells_of(held_by(pos, 1 - side)):
                barred |= within(cell, play.rules.numbers.keep_apart)
        return nearest_free(pos, zones(pos, side)[self.zone][1], barred)


class FirstTurnRollOff(RollOff, frozen=True, tag="first-turn-roll-off"):
    prize: ClassVar[str] = "the first turn"

    def won(self, play: Play, winner: int) -> None:
        FirstTurn(winner).run(play)


class FirstTurn(Step, frozen=True, tag="first-turn"):
    side: Side

    def run(self, play: Play) -> None:
        pos = play.pos
        if pos.deployment != "brawl" and points_matter(pos):
            play.pos = replace(pos, raids=(touched_by(pos, 1), touched_by(pos, 0)))
        play.then(VERDICT, Turn(self.side))


# cards


class DrawLayout(Step, frozen=True, tag="draw-layout"):
    def ask(self, play: Play) -> Roll:
        return Roll(1, len(play.rules.layouts))

    def prompt(self, play: Play) -> str:
        return "Draw a layout card."

    def rolled(self, play: Play, dice: Dice) -> None:
        key, layout = list(play.rules.layouts.items())[dice[0] - 1]
        areas = zip(play.pos.terrain.pieces, layout.pieces, strict=True)
        pieces = tuple(replace(piece, cells=tuple(cells_of(area(text)))) for piece, text in areas)
        play.pos = replace(play.pos, terrain=Terrain(pieces))
        play.emit(SetUpRolled("The layout", dice, layout.name))
        play.then(PlacingRollOff(key))


class PlaceInLayout(Place, frozen=True, tag="place-in-layout"):
    layout: Key

    def cells(self, play: Play) -> int:
        return nearest_free(play.pos, area(play.rules.layouts[self.layout].zones[play.pos.figures[self.who].side]))


# encounter


class DealPiece(Step, frozen=True, tag="deal-piece"):
    """Sixteen cards lie four by four; each piece's card is drawn from the places still face down."""

    taken: tuple[Small, ...]

    def ask(self, play: Play) -> Roll | None:
        return Roll(1, 16 - len(self.taken)) if len(self.taken) < PIECES else None

    def prompt(self, play: Play) -> str:
        return f"Which of the face-down cards is piece {len(self.taken) + 1}?"

    def rolled(self, play: Play, dice: Dice) -> None:
        number = len(self.taken)
        card = [card for card in range(16) if card not in self.taken][dice[0] - 1]
        cells = tuple(cells_of(rectangle(CARD_CORNERS[card % 4], CARD_CORNERS[card // 4], 3, 3)))
        pieces = play.pos.terrain.pieces
        play.pos = replace(play.pos, terrain=Terrain(put(pieces, number, replace(pieces[number], cells=cells))))
        play.emit(SetUpRolled(f"Piece {number + 1}", dice, TABLE.names[cells[4]]))
        play.then(DealPiece((*self.taken, card)))


def clear_spots(pos: Position, edge: int) -> int:
    return nearest_free(pos, list(EDGES.values())[edge], barred=spread(pos.terrain.everything))


class Arrive(FigureStep, frozen=True, tag="arrive"):
    edge: Side  # p1's is the north

    def ask(self, play: Play) -> Roll:
        return Roll(1, clear_spots(play.pos, self.edge).bit_count())

    def prompt(self, play: Play) -> str:
        return f"At which clear spot, from the west, does {self.name(play)} arrive?"

    def rolled(self, play: Play, dice: Dice) -> None:
        cell = list(cells_of(clear_spots(play.pos, self.edge)))[dice[0] - 1]
        play.emit(SetUpRolled(self.name(play), dice, TABLE.names[cell]))
        place(play, self.who, cell)


# assault


class AssaultRollOff(RollOff, frozen=True, tag="assault-roll-off"):
    prize: ClassVar[str] = "the choice of who defends"

    def won(self, play: Play, winner: int) -> None:
        play.then(PickRole(winner))


class Role(StrEnum):
    DEFEND = "defend"
    ATTACK = "attack"


class PickRole(Step, frozen=True, tag="pick-role"):
    side: Side

    def ask(self, play: Play) -> Choice:
        return Choice(self.side, tuple(Role))

    def prompt(self, play: Play) -> str:
        return "Will you defend or attack?"

    def chosen(self, play: Play, role: Role) -> None:
        defender = self.side if role is Role.DEFEND else 1 - self.side
        play.then(Post(defender, ()), *(RollEdge(who) for who in waiting(play.pos, 1 - defender)))


class Post(Step, frozen=True, tag="post"):
    """The defender gives each figure a piece, before anyone knows where the pieces are."""

    side: Side
    posts: tuple[DealtPiece, ...]

    def ask(self, play: Play) -> Choice | None:
        left = len(waiting(play.pos, self.side)) > len(self.posts)
        return Choice(self.side, range(PIECES)) if left else None

    def run(self, play: Play) -> None:
        posted = zip(waiting(play.pos, self.side), self.posts, strict=True)
        play.then(DealPiece(()), *(PlaceAtPost(who, piece) for who, piece in posted))

    def figure(self, play: Play) -> int:
        return waiting(play.pos, self.side)[len(self.posts)]

    def prompt(self, play: Play) -> str:
        return f"Which piece does {play.pos.figures[self.figure(play)].name} guard?"

    def text(self, play: Play, piece: int) -> str:
        return f"piece {piece + 1}"

    def chosen(self, play: Play, piece: int) -> None:
        play.emit(Posted(self.figure(play), piece))
        play.then(Post(self.side, (*self.posts, piece)))


class PlaceAtPost(Place, frozen=True, tag="place-at-post"):
    piece: DealtPiece

    def cells(self, play: Play) -> int:
        return nearest_free(play.pos, play.pos.terrain.inside[self.piece])


class RollEdge(FigureStep, frozen=True, tag="roll-edge"):
    def ask(self, play: Play) -> Roll:
        return Roll(1, len(EDGES))

    def prompt(self, play: Play) -> str:
        return f"Which edge does {self.name(play)} come on at? 1 north, 2 south, 3 west, 4 east."

    def rolled(self, play: Play, dice: Dice) -> None:
        play.emit(SetUpRolled(self.name(play), dice, f"the {list(EDGES)[dice[0] - 1]} edge"))
        play.then(PlaceOnEdge(self.who, dice[0] - 1))


class PlaceOnEdge(Place, frozen=True, tag="place-on-edge"):
    edge: Small

    def cells(self, play: Play) -> int:
        return clear_spots(play.pos, self.edge)


# brawl


class PlaceAnywhere(Place, frozen=True, tag="place-anywhere"):
    side: Side

    def ask(self, play: Play) -> Choice:
        return Choice(self.side, Cells(nearest_free(play.pos, EVERYWHERE)))


class DealFigures(Step, frozen=True, tag="deal-figures"):
    """p1 is dealt half of the brawlers, one at a time; p2 gets the rest."""

    dealt: tuple[Who, ...]

    def lapsed(self, play: Play) -> bool:
        return not play.pos.undealt

    def ask(self, play: Play) -> Roll | None:
        count = len(play.pos.figures)
        return Roll(1, count - len(self.dealt)) if len(self.dealt) < count // 2 else None

    def prompt(self, play: Play) -> str:
        return f"Deal {play.pos.tribes[0]} one of the figures that are left."

    def rolled(self, play: Play, dice: Dice) -> None:
        who = [who for who in range(len(play.pos.figures)) if who not in self.dealt][dice[0] - 1]
        play.emit(SetUpRolled(play.pos.tribes[0], dice, play.pos.figures[who].name))
        play.then(DealFigures((*self.dealt, who)))

    def run(self, play: Play) -> None:
        figures = tuple(replace(f, side=int(who not in self.dealt)) for who, f in enumerate(play.pos.figures))
        play.pos = replace(play.pos, figures=figures, undealt=False)
