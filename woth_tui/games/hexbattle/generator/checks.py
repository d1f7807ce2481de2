"""What is wrong with a scenario: things that make it unplayable, and generator rules that it merely breaks."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from woth_tui.errors import UserError
from woth_tui.games.hexbattle.generator import armies, rivers, sectors
from woth_tui.games.hexbattle.generator.model import Army, Scenario, Unit
from woth_tui.games.hexbattle.generator.sectors import AREA, SECTOR_NAMES, SECTORS, Due, area_of, dues, number_of
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES
from woth_tui.games.hexbattle.generator.tables import Generator, ScenarioRules
from woth_tui.games.hexbattle.generator.trade import marker_places, traded_by
from woth_tui.games.hexbattle.rules.council import Council, problems
from woth_tui.games.hexbattle.rules.troops import CROSSINGS, KINDS, TROOPS, WATER
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import AROUND, BACK_ROWS, BOARD, DISTANCE, EVERYWHERE, HALVES, SECTION, SECTIONS, pieces
from woth_tui.text import pick, plural, some

MOST_UNITS = 40


def _named(hexes: int) -> str:
    return some([BOARD.names[cell] for cell in cells_of(hexes)], 6)


def _hexes(scenario: Scenario, *kinds: str) -> int:
    return bits(terrain.cell for terrain in scenario.terrain if terrain.kind in kinds)


# What cannot be played


def check_playable(scenario: Scenario, rules: ScenarioRules) -> None:
    """Raise UserError, naming the hex or unit, if no battle could be fought on this."""
    for army, name in zip(scenario.armies, SIDE_NAMES, strict=True):
        if not 1 <= len(army.units) <= MOST_UNITS:
            raise UserError(f"{name} has {len(army.units)} units; an army needs from 1 to {MOST_UNITS}.")
        if missing := Counter(army.council.creatures) - Counter(creature.kind for creature in army.creatures):
            raise UserError(f"{name}'s council has a {next(iter(missing))} that stands on no hex.")
    check_board(scenario, rules)


def check_board(scenario: Scenario, rules: ScenarioRules) -> None:
    """The part of `check_playable` that also holds for a scenario that is only half made."""
    standing = [piece for army in scenario.armies for piece in army.pieces]
    repeats = (
        ("{} has two terrains; a hex holds one.", [terrain.hex for terrain in scenario.terrain]),
        ("{} has two units; a hex holds one.", [piece.hex for piece in standing]),
        ("The {} sector is listed twice.", [SECTOR_NAMES[number_of(sector)] for sector in scenario.sectors]),
    )
    for message, names in repeats:
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise UserError(message.format(twice[0]))
    if drowned := bits(piece.cell for piece in standing) & _hexes(scenario, "river"):
        raise UserError(f"A unit cannot stand in the river at {_named(drowned)}.")
    for army, name in zip(scenario.armies, SIDE_NAMES, strict=True):
        for unit in army.units:
            _check_unit(unit, rules, name)
        check_council(army.council, rules, name)
        if stray := Counter(creature.kind for creature in army.creatures) - Counter(army.council.creatures):
            creature = [creature for creature in army.creatures if creature.kind in stray][-1]
            raise UserError(f"{name}'s {creature.kind} at {creature.hex} is not among its council's creatures.")


def _check_unit(unit: Unit, rules: ScenarioRules, side: str) -> None:
    if (unit.banner, unit.arm, unit.ranged) not in KINDS:
        raise UserError(f"{side}'s unit at {unit.hex}: only green or blue foot can be ranged.")
    if unit.troop.key not in TROOPS:
        raise UserError(f"{side}'s unit at {unit.hex}: dwarves fight only on foot.")
    if (kind := unit.troop.house) and kind not in rules.troops:
        raise UserError(f"{side}'s unit at {unit.hex} is of the kind '{kind}', which none of your house rules adds.")


def check_council(council: Council, rules: ScenarioRules, side: str) -> None:
    tables = rules.council
    for key in council.abilities:
        pick(key, (key for key, ability in tables.abilities.items() if ability.list), f"ability in {side}'s council:")
    for key in council.creatures:
        pick(key, tables.creatures, f"creature in {side}'s council:")
    if len(council.commanders) > tables.commanders:
        raise UserError(f"{side}'s council: {problems(council, tables)[0]}")


# What the generator would not have made


def broken_rules(scenario: Scenario, rules: ScenarioRules) -> list[str]:
    """Each generator rule that a playable scenario breaks, as a sentence."""
    table = rules.generator
    found = [*_land(scenario, table), *_rivers(scenario, table), *_sizes(scenario, table)]
    for side, army in enumerate(scenario.armies):
        wrong = [*_army(scenario, side, table), *_trade(scenario, side, table), *_placing(scenario, side, table)]
        found += [f"{SIDE_NAMES[side]}: {problem}." for problem in wrong]
        found += [f"{SIDE_NAMES[side]}'s council: {p}" for p in problems(army.council, rules.council)]
    north, south = (army.pieces for army in scenario.armies)
    if close := [f"{a.hex} and {b.hex}" for a in north for b in south if DISTANCE[a.cell][b.cell] < table.gap]:
        found.append(f"Enemies start at least {table.gap} hexes apart; not so {some(close, 3)}.")
    return found


def land_owners(scenario: Scenario, table: Generator) -> dict[int, int]:
    """The sector of each hill and forest that was not traded for."""
    land = {t.cell: t.kind for t in scenario.terrain if t.kind in ("hill", "forest") and not t.traded}
    return sectors.share_out(land, {number_of(sector): dues(sector, table) for sector in scenario.sectors})


def _land(scenario: Scenario, table: Generator) -> Iterator[str]:
    owners, ground = land_owners(scenario, table), scenario.ground
    if missing := [SECTOR_NAMES[n] for n in SECTORS if n not in map(number_of, scenario.sectors)]:
        yield f"No roll is on record for {some(missing, 6)}."
    for sector in scenario.sectors:
        has = Counter(ground[cell] for cell, number in owners.items() if number == number_of(sector))
        if all(due.misfit(has["forest"], has["hill"]) for due in dues(sector, table)):
            found = Due(forests=has["forest"], hills=has["hill"]) if has else "no forest or hill"
            yield f"The {SECTOR_NAMES[number_of(sector)]} rolled {sectors.due_words(sector, table)}, but has {found}."


def _rivers(scenario: Scenario, table: Generator) -> Iterator[str]:
    water, crossings = _hexes(scenario, *WATER), _hexes(scenario, *CROSSINGS)
    wet = sectors.river_sectors(scenario.sectors, table)
    if stray := water & ~area_of(wet):
        yield f"The river at {_named(stray)} is in no sector that rolled one."
    for number in wet:
        if (length := (water & AREA[number]).bit_count()) < table.river_shortest:
            hexes = plural(length, "hex", "hexes")
            yield f"The {SECTOR_NAMES[number]} river covers {hexes}; it needs {table.river_shortest}."
    for system in rivers.systems(wet):
        area, names = area_of(system), " and ".join(SECTOR_NAMES[n] for n in sorted(system))
        if len(parts := pieces(water & area)) > 1:
            yield f"The {names} river is in {len(parts)} pieces; it should be one."
        if not _one_each(crossings & area, sorted(system)):
            each = "for each sector" if len(system) > 1 else "only"
            yield f"The {names} river needs one bridge or ford {each}; it has {_named(crossings & area) or 'none'}."
    banks = ((cell, combinations(cells_of(AROUND[cell] & water), 2)) for cell in cells_of(water))
    if wide := bits(cell for cell, pairs in banks if any(DISTANCE[a][b] == 1 for a, b in pairs)):
        yield f"The river is more than one hex wide at {_named(wide)}."
    if cut_off := sorted(pieces(EVERYWHERE & ~water | crossings), key=int.bit_count)[:-1]:
        yield f"The river cuts off {_named(sum(cut_off))}."


def _one_each(crossings: int, numbers: list[int]) -> bool:
    if not numbers:
        return not crossings
    return any(_one_each(crossings ^ 1 << cell, numbers[1:]) for cell in cells_of(crossings & AREA[numbers[0]]))


def _army_problems(scenario: Scenario, side: int, allowance: int, table: Generator) -> list[str]:
    if traded_by(side, scenario.terrain):
        allowance -= 1
    terms = armies.terms_of(table, allowance, "human", "mercenary-costs" in scenario.variants)
    return armies.army_problems(tally_of(scenario.armies[side]), terms)


def allowance_of(scenario: Scenario, table: Generator) -> int:
    """The units each side had to spend: as recorded, or else the number that best fits both armies."""
    amount = table.allowance.get(str(scenario.victory_points))
    possible = amount.values if amount else [max(len(army.units) for army in scenario.armies)]
    return scenario.allowance or min(
        possible, key=lambda units: sum(len(_army_problems(scenario, side, units, table)) for side in (0, 1))
    )


def tally_of(army: Army) -> armies.Tally:
    return armies.tally(unit.troop for unit in army.units)


def _sizes(scenario: Scenario, table: Generator) -> Iterator[str]:
    amount = table.allowance.get(str(scenario.victory_points))
    if amount is None:
        yield f"A battle is to {' or '.join(table.allowance)} victory points, not {scenario.victory_points}."
    elif scenario.allowance and scenario.allowance not in amount.values:
        yield f"At {scenario.victory_points} victory points a side has {amount} units, not {scenario.allowance}."
    north, south = map(tally_of, scenario.armies)
    if (north.dwarves and south.dwarves) or (north.goblins and south.goblins):
        yield "Both sides have hired the same people; one may hire dwarves and the other goblins."


def _army(scenario: Scenario, side: int, table: Generator) -> Iterator[str]:
    army = tally_of(scenario.armies[side])
    yield from _army_problems(scenario, side, allowance_of(scenario, table), table)
    if army.dwarves and army.goblins:
        yield "a side may hire dwarves or goblins, not both"


def _trade(scenario: Scenario, side: int, table: Generator) -> Iterator[str]:
    traded, marker = traded_by(side, scenario.terrain), scenario.armies[side].marker
    if not traded:
        if marker:
            yield f"it has a victory marker at {marker}, but traded for no terrain"
        return
    if Counter(terrain.kind for terrain in traded) not in [{kind: n} for kind, n in table.trades.items()]:
        offered = " or ".join(plural(count, kind) for kind, count in table.trades.items())
        yield f"a unit is traded for {offered}, not {some([f'{t.kind} {t.hex}' for t in traded], 4)}"
    if outside := bits(terrain.cell for terrain in traded) & ~BACK_ROWS[side]:
        yield f"traded terrain goes in its own four rows, not at {_named(outside)}"
    if not marker:
        yield "having traded for terrain, it must place a victory marker"
    elif not marker_places(side, traded, bits(scenario.ground)) >> BOARD.index[marker] & 1:
        yield f"the victory marker at {marker} must be on its traded hill or forest, or directly behind a rampart"


def _placing(scenario: Scenario, side: int, table: Generator) -> Iterator[str]:
    army = scenario.armies[side]
    units = bits(unit.cell for unit in army.units)
    standing = bits(piece.cell for piece in army.pieces)
    if forward := standing & ~BACK_ROWS[side]:
        yield f"units start in the four {HALVES[side]}ern rows, not at {_named(forward)}"
    if wet := standing & _hexes(scenario, *WATER):
        yield f"units do not start on a bridge or ford, as at {_named(wet)}"
    for section, name in zip(SECTION, SECTIONS, strict=True):
        if (count := (units & section).bit_count()) < table.units_per_section:
            yield f"the {name} has {plural(count, 'unit')}; each section needs {table.units_per_section}"
