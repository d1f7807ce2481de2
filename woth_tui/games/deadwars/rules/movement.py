"""Contact, and where a figure can move."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, isclose, sqrt

from woth_tui.games.deadwars.rules.ground import HEADINGS, OFFSETS, Exits, before, flood, ground
from woth_tui.games.deadwars.rules.state import OFF, Activation, Position
from woth_tui.games.deadwars.rules.tables import Action, Rules
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import CONTACT

BURDEN = 1  # the inches that a carried prop takes off each move


def props(pos: Position) -> int:
    """The cells in which a mission's props are in the way."""
    return pos.mission.blocked if pos.mission else 0


def occupied(pos: Position) -> int:
    return bits([figure.cell for figure in pos.figures if figure.cell != OFF]) | props(pos)


def engaged(pos: Position, who: int) -> tuple[int, ...]:
    """The standing enemies in contact with a figure."""
    figure = pos.figures[who]
    near = CONTACT[figure.cell]
    return tuple(enemy for enemy in pos.standing(1 - figure.side) if near >> pos.figures[enemy].cell & 1)


def stride(rules: Rules, action: Action | None) -> int:
    """The inches in one of this action's moves."""
    battle = rules.battle
    return {"sp": battle.sprint, "ch": battle.charge, "as": battle.assault}.get(action or "", 0)


def pace(pos: Position, rules: Rules, act: Activation) -> int:
    """The stride of this figure, which may be carrying something."""
    inches = stride(rules, act.action)
    return max(inches - BURDEN, 1) if inches and pos.mission and pos.mission.slows(act.figure) else inches


def exits(pos: Position, act: Activation) -> Exits:
    enemies = pos.standing(1 - pos.figures[act.figure].side)
    return _exits(pos.terrain, tuple([(pos.figures[who].cell, who not in act.leaving) for who in enemies]), props(pos))


@lru_cache(maxsize=256)
def _exits(terrain: tuple[str, ...], enemies: tuple[tuple[int, bool], ...], barred: int) -> Exits:
    """No step enters an enemy's or a barred cell, or leaves contact with an enemy, unless it is breaking away."""
    standing, allowed = bits(cell for cell, _ in enemies) | barred, []
    for cells, offset in zip(ground(terrain).exits, OFFSETS, strict=True):
        cells &= ~before(standing, offset)
        for cell, holds in enemies:
            if holds:
                cells &= ~CONTACT[cell] | before(CONTACT[cell], offset)
        allowed.append(cells)
    return tuple(allowed)


@lru_cache(maxsize=256)
def _rings(ways: Exits, start: int, inches: int) -> tuple[tuple[float, int], ...]:
    return tuple(flood(ways, start, inches))


def bands(ways: Exits, start: int, inches: int, moves: int) -> list[int]:
    """The cells whose distance from a set of cells takes one pooled move, two, and so on."""
    found = [0] * moves
    for length, ring in _rings(ways, start, inches * moves)[1:]:
        found[ceil(length / inches) - 1] |= ring
    return found


def reach(pos: Position, rules: Rules, act: Activation, moves: int) -> list[int]:
    """Where one move can end, where only two pooled moves can, and so on. Friends and the fallen can be passed."""
    free, start = ~occupied(pos), 1 << pos.figures[act.figure].cell
    return [band & free for band in bands(exits(pos, act), start, pace(pos, rules, act), moves)]


def path(pos: Position, act: Activation, end: int, inches: int) -> tuple[float, list[int]]:
    """The length and the cells of a shortest way to a cell within reach, without its start."""
    ways, start = exits(pos, act), pos.figures[act.figure].cell
    far = {cell: length for length, ring in _rings(ways, 1 << start, inches) for cell in cells_of(ring)}

    def earlier(cell: int) -> Iterator[int]:
        for heading, offset, allowed in zip(HEADINGS, OFFSETS, ways, strict=True):
            last = cell - offset
            if last in far and allowed >> last & 1 and isclose(far[last] + sqrt(sum(map(abs, heading))), far[cell]):
                yield last

    cells = [end]
    while cells[-1] != start:
        cells.append(next(earlier(cells[-1])))
    return far[end], cells[-2::-1]
