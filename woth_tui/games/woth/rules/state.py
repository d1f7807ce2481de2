"""The position of a game of W.O.T.H."""

from functools import cached_property, reduce
from operator import or_
from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from woth_tui.engine import play as engine
from woth_tui.engine.values import Count, Key, Modifier, Name, Perk, Side, Small, Value, index_of
from woth_tui.games.woth.rules.tables import Rules, TrickKey
from woth_tui.geometry.grid import bits
from woth_tui.geometry.square import BIT, CELLS, CONTACT, Cell, between, gap2, spread
from woth_tui.scenarios.rules.state import Progress
from woth_tui.text import NAME_LIMIT

OFF = -1  # the cell of a figure that is not yet on the table
PIECES = 6  # on a table that no scenario has painted
MOST_FIGURES = 80
Who = Annotated[int, index_of("figures")]  # a figure's place in number order
PieceId = Count  # one less than its number
Phase = Literal["set-up", "enrage", "lob", "rush", "scrap", "event"]
PHASES = ("enrage", "lob", "rush", "scrap")
Deployment = Literal["home", "clock", "quarters", "terrain-type", "cards", "encounter", "assault", "brawl"]


class Figure(Value, frozen=True, gc=False):
    id: str  # lasts from battle to battle
    name: Name
    side: Side
    chief: bool = False
    label: Annotated[str, Meta(pattern=r"^([@a-z][a-z])?$")] = ""  # what it is called on the board and in answers
    cell: Annotated[int, Meta(ge=OFF, lt=len(CELLS))] = OFF  # the dead keep the cell where they fell
    blood: Small = 0
    gone: bool = field(default=False, name="dead")  # dead, or escaped
    crippled: bool = False
    blinded: bool = False
    discombobulated: bool = False  # until its owner's next turn starts...
    sitting_out: bool = False  # ...which it then misses
    perks: tuple[Perk, ...] = ()
    escaped: bool = False
    beast: Annotated[str, Meta(max_length=NAME_LIMIT)] = ""  # its kind. It cannot Lob, so it is also `blinded`.
    boss: bool = False
    lives: Count = 0  # the fatal results that it can still shrug off
    arrived: Count = 0  # the turn in which it came as a reinforcement
    spent: Annotated[tuple[TrickKey, ...], Meta(max_length=20)] = ()  # the tricks that it has used
    winded: bool = False  # it is `sitting_out` because of a trick
    curled: bool = False  # until its owner's next turn starts

    @property
    def dead(self) -> bool:
        return self.gone and not self.escaped

    @property
    def rank(self) -> str:
        return self.beast or ("Chief" if self.chief else "Grunt")


class Piece(Value, frozen=True):
    kind: Key
    cells: tuple[Cell, ...] = ()  # none until its card is dealt, or once a mission has covered it over


class Terrain(Value, frozen=True, dict=True, cache_hash=True):
    pieces: Annotated[tuple[Piece, ...], Meta(max_length=999)]

    @cached_property
    def inside(self) -> tuple[int, ...]:
        return tuple(bits(piece.cells) for piece in self.pieces)

    @cached_property
    def touching(self) -> tuple[int, ...]:
        """For each piece, the cells in it or next to it."""
        return tuple(map(spread, self.inside))

    @cached_property
    def everything(self) -> int:
        return reduce(or_, self.inside, 0)

    @cached_property
    def nearby(self) -> int:
        """The cells in or next to any piece."""
        return spread(self.everything)

    @cached_property
    def piece_at(self) -> dict[int, int]:
        return {cell: number for number, piece in enumerate(self.pieces) for cell in piece.cells}


class Position(Value, frozen=True, kw_only=True):
    tribes: tuple[Name, Name]
    figures: Annotated[tuple[Figure, ...], Meta(max_length=MOST_FIGURES)]
    terrain: Terrain
    deployment: Deployment = "home"
    tiebreak: bool = False
    events: bool = False
    turn: Count = 0
    active: Side = 0
    phase: Phase = "set-up"
    score: tuple[Count, Count] = (0, 0)
    raids: tuple[tuple[PieceId, ...], tuple[PieceId, ...]] = ((), ())  # the pieces that would still score for each side
    last_turn: Count = 0  # set when somebody reaches the target score
    weather: Modifier | None = None  # on this turn's Lobs
    undealt: bool = False  # a brawl's figures belong to nobody yet
    first: Side | None = None  # who has the first turn, if that is not rolled for
    factions: tuple[tuple[Perk, ...], tuple[Perk, ...]] = ((), ())  # the perks of each side's reinforcements
    mission: Progress | None = None


Play = engine.Play[Position, Rules]


def change(play: Play, who: int, **changes: Any) -> None:
    figures = [*play.pos.figures]
    figures[who] = replace(figures[who], **changes)
    play.pos = replace(play.pos, figures=tuple(figures))


def moved(pos: Position, who: int, cell: int) -> Position:
    figures = [*pos.figures]
    figures[who] = replace(figures[who], cell=cell)
    return replace(pos, figures=tuple(figures))


def tribe(pos: Position, side: int) -> list[int]:
    """A side's living figures, in number order."""
    living = []
    for who, figure in enumerate(pos.figures):  # faster than a comprehension, and it runs for most questions
        if figure.side == side and not figure.gone:
            living.append(who)
    return living


def occupied(pos: Position) -> int:
    """By figures, and by props that are in the way."""
    mask = pos.mission.blocked if pos.mission else 0
    for figure in pos.figures:
        if not figure.gone and figure.cell != OFF:
            mask |= BIT[figure.cell]
    return mask


def standing_at(pos: Position, cell: int) -> int | None:
    return next((who for who, figure in enumerate(pos.figures) if figure.cell == cell and not figure.gone), None)


def near(pos: Position, cell: int, inches: int, side: int) -> list[int]:
    """A side's figures within so many inches of a cell, the nearest first."""
    gaps = ((gap2(cell, pos.figures[who].cell), who) for who in tribe(pos, side) if pos.figures[who].cell != OFF)
    return [who for gap, who in sorted(gaps) if gap <= inches**2]


def touching(pos: Position, cell: int, side: int) -> list[int]:
    """A side's figures in contact with a cell, the nearest first."""
    return [who for who in near(pos, cell, 2, side) if CONTACT[cell] & BIT[pos.figures[who].cell]]


def passed(pos: Position, who: int, end: int) -> list[int]:
    """The figures that a straight move would cross, in the order that it meets them."""
    start = pos.figures[who].cell
    crossed = between(start, end)
    met = [other for other, figure in enumerate(pos.figures) if not figure.gone and crossed & BIT[figure.cell]]
    return sorted(met, key=lambda other: gap2(start, pos.figures[other].cell))


def helpless(pos: Position, figure: Figure) -> bool:
    """Discombobulated in an enemy turn: it loses every Scrap and fails every save."""
    return figure.discombobulated and figure.side != pos.active
