"""What a mission asks of a side just now, for a game's policy to weigh in its own units."""

from functools import lru_cache
from typing import Any

from woth_tui.geometry.grid import Grid, cells_of
from woth_tui.scenarios.rules.objectives import Aim, Go, Guard, Hunt
from woth_tui.scenarios.rules.state import facts_of, hazards, situation

FAR = 99  # steps to a cell that cannot be reached
BONUS = 0.25  # the weight of a bonus objective


@lru_cache(maxsize=256)
def steps_to(grid: Grid, cells: int, through: int) -> tuple[int, ...]:
    """For each cell, about how far a walk it is to the nearest of these."""
    steps, ring, reached = [FAR] * len(grid.names), cells, cells
    for count in range(FAR):
        for cell in cells_of(ring):
            steps[cell] = count
        ring = grid.grown(reached, count) & through & ~reached
        if not ring and not grid.around(reached) & through & ~reached:
            break
        reached |= ring
    return tuple(steps)


def passable(pos: Any) -> int:
    """Where neither the terrain nor a prop is in the way."""
    blocked: int = pos.mission.blocked
    return facts_of(pos).open_cells(pos) & ~blocked


def walk_to(grid: Grid, aim: Go, through: int) -> tuple[int, ...]:
    """The steps from each cell to an errand's, or to those of them that can be stood on."""
    return steps_to(grid, aim.cells & through or aim.cells, through)


class Orders:
    """Weights are about 1 for what decides the battle."""

    def __init__(self, pos: Any, aims: list[Aim], scoring: bool) -> None:
        self.scoring = scoring  # do the game's ordinary points matter to either side?
        self.hazards = hazards(pos) | hazards(pos, ahead=1)
        self.hunted: dict[int, float] = {}  # enemies, by number
        self.guarded: dict[int, float] = {}  # friends
        self.errands: dict[int, list[tuple[Go, tuple[int, ...]]]] = {}  # by figure, each with its steps from every cell
        grid, through = facts_of(pos).grid, passable(pos)
        for aim in aims:
            if isinstance(aim, Go):
                steps = walk_to(grid, aim, through)
                for figure in aim.figures:
                    self.errands.setdefault(figure.who, []).append((aim, steps))
            else:
                weights = self.hunted if isinstance(aim, Hunt) else self.guarded
                weights[aim.figure.who] = weights.get(aim.figure.who, 0) + aim.weight

    def cell_value(self, who: int, cell: int, stride: float) -> float:
        """What it is worth for a figure to end its move here: its best errand's weight for arriving, and half of
        that for each move that it has saved. Only differences between cells mean anything."""
        values = (
            aim.weight * ((steps[cell] == 0) + 2 - steps[cell] / (2 * max(stride, 1)))
            for aim, steps in self.errands.get(who, ())
        )
        return max(values, default=0.0)


def orders(pos: Any, side: int) -> Orders | None:
    """None if there is no mission. Call it as `tactics.orders`, so that a benchmark can make a side blind."""
    return _orders(pos, side) if pos.mission else None


@lru_cache(maxsize=8)
def _orders(pos: Any, side: int) -> Orders:
    now, progress = situation(pos), pos.mission
    ours, theirs = progress.goals(side), progress.goals(1 - side)
    aims: list[Aim] = []
    for objective in ours.everything:
        if objective.met(now, side) is None:
            share = BONUS if objective is ours.bonus else 1
            aims += [aim._replace(weight=aim.weight * share) for aim in objective.pursue(now, side)]
    for objective in theirs.objectives:
        if objective.met(now, 1 - side) is None:
            aims += objective.thwart(now, 1 - side)
    aims = [aim for aim in aims if isinstance(aim, Go) or isinstance(aim, Guard) == (aim.figure.side == side)]
    return Orders(pos, aims, progress.scored)
