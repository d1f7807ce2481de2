"""A Dead Wars scenario: a table, its shrines and two warbands."""

from collections.abc import Sequence

from msgspec.structs import replace

from woth_tui.errors import UserError
from woth_tui.game.referee import Request
from woth_tui.game.view import SIDES, Panel
from woth_tui.games.deadwars.forces import muster, warbands
from woth_tui.games.deadwars.generator.terrain import BARE
from woth_tui.games.deadwars.rules.ground import CENTRE, ground
from woth_tui.games.deadwars.rules.mission import FACTS, GROUNDS, SHRINE, fighter_of, with_figure
from woth_tui.games.deadwars.rules.profiles import PERK_STATS
from woth_tui.games.deadwars.rules.shrines import MOST_SHRINES
from woth_tui.games.deadwars.rules.state import OFF, Fighter, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view.sheet import sheet
from woth_tui.geometry.square import TABLE
from woth_tui.scenarios.rules.mission import Recruit
from woth_tui.scenarios.rules.state import cells_in
from woth_tui.scenarios.table import Force, TableDirector, TableScenario, drawn_up, terrain_of
from woth_tui.storage.home import Home
from woth_tui.text import pick


class DeadWarsScenario(TableScenario, frozen=True, kw_only=True, tag="deadwars"):
    pass


def _shrine_cells(scenario: DeadWarsScenario) -> int:
    cells = scenario.ground.get(SHRINE, 0)
    count = cells.bit_count() - (CENTRE.bit_count() - 1 if cells & CENTRE == CENTRE else 0)
    if count > MOST_SHRINES:
        raise UserError(f"a table has at most {MOST_SHRINES} shrines, not {count}; each is one cell, or L12-M13")
    return cells


def on_table(
    rules: Rules,
    scenario: DeadWarsScenario,
    names: tuple[str, str],
    sides: tuple[Sequence[Fighter], Sequence[Fighter]],
    aimed_shots: bool = False,
    written: tuple[Sequence[Recruit], Sequence[Recruit]] = ((), ()),
) -> Position:
    """A scenario's starting position for any two lists of fighters, without its mission.

    `written` gives a side's fighters their own cells and hurts. The rest are drawn up in their force's `at`, or deploy.
    """
    pos = Position(names, (), scenario.name, BARE, aimed_shots, centre=not _shrine_cells(scenario))
    for kind, cells in scenario.ground.items():
        pos = FACTS.with_ground(pos, rules, kind, cells)
    free = ground(pos.terrain).open
    if plan := scenario.mission:
        for prop in plan.props:
            free &= ~(1 << TABLE.middle(cells_in(TABLE, plan, (prop.at,))))
    for side, fighters in enumerate(sides):
        recruits = written[side] or [Recruit()] * len(fighters)
        spots = drawn_up(scenario.forces[side], recruits, free & ~FACTS.occupied(pos))
        for fighter, recruit, cell in zip(fighters, recruits, spots, strict=True):
            pos = with_figure(pos, rules, fighter, side, OFF if cell is None else cell, recruit.hurt)
    waiting = [figure.cell == OFF for figure in pos.figures]
    if all(waiting) and not plan:
        return replace(pos, picker=SIDES.index(scenario.first) if scenario.first else None)
    # Whatever is on the table already was put there with p1 in the north.
    return replace(pos, picker=SIDES.index(scenario.first or "p1"), edges=("north", "south") if any(waiting) else None)


class DeadWarsDirector(TableDirector[DeadWarsScenario]):
    scenario_type = DeadWarsScenario
    facts = FACTS

    def generate(self, rules: Rules, request: Request) -> DeadWarsScenario:
        pos = muster.requested(rules, request)
        table = ground(pos.terrain)
        p1, p2 = (
            Force(
                name, figures=tuple(Recruit(name=f.name, kind=f.race, kit=f.items) for f in pos.figures if f.side == n)
            )
            for n, name in enumerate(pos.names)
        )
        terrain = terrain_of({"wall": table.wall, "hard-cover": table.hard, "soft-cover": table.soft})
        return DeadWarsScenario(name=pos.place, seed=request.seed, terrain=terrain, p1=p1, p2=p2)

    def choices(self, home: Home, rules: Rules) -> dict[str, list[str]]:
        return {"kit": list(rules.items), "trait": list(PERK_STATS), "origin": warbands.library(home).names()}

    def terms(self, scenario: DeadWarsScenario) -> dict[str, str]:
        bands = zip(SIDES, scenario.forces, strict=True)
        fixed = {f"{side}-warband": f.origin or "the scenario's" for side, f in bands if f.figures or f.origin}
        return fixed | {"table": "the scenario's"}

    def position(self, rules: Rules, scenario: DeadWarsScenario, request: Request) -> Position:
        forces = scenario.forces
        wanted = {
            side: force.origin or request.options[f"{SIDES[side]}-warband"]
            for side, force in enumerate(forces)
            if not force.figures
        }
        bands = muster.chosen(rules, request, wanted)
        sides = [list(bands[side].figures) if side in bands else [] for side in (0, 1)]
        named = [Fighter(recruit.name, "") for force in forces for recruit in force.figures if recruit.name]
        for side, force in enumerate(forces):
            for recruit in force.figures:
                sides[side].append(fighter_of(rules, recruit, [*named, *sides[0], *sides[1]]))
        usual = [bands[side].name if side in bands else name for side, name in enumerate(("North", "South"))]
        names = muster.named(request, [force.name or name for force, name in zip(forces, usual, strict=True)])
        written = forces[0].figures, forces[1].figures
        return on_table(rules, scenario, names, (sides[0], sides[1]), request.on("aimed-shots"), written)

    def painted(self, home: Home, scenario: DeadWarsScenario, kind: str, cells: int) -> DeadWarsScenario:
        changed = super().painted(home, scenario, pick(kind, GROUNDS, "terrain"), cells)
        _shrine_cells(changed)
        return changed

    def sheet(self, pos: Position, rules: Rules) -> list[Panel]:
        return sheet(pos, rules)


DIRECTOR = DeadWarsDirector()
