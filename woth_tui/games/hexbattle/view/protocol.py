"""The `position` object of the line protocol."""

from typing import Any

from woth_tui.game.view import SIDES
from woth_tui.games.hexbattle.rules.habits.catalogue import habits
from woth_tui.games.hexbattle.rules.options import leader_text
from woth_tui.games.hexbattle.rules.orders import orders_left
from woth_tui.games.hexbattle.rules.state import Position, points, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import FACINGS
from woth_tui.geometry.hexes import BOARD, SECTIONS


def public(pos: Position, rules: Rules) -> dict[str, Any]:
    def name(cell: int | None) -> str | None:
        return None if cell is None else BOARD.names[cell]

    return {
        "round": pos.round,
        "phase": pos.phase,
        "active": SIDES[pos.active],
        "first": SIDES[pos.first],
        "target": pos.target,
        "orders": dict(zip(SECTIONS, orders_left(pos), strict=True)),
        "sides": {
            SIDES[side]: {
                "name": army.name,
                "council": army.council,
                "points": points(pos, side),
                "marker": name(army.marker),
            }
            for side, army in enumerate(pos.armies)
        },
        "terrain": [{"hex": name(patch.hex), "kind": patch.kind} for patch in pos.field.patches],
        "units": [
            {
                "id": unit.id,
                "name": unit.name,
                "side": SIDES[unit.side],
                "kind": unit.kind,
                "people": unit.people,
                "banner": stats(rules, unit).base.banner,
                "state": unit.state,
                "hex": name(unit.hex if unit.state == "field" else None),
                "facing": FACINGS[unit.facing],
                "strength": unit.strength,
                "moved": unit.moved,
                "engaged": [pos.units[foe].id for foe in pos.layout.foes.get(number, ())],
                "effects": [{"effect": effect.key, "until": effect.until} for effect in unit.effects],
                **({"habits": {habit.name.lower(): value for habit, value in habits(unit)}} if habits(unit) else {}),
            }
            for number, unit in enumerate(pos.units)
        ],
        "leaders": [
            {
                "id": leader.id,
                "name": leader.name,
                "side": SIDES[leader.side],
                "title": leader_text(leader),
                "hex": name(leader.hex),
                "dead": leader.dead,
                "attempted": leader.attempted,
                "abilities": list(leader.abilities),
            }
            for leader in pos.leaders
        ],
    }
