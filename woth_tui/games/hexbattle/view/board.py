"""The board's tiles."""

import re

from msgspec.structs import replace

from woth_tui.game.view import SIDES, Line, Span, Tile, line
from woth_tui.games.hexbattle.generator.view.board import ground_tile, ground_tiles, piece_tile
from woth_tui.games.hexbattle.generator.view.counters import MARKER, Face, Kind, cased, creature_kind, troop_kind
from woth_tui.games.hexbattle.rules.state import Leader, Position, Unit, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.troops import Troop
from woth_tui.geometry.layout import Size
from woth_tui.text import labels

WARLORD, COMMANDER = "@", "+"
_ORDINAL = re.compile(r"[0-9]{1,2}(st|nd|rd|th)\b")


def kind_of(rules: Rules, unit: Unit) -> Kind:
    base = stats(rules, unit).base
    if unit.people is None:
        return creature_kind(rules.council.creatures[unit.kind].name, base.banner)
    return troop_kind(Troop(base.banner, base.arm, base.shots > 0, unit.people))


def ordinal(unit: Unit) -> str:
    """The `3rd` of `3rd Foot`."""
    return found[0] if (found := _ORDINAL.match(unit.name)) else ""


def brief_name(rules: Rules, unit: Unit) -> str:
    """What its counter calls it, for where its own name is too long."""
    kind = kind_of(rules, unit)
    sort = (kind.people or kind.weight).title()  # without its number, or it would pass for a plain `1st Foot`
    return f"{sort or ordinal(unit)} {kind.words[0].title()}".strip()


def _sign(leader: Leader) -> str:
    return COMMANDER if leader.rank else WARLORD


def _chip(leader: Leader, letters: str) -> Line:
    tone = f"{SIDES[leader.side]}-counter"
    return Span(_sign(leader), f"{tone} leader"), Span(cased(letters, leader.side), tone)


def tags(pos: Position) -> list[Line]:
    """Each leader's small counter: `@AL`, `+be`."""
    letters = labels(leader.name for leader in pos.leaders)
    return [_chip(leader, pair) for leader, pair in zip(pos.leaders, letters, strict=True)]


def face_of(pos: Position, rules: Rules, number: int) -> Face:
    unit, leader = pos.units[number], pos.leader_of(number)
    return Face(
        kind_of(rules, unit),
        unit.side,
        unit.facing,
        unit.strength,
        stats(rules, unit).strength,
        ordinal(unit),
        "" if leader is None else _sign(pos.leaders[leader]),
        number in pos.layout.foes,
    )


def _lone_rows(leader: Leader, tag: Line, counter: Size, marker: bool) -> tuple[Line, ...]:
    """His whole name if it fits, and otherwise his two letters."""
    fits = counter.rows > 2 and leader.name.isascii() and len(leader.name) < counter.columns
    above: list[Line] = [()] * ((counter.rows - 1) // 2)
    below = [line(" ", Span(MARKER, "site"))] if marker else []
    return *above, _chip(leader, leader.name) if fits else tag, *below


def tiles(pos: Position, rules: Rules, counter: Size) -> dict[int, Tile]:
    ground, markers = pos.field.ground, {army.marker for army in pos.armies}
    board = ground_tiles(ground, markers, counter)
    for leader, tag in zip(pos.leaders, tags(pos), strict=True):
        if leader.hex is not None:
            rows = _lone_rows(leader, tag, counter, leader.hex in markers)
            board[leader.hex] = replace(ground_tile(ground.get(leader.hex)), rows=rows, solid=True)
    for cell, number in pos.layout.at.items():
        board[cell] = piece_tile(ground.get(cell), counter, face_of(pos, rules, number), cell in markers)
    return board
