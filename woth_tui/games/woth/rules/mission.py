"""What a mission needs to know of W.O.T.H."""

from collections.abc import Mapping

from msgspec.structs import replace

from woth_tui.engine.values import put
from woth_tui.games.woth.rules import recruits
from woth_tui.games.woth.rules.habits import HABITS, habits_of
from woth_tui.games.woth.rules.hits import Hit, rush_range
from woth_tui.games.woth.rules.state import MOST_FIGURES, OFF, Figure, Piece, Play, Position, Terrain, occupied
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.turn import opponents
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import EVERYWHERE, TABLE
from woth_tui.scenarios.rules import situation
from woth_tui.scenarios.rules.mission import Recruit
from woth_tui.scenarios.rules.state import Facts, supply
from woth_tui.text import labels


def patches(ground: Mapping[str, int]) -> list[Piece]:
    """Each touching patch of one kind of terrain is a piece. They are in reading order."""
    pieces = (Piece(kind, tuple(cells_of(part))) for kind, cells in ground.items() for part in TABLE.parts(cells))
    return sorted(pieces, key=lambda piece: piece.cells[0])


def ground_of(terrain: Terrain) -> dict[str, int]:
    ground: dict[str, int] = {}
    for piece, cells in zip(terrain.pieces, terrain.inside, strict=True):
        ground[piece.kind] = ground.get(piece.kind, 0) | cells
    return ground


def _repainted(terrain: Terrain, kind: str, cells: int) -> Terrain:
    """Pieces keep their numbers, so one that is covered over stays in the list, with no cells."""
    ground = {other: theirs & ~cells for other, theirs in ground_of(terrain).items()}
    if kind != "open":
        ground[kind] = ground.get(kind, 0) | cells
    old = terrain.pieces
    pieces = [Piece(piece.kind) for piece in old]
    for patch in patches(ground):
        same = [n for n, piece in enumerate(old) if piece.kind == patch.kind and set(piece.cells) & set(patch.cells)]
        spare = [n for n, piece in enumerate(old) if not piece.cells]
        if numbers := [n for n in same + spare if not pieces[n].cells]:
            pieces[numbers[0]] = patch
        else:
            pieces.append(patch)
    return Terrain(tuple(pieces))


def _seen(who: int, figure: Figure) -> situation.Figure:
    if figure.gone:
        return situation.Figure(who, figure.name, figure.side, figure.cell, "escaped" if figure.escaped else "fallen")
    if figure.cell == OFF:
        return situation.Figure(who, figure.name, figure.side, 0, "away")
    return situation.Figure(who, figure.name, figure.side, figure.cell, "standing")


class WothFacts(Facts[Position, Rules]):
    grid = TABLE
    warning = 2

    def figures(self, pos: Position) -> list[situation.Figure]:
        return [_seen(who, figure) for who, figure in enumerate(pos.figures)]

    def leader(self, pos: Position, side: int) -> int | None:
        own = [who for who, figure in enumerate(pos.figures) if figure.side == side]
        return max(own, key=lambda who: pos.figures[who].chief, default=None)

    def points(self, pos: Position) -> tuple[int, int]:
        return pos.score

    def open_cells(self, pos: Position) -> int:
        return EVERYWHERE

    def occupied(self, pos: Position) -> int:
        return occupied(pos)

    def stride(self, pos: Position, rules: Rules, who: int) -> float:
        return rush_range(pos, rules, who)

    def strength(self, pos: Position, rules: Rules, who: int) -> float:
        figure = pos.figures[who]
        extra = figure.lives + len(habits_of(figure))
        return 1 + 0.3 * (figure.blood + figure.chief) + extra - 0.4 * figure.discombobulated

    def blows(self, pos: Position, rules: Rules, who: int) -> int:
        figure = pos.figures[who]
        return 0 if figure.gone or figure.sitting_out or opponents(pos, who, ()) else 1 + figure.blood

    def harm(self, play: Play, who: int) -> None:
        play.then(Hit(who, None))

    def kinds(self, rules: Rules) -> Mapping[str, str]:
        return recruits.kinds(rules)

    def check_recruit(self, rules: Rules, recruit: Recruit) -> None:
        recruits.check_recruit(rules, recruit)

    def habit(self, trait: str, amount: int) -> str:
        return HABITS[trait].about if trait in HABITS else ""

    def entered(self, pos: Position, rules: Rules, recruit: Recruit, side: int, cell: int) -> Position:
        if len(pos.figures) >= MOST_FIGURES:
            return pos
        promised = recruits.promised_names(pos.mission.plan if pos.mission else None)
        name = recruits.name_for(rules, recruit, [*promised, *(figure.name for figure in pos.figures)])
        figure = recruits.figure_of(rules, recruit, f"extra-{len(pos.figures) + 1}", name, side, pos.factions[side])
        taken = {other.label for other in pos.figures}
        figure = recruits.readied(rules, figure, labels([name], taken)[0], taken)
        return replace(pos, figures=(*pos.figures, replace(figure, cell=cell, arrived=pos.turn)))

    def left(self, pos: Position, who: int) -> Position:
        return replace(pos, figures=put(pos.figures, who, replace(pos.figures[who], gone=True, escaped=True)))

    def grounds(self, rules: Rules) -> list[str]:
        return ["open", *rules.terrain]

    def with_ground(self, pos: Position, rules: Rules, kind: str, cells: int) -> Position:
        terrain = _repainted(pos.terrain, kind, cells)
        first, second = (tuple(piece for piece in raids if terrain.inside[piece]) for raids in pos.raids)
        return replace(pos, terrain=terrain, raids=(first, second))


FACTS = WothFacts()
supply(Position, FACTS)
