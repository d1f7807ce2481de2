"""The position as tiles."""

from woth_tui.game.view import SIDES, Span, Tile, line
from woth_tui.games.woth.rules.state import OFF, Figure, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.geometry.layout import Size
from woth_tui.geometry.square import CELLS


def badge(pos: Position, figure: Figure) -> Span:
    if pos.undealt:
        return Span(figure.label, "bold")
    return Span(figure.label if figure.side else figure.label.upper(), SIDES[figure.side])


def tiles(pos: Position, rules: Rules, counter: Size) -> dict[int, Tile]:
    board = dict.fromkeys(CELLS, Tile())
    for piece in pos.terrain.pieces:
        kind = rules.terrain[piece.kind]
        board |= dict.fromkeys(piece.cells, Tile(kind.ground, kind.glyph))
    for figure in pos.figures:
        if figure.cell != OFF and not figure.dead:
            row = line(Span(badge(pos, figure).text.ljust(counter.columns), f"{SIDES[figure.side]}-counter"))
            board[figure.cell] = Tile(board[figure.cell].ground, board[figure.cell].glyph, (row,) * counter.rows, True)
    return board
