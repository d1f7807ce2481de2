"""What could ever happen in a mission: who may come, where they can get to, and so what can never be done.

Every doubt goes the author's way, so that nothing playable is refused.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import ceil
from typing import Any

from woth_tui.geometry.grid import bits
from woth_tui.scenarios.rules.mission import PLAYERS, Arrival, Goals, Mission, Trigger
from woth_tui.scenarios.rules.objectives import Carry, Destroy, Escape, Hold, Objective, Slay
from woth_tui.scenarios.rules.situation import LEADERS, Figure
from woth_tui.scenarios.rules.state import NOTICE, cells_in, facts_of, places_of, situation, with_arrival, with_mission
from woth_tui.text import fold, plural

HASTE = 2  # no luck or ability takes a figure more than this many of its usual strides in a move
BLOWS = 4  # the dice that any figure may come to roll against a prop


def goals_in(plan: Mission) -> Iterator[tuple[str, int, Goals]]:
    """Every set of goals, with its place in the file and its side."""
    later = ((f"mission.triggers[{number}]", (each.p1, each.p2)) for number, each in enumerate(plan.triggers))
    for where, both in (("mission", (plan.p1, plan.p2)), *later):
        yield from ((f"{where}.{PLAYERS[side]}", side, goals) for side, goals in enumerate(both) if goals)


def objectives_in(plan: Mission) -> Iterator[tuple[str, int, Objective]]:
    for where, side, goals in goals_in(plan):
        yield from ((f"{where}.objectives[{number}]", side, each) for number, each in enumerate(goals.objectives))
        if goals.bonus:
            yield f"{where}.bonus", side, goals.bonus


def arrivals_in(plan: Mission) -> Iterator[tuple[str, Arrival]]:
    yield from ((f"mission.figures[{number}]", arrival) for number, arrival in enumerate(plan.figures))
    for number, trigger in enumerate(plan.triggers):
        yield from ((f"mission.triggers[{number}].bring[{n}]", arrival) for n, arrival in enumerate(trigger.bring))


def names_of(arrival: Arrival) -> list[str]:
    if arrival.name is None:
        return []
    return [f"{arrival.name[:36]} {n + 1}" for n in range(arrival.count)] if arrival.count > 1 else [arrival.name]


class Prospects:
    """A name that the mission lacks is passed over here, since `checks.py` tells of it."""

    def __init__(self, start: Any, rules: Any, plan: Mission) -> None:
        self.start, self.rules, self.plan = start, rules, plan
        self.facts = facts_of(start)
        self.grid = self.facts.grid
        self.pos = with_mission(start, rules, plan)  # gains everybody who may come
        self.places = places_of(self.grid, plan)
        self.props = {fold(p.name): 1 << s.cell for p, s in zip(plan.props, self.pos.mission.props, strict=True)}
        self.expected = {fold(name) for _, arrival in arrivals_in(plan) for name in names_of(arrival)}
        targets = {fold(each.prop) for _, _, each in objectives_in(plan) if isinstance(each, Destroy)}
        lasting = (prop for prop in plan.props if not prop.carried and not (prop.hits and fold(prop.name) in targets))
        self.walls = sum({self.props[fold(prop.name)] for prop in lasting})
        self.ground = self.facts.open_cells(self.pos) & ~self.walls  # gains all that may open
        self.now = situation(self.pos)
        self.waiting = dict(enumerate(plan.triggers))  # is left with those that can never fire
        while ready := [number for number, trigger in self.waiting.items() if not self._stuck(trigger)]:
            for number in ready:
                self._fire(self.waiting.pop(number))

    def _fire(self, trigger: Trigger) -> None:
        for kind, area in trigger.ground.items():
            after = self.facts.with_ground(self.pos, self.rules, kind, cells_in(self.grid, self.plan, area))
            self.ground |= self.facts.open_cells(after) & ~self.walls
        for arrival in trigger.bring if self._in_time(trigger) else ():
            self.pos = with_arrival(self.pos, self.rules, arrival)
        self.now = situation(self.pos)

    def _in_time(self, trigger: Trigger) -> bool:
        return (trigger.turn or NOTICE) <= self.plan.turns

    # Getting there

    def _force(self, *sides: int) -> list[Figure]:
        return [figure for figure in self.now.figures if figure.side in sides]

    def _steps(self, start: int, goal: int) -> int | None:
        steps = 0
        while not start & goal:
            if (wider := start | self.grid.around(start) & self.ground) == start:
                return None
            start, steps = wider, steps + 1
        return steps

    def _journey(self, figures: list[Figure], *stops: tuple[str, int]) -> str:
        """Why none of these figures can call at each of these named cells in turn; empty if one may."""
        here = bits(figure.cell for figure in figures)
        if any(figure.state != "standing" for figure in figures):  # it has yet to be deployed
            here |= self.ground
        total = 0
        for name, cells in stops:
            if not cells & self.ground:
                return f"nobody can stand at '{name}'"
            if (steps := self._steps(here, cells & self.ground)) is None:
                return f"'{name}' cannot be reached{self._gates()}"
            here, total = cells & self.ground, total + steps
        moves = ceil(self.plan.turns / self.facts.warning)
        stride = max(self.facts.stride(self.pos, self.rules, figure.who) for figure in figures)
        if total > moves * HASTE * stride:
            return f"'{stops[-1][0]}' is too far to reach in {plural(self.plan.turns, 'turn')}"
        return ""

    def _gates(self) -> str:
        idle = (prop.name for prop in self.plan.props if prop.hits and self.props[fold(prop.name)] & self.walls)
        return next((f" (no objective or bonus destroys '{name}')" for name in idle), "")

    def _stops(self, prop: str | None = None, place: str | None = None) -> list[tuple[str, int]]:
        named = ((prop, self.props), (place, self.places))
        return [(name, cells[fold(name)]) for name, cells in named if name and fold(name) in cells]

    def _absent(self, name: str | None) -> str:
        if name is None or self.now.named(name):
            return ""
        if fold(name) in LEADERS:
            return "that side has no leader"
        return f"'{name}' never comes" if fold(name) in self.expected else ""

    # What can never be

    def _stuck(self, trigger: Trigger) -> str:
        if trigger.falls or trigger.turn:
            return self._absent(trigger.falls)
        only = next((p.only for p in self.plan.props if trigger.taken and fold(p.name) == fold(trigger.taken)), None)
        force = self._force(PLAYERS.index(side)) if (side := trigger.by or only) else self._force(0, 1)
        return self._journey(force, *self._stops(trigger.taken, trigger.enters)) if force else "that side has nobody"

    def _hopeless(self, side: int, objective: Objective) -> str:
        name, force = getattr(objective, "figure", None), self._force(side)
        if absent := self._absent(name):
            return absent
        figure = self.now.named(name) if name else None
        match objective:
            case Slay() if figure and figure.side == side:
                return f"'{figure.name}' is on {PLAYERS[side]}'s own side"
            case Escape() if figure and figure.side != side:
                return f"'{figure.name}' is not on {PLAYERS[side]}'s side"
            case Escape() if not name and objective.count > len(force):
                return f"{PLAYERS[side]} never has more than {plural(len(force), 'figure')}"
            case Escape():
                return self._journey([figure] if figure else force, *self._stops(place=objective.place))
            case Hold():
                return self._journey(force, *self._stops(place=objective.place))
            case Carry() if any(prop.carried and fold(prop.name) == fold(objective.prop) for prop in self.plan.props):
                return self._journey(force, *self._stops(objective.prop, objective.place))
            case Destroy():
                return self._unbreakable(force, objective.prop)
        return ""

    def _unbreakable(self, force: list[Figure], name: str) -> str:
        if fold(name) not in self.props:
            return ""
        dice = sum(max(self.facts.blows(self.pos, self.rules, figure.who), BLOWS) for figure in force)
        if (hits := self.now.prop(name).strength) > dice * self.plan.turns:
            return f"{hits} hits cannot be landed in {plural(self.plan.turns, 'turn')}"
        return self._journey(force, (name, self.grid.around(self.props[fold(name)])))

    def _misplaced_props(self) -> Iterator[str]:
        standing = {figure.cell: figure for figure in self.facts.figures(self.start) if figure.state == "standing"}
        earlier: dict[int, str] = {}
        for number, (prop, state) in enumerate(zip(self.plan.props, self.pos.mission.props, strict=True)):
            where = f"at mission.props[{number}].at: '{prop.name}' is at {self.grid.names[state.cell]}"
            figure = standing.get(state.cell)
            if not self.facts.open_cells(self.start) >> state.cell & 1:
                yield f"{where}, in a wall or other ground where nobody can stand."
            elif state.cell in earlier:
                yield f"{where}, and so is '{earlier[state.cell]}'."
            elif figure and not (prop.carried and prop.only in (None, PLAYERS[figure.side])):
                yield f"{where}, where {figure.name} stands."
            earlier[state.cell] = prop.name

    def _torn(self, objectives: Iterable[Objective]) -> Iterator[str]:
        """Those that would each send one prop or figure to a different place."""
        trips = [
            (type(each), each.prop if isinstance(each, Carry) else each.figure, self.places[fold(each.place)])
            for each in objectives
            if isinstance(each, Carry | Escape) and fold(each.place) in self.places
        ]
        for (kind, name, cells), (other_kind, other, other_cells) in combinations(trips, 2):
            if name and other and (kind, fold(name)) == (other_kind, fold(other)) and not cells & other_cells:
                yield name

    def _tied(self) -> bool:
        """Does whatever wins for one side win for the other at the same moment?"""
        first, second = self.plan.p1, self.plan.p2
        shared = first.objectives and all(isinstance(each, Carry | Destroy) for each in first.objectives)
        same = (first.objectives, first.need) == (second.objectives, second.need)
        lasting = not any(trigger.p1 or trigger.p2 for trigger in self.plan.triggers)
        return bool(shared and same and lasting and self.plan.at_limit == "draw")

    def mistakes(self) -> Iterator[str]:
        yield from self._misplaced_props()
        if empty := [player for side, player in enumerate(PLAYERS) if not self._force(side)]:
            yield f"at mission: {empty[0]} has nobody to fight with."
            return
        for number, trigger in enumerate(self.plan.triggers):
            where = f"at mission.triggers[{number}]"
            if number in self.waiting:
                field = "falls" if trigger.falls else "enters" if trigger.enters else "taken"
                yield f"{where}.{field}: it can never fire, since {self._stuck(trigger)}."
            elif trigger.bring and not trigger.turn and not self._in_time(trigger):
                yield f"{where}.bring: they would come after the mission's last turn."
        for where, side, objective in objectives_in(self.plan):
            if reason := self._hopeless(side, objective):
                yield f"at {where}: it can never be met, since {reason}."
        for where, _, goals in goals_in(self.plan):
            for name in self._torn(goals.objectives if goals.need == "all" else ()):
                yield f"at {where}: they can never all be met, since '{name}' would have to end in two places."
        if self._tied():
            yield "at mission: nobody can win it, since both sides succeed at the same moment."
