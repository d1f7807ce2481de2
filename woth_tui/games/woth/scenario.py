"""W.O.T.H's scenarios: a painted table, and two tribes that may already stand on it."""

from collections.abc import Sequence
from typing import Literal, cast, get_args

from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.errors import UserError
from woth_tui.game.referee import Request
from woth_tui.game.view import SIDES, Panel
from woth_tui.games.woth.forces.muster import line_up, recruit, tribe_names
from woth_tui.games.woth.generator.terrain import COUNTRY, make_country, make_terrain
from woth_tui.games.woth.rules.mission import FACTS, ground_of, patches
from woth_tui.games.woth.rules.recruits import TRAITS, figure_of, name_for, promised_names
from woth_tui.games.woth.rules.state import OFF, Figure, Position, Terrain
from woth_tui.games.woth.rules.tables import Faction, Rules
from woth_tui.games.woth.view.sheet import sheet
from woth_tui.geometry.grid import bits
from woth_tui.geometry.square import EVERYWHERE, TABLE
from woth_tui.scenarios.rules.mission import PLAYERS, Recruit
from woth_tui.scenarios.rules.state import cells_in
from woth_tui.scenarios.table import Force, TableDirector, TableScenario, drawn_up, terrain_of
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick

OnAnyTable = Literal["home", "clock", "quarters", "terrain-type"]  # the set-ups that deal neither terrain nor figures


class WothScenario(TableScenario, frozen=True, kw_only=True, tag="woth"):
    deployment: OnAnyTable = "home"  # for the figures that are not drawn up


def enlisted(
    rules: Rules, scenario: WothScenario, side: int, faction: Faction, taken: Sequence[str] = ()
) -> list[Figure]:
    """A side's own force, where the scenario says that each stands. Those that it does not name get none of `taken`."""
    force, stream = scenario.forces[side], Stream(scenario.seed, SIDES[side])
    given = [each.name for both in scenario.forces for each in both.figures if each.name]
    used = [*taken, *given, *promised_names(scenario.mission)]
    if not force.figures:
        folded = {fold(name) for name in used}
        return recruit(rules, faction, side, [n for n in stream.shuffled(rules.names.figures) if fold(n) not in folded])
    figures = []
    for number, each in enumerate(force.figures, 1):
        used.append(name := name_for(rules, each, used))
        figure = figure_of(rules, each, f"p{side + 1}-{number}", name, side, faction.perks)
        figures.append(replace(figure, cell=TABLE.middle(TABLE.area((each.at,)))) if each.at else figure)
    return figures


def _placed(scenario: WothScenario, figures: Sequence[Figure]) -> list[Figure]:
    """Each on the free cell nearest to its own, or else in its force's `at`. With neither, it is left to deploy."""
    plan, free = scenario.mission, EVERYWHERE
    if plan:
        free &= ~bits(TABLE.middle(cells_in(TABLE, plan, (prop.at,))) for prop in plan.props if not prop.carried)
    placed = []
    for side, force in enumerate(scenario.forces):
        own = [figure for figure in figures if figure.side == side]
        cells = drawn_up(force, [Recruit(at=None if f.cell == OFF else TABLE.names[f.cell]) for f in own], free)
        placed += [replace(f, cell=OFF if cell is None else cell) for f, cell in zip(own, cells, strict=True)]
        free &= ~bits(cell for cell in cells if cell is not None)
    return placed


def position_on(
    rules: Rules,
    scenario: WothScenario,
    tribes: tuple[str, str],
    figures: Sequence[Figure],
    tiebreak: bool = False,
    events: bool = False,
) -> Position:
    """These figures on a scenario's table, without its mission."""
    for kind in scenario.terrain:
        pick(kind, FACTS.grounds(rules), "terrain")
    return Position(
        tribes=tribes,
        figures=line_up(rules, _placed(scenario, figures)),
        terrain=Terrain(tuple(patches(scenario.ground))),
        deployment=scenario.deployment,
        tiebreak=tiebreak,
        events=events,
        first=None if scenario.first is None else PLAYERS.index(scenario.first),
    )


class WothDirector(TableDirector[WothScenario]):
    scenario_type = WothScenario
    facts = FACTS

    def generate(self, rules: Rules, request: Request) -> WothScenario:
        stream = Stream(request.seed)
        tribes, names = tribe_names(rules, stream, request.names), stream.shuffled(rules.names.figures)
        forces = []
        for side in (0, 1):
            origin = request.options[f"{SIDES[side]}-faction"]
            figures = recruit(rules, rules.factions[origin], side, names)
            recruits = tuple(Recruit(name=each.name, kind="chief" if each.chief else None) for each in figures)
            forces.append(Force(tribes[side], origin, figures=recruits[:30]))
        how = request.options["deployment"]
        if country := request.options.get(COUNTRY):
            ground = make_country(rules, stream, country)
        else:
            ground = ground_of(make_terrain(rules, stream, "home"))
        return WothScenario(
            name=f"{tribes[0][:18]} v {tribes[1][:18]}".strip(),
            seed=request.seed,
            terrain=terrain_of(ground),
            p1=forces[0],
            p2=forces[1],
            deployment=cast(OnAnyTable, how) if how in get_args(OnAnyTable) else "home",
        )

    def choices(self, home: Home, rules: Rules) -> dict[str, list[str]]:
        return {"trait": list(TRAITS), "origin": list(rules.factions)}

    def arranged(
        self, rules: Rules, scenario: WothScenario, side: int, cells: Sequence[int], extra: int
    ) -> WothScenario:
        """The tribe with the task is drawn up first, and it goes first: a race is too short to leave that to a die."""
        drawn = super().arranged(rules, scenario, side, cells, extra)
        return replace(drawn, first=drawn.first or PLAYERS[side])

    def terms(self, scenario: WothScenario) -> dict[str, str]:
        origins = zip(SIDES, (force.origin for force in scenario.forces), strict=True)
        return {f"{side}-faction": fold(key) for side, key in origins if key} | {"deployment": scenario.deployment}

    def position(self, rules: Rules, scenario: WothScenario, request: Request) -> Position:
        factions: list[Faction] = []
        figures: list[Figure] = []
        for side, force in enumerate(scenario.forces):
            try:
                origin = force.origin or request.options[f"{SIDES[side]}-faction"]
                factions.append(rules.factions[pick(origin, rules.factions, "faction")])
                figures += enlisted(rules, scenario, side, factions[side], [figure.name for figure in figures])
            except UserError as error:
                raise UserError(f"at {SIDES[side]}: {error}") from None
        given = request.names[0] or scenario.p1.name, request.names[1] or scenario.p2.name
        tribes = tribe_names(rules, Stream(scenario.seed), given)
        pos = position_on(rules, scenario, tribes, figures, request.on("tiebreak"), request.on("events"))
        return replace(pos, factions=(factions[0].perks, factions[1].perks))

    def sheet(self, pos: Position, rules: Rules) -> list[Panel]:
        return sheet(pos, rules)
