"""Making a starting position: the table, and the tribes."""

from collections.abc import Sequence
from string import ascii_lowercase

from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.values import bonus
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.state import PIECES, Deployment, Figure, Piece, Position, Terrain
from woth_tui.games.woth.rules.tables import Faction, Rules
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import at, rectangle
from woth_tui.text import labels

CLEAR = 3  # cells between pieces
DEALT = ("cards", "encounter", "assault")  # set-ups in which cards place the terrain


def scatter(stream: Stream) -> list[int]:
    """Six pieces, one to each sixth of the table."""
    while True:
        upright, pieces, barred = stream.below(2), [], 0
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
            return sorted(pieces, key=lambda piece: piece & -piece)


def make_terrain(rules: Rules, stream: Stream, deployment: Deployment) -> Terrain:
    kinds = stream.shuffled((stream.shuffled(rules.terrain) * PIECES)[:PIECES])
    shapes = [0] * PIECES if deployment in DEALT else scatter(stream)
    return Terrain(tuple(Piece(kind, tuple(cells_of(shape))) for kind, shape in zip(kinds, shapes, strict=True)))


def recruit(rules: Rules, faction: Faction, side: int, names: list[str], brawl: bool = False) -> list[Figure]:
    """A fresh tribe, named from the end of `names`."""
    numbers = rules.numbers
    chiefs = 0 if brawl else numbers.chiefs
    count = numbers.brawlers if brawl else chiefs + max(numbers.grunts + faction.extra_grunts, 1)
    return [
        Figure(f"p{side + 1}-{n + 1}", names.pop() if names else f"Ug {n + 1}", side, n < chiefs, perks=faction.perks)
        for n in range(count)
    ]


def starting_position(
    rules: Rules,
    tribes: tuple[str, str],
    figures: Sequence[Figure],
    stream: Stream,
    deployment: Deployment = "home",
    tiebreak: bool = False,
    events: bool = False,
) -> Position:
    """Any number of figures, which are put in number order and given labels and their starting Blood."""
    ordered = sorted(figures, key=lambda figure: (figure.side, not figure.chief))
    short, crowns = labels(figure.name for figure in ordered), set()
    for n, figure in enumerate(ordered):
        if figure.chief:
            short[n] = next((f"@{c}" for c in short[n] + ascii_lowercase if f"@{c}" not in crowns), short[n])
            crowns.add(short[n])
        blood = min(max(figure.blood + bonus(figure.perks, "blood"), 0), limit(rules, figure))
        ordered[n] = replace(figure, label=short[n], blood=blood)
    return Position(
        tribes=tribes,
        figures=tuple(ordered),
        terrain=make_terrain(rules, stream, deployment),
        deployment=deployment,
        tiebreak=tiebreak,
        events=events,
        undealt=deployment == "brawl",
    )
