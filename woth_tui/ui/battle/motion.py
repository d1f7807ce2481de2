"""Playing an event out on the board, as a few frames."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from woth_tui.game.view import Beat, Mark, Tile, Told

MOST_FRAMES = 6
LONGEST = 0.42  # seconds for one motion


class Frame(NamedTuple):
    pos: Any
    marks: Mapping[int, Mark]
    walker: tuple[int, int] | None = None  # the counter on the first cell is drawn on the second


def _spaced(cells: tuple[int, ...]) -> list[int]:
    """The places in a way at which to draw a frame."""
    count = min(len(cells), MOST_FRAMES)
    return [number * len(cells) // count for number in range(count)]


def frames(beat: Beat, told: Told) -> list[Frame]:
    """What comes before `told.marks`."""
    cells, marks = told.cells, told.marks
    if not cells:
        return []
    match told.motion:
        case "move":
            way = cells[:-1]
            return [Frame(beat.pos, {cell: marks[cell] for cell in way[:n]}, (cells[-1], way[n])) for n in _spaced(way)]
        case "shot":
            ends, way = {cells[0]: Mark("actor"), cells[-1]: Mark("danger")}, cells[1:-1]
            flight = [Frame(beat.before, {way[n]: Mark("path", "O")} | ends) for n in _spaced(way)]
            return flight or [Frame(beat.before, ends), Frame(beat.before, {}), Frame(beat.before, ends)]
        case "blast":
            stages = (1, len(cells) // 5, len(cells) // 2, len(cells))
            return [Frame(beat.before, dict.fromkeys(cells[: max(count, 1)], Mark("blast"))) for count in stages]
        case "hit" | "fall":
            flash = Frame(beat.before, dict.fromkeys(cells, Mark("hit")))
            return [flash, Frame(beat.before, {}), flash]
    return []


def walked(tiles: dict[int, Tile], walker: tuple[int, int] | None) -> dict[int, Tile]:
    """The board with one counter part of the way to where it now stands."""
    if walker is None:
        return tiles
    end, step = (tiles[cell] for cell in walker)
    if not end.solid or step.solid:
        return tiles
    left = replace(end, rows=(), solid=False, badge=None)
    return tiles | {walker[0]: left, walker[1]: replace(step, rows=end.rows, solid=True, badge=end.badge)}


def traces(told: list[Told]) -> dict[int, Mark]:
    """What a turn leaves on the board: the trails of its moves, and marks where figures were hit or fell."""
    trails: dict[int, Mark] = {}
    wounds: dict[int, Mark] = {}
    for each in told:
        if each.motion == "move" and each.cells:
            trails |= {cell: mark for cell, mark in each.marks.items() if mark.tone != "actor"}
            if wounds.get(each.cells[0]) == Mark("struck"):  # the mark goes with the figure
                wounds[each.cells[-1]] = wounds.pop(each.cells[0])
        elif each.motion in ("hit", "fall"):
            wounds |= dict.fromkeys(each.cells, Mark("struck" if each.motion == "hit" else "fallen"))
    return trails | wounds
