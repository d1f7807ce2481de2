"""Laying out the table."""

from woth_tui.engine.dice import Stream
from woth_tui.games.woth.rules.state import PIECES, Deployment, Piece, Terrain
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import at, rectangle

CLEAR = 3  # cells between pieces
DEALT = ("cards", "encounter", "assault")  # set-ups in which cards place the terrain


def scatter(stream: Stream) -> list[int]:
    """Six pieces, one to each sixth of the table."""
    while True:
        upright = stream.below(2)
        pieces, barred = [], 0
        for slot in range(PIECES):
            across, down = stream.between(3, 4), stream.between(3, 4)
            x = slot % 3 * 8 + stream.between(1, 7 - across)
            y = slot // 3 * 12 + stream.between(2, 10 - down)
            if upright:
                x, y, across, down = y, x, down, across
            corners = (at(x + dx, y + dy) for dx in (0, across - 1) for dy in (0, down - 1))
            worn = bits(stream.shuffled(corners)[: stream.below(across + down - 5)])
            if rectangle(x, y, across, down) & barred:
                break
            pieces.append(rectangle(x, y, across, down) & ~worn)
            barred |= rectangle(x - CLEAR, y - CLEAR, across + 2 * CLEAR, down + 2 * CLEAR)
        else:
            return sorted(pieces, key=lambda piece: min(cells_of(piece)))


def make_terrain(rules: Rules, stream: Stream, deployment: Deployment) -> Terrain:
    kinds = stream.shuffled((stream.shuffled(rules.terrain) * PIECES)[:PIECES])
    shapes = [0] * PIECES if deployment in DEALT else scatter(stream)
    return Terrain(tuple(Piece(kind, tuple(cells_of(shape))) for kind, shape in zip(kinds, shapes, strict=True)))
