"""Scenarios on the square table, which have the same shape in every game played on it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.engine.values import Key, Name, Value
from woth_tui.game.view import Panel, line
from woth_tui.geometry.grid import bits
from woth_tui.geometry.square import TABLE
from woth_tui.scenarios.file import Director, Scenario
from woth_tui.scenarios.rules.mission import PLAYERS, Area, Player, Recruit
from woth_tui.storage.home import Home


class Force(Value, frozen=True):
    """With no figures, it is the game's usual force, or that of its `origin`. Those with no `at` deploy as usual."""

    name: Name | None = None
    origin: Name | None = None  # a faction or a warband
    at: Area | None = None  # where the figures with no cell of their own are drawn up
    figures: Annotated[tuple[Recruit, ...], Meta(max_length=30)] = ()


class TableScenario(Scenario, frozen=True, kw_only=True):
    first: Player | None = None  # who has the first turn, where the game has one; with none, it is rolled for
    terrain: Annotated[dict[Key, Area], Meta(max_length=12)] = {}
    p1: Force = Force()
    p2: Force = Force()

    @property
    def forces(self) -> tuple[Force, Force]:
        return self.p1, self.p2

    @property
    def ground(self) -> dict[str, int]:
        """The cells of each kind of terrain. A later kind covers an earlier one."""
        found: dict[str, int] = {}
        for kind, area in self.terrain.items():
            cells = TABLE.area(area)
            found = {other: theirs & ~cells for other, theirs in found.items()} | {kind: cells}
        return {kind: cells for kind, cells in found.items() if cells and kind != "open"}


def terrain_of(ground: dict[str, int]) -> dict[str, Area]:
    return {kind: TABLE.blocks(cells) for kind, cells in ground.items() if cells and kind != "open"}


def drawn_up(force: Force, figures: Sequence[Recruit], free: int) -> list[int | None]:
    """A cell for each figure, from those that are free; None for one that is to deploy by the game's own rules."""
    cells: list[int | None] = [None] * len(figures)
    own_first = sorted(range(len(figures)), key=lambda number: figures[number].at is None)
    for number in own_first:
        spot = figures[number].at
        if area := (spot,) if spot else force.at:
            cells[number] = cell = TABLE.nearest(TABLE.area(area), free)
            free &= ~bits([] if cell is None else [cell])
    return cells


T = TypeVar("T", bound=TableScenario)


class TableDirector(Director[T]):
    def arranged(self, rules: Any, scenario: T, side: int, cells: Sequence[int], extra: int) -> T:
        figures = list(scenario.forces[side].figures)
        figures += [replace(figures[-1], name=None) for _ in range(extra)]
        kept = figures[: max(len(figures) + min(extra, 0), 1)]
        spaced = [cell for cell in cells if sum(divmod(cell, 24)) % 2 == 0]
        placed = (replace(figure, at=TABLE.names[cell]) for figure, cell in zip(kept, spaced, strict=False))
        return self._with_figures(scenario, side, placed)

    def record(self, home: Home, scenario: T) -> list[Panel]:
        return [Panel("First turn", [line(f"{scenario.first} goes first.")])] if scenario.first else []

    def recruits(self, scenario: T, side: int) -> list[Recruit]:
        return list(scenario.forces[side].figures)

    def with_recruits(self, home: Home, scenario: T, side: int, recruits: Iterable[Recruit]) -> T:
        return self._with_figures(scenario, side, recruits)

    def _with_figures(self, scenario: T, side: int, figures: Iterable[Recruit]) -> T:
        return replace(scenario, **{PLAYERS[side]: replace(scenario.forces[side], figures=tuple(figures))})

    def painted(self, home: Home, scenario: T, kind: str, cells: int) -> T:
        ground = {other: theirs & ~cells for other, theirs in scenario.ground.items()}
        ground[kind] = ground.get(kind, 0) | cells
        return replace(scenario, terrain=terrain_of(ground))
