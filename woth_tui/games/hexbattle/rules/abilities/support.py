"""The Support list. In each use, `unit` is the one in the fight and `other` the friend who helps."""

from collections.abc import Iterator
from typing import ClassVar

from woth_tui.games.hexbattle.rules.abilities.base import AbilityRule, Moment, Occasion, Use, alike, swap
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.attacks import melee_targets
from woth_tui.games.hexbattle.rules.moves import shift, surprise, turn
from woth_tui.games.hexbattle.rules.state import Play
from woth_tui.geometry.arcs import Arc


class Relief(AbilityRule):
    """A friend in one of `arcs` takes the place of a unit within reach."""

    arcs: ClassVar[tuple[Arc, ...]]
    asks = ("for which unit", "who takes its place")

    def relievers(self, occasion: Occasion, unit: int) -> Iterator[Use]:
        if occasion.reaches(occasion.pos.units[unit].hex):
            for friend in occasion.pos.layout.fielded[occasion.side]:
                if occasion.supports(friend, unit, *self.arcs):
                    yield occasion.use(unit, friend)


class FillTheGap(Relief):
    moments = ("destroyed",)

    def uses(self, occasion: Occasion) -> Iterator[Use]:
        if occasion.moment.unit is not None and occasion.moment.hex not in occasion.pos.layout.at:
            yield from self.relievers(occasion, occasion.moment.unit)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        assert use.other is not None
        fallen = play.pos.units[use.unit]
        shift(play, {use.other: fallen.hex}, "relief")
        turn(play, use.other, fallen.facing)
        surprise(play, use.leader, use.other)


class BolsterTheLine(FillTheGap):
    key = AbilityKey.BOLSTER_THE_LINE
    arcs = ("left", "right")


class ShortenTheLine(FillTheGap):
    key = AbilityKey.SHORTEN_THE_LINE
    arcs = ("rear",)


class RestAndRefit(Relief):
    key = AbilityKey.REST_AND_REFIT
    moments = ("hit",)
    swaps = True
    arcs = ("rear",)

    def uses(self, occasion: Occasion) -> Iterator[Use]:
        unit, cell = occasion.moment.unit, occasion.moment.hex
        if unit is not None and cell is not None and occasion.pos.layout.at.get(cell) == unit:
            yield from self.relievers(occasion, unit)

    def useful(self, occasion: Occasion, use: Use) -> bool:
        units = occasion.pos.units
        return use.other is not None and units[use.other].strength > units[use.unit].strength

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        assert use.other is not None
        swap(play, use, facings_too=True)
        if not alike(play.pos, use):
            surprise(play, use.leader, use.other)


class Strengthen(AbilityRule):
    key = AbilityKey.STRENGTHEN
    offensive = True
    moments = ("melee",)
    asks = ("for which unit", "who lends the dice")

    def uses(self, occasion: Occasion) -> Iterator[Use]:
        pos = occasion.pos
        fighting = [
            n for n in pos.layout.fielded[occasion.side] if occasion.engaged(n) and not pos.units[n].effect(self.key)
        ]
        lending = {effect.other for unit in pos.units if unit.effects and (effect := unit.effect(self.key))}
        helpers = [n for n in occasion.friends() if n not in lending]
        return (occasion.use(unit, n) for unit in fighting for n in helpers if occasion.supports(n, unit, "rear"))

    def timely(self, occasion: Occasion) -> bool:
        return occasion.own_turn

    def useful(self, occasion: Occasion, use: Use) -> bool:
        return bool(melee_targets(occasion.pos, use.unit))
