"""A mission's part of the line protocol's `position`. docs/bots.md describes it."""

from typing import Any

import msgspec

from woth_tui.game.view import SIDES
from woth_tui.geometry.grid import cells_of
from woth_tui.scenarios.rules.state import Progress, situation
from woth_tui.scenarios.view import things

STATES = {None: "open", True: "met", False: "failed"}


def public(pos: Any) -> dict[str, Any]:
    progress: Progress = pos.mission
    plan, now = progress.plan, situation(pos)

    def named(cells: int) -> list[str]:
        return [now.grid.names[cell] for cell in cells_of(cells)]

    return {
        "mission": {
            "briefing": plan.briefing,
            "told_to": plan.told_to,
            "turns": plan.turns,
            "at_limit": progress.at_limit,
            "need": {SIDES[side]: progress.goals(side).need for side in (0, 1)},
        },
        "objectives": [
            {"kind": objective.__struct_config__.tag}
            | msgspec.structs.asdict(objective)
            | {
                "side": SIDES[side],
                "bonus": bonus,
                "state": STATES[objective.met(now, side)],
                "goal": objective.goal(now),
                "progress": objective.progress(now, side),
            }
            for side, objective, bonus in things.objectives(progress)
        ],
        "props": [
            {
                "name": prop.name,
                "cell": None if state.done and not prop.carried else now.grid.names[now.prop_cell(prop.name)],
                "carried": prop.carried,
                "only": prop.only,
                "carrier": carrier.name if (carrier := now.carrier(prop.name)) else None,
                "hits_left": prop.hits - state.hits if prop.hits else None,
                "done": state.done,
            }
            for prop, state in zip(plan.props, progress.props, strict=True)
        ],
        "places": [{"name": name, "cells": named(now.place(name))} for name in plan.places],
        "hazards": [
            {"name": hazard.name, "cells": named(cells), "next": named(soon)}
            for hazard, cells, soon in things.spreads(pos)
        ],
        "reinforcements": [
            {
                "side": SIDES[each.side],
                "turn": each.turn,
                "cell": now.grid.names[each.cell],
                "count": each.arrival.count,
            }
            for each in things.coming(pos)
        ],
    }
