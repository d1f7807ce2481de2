"""What it is worth to end a move in each cell, in points."""

from collections.abc import Collection, Iterable, Mapping
from math import sqrt
from typing import TypeVar

from woth_tui.games.woth.ai.habits import habit_cells, habit_value
from woth_tui.games.woth.ai.stakes import FRESH, Stakes
from woth_tui.games.woth.rules import turn
from woth_tui.games.woth.rules.hits import rush_range
from woth_tui.games.woth.rules.scoring import raided_from
from woth_tui.games.woth.rules.state import Figure, Play, Position, tribe
from woth_tui.games.woth.rules.steps import Decline, Pick
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import BIT, CONTACT, at, gap2, ray, spread, within

Option = TypeVar("Option")
Scores = dict[Pick, float]
ERRAND = 2  # points, for reaching the place that a mission hangs on
HAZARD = 3  # points, for ending a move in one
CORNERS = [at(x, y) for x in (0, 23) for y in (0, 23)]


def best_first(scores: Mapping[Option, float]) -> list[Option]:
    return sorted(scores, key=scores.__getitem__, reverse=True)


def mission_values(stakes: Stakes, who: int, cells: int) -> dict[int, float]:
    """What a mission adds for ending a move in each of these cells; with no mission, nothing."""
    if (orders := stakes.orders) is None:
        return {}
    stride, price = rush_range(stakes.pos, stakes.rules, who), stakes.price(who)
    values = {cell: ERRAND * orders.cell_value(who, cell, stride) for cell in cells_of(cells)}
    for cell in cells_of(cells & orders.hazards):
        values[cell] -= HAZARD + 0.4 * price
    for cell in cells_of(cells & stakes.pos.terrain.everything):
        values[cell] += 0.02 * price
    return values


def destinations(pos: Position, figure: Figure, reach: int, goals: Iterable[int], stride: int) -> set[int]:
    """Cells worth weighing: its own, beside each enemy, at each piece, and toward each goal and corner."""
    cells = {figure.cell}
    for enemy in tribe(pos, 1 - figure.side):
        if contact := list(cells_of(CONTACT[pos.figures[enemy].cell] & reach)):
            cells.update(contact[::3] + [cell for cell in contact if raided_from(pos, figure.side, cell)][:1])
    for piece, inside in enumerate(pos.terrain.inside):
        touching = pos.terrain.touching[piece] if piece in pos.raids[figure.side] else 0
        if spots := list(cells_of(inside & reach or touching & reach)):
            cells.update((spots[0], spots[-1]))
    for goal in [*goals, *CORNERS]:
        for cell in reversed(ray(figure.cell, goal)[: 2 * stride]):
            if reach & BIT[cell]:
                cells.add(cell)
                break
    return cells


def yet_to_rush(play: Play) -> list[int]:
    phase = next((step for step in reversed(play.stack) if type(step) is turn.Rushes), None)
    return turn.can_act(play.pos, phase.done) if phase else []


def move_values(
    pos: Position,
    rules: Rules,
    who: int,
    reach: int,
    *,
    scraps: bool = True,
    also: Iterable[int] = (),
    rushing: bool = False,
    waiting: Collection[int] = (),
) -> dict[int, float]:
    """For its own cell, those in `reach` that are worth weighing, and any others in `also`.

    `scraps` is whether it may fight on arriving, and `waiting` are the friends that have yet to Rush.
    """
    figure = pos.figures[who]
    attacks = scraps and figure.side == pos.active and not figure.sitting_out
    stride = rush_range(pos, rules, who) + 2
    prey = []  # an enemy's cell, and the gain of a Scrap with it
    threats = []  # an enemy's gain from a Scrap with this figure, and the cells that it can reach
    stakes = Stakes(pos, rules, figure.side)
    for other in tribe(pos, 1 - figure.side):
        enemy = pos.figures[other]
        if (gain := stakes.attack(who, other, FRESH)) > 0 and not enemy.curled:
            prey.append((enemy.cell, gain))
        if not enemy.discombobulated:
            risk = max(stakes.attack(other, who, FRESH), 0)
            threats.append((risk, within(enemy.cell, rush_range(pos, rules, other) + 1)))
    to_raid = [pos.terrain.pieces[piece].cells for piece in stakes.raids]
    goals = [(cells[4 % len(cells)], 0.5) for cells in to_raid]  # a cell, and how strongly it pulls
    goals += [(cell, 0.4 * gain) for cell, gain in prey]
    raid_points = rules.numbers.raid_points if stakes.scoring else 0
    errands = mission_values(stakes, who, reach | BIT[figure.cell])
    raiding, fights = pos.terrain.nearby & ~BIT[figure.cell], spread(bits(cell for cell, _ in prey))

    def value(cell: int) -> float:
        points = fight = danger = closer = 0.0
        if raiding & BIT[cell]:
            points = len(raided_from(pos, figure.side, cell)) * raid_points
        if attacks and fights & BIT[cell]:
            near = sorted([gain for where, gain in prey if CONTACT[cell] & BIT[where]], reverse=True)
            fight = sum(gain * 0.5**n for n, gain in enumerate(near))
        for risk, span in threats:
            if risk > danger and span & BIT[cell]:
                danger = risk
        for goal, pull in goals:
            closer = max(closer, pull * stride / max(sqrt(gap2(cell, goal)), stride))
        shelter = 0.03 if cell in pos.terrain.piece_at else 0
        return points + fight - 0.4 * danger + closer + shelter + errands.get(cell, 0)

    cells = destinations(pos, figure, reach, [goal for goal, _ in goals], stride)
    if errands:
        on_the_way = {cell: errands[cell] for cell in cells_of(fights & reach)}
        cells.update(best_first(errands)[:16], best_first(on_the_way)[:6])
    cells.update(also)
    if not stakes.habits:
        return {cell: value(cell) for cell in cells}
    cells.update(habit_cells(stakes, who, reach))
    return {cell: value(cell) + habit_value(stakes, who, cell, rushing, waiting) for cell in cells}


def move_scores(play: Play, who: int, reach: int) -> Scores:
    """A few unlike places to go: into each fight, to each raid, into terrain, away, or nowhere."""
    figure, rushing = play.pos.figures[who], type(play.step) is turn.Rush
    waiting = yet_to_rush(play) if rushing and play.pos.mission else ()
    values = move_values(play.pos, play.rules, who, reach, rushing=rushing, waiting=waiting)
    kept, alike = [], 0
    for cell in sorted(values, key=lambda cell: (-values[cell], cell != figure.cell, cell)):
        if cell == figure.cell or not alike & BIT[cell]:
            kept.append(cell)
            alike |= CONTACT[cell]
    return {Decline.STAY if cell == figure.cell else cell: values[cell] for cell in kept}
