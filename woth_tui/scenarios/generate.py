"""Laying a mission of one kind on a generated table. content/missions/ has each game's numbers."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.values import Key, Name, Shift, Small, Value
from woth_tui.game.referee import Request
from woth_tui.geometry.grid import Grid, cells_of
from woth_tui.scenarios.file import Director, S
from woth_tui.scenarios.rules import objectives
from woth_tui.scenarios.rules.mission import PLAYERS, Arrival, Goals, Mission, Prop, Recruit, Trigger, Words

KINDS = {
    "hold": "Take a place, and keep the enemy out of it.",
    "slay": "Bring down the enemy's champion.",
    "carry": "Seize something, and get it away.",
    "escape": "Break through, and leave by the far edge.",
    "survive": "Keep somebody alive until time is up.",
    "destroy": "Reach something, and break it.",
}
SUBJECT = "subject"  # in a request, a name for the place, prop or figure that the mission is about
Depth = Annotated[float, Meta(ge=0, le=1)]  # 0 is the edge of the side with the task, and 1 its enemy's
Turns = Annotated[tuple[objectives.Number, ...], Meta(max_length=6)]


class Recipe(Value, frozen=True):
    names: Annotated[tuple[Name, ...], Meta(min_length=1)]  # for the place, prop or figure that it is about
    briefing: Words  # `{it}` is that name
    turns: Annotated[int, Meta(ge=1, le=30)]
    start: Depth  # where the side with the task is drawn up
    guard: Depth  # and its enemy
    goal: Depth  # the place, prop or figure; for `escape`, nothing
    count: Annotated[int, Meta(ge=1, le=30)] = 1  # turns to hold, figures to get away, or hits to land
    size: Small = 1  # how far a place reaches from its middle
    far_edge: bool = False  # a prop is carried to the enemy's edge, and not home
    extra: Shift = 0  # figures for the side with the task
    extra_guards: Shift = 0
    figure: Recruit = Recruit()  # the one to slay or to keep alive
    reserves: Turns = ()  # the turns in which `wave` more figures join the side with the task, where it started
    guard_reserves: Turns = ()
    wave: Annotated[int, Meta(ge=1, le=10)] = 2


class Recipes(Value, frozen=True):
    recipes: dict[Key, dict[Key, Recipe]]  # by game and kind


def generate(director: Director[S], rules: Any, request: Request, kind: str, side: int) -> S:
    """A scenario in which `side` has a task of this kind, which may be `random`."""
    stream, facts = Stream(request.seed, "mission"), director.facts
    kind = stream.pick(list(KINDS)) if kind == "random" else kind
    scenario = director.generate(rules, request)
    recipe = request.homes[0].content.tables("missions", Recipes).recipes[scenario.game_id][kind]
    grid, lane = facts.grid, 0.35 + 0.3 * stream.random()
    through = grid.largest_part(facts.open_cells(director.position(rules, scenario, request)))

    def near(depth: float, free: int) -> list[int]:
        point = grid.cell_near(lane, 1 - depth if side else depth)
        return sorted(cells_of(free), key=lambda cell: grid.distance(point, cell))

    spot = near(recipe.goal, through)[0]
    free = through & ~grid.around(1 << spot)
    for who, depth, extra in ((side, recipe.start, recipe.extra), (1 - side, recipe.guard, recipe.extra_guards)):
        scenario = director.arranged(rules, scenario, who, near(depth, free), extra)
        free &= ~facts.occupied(director.position(rules, scenario, request))
    spot = near(recipe.goal, through & ~facts.occupied(director.position(rules, scenario, request)))[0]
    name = request.options.get(SUBJECT) or stream.pick(recipe.names)
    mission = _mission(grid, kind, recipe, name, side, spot, through)
    waves = (
        Trigger(turn, bring=(Arrival(side=PLAYERS[who], at=grid.names[near(depth, through)[0]], count=recipe.wave),))
        for who, depth, turns in (
            (side, recipe.start, recipe.reserves),
            (1 - side, recipe.guard, recipe.guard_reserves),
        )
        for turn in turns
    )
    mission = replace(mission, triggers=(*mission.triggers, *waves))
    return replace(scenario, name=f"{kind.title()}: {name}"[:40].strip(), mission=mission)


def _mission(grid: Grid, kind: str, recipe: Recipe, name: str, side: int, spot: int, through: int) -> Mission:
    cell, edges = grid.names[spot], ("north", "south")
    edge = edges[1 - side if recipe.far_edge or kind == "escape" else side]
    way_out: dict[str, Any] = {"places": {f"the {edge} edge": (edge,)}}
    figure: dict[str, Any] = asdict(recipe.figure) | {"name": name, "at": cell}
    task: objectives.AnyObjective
    parts: dict[str, Any]
    match kind:
        case "hold":
            cells = [other for other in cells_of(through) if grid.distance(spot, other) <= recipe.size]
            task, parts = objectives.Hold(name, recipe.count), {"places": {name: tuple(grid.names[c] for c in cells)}}
        case "slay":
            task, parts = objectives.Slay(name), {"figures": (Arrival(side=PLAYERS[1 - side], **figure),)}
        case "carry":
            prop = Prop(name, cell, carried=True, only=PLAYERS[side])
            task, parts = objectives.Carry(name, f"the {edge} edge"), way_out | {"props": (prop,)}
        case "escape":
            task, parts = objectives.Escape(f"the {edge} edge", recipe.count), way_out
        case "survive":
            task, parts = objectives.Survive(figure=name), {"figures": (Arrival(side=PLAYERS[side], **figure),)}
        case _:
            task, parts = objectives.Destroy(name), {"props": (Prop(name, cell, hits=recipe.count),)}
    parts[PLAYERS[side]] = Goals((task,))
    briefing = recipe.briefing.replace("{it}", name)
    return Mission(briefing=briefing, told_to=PLAYERS[side], turns=recipe.turns, at_limit=PLAYERS[1 - side], **parts)
