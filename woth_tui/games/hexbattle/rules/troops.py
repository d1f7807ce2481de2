"""The table of units, and the kinds that house rules add to it."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.values import Small, Value
from woth_tui.games.hexbattle.generator.model import KINDS, TROOPS, Arm, Banner, Scenario, Troop, Unit

Positive = Annotated[int, Meta(ge=1, le=30)]
Needs = Annotated[int, Meta(ge=2, le=7)]  # on a D6; 7 never happens


class Profile(Value, frozen=True):
    banner: Banner
    move: Positive
    attacks: Small
    save: Needs
    strength: Positive
    arm: Arm = "foot"
    leadership: Small | None = None  # None takes no Break Tests
    shots: Small = 0
    range: Small = 0


def house_troops(table: Mapping[str, Profile]) -> list[Troop]:
    """Each added kind, in every people that may have it. In an army's limits it counts as the nearest standard one."""
    return [
        troop._replace(house=kind)
        for kind, row in table.items()
        if kind not in KINDS.values()
        for troop in TROOPS.values()
        if troop[:3] == (row.banner, row.arm, row.shots > 0 and (row.banner, row.arm, True) in KINDS)
    ]


def with_house_troops(scenario: Scenario, table: Mapping[str, Profile]) -> Scenario:
    """Each unit is as likely to be one of the added kinds that count as it as to stay what it is."""
    if added := house_troops(table):
        whim = Stream(scenario.seed, "house troops")
        for side, army in enumerate(scenario.armies):
            choices = ([unit.troop, *(t for t in added if t.key == unit.troop.key)] for unit in army.units)
            units = tuple(Unit.of(unit.hex, whim.pick(each)) for unit, each in zip(army.units, choices, strict=True))
            scenario = scenario.with_army(side, replace(army, units=units))
    return scenario
