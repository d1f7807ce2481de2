"""Finding room on a board for the names that its tiles carry. Only the tiles decide, so a cursor never moves a name."""

import unicodedata
from collections.abc import Iterator, Mapping

from rich.cells import cell_len

from woth_tui.game.view import Tile, plain
from woth_tui.geometry.layout import NOWHERE, Layout
from woth_tui.text import one_line, shortened

Place = tuple[int, int]  # a column and a row

LONGEST = 20
ROWS, COLUMNS = 3, 6  # how far a name may stray from its cell


def lettering(layout: Layout, tiles: Mapping[int, Tile]) -> dict[Place, tuple[str, str]]:
    """Each character of each label, with its tones. A label that finds no room is cut to a word, or left out."""
    labelled = [(cell, label) for cell, tile in tiles.items() for label in tile.labels]
    taken = set(_covered(layout, tiles)) if labelled else set()
    found: dict[Place, tuple[str, str]] = {}
    for cell, (text, tone) in labelled:
        name = shortened(_narrow(text), LONGEST)
        for words in (name, name.rpartition(" ")[2]) if name else ():
            if start := _room(layout, tiles, cell, len(words), taken):
                left, y = start
                found |= {(x, y): (character, f"{tone} label") for x, character in enumerate(words, left)}
                taken |= {(x, y) for x in range(left - 1, left + len(words) + 1)}
                break
    return found


def patches(layout: Layout, tiles: Mapping[int, Tile]) -> dict[Place, str]:
    """A neighbour leaves no room for a whole badge, so the counter's first character takes its tone."""
    badged = {cell: tile.badge for cell, tile in tiles.items() if tile.badge}
    found = {}
    for cell, badge in badged.items():
        (left, top), (columns, rows) = layout.origins[cell], layout.scale.counter
        y = top + (rows - 1) // 2
        beside = (layout.cell_at(x, y) for x in (left - 1, left + columns))
        if any(other is not None and other != cell and tiles[other].rows for other in beside):
            found[left, y] = badge.tone
    return found


def _narrow(text: str) -> str:
    """A board has one character to a column."""
    return one_line("".join(c for c in unicodedata.normalize("NFKC", one_line(text)) if cell_len(c) == 1))


def _covered(layout: Layout, tiles: Mapping[int, Tile]) -> Iterator[Place]:
    """Counters and signs, and a column on each side, so that a name is not read as a part of one."""
    for cell, tile in tiles.items():
        left, top = layout.origins[cell]
        gap = 2 if tile.badge else 1
        for y, spans in enumerate(tile.rows, top):
            yield from ((x, y) for x in range(left - gap, left + len(plain(spans)) + gap))


def _room(layout: Layout, tiles: Mapping[int, Tile], cell: int, length: int, taken: set[Place]) -> Place | None:
    """Where a name should start: near its cell, on the same wash, and hiding little."""
    (left, top), (columns, rows), own = layout.origins[cell], layout.scale.counter, tiles[cell]
    centred, middle = left + (columns - length) // 2, top + (rows - 1) // 2
    starts = range(max(left - length - COLUMNS, 0), min(left + columns + COLUMNS, layout.size.columns - length) + 1)

    def hidden(x: int, y: int) -> float:
        under = layout.owners[2 * y][x]
        if (x, y) in taken or under == NOWHERE or under not in tiles:
            return float("inf")
        ground = tiles[under].ground
        return (0 if ground == "open" else 1.5 if ground == "wall" else 0.4) + (
            0.3 if tiles[under].wash != own.wash else 0
        )

    choices = []
    for y in range(max(middle - ROWS, 0), min(middle + ROWS + 1, layout.size.rows)) if starts else ():
        costs = [hidden(x, y) for x in range(starts[0], starts[-1] + length)]
        ruler = 12 if y in (0, layout.size.rows - 1) else 0  # a small screen has the columns' letters there
        for number, x in enumerate(starts):
            gap = max(x - left - columns, left - x - length, 0)
            cost = sum(costs[number : number + length]) + 3 * abs(y - middle) + gap + abs(x - centred) / 5 + ruler
            choices.append((cost, x, y))
    cost, x, y = min(choices, default=(float("inf"), 0, 0))
    return None if cost == float("inf") else (x, y)
