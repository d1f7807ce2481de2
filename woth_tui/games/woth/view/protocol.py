"""The position as the line protocol gives it."""

from typing import Any

from woth_tui.game.view import SIDES
from woth_tui.games.woth.rules.habits import habits_of
from woth_tui.games.woth.rules.scoring import raiders
from woth_tui.games.woth.rules.state import OFF, Figure, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.tricks.kinds import unspent
from woth_tui.games.woth.view.sentences import conditions
from woth_tui.geometry.square import TABLE


def _in_a_mission(figure: Figure) -> dict[str, Any]:
    return {"kind": figure.rank.lower(), "lives": 0 if figure.dead else figure.lives + 1, "escaped": figure.escaped}


def _knacks(figure: Figure) -> dict[str, Any]:
    """Only for a figure that has any."""
    found = {"tricks": unspent(figure), "spent": list(figure.spent), "habits": [each.key for each in habits_of(figure)]}
    return found | {"curled": figure.curled, "winded": figure.winded} if any(found.values()) else {}


def public(pos: Position, rules: Rules) -> dict[str, Any]:
    return {
        "figures": [
            {
                "label": figure.label,
                "name": figure.name,
                "side": None if pos.undealt else SIDES[figure.side],
                "chief": figure.chief,
                "cell": None if figure.gone or figure.cell == OFF else TABLE.names[figure.cell],
                "blood": figure.blood,
                "dead": figure.dead,
                "conditions": [condition.lower() for condition in conditions(figure)],
                **(_in_a_mission(figure) if pos.mission or figure.boss or figure.beast else {}),
                **_knacks(figure),
            }
            for figure in pos.figures
        ],
        "pieces": [
            {
                "number": number + 1,
                "kind": piece.kind,
                "cells": [TABLE.names[cell] for cell in piece.cells],
                "scores_for": [SIDES[side] for side in raiders(pos, number)],
            }
            for number, piece in enumerate(pos.terrain.pieces)
        ],
        "last_turn": pos.last_turn or None,
    }
