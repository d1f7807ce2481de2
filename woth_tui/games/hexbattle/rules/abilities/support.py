"""The Support list. In each use, `unit` is the one in the fight and `other` the friend who helps."""

from collections.abc import Iterator
from typing import ClassVar

from woth_tui.games.hexbattle.rules.abilities.base import Moment, Power, Scene, Use, alike, swap
from woth_tui.games.hexbattle.rules.attacks import melee_targets
from woth_tui.games.hexbattle.rules.moves import shift, surprise, turn
from woth_tui.games.hexbattle.rules.state import Play
from woth_tui.geometry.arcs import Arc


class Relief(Power):
    """A friend in one of `arcs` takes the place of a unit within reach."""

    arcs: ClassVar[tuple[Arc, ...]]
    asks = ("for which unit", "who takes its place")

    def relievers(self, scene: Scene, unit: int) -> Iterator[Use]:
        if scene.reaches(scene.pos.units[unit].hex):
            for friend in scene.pos.lay.fielded[scene.side]:
                if scene.supports(friend, unit, *self.arcs):
                    yield scene.use(unit, friend)


class FillTheGap(Relief):
    moments = ("destroyed",)

    def uses(self, scene: Scene) -> Iterator[Use]:
        if scene.moment.unit is not None and scene.moment.hex not in scene.pos.lay.at:
            yield from self.relievers(scene, scene.moment.unit)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        assert use.other is not None
        fallen = play.pos.units[use.unit]
        shift(play, {use.other: fallen.hex}, "relief")
        turn(play, use.other, fallen.facing)
        surprise(play, use.leader, use.other)


class BolsterTheLine(FillTheGap):
    key = "bolster-the-line"
    arcs = ("left", "right")


class ShortenTheLine(FillTheGap):
    key = "shorten-the-line"
    arcs = ("rear",)


class RestAndRefit(Relief):
    key = "rest-and-refit"
    moments = ("hit",)
    arcs = ("rear",)

    def uses(self, scene: Scene) -> Iterator[Use]:
        unit, cell = scene.moment.unit, scene.moment.hex
        if unit is not None and cell is not None and scene.pos.lay.at.get(cell) == unit:
            yield from self.relievers(scene, unit)

    def useful(self, scene: Scene, use: Use) -> bool:
        units = scene.pos.units
        return use.other is not None and units[use.other].strength > units[use.unit].strength

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        assert use.other is not None
        swap(play, use, facings_too=True)
        if not alike(play.pos, use):
            surprise(play, use.leader, use.other)


class Strengthen(Power):
    key = "strengthen"
    offensive = True
    moments = ("melee",)
    asks = ("for which unit", "who lends the dice")

    def uses(self, scene: Scene) -> Iterator[Use]:
        pos = scene.pos
        fighting = [n for n in pos.lay.fielded[scene.side] if scene.engaged(n) and not pos.units[n].effect(self.key)]
        lending = {effect.other for unit in pos.units if unit.effects and (effect := unit.effect(self.key))}
        helpers = [n for n in scene.friends() if n not in lending]
        return (scene.use(unit, n) for unit in fighting for n in helpers if scene.supports(n, unit, "rear"))

    def timely(self, scene: Scene) -> bool:
        return scene.own_turn

    def useful(self, scene: Scene, use: Use) -> bool:
        return bool(melee_targets(scene.pos, use.unit))
