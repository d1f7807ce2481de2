"""The position as tiles."""

from woth_tui.game.view import SIDES, Span, Tile, line
from woth_tui.games.woth.rules.scoring import raiders
from woth_tui.games.woth.rules.state import OFF, Figure, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.geometry.square import CELLS

OPEN = Tile((line(Span(". ", "dim")),))


def badge(pos: Position, figure: Figure) -> Span:
    if pos.undealt:
        return Span(figure.label, "bold")
    return Span(figure.label if figure.side else figure.label.upper(), SIDES[figure.side])


def tiles(pos: Position, rules: Rules, large: bool) -> dict[int, Tile]:
    board = dict.fromkeys(CELLS, OPEN)
    standing = {figure.cell: figure for figure in pos.figures if figure.cell != OFF and not figure.dead}
    for number, piece in enumerate(pos.terrain.pieces):
        kind = rules.terrain[piece.kind]
        board |= dict.fromkeys(piece.cells, Tile((line(kind.glyph * 2),), kind.ground))
        for cell in [cell for cell in piece.cells if cell not in standing][:1]:
            prize = [Span("$", SIDES[side]) for side in raiders(pos, number)]
            board[cell] = Tile((line(Span(str(number + 1), "bold"), prize[0] if prize else kind.glyph),), kind.ground)
    for figure in pos.figures:
        if figure.dead and figure.cell not in pos.terrain.piece_at:
            board[figure.cell] = Tile((line(Span("% ", "blood")),))
    for cell, figure in standing.items():
        board[cell] = Tile((line(badge(pos, figure)),), board[cell].ground, solid=True)
    return board
