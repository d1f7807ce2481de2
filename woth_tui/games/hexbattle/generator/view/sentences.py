"""A scenario in sentences."""

from collections import Counter
from collections.abc import Iterable

from woth_tui.game.view import dice
from woth_tui.games.hexbattle.generator import armies
from woth_tui.games.hexbattle.generator.model import Scenario, Sector
from woth_tui.games.hexbattle.generator.sectors import SECTOR_NAMES, due_words, number_of, placer, sectors_of
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES, Draft
from woth_tui.games.hexbattle.generator.tables import Generator, ScenarioRules
from woth_tui.games.hexbattle.generator.trade import owner, traded_by
from woth_tui.games.hexbattle.generator.view.board import muster_roll
from woth_tui.games.hexbattle.rules.council import Council, CouncilTables
from woth_tui.games.hexbattle.rules.troops import GROUNDS, TROOPS, Troop
from woth_tui.geometry.hexes import BOARD, SECTION, SECTIONS
from woth_tui.text import plural

EFFECTS = {
    "hill": "A hill blocks sight past it, and gives Advantage over an enemy below.",
    "forest": "A forest ends a move, blocks sight past it, and gives cover from shooting.",
    "river": "A river cannot be entered.",
    "bridge": "A bridge is open ground.",
    "ford": "A ford ends a move, and enemies have Advantage over a unit in it.",
    "rampart": "A rampart protects against attacks from the enemy's side of the board.",
}


def troop_words(troop: Troop) -> str:
    return f"{troop.title} ({troop.banner})"


def roll_words(sector: Sector, table: Generator) -> str:
    """`[2] [3][1] 2 forests`."""
    rolled = " ".join(filter(None, (dice([sector.roll]).text, dice(sector.dice).text)))
    contested = f"; placed by {SIDE_NAMES[placer(sector)]}" if sector.contested else ""
    return f"{rolled} {due_words(sector, table)}{contested}"


def headline(scenario: Scenario) -> str:
    variants = "".join(f", {variant.replace('-', ' ')}" for variant in scenario.variants)
    return f"To {plural(scenario.victory_points, 'victory point')}{variants}. {SIDE_NAMES[scenario.first]} goes first."


def council_lines(council: Council, tables: CouncilTables) -> list[str]:
    leaders = [("Warlord", council.warlord), *(("Commander", keys) for keys in council.commanders)]
    return [f"{who}: {', '.join(tables.abilities[key].name for key in keys)}" for who, keys in leaders if keys]


def trade_words(scenario: Scenario, side: int) -> list[str]:
    said = []
    if traded := traded_by(side, scenario.terrain):
        kinds = " and ".join(plural(count, kind) for kind, count in Counter(t.kind for t in traded).items())
        said.append(f"Traded a unit for {kinds}: {' '.join(t.hex for t in traded)}")
    if marker := scenario.armies[side].marker:
        said.append(f"Guards the victory marker at {marker}")
    return said


def terrain_words(scenario: Scenario) -> list[str]:
    kinds = ((kind, [terrain.hex for terrain in scenario.terrain if terrain.kind == kind]) for kind in GROUNDS)
    return [f"{kind.capitalize()}: {' '.join(hexes)}" for kind, hexes in kinds if hexes]


def section_counts(cells: Iterable[int]) -> dict[str, int]:
    cells = list(cells)
    return {name: sum(part >> cell & 1 for cell in cells) for name, part in zip(SECTIONS, SECTION, strict=True)}


def describe(scenario: Scenario, rules: ScenarioRules, cell: int) -> list[str]:
    """What is in a hex: first in a few words, then in sentences."""
    name = BOARD.names[cell]
    brief, more = [], []
    for side, army in enumerate(scenario.armies):
        brief += [f"{SIDE_NAMES[side]} {troop_words(unit.troop)}" for unit in army.units if unit.hex == name]
        for creature in (rules.council.creatures[placed.kind] for placed in army.creatures if placed.hex == name):
            brief.append(f"{SIDE_NAMES[side]} {creature.name} ({creature.banner})")
            more.append(creature.about)
    for terrain in (terrain for terrain in scenario.terrain if terrain.hex == name):
        brief.append(f"{terrain.kind} (traded by {SIDE_NAMES[owner(cell)]})" if terrain.traded else terrain.kind)
        more.append(EFFECTS[terrain.kind])
    for side in (side for side in (0, 1) if scenario.armies[side].marker == name):
        brief.append("victory marker")
        more.append(f"{SIDE_NAMES[1 - side]} has a point while one of its units stands on the marker.")
    sectors = " and ".join(SECTOR_NAMES[number] for number in sectors_of(cell))
    return [", ".join(brief) or "open ground", *filter(None, more), f"It is in the {sectors}."]


def bound_words(limit: armies.Limit) -> str:
    return f"{'min' if limit.at_least else 'max'} {limit.bound}"


def look(pos: Draft, rules: ScenarioRules) -> list[str]:
    scenario, table = pos.scenario(), rules.generator
    said = [f"The {SECTOR_NAMES[number_of(s)]} rolled {s.roll}: {due_words(s, table)}" for s in pos.sectors]
    said += terrain_words(scenario) or ["The board has no terrain"]
    for side, force in enumerate(pos.forces):
        placed = muster_roll(scenario.armies[side], rules.council)
        facts = [f"{kind.title} at {' '.join(kind.hexes)}" for kind in placed]
        facts += [f"{force.waiting.count(key)} {TROOPS[key].title} to place" for key in dict.fromkeys(force.waiting)]
        said += [f"{SIDE_NAMES[side]}: {', '.join(facts) or 'no units yet'}", *trade_words(scenario, side)]
    if pos.phase == "armies" and pos.active is not None:
        limits = armies.limits_in_sight(pos.forces[pos.active].tally, pos.terms(pos.active, table))
        said.append("Limits: " + ", ".join(f"{limit.label} {limit.have} {bound_words(limit)}" for limit in limits))
    return [f"{sentence}." for sentence in said]
