"""Scenarios and their making, in words."""

from collections import Counter
from collections.abc import Iterable

from woth_tui.engine.events import Event
from woth_tui.game.view import SIDES, Span, Told, dice, line
from woth_tui.games.hexbattle.generator import events as e
from woth_tui.games.hexbattle.generator.model import Scenario, Sector
from woth_tui.games.hexbattle.generator.sectors import AREA, SECTOR_NAMES, due_words, number_of, placer, sectors_of
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES
from woth_tui.games.hexbattle.generator.tables import Generator, ScenarioRules
from woth_tui.games.hexbattle.generator.trade import owner, traded_by
from woth_tui.games.hexbattle.rules.council import Council, CouncilTables
from woth_tui.games.hexbattle.rules.troops import GROUNDS, TROOPS, Troop
from woth_tui.geometry.grid import cells_of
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


def side_span(side: int) -> Span:
    return Span(SIDE_NAMES[side], SIDES[side])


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
    traded, marker = traded_by(side, scenario.terrain), scenario.armies[side].marker
    kinds = " and ".join(plural(count, kind) for kind, count in Counter(t.kind for t in traded).items())
    return [
        *([f"Traded a unit for {kinds}: {' '.join(t.hex for t in traded)}"] if traded else []),
        *([f"Guards the victory marker at {marker}"] if marker else []),
    ]


def terrain_words(scenario: Scenario) -> list[str]:
    kinds = ((kind, [terrain.hex for terrain in scenario.terrain if terrain.kind == kind]) for kind in GROUNDS)
    return [f"{kind.capitalize()}: {' '.join(hexes)}" for kind, hexes in kinds if hexes]


def section_counts(cells: Iterable[int]) -> dict[str, int]:
    cells = list(cells)
    return {name: sum(part >> cell & 1 for cell in cells) for name, part in zip(SECTIONS, SECTION, strict=True)}


def describe(scenario: Scenario, rules: ScenarioRules, cell: int) -> list[str]:
    """What is in a hex: first in a few words, then in sentences."""
    brief, more, name = [], [], BOARD.names[cell]
    for side, army in enumerate(scenario.armies):
        brief += [f"{SIDE_NAMES[side]} {troop_words(unit.troop)}" for unit in army.units if unit.hex == name]
        for creature in (rules.council.creatures[placed.kind] for placed in army.creatures if placed.hex == name):
            brief.append(f"{SIDE_NAMES[side]} {creature.name} ({creature.banner})")
            more.append(creature.about)
    for terrain in (terrain for terrain in scenario.terrain if terrain.hex == name):
        brief.append(f"{terrain.kind}{f' (traded by {SIDE_NAMES[owner(cell)]})' * terrain.traded}")
        more.append(EFFECTS[terrain.kind])
    for side in (side for side in (0, 1) if scenario.armies[side].marker == name):
        brief.append("victory marker")
        more.append(f"{SIDE_NAMES[1 - side]} has a point while one of its units stands on the marker.")
    sectors = " and ".join(SECTOR_NAMES[number] for number in sectors_of(cell))
    return [", ".join(brief) or "open ground", *filter(None, more), f"It is in the {sectors}."]


def tell(event: Event, rules: ScenarioRules) -> Told:
    match event:
        case e.SectorRolled(sector):
            name, rolled = SECTOR_NAMES[number_of(sector)].capitalize(), dice((sector.roll, *sector.dice))
            area = tuple(cells_of(AREA[number_of(sector)]))
            return Told(line(f"{name}: ", rolled, f" {due_words(sector, rules.generator)}."), area)
        case e.SectorContested(sector, die):
            name = SECTOR_NAMES[number_of(sector)]
            return Told(line(dice([die]), " ", side_span(placer(sector)), f" places the {name}."), minor=True)
        case e.TerrainPlaced(side, cell, kind):
            what = "runs the river through" if kind == "river" else f"puts a {kind} at"
            return Told(line(side_span(side), f" {what} {BOARD.names[cell]}."), (cell,))
        case e.AllowanceSet(faces, units):
            return Told(line(dice(faces), " " * len(faces), f"Each side has {units} units."))
        case e.DwarvesWon(side):
            return Told(line(side_span(side), " may hire dwarves, and ", side_span(1 - side), " goblins."))
        case e.Traded(side, kind):
            return Told(line(side_span(side), f" gives up a unit for {kind}s."))
        case e.MarkerPlaced(side, cell):
            return Told(line(side_span(side), f" guards a victory marker at {BOARD.names[cell]}."), (cell,))
        case e.Recruited(side, troop):
            return Told(line(side_span(side), f" recruits {TROOPS[troop].title}."), minor=True)
        case e.CouncilChosen(side, name):
            return Told(line(side_span(side), f" takes its council: {name}."))
        case e.UnitPlaced(side, cell, troop):
            return Told(line(side_span(side), f" places {TROOPS[troop].title} at {BOARD.names[cell]}."), (cell,))
        case e.CreaturePlaced(side, cell, name):
            return Told(line(side_span(side), f" places its {name} at {BOARD.names[cell]}."), (cell,))
    assert isinstance(event, e.FirstTurnChosen)
    choice = "takes the first turn" if event.first == event.side else f"lets {SIDE_NAMES[event.first]} go first"
    return Told(line(side_span(event.side), f" {choice}."))
