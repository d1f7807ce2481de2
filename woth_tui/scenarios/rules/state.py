"""How a mission stands, and the few facts that a game supplies to run one.

A game's position has the field `mission: Progress | None = None`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from woth_tui.engine.play import Play
from woth_tui.engine.values import Count, Value
from woth_tui.geometry.grid import Grid, bits
from woth_tui.scenarios.rules.mission import PLAYERS, Area, Arrival, Goals, Hazard, Mission, Recruit
from woth_tui.scenarios.rules.objectives import Points
from woth_tui.scenarios.rules.situation import Figure, Held, NamedProp, PropState, Situation
from woth_tui.text import fold

P = TypeVar("P")
R = TypeVar("R")
NOTICE = 2  # what an event calls for arrives as the turn after next starts, so that both sides see it coming


class Due(Value, frozen=True):
    trigger: Count
    turn: Count


class Progress(Value, frozen=True):
    plan: Mission
    props: tuple[PropState, ...] = ()
    leaders: tuple[Count | None, Count | None] = (None, None)
    turn: Count = 0
    ended: Count = 0  # how many turns have
    held: tuple[Held, ...] = ()
    fallen: tuple[Count, ...] = ()
    fired: tuple[Count, ...] = ()  # the triggers, in the order that they did
    due: tuple[Due, ...] = ()  # those whose reinforcements are on their way

    def goals(self, side: int) -> Goals:
        for number in reversed(self.fired):
            trigger = self.plan.triggers[number]
            if goals := trigger.p2 if side else trigger.p1:
                return goals
        return self.plan.p2 if side else self.plan.p1

    @property
    def blocked(self) -> int:
        """The cells that props stand in the way of."""
        pairs = zip(self.plan.props, self.props, strict=True)
        return bits(state.cell for prop, state in pairs if not prop.carried and not state.done)

    @property
    def scored(self) -> bool:
        """Do the game's ordinary points matter to either side?"""
        objectives = (*self.goals(0).everything, *self.goals(1).everything)
        return self.plan.at_limit == "points" or any(isinstance(each, Points) for each in objectives)

    @property
    def at_limit(self) -> str:
        """Who wins a battle that runs its length. A side that has only to survive has then done so."""
        lasting = [PLAYERS[side] for side in (0, 1) if self.goals(side).won_by_lasting]
        if len(lasting) == 2:
            return "draw"
        return lasting[0] if lasting else self.plan.at_limit

    def slows(self, who: int) -> bool:
        return any(state.carrier == who for state in self.props)

    def arrivals(self) -> Iterator[tuple[int, Arrival]]:
        """The reinforcements that are sure to come, each with its turn."""
        for number, trigger in enumerate(self.plan.triggers):
            turn = next((due.turn for due in self.due if due.trigger == number), None)
            if number not in self.fired:
                turn = trigger.turn
            if turn is not None and turn <= self.plan.turns:
                yield from ((turn, arrival) for arrival in trigger.bring)


class Facts(ABC, Generic[P, R]):
    """What a mission needs of a game. Its rules also push the steps in `steps.py`, and heed `blocked` and `slows`."""

    grid: ClassVar[Grid]
    warning: ClassVar[int] = 1  # how many of its turns let both sides move once

    @abstractmethod
    def figures(self, pos: P) -> list[Figure]: ...

    @abstractmethod
    def leader(self, pos: P, side: int) -> int | None: ...

    @abstractmethod
    def points(self, pos: P) -> tuple[int, int]:
        """The game's ordinary score."""

    @abstractmethod
    def open_cells(self, pos: P) -> int:
        """Where the terrain lets a figure stand."""

    @abstractmethod
    def occupied(self, pos: P) -> int:
        """Where a figure or a prop keeps another from standing."""

    @abstractmethod
    def stride(self, pos: P, rules: R, who: int) -> float:
        """About how many cells a figure covers in a move, slowed or not."""

    @abstractmethod
    def strength(self, pos: P, rules: R, who: int) -> float:
        """How much fight a standing figure has left; 1 for a common one that is fresh."""

    @abstractmethod
    def blows(self, pos: P, rules: R, who: int) -> int:
        """The dice that a figure rolls against a prop beside it: none if it is busy with an enemy."""

    @abstractmethod
    def harm(self, play: Play[P, R], who: int) -> None:
        """A hazard hits a figure. It may push steps."""

    @abstractmethod
    def kinds(self, rules: R) -> Mapping[str, str]:
        """The kinds of recruit, the commonest first, with their titles."""

    @abstractmethod
    def check_recruit(self, rules: R, recruit: Recruit) -> None:
        """Raise UserError for a kind, kit, facing or trait that the game lacks."""

    def habit(self, trait: str, amount: int) -> str:
        """What a recruit's trait does, if it is more than a number."""
        return ""

    @abstractmethod
    def entered(self, pos: P, rules: R, recruit: Recruit, side: int, cell: int) -> P:
        """With one more figure, numbered after all the others, on a free cell."""

    @abstractmethod
    def left(self, pos: P, who: int) -> P:
        """With a figure escaped: off the table, unhurt, and worth nothing to the enemy."""

    @abstractmethod
    def grounds(self, rules: R) -> list[str]:
        """The kinds of terrain, beginning with `open`."""

    @abstractmethod
    def with_ground(self, pos: P, rules: R, kind: str, cells: int) -> P:
        """With other terrain in these cells. None that is occupied becomes impassable."""


_FACTS: dict[type, Facts[Any, Any]] = {}


def supply(position_type: type, facts: Facts[Any, Any]) -> None:
    _FACTS[position_type] = facts


def facts_of(pos: Any) -> Facts[Any, Any]:
    return _FACTS[type(pos)]


def changed(pos: P, **changes: Any) -> P:
    """A position whose mission has moved on."""
    position: Any = pos
    return replace(position, mission=replace(position.mission, **changes))  # type: ignore[no-any-return]


def cells_in(grid: Grid, plan: Mission, area: Area) -> int:
    """Raises UserError for a spot that is no place, cell, block or edge."""
    places, cells = places_of(grid, plan), 0
    for spot in area:
        cells |= places.get(fold(spot)) or grid.area((spot,))
    return cells


def places_of(grid: Grid, plan: Mission) -> dict[str, int]:
    return {fold(name): grid.area(area) for name, area in plan.places.items()}


def hazard_cells(pos: Any, hazard: Hazard, turn: int) -> int:
    """Where a hazard lies in a turn."""
    if max(turn, 1) < hazard.starts:
        return 0
    facts = facts_of(pos)
    rings = (max(turn, 1) - hazard.starts) // hazard.spreads if hazard.spreads else 0
    return _spread(facts.grid, cells_in(facts.grid, pos.mission.plan, hazard.cells), facts.open_cells(pos), rings)


@lru_cache(maxsize=128)
def _spread(grid: Grid, cells: int, through: int, rings: int) -> int:
    for ring in range(rings):
        cells = grid.grown(cells, ring) & through
    return cells & through


def hazards(pos: Any, ahead: int = 0) -> int:
    """Where any hazard lies, now or so many turns on."""
    cells = 0
    for hazard in pos.mission.plan.hazards:
        cells |= hazard_cells(pos, hazard, pos.mission.turn + ahead)
    return cells


def situation(pos: Any, over: bool = False) -> Situation:
    progress: Progress = pos.mission
    facts, plan, coming = facts_of(pos), progress.plan, [0, 0]
    for _, arrival in progress.arrivals():
        coming[PLAYERS.index(arrival.side)] += arrival.count
    props = zip(plan.props, progress.props, strict=True)
    return Situation(
        grid=facts.grid,
        figures=facts.figures(pos),
        leaders=progress.leaders,
        places=places_of(facts.grid, plan),
        props={fold(prop.name): NamedProp(prop.name, prop.hits, state) for prop, state in props},
        held=progress.held,
        fallen=progress.fallen,
        coming=(coming[0], coming[1]),
        points=facts.points(pos),
        ended=progress.ended,
        turns=plan.turns,
        over=over or progress.ended >= plan.turns,
    )


def bonus_met(pos: Any, side: int) -> bool:
    """For a battle that is over."""
    bonus = pos.mission.goals(side).bonus if pos.mission else None
    return bool(bonus and bonus.met(situation(pos, over=True), side))


def free_cell(pos: Any, near: int) -> int | None:
    """The nearest cell to these on which a figure could stand."""
    facts = facts_of(pos)
    return facts.grid.nearest(near, facts.open_cells(pos) & ~facts.occupied(pos))


def with_arrival(pos: P, rules: Any, arrival: Arrival) -> P:
    """As many as there is room for come on."""
    facts, position = facts_of(pos), pos
    near = cells_in(facts.grid, pos.mission.plan, (arrival.at,))  # type: ignore[attr-defined]
    for number in range(1, arrival.count + 1):
        name = f"{arrival.name[:36]} {number}" if arrival.name and arrival.count > 1 else arrival.name
        if (cell := free_cell(position, near)) is not None:
            position = facts.entered(position, rules, replace(arrival, name=name), PLAYERS.index(arrival.side), cell)
    return position


def with_mission(pos: Any, rules: Any, plan: Mission) -> Any:
    """A starting position, with a mission's props and figures on it."""
    facts = facts_of(pos)
    props = tuple(PropState(facts.grid.middle(cells_in(facts.grid, plan, (prop.at,)))) for prop in plan.props)
    pos = replace(pos, mission=Progress(plan, props))
    for arrival in plan.figures:
        pos = with_arrival(pos, rules, arrival)
    return changed(pos, leaders=(facts.leader(pos, 0), facts.leader(pos, 1)))
