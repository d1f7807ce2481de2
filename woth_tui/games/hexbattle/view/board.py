"""The board's tiles."""

from woth_tui.game.view import SIDES, Line, Span, Tile, fitted, line
from woth_tui.games.hexbattle.generator.view.board import GLYPHS, MARKER, badge, creature_code, ground_tile, unit_code
from woth_tui.games.hexbattle.rules.state import Position, Unit, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.troops import Troop
from woth_tui.games.hexbattle.view.log import cased
from woth_tui.geometry.hexes import HEXES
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


def tiles(pos: Position, rules: Rules, large: bool) -> dict[int, Tile]:
    markers, signs = {army.marker for army in pos.armies}, tags(pos)
    board = {cell: ground_tile(cell, pos.field.ground.get(cell), large, cell in markers) for cell in HEXES}
    for number, leader in enumerate(pos.leaders):
        if leader.hex is not None and leader.hex not in pos.layout.at:
            under = board[leader.hex]
            rows = (
                (under.rows[0], line(" ", signs[number], " "), under.rows[2])
                if large
                else (line(signs[number]), under.rows[1])
            )
            board[leader.hex] = Tile(rows, under.ground, solid=True)
    for cell, number in pos.layout.at.items():
        leader_here = pos.leader_at(cell)
        sign = None if leader_here is None else signs[leader_here]
        board[cell] = Tile(_unit_rows(pos, rules, number, sign, cell in markers, large), board[cell].ground, solid=True)
    return board


def _unit_rows(
    pos: Position, rules: Rules, number: int, sign: Span | None, marker: bool, large: bool
) -> tuple[Line, ...]:
    unit = pos.units[number]
    own, ground = stats(rules, unit), pos.field.ground.get(unit.hex)
    tone, northward = f"{SIDES[unit.side]} bold", unit.facing in (5, 0, 1)
    health = "warn" if unit.strength < own.strength else "title"
    if unit.strength <= 2:
        health = "bad bold"
    clash = Span(ENGAGED, "blood bold") if number in pos.layout.foes else None
    under = Span(UNDERFOOT[ground]) if ground else None
    if marker:
        under = Span(MARKER, "warn bold")
    if large:
        name = line(
            fitted(badge(code(rules, unit), own.base.banner, unit.side), 3),
            Span(f"{min(unit.strength, 99):>2}", health),
        )
        back = line(under or " ", sign or ("  !" if unit.effects else "   "), clash or " ")
        arrow = line(Span(LARGE_ARROWS[unit.facing], tone))
        return (arrow, name, back) if northward else (back, name, arrow)
    strength = str(unit.strength) if unit.strength < 10 else ">"
    name = line(badge(code(rules, unit)[:2], own.base.banner, unit.side), Span(strength, health))
    first = Span(sign.text[0], "warn bold") if sign else under
    spare = iter((first or Span(" "), clash or (under if sign else None) or Span(" ")))
    arrow = line(*(next(spare) if char == "." else Span(char, tone) for char in SMALL_ARROWS[unit.facing]))
    return (arrow, name) if northward else (name, arrow)
