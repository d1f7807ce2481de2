"""The things that a mission has on the table, for the board, the sentences and the protocol alike."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from woth_tui.game.view import SIDES
from woth_tui.geometry.grid import Grid, cells_of
from woth_tui.scenarios.rules.mission import Arrival, Hazard
from woth_tui.scenarios.rules.objectives import Objective
from woth_tui.scenarios.rules.situation import Figure, Situation
from woth_tui.scenarios.rules.state import NOTICE, Progress, cells_in, facts_of, hazard_cells
from woth_tui.text import one_line, some


class Spread(NamedTuple):
    hazard: Hazard
    cells: int
    soon: int  # the further cells that it will have reached by the time that both sides have moved again


class Coming(NamedTuple):
    arrival: Arrival
    side: int
    turn: int
    cell: int  # they come on as near to it as they can

    @property
    def who(self) -> str:
        name, count = self.arrival.name or self.arrival.kind, self.arrival.count
        if name is None:
            return f"{count} more"
        return one_line(name) if count == 1 else f"{one_line(name)} x{count}"


def spreads(pos: Any) -> list[Spread]:
    progress: Progress = pos.mission
    later = min(max(progress.turn, 1) + facts_of(pos).warning, progress.plan.turns)
    now = ((hazard, hazard_cells(pos, hazard, progress.turn)) for hazard in progress.plan.hazards)
    return [Spread(hazard, cells, hazard_cells(pos, hazard, later) & ~cells) for hazard, cells in now]


def coming(pos: Any) -> list[Coming]:
    """The reinforcements that are near enough to be seen."""
    progress: Progress = pos.mission
    grid = facts_of(pos).grid
    return [
        Coming(arrival, SIDES.index(arrival.side), turn, grid.middle(cells_in(grid, progress.plan, (arrival.at,))))
        for turn, arrival in progress.arrivals()
        if turn <= progress.turn + NOTICE
    ]


def objectives(progress: Progress) -> Iterator[tuple[int, Objective, bool]]:
    """Each with its side, and whether it is a bonus. Those come last."""
    goals = progress.goals(0), progress.goals(1)
    yield from ((side, objective, False) for side in (0, 1) for objective in goals[side].objectives)
    yield from ((side, bonus, True) for side in (0, 1) if (bonus := goals[side].bonus))


def marked(progress: Progress, now: Situation) -> list[Figure]:
    """The standing figures that an objective names: one side's quarry is the other's charge."""
    names = (getattr(objective, "figure", None) for _, objective, _ in objectives(progress))
    figures = (now.named(name) for name in names if name)
    return list(dict.fromkeys(figure for figure in figures if figure and figure.state == "standing"))


def bosses(progress: Progress, now: Situation) -> list[tuple[Figure, Arrival]]:
    """Those that the mission has brought on, and that still stand."""
    plan = progress.plan
    arrivals = (*plan.figures, *(arrival for trigger in plan.triggers for arrival in trigger.bring))
    found = ((now.named(arrival.name), arrival) for arrival in arrivals if arrival.name and arrival.lives)
    return [(figure, arrival) for figure, arrival in found if figure and figure.state == "standing"]


def where(grid: Grid, cells: int) -> str:
    """Some cells in a few words: `C3-F5`, or `around L12`."""
    if cells.bit_count() <= 2:
        return some([grid.names[cell] for cell in cells_of(cells)], 2)
    first, *_, last = (grid.names[cell] for cell in cells_of(cells))
    if grid.area((f"{first}-{last}",)) == cells:
        return f"{first}-{last}"
    parts = [grid.names[grid.middle(part)] for part in grid.parts(cells)]
    return f"around {some(parts, 3)}"


def brief(name: str) -> str:
    """A name as a map or a list has it: `the bridge` is `Bridge`."""
    name = one_line(name)
    return capital(name[4:] if name.lower().startswith("the ") else name)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def lowered(order: str) -> str:
    return order[:1].lower() + order[1:]
