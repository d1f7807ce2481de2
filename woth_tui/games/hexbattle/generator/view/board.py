"""How terrain and units look on the hex board, in a scenario and in a battle.

A unit is a banner letter (Green, Blue, Red), a letter for its type (Foot, Archers or crossbows, Horse, Monster) and,
for a mercenary, one for its people (Dwarf, Goblin). North is upper case and south lower case.
"""

from functools import cache
from typing import NamedTuple

from woth_tui.game.view import SIDES, Line, Span, Tile, line
from woth_tui.games.hexbattle.generator.model import Army, Scenario
from woth_tui.games.hexbattle.rules.council import CouncilTables
from woth_tui.games.hexbattle.rules.troops import TROOPS, Ground, Troop
from woth_tui.geometry.hexes import BOARD, HEXES, SECTION

MARKER = "*"
TONES = {"hill": "hill", "forest": "forest", "river": "water", "bridge": "cover", "ford": "water", "rampart": "wall"}
GLYPHS = {"hill": "^", "forest": "&", "river": "~", "bridge": "=", "ford": "%", "rampart": "#"}
_SMALL = {
    "hill": (" ^ ", "^^^"),
    "forest": ("&&&", "&&&"),
    "river": ("~~~", "~~~"),
    "bridge": ("===", "==="),
    "ford": ("~%~", "%%%"),
    "rampart": ("# #", "###"),
}
_LARGE = {
    "hill": ("  ^  ", " ^^^ ", "^^^^^"),
    "forest": (" & & ", "&&&&&", " & & "),
    "river": ("~~~~~", "~~~~~", "~~~~~"),
    "bridge": ("~===~", "=====", "~===~"),
    "ford": ("~%~%~", "%%%%%", "~%~%~"),
    "rampart": ("# # #", "#####", "#####"),
}
_SHARED = SECTION[1] & (SECTION[0] | SECTION[2])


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


def ground_rows(cell: int, kind: Ground | None, large: bool, marker: bool = False) -> list[str]:
    """A hex with nobody in it. A large open hex shows its name; a section line runs through a shared one."""
    if kind:
        rows = list((_LARGE if large else _SMALL)[kind])
    elif large:
        rule = "  :  " if _SHARED >> cell & 1 else "     "
        rows = [rule, f"{BOARD.names[cell]:>3}  ", rule]
    else:
        rows = [" : ", " : "] if _SHARED >> cell & 1 else [" . ", "   "]
    if marker:
        mark = MARKER if kind and not large else f"({MARKER})"
        margin = (len(rows[-1]) - len(mark)) // 2
        rows[-1] = rows[-1][:margin] + mark + rows[-1][margin + len(mark) :]
    return rows


@cache
def ground_tile(cell: int, kind: Ground | None, large: bool, marker: bool = False) -> Tile:
    rows = [line(Span(row, "" if kind else "dim")) for row in ground_rows(cell, kind, large, marker)]
    if marker:
        left, mark, right = rows[-1][0].text.partition(MARKER)
        rows[-1] = line(left, Span(mark, "warn bold"), right)
    return Tile(tuple(rows), TONES[kind] if kind else "open")


def piece_tile(cell: int, kind: Ground | None, large: bool, marker: bool, code: str, banner: str, side: int) -> Tile:
    """A unit or creature on a scenario's map, with its hex's terrain showing beneath it."""
    ground = ground_tile(cell, kind, large, marker)
    label = line(badge(code, banner, side), " " * (3 - len(code)))
    if not large:
        return Tile((label, ground.rows[-1] if kind or marker else line("   ")), ground.ground, solid=True)
    name = line(Span(f"{BOARD.names[cell]:>3}  ", "dim"))
    return Tile((name, line(" ", label, " "), ground.rows[-1]), ground.ground, solid=True)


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


def scenario_tiles(scenario: Scenario, tables: CouncilTables, large: bool) -> dict[int, Tile]:
    ground, markers = scenario.ground, {BOARD.index[army.marker] for army in scenario.armies if army.marker}
    tiles = {cell: ground_tile(cell, ground.get(cell), large, cell in markers) for cell in HEXES}
    for side, army in enumerate(scenario.armies):
        for code, banner, _, hexes in muster_roll(army, side, tables):
            for cell in map(BOARD.index.__getitem__, hexes):
                tiles[cell] = piece_tile(cell, ground.get(cell), large, cell in markers, code, banner, side)
    return tiles
