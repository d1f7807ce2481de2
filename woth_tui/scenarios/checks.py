"""A scenario's mistakes, each named by its place in the file. `prospects.py` finds those that need the map walked."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from woth_tui.errors import UserError
from woth_tui.game.referee import Request
from woth_tui.scenarios.file import Director, Scenario
from woth_tui.scenarios.prospects import Prospects, arrivals_in, names_of, objectives_in
from woth_tui.scenarios.rules.mission import PLAYERS, Area, Mission, Recruit, Trigger
from woth_tui.scenarios.rules.objectives import Carry, Destroy, Hold, Objective, Survive
from woth_tui.scenarios.rules.situation import LEADERS
from woth_tui.scenarios.rules.state import Facts, Progress, facts_of
from woth_tui.scenarios.table import TableScenario
from woth_tui.text import fold, pick, plural

AnyFacts = Facts[Any, Any]


def refuse(mistakes: Iterable[str]) -> None:
    """Raise UserError for the first."""
    for mistake in mistakes:
        raise UserError(mistake)


def _tried(where: str, check: Callable[..., object], *arguments: Any) -> Iterator[str]:
    try:
        check(*arguments)
    except UserError as error:
        yield f"at {where}: {error}"


def _twice(named: Iterable[tuple[str, str]], what: str, taken: Iterable[str] = ()) -> Iterator[str]:
    seen = set(map(fold, taken))
    for where, name in named:
        if fold(name) in seen:
            yield f"at {where}: there is already a {what} called '{name}'."
        seen.add(fold(name))


# What must be right before a position can be made


def _spot(facts: AnyFacts, spot: str, places: Iterable[str]) -> None:
    if fold(spot) in map(fold, places):
        return
    try:
        facts.grid.area((spot,))
    except UserError:
        if places and not any(character.isdigit() for character in spot):
            pick(spot, [*places, "north", "south", "east", "west"], "place")
        raise


def _area(facts: AnyFacts, where: str, area: Area, places: Iterable[str] = ()) -> Iterator[str]:
    for number, spot in enumerate(area):
        yield from _tried(f"{where}[{number}]", _spot, facts, spot, places)


def _grounds(
    facts: AnyFacts, rules: Any, where: str, ground: dict[str, Area], places: Iterable[str] = ()
) -> Iterator[str]:
    for kind, area in ground.items():
        yield from _tried(f"{where}.{kind}", pick, kind, facts.grounds(rules), "ground")
        yield from _area(facts, f"{where}.{kind}", area, places)


def _recruit(facts: AnyFacts, rules: Any, where: str, recruit: Recruit, places: Iterable[str] = ()) -> Iterator[str]:
    yield from _tried(where, facts.check_recruit, rules, recruit)
    if recruit.at:
        yield from _tried(f"{where}.at", _spot, facts, recruit.at, places)


def table_mistakes(facts: AnyFacts, rules: Any, scenario: TableScenario) -> Iterator[str]:
    """Those in a square table's terrain and forces."""
    yield from _grounds(facts, rules, "terrain", scenario.terrain)
    names = []
    for player, force in zip(PLAYERS, scenario.forces, strict=True):
        yield from _area(facts, f"{player}.at", force.at or ())
        for number, recruit in enumerate(force.figures):
            yield from _recruit(facts, rules, f"{player}.figures[{number}]", recruit)
            if recruit.name:
                names.append((f"{player}.figures[{number}].name", recruit.name))
    yield from _twice(names, "figure")


def staging_mistakes(facts: AnyFacts, rules: Any, plan: Mission) -> Iterator[str]:
    """Cells that the map lacks, and recruits and ground that the game does."""
    for name, area in plan.places.items():
        yield from _area(facts, f"mission.places.{name}", area)
    for number, prop in enumerate(plan.props):
        yield from _tried(f"mission.props[{number}].at", _spot, facts, prop.at, plan.places)
    for number, hazard in enumerate(plan.hazards):
        yield from _area(facts, f"mission.hazards[{number}].cells", hazard.cells, plan.places)
    for where, arrival in arrivals_in(plan):
        yield from _recruit(facts, rules, where, arrival, plan.places)
    for number, trigger in enumerate(plan.triggers):
        yield from _grounds(facts, rules, f"mission.triggers[{number}].ground", trigger.ground, plan.places)


# What the mission's parts say of each other


def _mentions(plan: Mission, what: str, trigger_field: str) -> Iterator[tuple[str, str]]:
    """Wherever a figure, a place or a prop is named."""
    for where, _, objective in objectives_in(plan):
        if name := getattr(objective, what, None):
            yield f"{where}.{what}", name
    for number, trigger in enumerate(plan.triggers):
        if name := getattr(trigger, trigger_field):
            yield f"mission.triggers[{number}].{trigger_field}", name


def _unknown_things(plan: Mission) -> Iterator[str]:
    yield from _twice(((f"mission.places.{name}", name) for name in plan.places), "place")
    yield from _twice(((f"mission.props[{n}].name", prop.name) for n, prop in enumerate(plan.props)), "prop")
    for where, name in _mentions(plan, "place", "enters"):
        yield from _tried(where, pick, name, plan.places, "place")
    for where, name in _mentions(plan, "prop", "taken"):
        yield from _tried(where, pick, name, [prop.name for prop in plan.props], "prop")


def _unknown_figures(pos: Any, plan: Mission) -> Iterator[str]:
    own = [figure.name for figure in facts_of(pos).figures(pos)]
    added = [(f"{where}.name", name) for where, arrival in arrivals_in(plan) for name in names_of(arrival)]
    yield from _twice(added, "figure", [*own, *LEADERS])
    for where, name in _mentions(plan, "figure", "falls"):
        yield from _tried(where, pick, name, [*own, *(name for _, name in added), *LEADERS], "figure")
        if (count := [*map(fold, own)].count(fold(name))) > 1:
            yield f"at {where}: {count} figures are called '{name}'. Give one of them a name of its own."


def _objective(plan: Mission, where: str, side: int, objective: Objective) -> Iterator[str]:
    if isinstance(objective, Hold | Survive) and objective.turns > plan.turns:
        yield f"at {where}.turns: it needs {objective.turns} turns, and the mission has {plan.turns}."
    for prop in plan.props:
        if isinstance(objective, Carry) and fold(objective.prop) == fold(prop.name):
            if not prop.carried:
                yield f"at {where}.prop: '{prop.name}' cannot be carried. Give it carried = true."
            elif prop.only not in (None, PLAYERS[side]):
                yield f"at {where}.prop: only {prop.only} can pick up '{prop.name}'."
        if isinstance(objective, Destroy) and fold(objective.prop) == fold(prop.name) and not prop.hits:
            yield f"at {where}.prop: '{prop.name}' cannot be destroyed, since it has no hits."


def _trigger(plan: Mission, where: str, trigger: Trigger) -> Iterator[str]:
    never = "it can never fire, since"
    if trigger.turn and trigger.turn > plan.turns:
        yield f"at {where}.turn: {never} the mission has only {plural(plan.turns, 'turn')}."
    if trigger.by and not (trigger.enters or trigger.taken):
        yield f"at {where}.by: this goes only with enters or taken."
    for prop in plan.props:
        if trigger.taken and fold(trigger.taken) == fold(prop.name):
            if not prop.carried:
                yield f"at {where}.taken: {never} '{prop.name}' cannot be carried."
            elif trigger.by and prop.only not in (None, trigger.by):
                yield f"at {where}.by: {never} only {prop.only} can pick up '{prop.name}'."


def _contradictions(plan: Mission) -> Iterator[str]:
    for number, prop in enumerate(plan.props):
        if prop.carried and prop.hits:
            yield f"at mission.props[{number}].hits: a prop is either carried or destroyed, and not both."
    for number, hazard in enumerate(plan.hazards):
        if hazard.starts > plan.turns:
            turns = plural(plan.turns, "turn")
            yield f"at mission.hazards[{number}].starts: it never appears, since the mission has only {turns}."
    for where, side, objective in objectives_in(plan):
        yield from _objective(plan, where, side, objective)
    for number, trigger in enumerate(plan.triggers):
        yield from _trigger(plan, f"mission.triggers[{number}]", trigger)
    if plan.at_limit == "draw" and not any(goals.objectives for _, goals in plan.all_goals()):
        yield "at mission: nobody can win it. Give a side an objective, or say in at_limit who wins."


def _mission(pos: Any | None, rules: Any, plan: Mission, staged: bool) -> Iterator[str]:
    """`pos` is the start without the mission, if that can be made; `staged`, whether the mission can be laid on it."""
    yield from _unknown_things(plan)
    if pos is not None:
        yield from _unknown_figures(pos, plan)
    yield from _contradictions(plan)
    if pos is not None and staged:
        yield from Prospects(pos, rules, plan).mistakes()


def _crowded(director: Director[Any], scenario: Scenario, plan: Mission) -> Iterator[str]:
    """Figures that are given the very cell of a prop that is in the way. The games would quietly move them."""
    recruits = (*director.recruits(scenario, 0), *director.recruits(scenario, 1), *plan.figures)
    wanted = {recruit.at.upper(): recruit.name or "a figure" for recruit in recruits if recruit.at}
    for number, prop in enumerate(plan.props):
        if not prop.carried and (cell := prop.at.upper()) in director.facts.grid.index and cell in wanted:
            yield f"at mission.props[{number}].at: '{prop.name}' is at {cell}, where {wanted[cell]} stands."


def scenario_mistakes(director: Director[Any], rules: Any, scenario: Scenario, request: Request) -> Iterator[str]:
    """All that can be found. Some keep the starting position from being made, and so hide those that need it."""
    facts, plan, pos = director.facts, scenario.mission, None
    own = list(table_mistakes(facts, rules, scenario)) if isinstance(scenario, TableScenario) else []
    staging = list(staging_mistakes(facts, rules, plan)) if plan else []
    try:
        if not own:
            pos = director.position(rules, replace(scenario, mission=None) if staging else scenario, request)
    except UserError as error:
        own.append(str(error))
    yield from (*own, *staging)
    if plan is None:
        return
    found = [*_crowded(director, scenario, plan), *_mission(pos, rules, plan, staged=not staging)]
    first_at_each_place: dict[str, str] = {}
    for mistake in found:
        first_at_each_place.setdefault(mistake.partition(": ")[0], mistake)
    yield from first_at_each_place.values()


# Saves


def _damage(pos: Any, progress: Progress) -> Iterator[str]:
    facts, plan = facts_of(pos), progress.plan
    figures, triggers = {figure.who for figure in facts.figures(pos)}, set(range(len(plan.triggers)))
    if len(progress.props) != len(plan.props):
        yield f"at mission.props: there are {len(progress.props)}, and the mission has {len(plan.props)}."
    for number, (prop, state) in enumerate(zip(plan.props, progress.props, strict=False)):
        if state.cell >= len(facts.grid.names):
            yield f"at mission.props[{number}].cell: '{prop.name}' is off the map."
        if state.carrier is not None and (state.carrier not in figures or not prop.carried):
            yield f"at mission.props[{number}].carrier: figure {state.carrier} cannot be carrying '{prop.name}'."
        if state.hits > prop.hits:
            yield f"at mission.props[{number}].hits: '{prop.name}' has taken more hits than it has."
    numbers = (
        ("leaders", "figure", {who for who in progress.leaders if who is not None} - figures),
        ("fallen", "figure", set(progress.fallen) - figures),
        ("fired", "trigger", set(progress.fired) - triggers),
        ("due", "fired trigger", {due.trigger for due in progress.due} - set(progress.fired)),
    )
    yield from (f"at mission.{field}: there is no {what} {min(odd)}." for field, what, odd in numbers if odd)
    for number, held in enumerate(progress.held):
        yield from _tried(f"mission.held[{number}].place", pick, held.place, plan.places, "place")
    for field, turn in (("turn", progress.turn), ("ended", progress.ended)):
        if turn > plan.turns:
            yield f"at mission.{field}: turn {turn} is past the limit of {plan.turns}."


def check_progress(pos: Any, rules: Any) -> None:
    """Raise UserError if the mission in a save makes no sense."""
    refuse(staging_mistakes(facts_of(pos), rules, pos.mission.plan))
    refuse(_unknown_things(pos.mission.plan))
    refuse(_damage(pos, pos.mission))
