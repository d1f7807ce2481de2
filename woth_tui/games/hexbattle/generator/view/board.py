"""How terrain and units look on the hex board, in a scenario and in a battle.

A unit is a banner letter (Green, Blue, Red), a letter for its type (Foot, Archers or crossbows, Horse, Monster) and,
for a mercenary, one for its people (Dwarf, Goblin). North is upper case and south lower case.
"""

from typing import NamedTuple

from woth_tui.game.view import SIDES, Line, Span, Tile, line
from woth_tui.games.hexbattle.generator.model import Army, Scenario
from woth_tui.games.hexbattle.rules.council import CouncilTables
from woth_tui.games.hexbattle.rules.troops import TROOPS, Ground, Troop
from woth_tui.geometry.hexes import BOARD, HEXES
from woth_tui.geometry.layout import Size

MARKER = "*"
TONES = {"hill": "hill", "forest": "forest", "river": "water", "bridge": "bridge", "ford": "ford", "rampart": "rampart"}
GLYPHS = {"hill": "^", "forest": "&", "river": "~", "bridge": "=", "ford": "%", "rampart": "#"}


def _cased(letters: str, side: int) -> str:
    return letters.lower() if side else letters.upper()


def unit_code(troop: Troop, side: int) -> str:
    """Two letters, or three for a mercenary: `BF`, `gag`."""
    kind = "a" if troop.ranged else {"foot": "f", "cavalry": "h"}[troop.arm]
    return _cased(troop.banner[0] + kind + ("" if troop.people == "human" else troop.people[0]), side)


def creature_code(banner: str, side: int) -> str:
    return _cased(f"{banner[0]}m", side)


def badge(code: str, banner: str, side: int) -> Line:
    """A code in colour: the first letter in its banner's, and the rest in its side's."""
    return (Span(code[0], f"{banner} bold"), Span(code[1:], f"{SIDES[side]} bold"))


def ground_tile(kind: Ground | None, marker: bool = False) -> Tile:
    rows = (line(Span(MARKER, "warn bold")),) if marker else ()
    return Tile(TONES[kind], GLYPHS[kind], rows) if kind else Tile(rows=rows)


def piece_tile(kind: Ground | None, counter: Size, code: str, side: int) -> Tile:
    ground = ground_tile(kind)
    row = line(Span(code.ljust(max(counter.columns - 1, 3)), f"{SIDES[side]}-counter"))
    return Tile(ground.ground, ground.glyph, (row, row), solid=True)


class Mustered(NamedTuple):
    code: str
    banner: str
    title: str
    hexes: list[str]


def muster_roll(army: Army, side: int, tables: CouncilTables) -> list[Mustered]:
    """Each kind of unit and creature in an army, with the hexes that it stands in."""
    troops = (*TROOPS.values(), *(unit.troop for unit in army.units))
    roll = {t: Mustered(unit_code(t, side), t.banner, t.title.capitalize(), []) for t in troops}
    beasts = {key: Mustered(creature_code(c.banner, side), c.banner, c.name, []) for key, c in tables.creatures.items()}
    for unit in army.units:
        roll[unit.troop].hexes.append(unit.hex)
    for creature in army.creatures:
        beasts[creature.kind].hexes.append(creature.hex)
    return [kind for kind in (*roll.values(), *beasts.values()) if kind.hexes]


def scenario_tiles(scenario: Scenario, tables: CouncilTables, counter: Size) -> dict[int, Tile]:
    ground, markers = scenario.ground, {BOARD.index[army.marker] for army in scenario.armies if army.marker}
    tiles = {cell: ground_tile(ground.get(cell), cell in markers) for cell in HEXES}
    for side, army in enumerate(scenario.armies):
        for code, _, _, hexes in muster_roll(army, side, tables):
            for cell in map(BOARD.index.__getitem__, hexes):
                tiles[cell] = piece_tile(ground.get(cell), counter, code, side)
    return tiles
