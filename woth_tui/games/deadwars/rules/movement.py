"""Contact, and where a figure can move."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil, isclose, sqrt
from operator import and_

from woth_tui.games.deadwars.rules.ground import HEADINGS, OFFSETS, Exits, Range, before, flood, ground
from woth_tui.games.deadwars.rules.state import OFF, Activation, Position
from woth_tui.games.deadwars.rules.tables import Action, Rules
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import BIT, CELLS, CONTACT, EVERYWHERE, gap2

BURDEN = 1  # the inches that a carried prop takes off each move


def props(pos: Position) -> int:
    """The cells in which a mission's props are in the way."""
    return pos.mission.blocked if pos.mission else 0


def occupied(pos: Position) -> int:
    cells = props(pos)
    for figure in pos.figures:
        if figure.cell != OFF:
            cells |= BIT[figure.cell]
    return cells


def engaged(pos: Position, who: int) -> tuple[int, ...]:
    """The standing enemies in contact with a figure."""
    side, near = pos.figures[who].side, CONTACT[pos.figures[who].cell]
    foes = [
        n for n, other in enumerate(pos.figures) if other.side != side and near & BIT[other.cell] and other.standing
    ]
    return tuple(foes)


def stride(rules: Rules, action: Action | None) -> int:
    """The inches in one of this action's moves."""
    if action == "sp":
        return rules.battle.sprint
    if action == "ch":
        return rules.battle.charge
    return rules.battle.assault if action == "as" else 0


def pace(pos: Position, rules: Rules, act: Activation) -> int:
    """The stride of this figure, which may be carrying something."""
    inches = stride(rules, act.action)
    return max(inches - BURDEN, 1) if inches and pos.mission and pos.mission.slows(act.figure) else inches


def exits(pos: Position, act: Activation) -> Exits:
    side, leaving = pos.figures[act.figure].side, act.leaving
    enemies = [(f.cell, who not in leaving) for who, f in enumerate(pos.figures) if f.side != side and f.standing]
    return _exits(pos.terrain, tuple(enemies), props(pos))


@lru_cache(maxsize=256)
def _exits(terrain: tuple[str, ...], enemies: tuple[tuple[int, bool], ...], barred: int) -> Exits:
    """No step enters an enemy's or a barred cell, or leaves contact with an enemy, unless it is breaking away."""
    allowed = ground(terrain).exits
    if barred:
        allowed = tuple([cells & ~before(barred, offset) for cells, offset in zip(allowed, OFFSETS, strict=True)])
    for cell, holds in enemies:
        allowed = tuple(map(and_, allowed, _left_by_enemy(cell, holds)))
    return allowed


@cache
def _left_by_enemy(cell: int, holds: bool) -> Exits:
    held = CONTACT[cell] if holds else 0
    return tuple(EVERYWHERE & ~before(BIT[cell], offset) & (~held | before(held, offset)) for offset in OFFSETS)


_range = lru_cache(maxsize=256)(Range)


def bands(ways: Exits, start: int, inches: int, moves: int) -> list[int]:
    """The cells whose distance from a set of cells takes one pooled move, two, and so on."""
    cells, found = _range(ways, start), [0] * moves
    outer = cells.within(inches * moves)
    for move in reversed(range(moves)):
        inner = cells.within(inches * move)
        found[move], outer = outer ^ inner, inner
    return found


def reach(pos: Position, rules: Rules, act: Activation, moves: int) -> list[int]:
    """Where one move can end, where only two pooled moves can, and so on. Friends and the fallen can be passed."""
    free, start = EVERYWHERE ^ occupied(pos), BIT[pos.figures[act.figure].cell]
    return [band & free for band in bands(exits(pos, act), start, pace(pos, rules, act), moves)]


def reach_at_all(pos: Position, rules: Rules, act: Activation, moves: int) -> int:
    """All of `reach` as one set, which is quicker to find."""
    cells = _range(exits(pos, act), BIT[pos.figures[act.figure].cell])
    return cells.within(pace(pos, rules, act) * moves) & ~occupied(pos)


def moves_to(pos: Position, rules: Rules, act: Activation, end: int) -> int:
    """How many pooled moves it takes to get to a cell that is within reach."""
    start, inches = pos.figures[act.figure].cell, pace(pos, rules, act)
    cells, moves = _range(exits(pos, act), BIT[start]), ceil(sqrt(gap2(start, end)) / inches)
    return next(count for count in range(moves, len(CELLS)) if cells.within(inches * count) & BIT[end])


def path(pos: Position, act: Activation, end: int, inches: int) -> tuple[float, list[int]]:
    """The length and the cells of a shortest way to a cell within reach, without its start."""
    ways, start = exits(pos, act), pos.figures[act.figure].cell
    far = {cell: length for length, ring in flood(ways, 1 << start, inches) for cell in cells_of(ring)}

    def earlier(cell: int) -> Iterator[int]:
        for heading, offset, allowed in zip(HEADINGS, OFFSETS, ways, strict=True):
            last = cell - offset
            if last in far and allowed >> last & 1 and isclose(far[last] + sqrt(sum(map(abs, heading))), far[cell]):
                yield last

    cells = [end]
    while cells[-1] != start:
        cells.append(next(earlier(cells[-1])))
    return far[end], cells[-2::-1]
