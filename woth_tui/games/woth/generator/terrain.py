"""Laying out the table."""

from woth_tui.engine.dice import Stream
from woth_tui.games.woth.rules.state import PIECES, Deployment, Piece, Terrain
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import SIZE, TABLE, at, rectangle

CLEAR = 3  # cells between pieces
DEALT = ("cards", "encounter", "assault")  # set-ups in which cards place the terrain
COUNTRY = "country"  # in a request, one of COUNTRIES for a generated table to look like
# The ground of most pieces, how many of the six are kept, and how many times each grows by a cell.
COUNTRIES = {"open": ("", 4, 0), "forest": ("forest", 6, 2), "hill": ("rock", 6, 1), "river": ("forest", 4, 0)}
FORD = 4  # cells across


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


def _river(stream: Stream) -> int:
    """It winds from west to east, and has one ford."""
    cells, top, ford = 0, stream.between(9, 11), stream.between(5, SIZE - 5 - FORD)
    for x in range(SIZE):
        if x % 2 == 0:
            top = min(max(top + stream.between(-1, 1), 8), 12)
        if not ford <= x < ford + FORD:
            cells |= rectangle(x, top, 1, 4)
    return cells


def make_country(rules: Rules, stream: Stream, country: str) -> dict[str, int]:
    """The cells of each kind of terrain, for a place on a campaign's map. One piece is left as it was dealt."""
    ground, kept, growth = COUNTRIES[country]
    kinds: dict[str, str] = {kind.ground: key for key, kind in rules.terrain.items()}
    river = _river(stream) if country == "river" else 0
    painted, taken = {kinds.get("water", next(iter(rules.terrain))): river}, TABLE.around(river)
    for number, piece in enumerate(stream.shuffled(make_terrain(rules, stream, "home").pieces)[:kept]):
        kind, cells = piece.kind, bits(piece.cells)
        if number:
            kind = kinds.get(ground, kind)
            for ring in range(growth):
                cells = TABLE.grown(cells, ring * 2)
        painted[kind] = painted.get(kind, 0) | cells & ~taken
        taken |= TABLE.around(cells & ~taken)
    return {kind: cells for kind, cells in painted.items() if cells}
