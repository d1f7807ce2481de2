"""How terrain and a scenario's units look on the hex board."""

from collections.abc import Container, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from woth_tui.game.view import Span, Tile, line
from woth_tui.games.hexbattle.generator.model import Army, Scenario
from woth_tui.games.hexbattle.generator.view.counters import MARKER, Face, Kind, counter_rows, creature_kind, troop_kind
from woth_tui.games.hexbattle.rules.council import CouncilTables
from woth_tui.games.hexbattle.rules.troops import TROOPS, Ground
from woth_tui.geometry.arcs import NORTH, SOUTH
from woth_tui.geometry.hexes import BOARD, HEXES
from woth_tui.geometry.layout import Size

TONES = {"hill": "hill", "forest": "forest", "river": "water", "bridge": "bridge", "ford": "ford", "rampart": "rampart"}
GLYPHS = {"hill": "^", "forest": "&", "river": "~", "bridge": "=", "ford": "%", "rampart": "#"}


def ground_tile(kind: Ground | None) -> Tile:
    return Tile(TONES[kind], GLYPHS[kind]) if kind else Tile()


def marker_tile(kind: Ground | None, counter: Size) -> Tile:
    """A victory marker that nobody stands on."""
    sign = line(" " * ((counter.columns - 3) // 2), Span(f"({MARKER})", "counter"))
    return replace(ground_tile(kind), rows=(*[()] * ((counter.rows - 1) // 2), sign))


@lru_cache(maxsize=512)
def piece_tile(kind: Ground | None, counter: Size, face: Face, marker: bool) -> Tile:
    ground = ground_tile(kind)
    glyph = Span(ground.glyph, ground.ground) if kind else None
    return replace(ground, rows=counter_rows(face, counter, glyph, marker), solid=True)


def ground_tiles(ground: Mapping[int, Ground], markers: Container[int | None], counter: Size) -> dict[int, Tile]:
    return {
        cell: marker_tile(ground.get(cell), counter) if cell in markers else ground_tile(ground.get(cell))
        for cell in HEXES
    }


class Mustered(NamedTuple):
    kind: Kind
    title: str
    hexes: list[str]


def muster_roll(army: Army, tables: CouncilTables) -> list[Mustered]:
    """Each kind of unit and creature in an army, with the hexes that it stands in."""
    troops = (*TROOPS.values(), *(unit.troop for unit in army.units))
    roll = {t: Mustered(troop_kind(t), t.title.capitalize(), []) for t in troops}
    beasts = {key: Mustered(creature_kind(c.name, c.banner), c.name, []) for key, c in tables.creatures.items()}
    for unit in army.units:
        roll[unit.troop].hexes.append(unit.hex)
    for creature in army.creatures:
        beasts[creature.kind].hexes.append(creature.hex)
    return [kind for kind in (*roll.values(), *beasts.values()) if kind.hexes]


def scenario_tiles(scenario: Scenario, tables: CouncilTables, counter: Size) -> dict[int, Tile]:
    ground, markers = scenario.ground, {BOARD.index[army.marker] for army in scenario.armies if army.marker}
    tiles = ground_tiles(ground, markers, counter)
    for side, army in enumerate(scenario.armies):
        for kind, _, hexes in muster_roll(army, tables):
            face = Face(kind, side, NORTH if side else SOUTH)
            for cell in map(BOARD.index.__getitem__, hexes):
                tiles[cell] = piece_tile(ground.get(cell), counter, face, cell in markers)
    return tiles
