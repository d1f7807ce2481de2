"""The position, as the line protocol gives it."""

from typing import Any

import msgspec

from woth_tui.games.hexbattle.generator.state import Draft
from woth_tui.games.hexbattle.generator.tables import ScenarioRules
from woth_tui.geometry.hexes import HALVES


def public(pos: Draft, rules: ScenarioRules) -> dict[str, Any]:
    so_far = msgspec.json.decode(msgspec.json.encode(pos.scenario().as_version_1()))
    waiting = {half: list(force.waiting) for half, force in zip(HALVES, pos.forces, strict=True)}
    return {"phase": pos.phase, "scenario": so_far, "waiting": waiting}
