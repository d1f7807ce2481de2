"""The editor's changes to any game's scenario. Each gives a new value, or raises UserError.

A mission may be unfinished here: it can name what does not exist yet, as long as it could be written to a file.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from woth_tui.engine.values import Key, Name, Shift, Value, put
from woth_tui.errors import UserError
from woth_tui.geometry.grid import Grid, bits
from woth_tui.scenarios.file import Director, S, Scenario
from woth_tui.scenarios.rules.mission import PLAYERS, Area, Arrival, Goals, Mission, Recruit
from woth_tui.scenarios.rules.situation import LEADERS
from woth_tui.scenarios.rules.state import cells_in
from woth_tui.storage.formats import convert
from woth_tui.storage.home import Home
from woth_tui.text import fold

T = TypeVar("T")
Path = tuple[str | int, ...]  # the fields and indexes that lead to a part of a value
NEW_MISSION = Mission(turns=8)
EDGES = {f"the {edge} edge": (edge,) for edge in ("north", "south", "west", "east")}  # places that need no marking
# The fields that name something, and what. Those in SPOTS may hold a place's name too.
NAMING = {"figure": "figure", "falls": "figure", "place": "place", "enters": "place", "prop": "prop", "taken": "prop"}
SPOTS = ("at", "cells")


class Place(Value, frozen=True):
    name: Name
    cells: Area


class Patch(Value, frozen=True):
    terrain: Key
    cells: Area


class Trait(Value, frozen=True):
    trait: Key
    amount: Shift


ENTRIES: dict[str, type[Value]] = {"places": Place, "ground": Patch, "traits": Trait}  # tables, edited as lists


# Parts


def part(value: Any, path: Path) -> Any:
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
        if isinstance(value, dict) and step in ENTRIES:
            value = tuple(ENTRIES[str(step)](*pair) for pair in value.items())
    return value


def with_part(value: Any, path: Path, new: Any) -> Any:
    if not path:
        return new
    step, inner = path[0], with_part(part(value, path[:1]), path[1:], new)
    if isinstance(step, int):
        return put(value, step, inner)
    if step in ENTRIES:
        pairs = [astuple(entry) for entry in inner]
        _refuse_repeats([key for key, _ in pairs])
        inner = dict(pairs)
    return replace(value, **{step: inner})


def without_part(value: T, path: Path) -> T:
    """Without one item of a list, or with None in a field."""
    last, items = path[-1], part(value, path[:-1])
    if isinstance(last, int):
        return with_part(value, path[:-1], (*items[:last], *items[last + 1 :]))  # type: ignore[no-any-return]
    return with_part(value, path, None)  # type: ignore[no-any-return]


def _refuse_repeats(names: list[str], before: list[str] | None = None) -> None:
    had, have = Counter(map(fold, before or [])), Counter(map(fold, names))
    for name in names:
        if have[fold(name)] > max(had[fold(name)], 1):
            raise UserError(f"There is already one called '{name}'.")


def storable(scenario: S) -> S:
    """As it would be read from a file, which also holds it to every bound."""
    return convert(msgspec.json.decode(msgspec.json.encode(scenario)), type(scenario), "Not changed")


# Names


def _naming(field: str) -> str | None:
    return "place" if field in SPOTS else NAMING.get(field)


def _rewritten(value: Any, rewrite: Callable[[str, str], str], field: str = "") -> Any:
    """With each text in it put through `rewrite`, which is also given its field."""
    if isinstance(value, str):
        return rewrite(field, value)
    if isinstance(value, tuple):
        return tuple(_rewritten(item, rewrite, field) for item in value)
    if isinstance(value, dict) and field == "ground":
        return {key: _rewritten(area, rewrite, "cells") for key, area in value.items()}
    if isinstance(value, Value):
        return replace(value, **{key: _rewritten(getattr(value, key), rewrite, key) for key in value.__struct_fields__})
    return value


def _cast(director: Director[S], scenario: S) -> list[Recruit]:
    mission = scenario.mission or NEW_MISSION
    later = (arrival for trigger in mission.triggers for arrival in trigger.bring)
    return [*director.recruits(scenario, 0), *director.recruits(scenario, 1), *mission.figures, *later]


def _called(recruit: Recruit) -> list[str]:
    count = recruit.count if isinstance(recruit, Arrival) else 1
    if not recruit.name:
        return []
    return [recruit.name] if count == 1 else [f"{recruit.name[:36]} {number + 1}" for number in range(count)]


def names(director: Director[S], scenario: S) -> dict[str, list[str]]:
    """The figures, places and props that have been given a name."""
    mission = scenario.mission or NEW_MISSION
    return {
        "figure": [name for recruit in _cast(director, scenario) for name in _called(recruit)],
        "place": list(mission.places),
        "prop": [prop.name for prop in mission.props],
    }


def offered(director: Director[S], scenario: S) -> dict[str, list[str]]:
    """All that an objective or a trigger could name."""
    known = names(director, scenario)
    edges = [edge for edge in EDGES if fold(edge) not in map(fold, known["place"])]
    return known | {"figure": [*known["figure"], *LEADERS], "place": [*known["place"], *edges]}


def renamed(mission: Mission, what: str, old: str, new: str) -> Mission:
    """With every use of a figure's, place's or prop's name changed."""

    def rewrite(field: str, text: str) -> str:
        return new if _naming(field) == what and fold(text) == fold(old) else text

    return _rewritten(mission, rewrite)  # type: ignore[no-any-return]


def followed(director: Director[S], before: S, after: S) -> S:
    """Finish a change to one part: a new name is passed on to its uses, and an edge is a place while it is used."""
    mission, were, are = after.mission, names(director, before), names(director, after)
    if mission is None:
        return after
    for what in are:
        _refuse_repeats(are[what], were[what])
        gone, come = [n for n in were[what] if n not in are[what]], [n for n in are[what] if n not in were[what]]
        for old, new in zip(gone, come, strict=True) if len(gone) == len(come) else ():
            mission = renamed(mission, what, old, new)
    used = _places_used(mission)
    spare = _places_used(before.mission or NEW_MISSION) - used
    places = {name: area for name, area in mission.places.items() if name not in spare or EDGES.get(name) != area}
    places |= {name: area for name, area in EDGES.items() if name in used and fold(name) not in map(fold, places)}
    return replace(after, mission=replace(mission, places=places))


def _places_used(mission: Mission) -> set[str]:
    used = set()

    def note(field: str, text: str) -> str:
        if _naming(field) == "place":
            used.add(text)
        return text

    _rewritten(mission, note)
    return used


# On the map


class Thing(NamedTuple):
    """Something on the map. Its `path` is in the mission, or else starts with the side whose own force it is in."""

    noun: str
    path: Path
    value: Any
    cells: int

    @property
    def stands(self) -> bool:
        return self.noun in ("figure", "prop")

    @property
    def in_mission(self) -> bool:
        return isinstance(self.path[0], str)


def _cells(grid: Grid, mission: Mission, area: Area) -> int:
    try:
        return cells_in(grid, mission, area)
    except UserError:
        return 0


def drawable(director: Director[S], rules: Any, scenario: S) -> S:
    """Of a mission with a mistake in it, only the things on the map that make sense."""
    grid, mission = director.facts.grid, scenario.mission
    if mission is None:
        return scenario

    def known(recruit: Recruit) -> bool:
        try:
            director.facts.check_recruit(rules, recruit)
        except UserError:
            return False
        return True

    places = {name: area for name, area in mission.places.items() if _cells(grid, NEW_MISSION, area)}
    bare = replace(mission, places=places, p1=Goals(), p2=Goals(), triggers=())
    bare = replace(
        bare,
        props=tuple(prop for prop in mission.props if _cells(grid, bare, (prop.at,))),
        hazards=tuple(hazard for hazard in mission.hazards if _cells(grid, bare, hazard.cells)),
        figures=tuple(each for each in mission.figures if _cells(grid, bare, (each.at,)) and known(each)),
    )
    return replace(scenario, mission=bare)


def _figures(director: Director[S], scenario: S, pos: Any) -> Iterator[Thing]:
    """Each is in the cell that it asks for, or else wherever the game has put it."""
    facts, mission = director.facts, scenario.mission or NEW_MISSION
    for side in (0, 1):
        listed: list[tuple[Path, Recruit]] = [((side, n), r) for n, r in enumerate(director.recruits(scenario, side))]
        for number, arrival in enumerate(mission.figures):
            if arrival.side == PLAYERS[side]:
                listed += [(("figures", number), arrival)] * arrival.count
        theirs = [figure for figure in facts.figures(pos) if figure.side == side]
        standing = bits(figure.cell for figure in theirs if figure.state == "standing")
        asked = [facts.grid.index.get((recruit.at or "").upper()) for _, recruit in listed]
        for number, (path, recruit) in enumerate(listed):
            cell, twin = asked[number], number + len(theirs) - len(listed)
            if cell is None or not standing >> cell & 1 or cell in asked[:number]:
                cell = theirs[twin].cell if twin >= 0 and theirs[twin].state == "standing" else None
            if cell is not None:
                yield Thing("figure", path, recruit, 1 << cell)


def things(director: Director[S], scenario: S, pos: Any) -> list[Thing]:
    """All that is on the map of this starting position, the topmost first."""
    grid, mission = director.facts.grid, scenario.mission or NEW_MISSION
    found = list(_figures(director, scenario, pos))
    for number, prop in enumerate(mission.props):
        if cells := _cells(grid, mission, (prop.at,)):
            found.append(Thing("prop", ("props", number), prop, 1 << grid.middle(cells)))
    for noun, field in (("hazard", "hazards"), ("place", "places")):
        for number, each in enumerate(part(mission, (field,))):
            found.append(Thing(noun, (field, number), each, _cells(grid, mission, each.cells)))
    return found


def with_thing(director: Director[S], home: Home, scenario: S, thing: Thing, new: Any) -> S:
    """With another in its place, or with None, without it."""

    def change(whole: T, path: Path) -> T:
        return without_part(whole, path) if new is None else with_part(whole, path, new)

    if thing.in_mission:
        return replace(scenario, mission=change(scenario.mission, thing.path))
    side = int(thing.path[0])
    return director.with_recruits(
        home, scenario, side, change(tuple(director.recruits(scenario, side)), thing.path[1:])
    )


def with_figure(director: Director[S], home: Home, scenario: S, side: int, recruit: Recruit) -> S:
    return director.with_recruits(home, scenario, side, [*director.recruits(scenario, side), recruit])


def added(scenario: S, field: str, new: Value) -> S:
    """With one more prop, hazard or place, and with a mission if it had none."""
    mission = scenario.mission or NEW_MISSION
    return replace(scenario, mission=with_part(mission, (field,), (*part(mission, (field,)), new)))


def moved(director: Director[S], home: Home, scenario: S, thing: Thing, cell: int, other: Thing | None) -> S:
    """It changes places with the `other` that is there."""
    grid = director.facts.grid
    moves = [(thing, cell), *([(other, grid.middle(thing.cells))] if other else [])]
    if other and other.path[0] == thing.path[0] and not thing.in_mission:  # at once, so that no cell ever holds both
        recruits = tuple(director.recruits(scenario, int(thing.path[0])))
        for each, to in moves:
            recruits = with_part(recruits, (each.path[1], "at"), grid.names[to])
        return director.with_recruits(home, scenario, int(thing.path[0]), recruits)
    for each, to in moves:
        scenario = with_thing(director, home, scenario, each, replace(each.value, at=grid.names[to]))
    return scenario


def covering(director: Director[S], home: Home, scenario: S, thing: Thing, cells: int) -> S:
    """With a place or a hazard on these cells instead; on none, it is gone."""
    new = replace(thing.value, cells=director.facts.grid.blocks(cells)) if cells else None
    return with_thing(director, home, scenario, thing, new)


def task_of(scenario: Scenario) -> str:
    """Its kind of mission in a word: that of the first objective."""
    mission = scenario.mission
    if mission is None:
        return "classic"
    kinds = (str(each.__struct_config__.tag) for _, goals in mission.all_goals() for each in goals.objectives)
    return next(kinds, "mission")
