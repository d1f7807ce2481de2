"""The editor's changes. Each gives a new scenario, or raises UserError. Rerolls go through the generator's steps."""

from collections.abc import Iterable
from typing import cast

from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.steps import Step
from woth_tui.errors import UserError
from woth_tui.games.hexbattle.generator import rivers
from woth_tui.games.hexbattle.generator.checks import allowance_of, land_owners, tally_of
from woth_tui.games.hexbattle.generator.generate import carry_out
from woth_tui.games.hexbattle.generator.model import Army, PlacedCreature, Scenario, Terrain, Unit
from woth_tui.games.hexbattle.generator.sectors import area_of, river_sectors
from woth_tui.games.hexbattle.generator.state import Draft, Force
from woth_tui.games.hexbattle.generator.steps.muster import Recruit, trade_steps
from woth_tui.games.hexbattle.generator.steps.placing import PlacingTurn
from woth_tui.games.hexbattle.generator.steps.terrain import FillSector, LayRivers, PlaceTerrain, RollSector
from woth_tui.games.hexbattle.generator.tables import ScenarioRules, Tradable
from woth_tui.games.hexbattle.generator.trade import marker_places, owner, traded_by
from woth_tui.games.hexbattle.rules.council import Council
from woth_tui.games.hexbattle.rules.troops import WATER, Ground, People, Troop
from woth_tui.geometry.grid import bits
from woth_tui.geometry.hexes import BOARD


def piece_at(scenario: Scenario, cell: int) -> tuple[int, Unit | PlacedCreature] | None:
    """The side that has a unit or creature in a hex, and that piece."""
    for side, army in enumerate(scenario.armies):
        for piece in army.pieces:
            if piece.cell == cell:
                return side, piece
    return None


def _with_terrain(scenario: Scenario, cell: int, new: Iterable[Terrain]) -> Scenario:
    kept = [terrain for terrain in scenario.terrain if terrain.cell != cell]
    return replace(scenario, terrain=tuple(sorted([*kept, *new], key=lambda terrain: terrain.cell)))


def paint(scenario: Scenario, cell: int, kind: Ground | None) -> Scenario:
    """None clears the hex."""
    return _with_terrain(scenario, cell, [Terrain(BOARD.names[cell], kind, kind == "rampart")] if kind else [])


def toggle_traded(scenario: Scenario, cell: int) -> Scenario:
    for terrain in scenario.terrain:
        if terrain.cell == cell and terrain.kind in ("hill", "forest"):
            return _with_terrain(scenario, cell, [replace(terrain, traded=not terrain.traded)])
    raise UserError(f"There is no hill or forest at {BOARD.names[cell]} to have traded for.")


def toggle_marker(scenario: Scenario, cell: int) -> Scenario:
    """Take away the marker in a hex, or bring there the marker of the side whose half it is."""
    name = BOARD.names[cell]
    side = next((side for side in (0, 1) if scenario.armies[side].marker == name), owner(cell))
    army = scenario.armies[side]
    return scenario.with_army(side, replace(army, marker=None if army.marker == name else name))


def remove_piece(scenario: Scenario, cell: int) -> Scenario:
    """A creature leaves its council too."""
    if (found := piece_at(scenario, cell)) is None:
        return scenario
    army = scenario.armies[found[0]]
    units = tuple(unit for unit in army.units if unit.cell != cell)
    creatures = tuple(creature for creature in army.creatures if creature.cell != cell)
    council = army.council
    if isinstance(found[1], PlacedCreature):
        council = replace(council, creatures=tuple(creature.kind for creature in creatures))
    return scenario.with_army(found[0], Army(units, council, creatures, army.marker))


def put_unit(scenario: Scenario, cell: int, side: int, troop: Troop) -> Scenario:
    """Add a unit, in place of whatever stood there."""
    scenario = remove_piece(scenario, cell)
    units = sorted([*scenario.armies[side].units, Unit.of(BOARD.names[cell], troop)], key=lambda unit: unit.cell)
    return scenario.with_army(side, replace(scenario.armies[side], units=tuple(units)))


def move_piece(scenario: Scenario, start: int, end: int) -> Scenario:
    """It changes places with any piece that is there."""
    swap = {start: BOARD.names[end], end: BOARD.names[start]}
    for side, army in enumerate(scenario.armies):
        units = sorted((replace(u, hex=swap.get(u.cell, u.hex)) for u in army.units), key=lambda unit: unit.cell)
        creatures = tuple(replace(c, hex=swap.get(c.cell, c.hex)) for c in army.creatures)
        scenario = scenario.with_army(side, replace(army, units=tuple(units), creatures=creatures))
    return scenario


def _draft_of(scenario: Scenario, seed: int) -> Draft:
    north, south = (
        Force("human", bool(traded_by(side, scenario.terrain)), a.marker, a.council, (), a.units, a.creatures)
        for side, a in enumerate(scenario.armies)
    )
    return Draft(
        seed=seed,
        victory_points=scenario.victory_points,
        variants=scenario.variants,
        sectors=scenario.sectors,
        terrain=scenario.terrain,
        forces=(north, south),
    )


def _finished(scenario: Scenario, rules: ScenarioRules, draft: Draft, *steps: Step) -> Scenario:
    """Play some steps, and then place whatever has no hex."""
    made = carry_out(rules, draft, [*steps, PlacingTurn(0)]).scenario()
    return replace(scenario, sectors=made.sectors, terrain=made.terrain, armies=made.armies)


def set_council(scenario: Scenario, rules: ScenarioRules, side: int, council: Council) -> Scenario:
    """Creatures that the new council also has stay where they are."""
    wanted, staying = list(council.creatures), []
    for creature in scenario.armies[side].creatures:
        if creature.kind in wanted:
            wanted.remove(creature.kind)
            staying.append(creature)
    draft = _draft_of(scenario, scenario.seed).changing(side, council=council, creatures=tuple(staying))
    return _finished(scenario, rules, draft)


def reroll_army(scenario: Scenario, rules: ScenarioRules, side: int, seed: int) -> Scenario:
    """New units in new places. The side keeps its council and any trade, and hires whom the enemy has not."""
    own, enemy = tally_of(scenario.armies[side]), tally_of(scenario.armies[1 - side])
    hires: People = "goblin" if enemy.dwarves else "dwarf"
    if not enemy.dwarves and not enemy.goblins and not own.dwarves:
        hires = "goblin" if own.goblins or Stream(seed, "hires").below(2) else "dwarf"
    draft = _draft_of(scenario, seed).changing(side, hires=hires, units=(), creatures=())
    allowance = allowance_of(scenario, rules.generator)
    return _finished(scenario, rules, replace(draft, allowance=allowance), Recruit(side))


def reroll_sector(scenario: Scenario, rules: ScenarioRules, number: int, seed: int) -> Scenario:
    """New dice for one sector. A river that it joins or leaves is laid again, and whatever that floods is moved."""
    table, owners = rules.generator, land_owners(scenario, rules.generator)
    draft = carry_out(rules, _draft_of(scenario, seed), [RollSector(number)])

    wet = {*river_sectors(scenario.sectors, table), *river_sectors(draft.sectors, table)}
    relaid = next((system for system in rivers.systems(wet) if number in system), frozenset({number}))
    drained = area_of(relaid) & ~area_of(wet - relaid)
    water = tuple(t for t in scenario.terrain if t.kind in WATER and not drained >> t.cell & 1)
    draft = carry_out(rules, replace(draft, terrain=water), [LayRivers(tuple(relaid))])
    flooded = draft.hexes() & ~bits(terrain.cell for terrain in water)

    land = [t for t in scenario.terrain if t.kind not in WATER and owners.get(t.cell) != number]
    draft = replace(draft, terrain=(*draft.terrain, *(t for t in land if not flooded >> t.cell & 1)))
    moved = [
        PlaceTerrain(owner(t.cell), owners[t.cell], "hill" if t.kind == "hill" else "forest", 1)
        for t in land
        if flooded >> t.cell & 1 and t.cell in owners
    ]
    draft = carry_out(rules, draft, [FillSector(number), *moved])

    steps: list[Step] = []
    for side, force in enumerate(draft.forces):
        draft = draft.changing(
            side,
            waiting=tuple(unit.troop.key for unit in force.units if flooded >> unit.cell & 1),
            units=tuple(unit for unit in force.units if not flooded >> unit.cell & 1),
            creatures=tuple(creature for creature in force.creatures if not flooded >> creature.cell & 1),
        )
        before, after = traded_by(side, scenario.terrain), traded_by(side, draft.terrain)
        spoiled = marker_places(side, before, bits(scenario.ground)) & ~marker_places(side, after, draft.hexes())
        if len(after) < len(before) or (force.marker and spoiled >> BOARD.index[force.marker] & 1):
            draft = replace(draft, terrain=tuple(terrain for terrain in draft.terrain if terrain not in after))
            steps += trade_steps(side, cast(Tradable, before[0].kind), len(before))
    return _finished(scenario, rules, draft, *steps)
