"""The board's tiles."""

from woth_tui.game.view import SIDES, Span, Tile
from woth_tui.games.hexbattle.generator.view.board import GLYPHS, creature_code, ground_tile, piece_tile, unit_code
from woth_tui.games.hexbattle.rules.state import Position, Unit, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.troops import Troop
from woth_tui.games.hexbattle.view.log import cased
from woth_tui.geometry.hexes import HEXES
from woth_tui.geometry.layout import Size
from woth_tui.text import labels

WARLORD, COMMANDER, ENGAGED = "@", "+", "x"
UNDERFOOT = GLYPHS | {"hill": "n"}  # beside a unit, a hill's own glyph would read as facing north
# A facing is drawn in the row and at the end that it points to. Dots are left for other signs.
SMALL_ARROWS = (".^.", "../", "..\\", ".v.", "/..", "\\..")
LARGE_ARROWS = (" /^\\ ", "   />", "   \\>", " \\v/ ", "</   ", "<\\   ")


def code(rules: Rules, unit: Unit) -> str:
    base = stats(rules, unit).base
    if unit.people is None:
        return creature_code(base.banner, unit.side)
    return unit_code(Troop(base.banner, base.arm, base.shots > 0, unit.people), unit.side)


def tags(pos: Position) -> list[Span]:
    """Each leader's sign and letters: `@AL`, `+be`."""
    letters = labels(leader.name for leader in pos.leaders)
    return [
        Span((COMMANDER if leader.rank else WARLORD) + cased(pair, leader.side), f"{SIDES[leader.side]} bold")
        for leader, pair in zip(pos.leaders, letters, strict=True)
    ]


def tiles(pos: Position, rules: Rules, counter: Size) -> dict[int, Tile]:
    markers = {army.marker for army in pos.armies}
    board = {cell: ground_tile(pos.field.ground.get(cell), cell in markers) for cell in HEXES}
    for cell, number in pos.layout.at.items():
        unit = pos.units[number]
        board[cell] = piece_tile(pos.field.ground.get(cell), counter, code(rules, unit), unit.side)
    return board
