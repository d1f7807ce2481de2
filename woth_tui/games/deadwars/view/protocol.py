"""The position as the line protocol gives it."""

from typing import Any

from woth_tui.game.view import SIDES
from woth_tui.games.deadwars.rules.knacks.habits import habits
from woth_tui.games.deadwars.rules.knacks.tricks import unspent
from woth_tui.games.deadwars.rules.profiles import NO_SAVE, profile, stat
from woth_tui.games.deadwars.rules.rounds import points_standing
from woth_tui.games.deadwars.rules.shrines import holder, surroundings, zones
from woth_tui.games.deadwars.rules.state import OFF, Figure, Position
from woth_tui.games.deadwars.rules.tables import ACTIONS, Rules
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE


def _knacks(rules: Rules, figure: Figure) -> dict[str, Any]:
    """Only for a figure that has any."""
    found: dict[str, Any] = {}
    if profile(rules, figure).tricks:
        found |= {"tricks": unspent(rules, figure), "tricks_used": list(figure.used), "watching": figure.watching}
    if own := habits(figure):
        found["habits"] = [habit.key for habit in own]
    return found


def public(pos: Position, rules: Rules) -> dict[str, Any]:
    def card(who: int, figure: Figure) -> dict[str, Any]:
        kit = profile(rules, figure)
        return (
            {
                "id": figure.id,
                "name": figure.name,
                "label": figure.label,
                "player": SIDES[figure.side],
                "race": figure.race,
                "items": list(figure.items),
                "stats": {action: stat(kit, action, False, pos.aimed_shots) for action in ACTIONS},
                "save": kit.save if kit.save < NO_SAVE else None,
                "points": kit.points,
                "cell": None if figure.cell == OFF else TABLE.names[figure.cell],
                "lives": figure.lives,
                "max_lives": kit.lives,
                "danger": len(figure.danger),
                "dead": figure.dead,
                "in_bag": who in pos.bag,
            }
            | ({"escaped": figure.escaped} if pos.mission else {})
            | _knacks(rules, figure)
        )

    act = pos.act
    return {
        "round": pos.round,
        "terrain": list(pos.terrain),
        "players": {
            SIDES[side]: {
                "name": pos.names[side],
                "edge": pos.edges[side] if pos.edges else None,
                "gods_dice": pos.gods[side],
                "earned": pos.earned[side],
                "points_standing": points_standing(pos, rules, side),
            }
            for side in (0, 1)
        },
        "figures": [card(who, figure) for who, figure in enumerate(pos.figures)],
        "shrines": [
            {
                "cells": [TABLE.names[cell] for cell in cells_of(cells)],
                "holder": None if (side := holder(pos, zone)) is None else SIDES[side],
            }
            for cells, zone in zip(surroundings(pos, 0), zones(pos, rules), strict=True)
        ],
        "activation": act
        and {
            "figure": pos.actor.id,
            "action": act.action,
            "dice": list(act.dice),
            "ap": act.ap,
            "deadly": act.deadly,
            "owed": act.owed or None,
        }
        | ({"trick": act.trick} if act.trick else {}),
    }
