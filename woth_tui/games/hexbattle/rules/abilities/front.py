"""The Lead from the Front list, which works on the unit that the leader has joined."""

from collections.abc import Iterator

from woth_tui.games.hexbattle.rules.abilities.base import Moment, Power, Scene, Use
from woth_tui.games.hexbattle.rules.attacks import break_test, claim, melee_targets
from woth_tui.games.hexbattle.rules.events import Recovered
from woth_tui.games.hexbattle.rules.state import Play, stats


def recover(play: Play, number: int, most: int, reason: str) -> None:
    unit = play.pos.units[number]
    if (amount := min(most, stats(play.rules, unit).strength - unit.strength)) > 0:
        play.emit(Recovered(number, unit.hex, amount, reason))
        play.pos = play.pos.with_unit(number, strength=unit.strength + amount)


class FromTheFront(Power):
    moments = ("melee",)

    def units(self, scene: Scene) -> list[int]:
        unit = scene.pos.joined(scene.leader)
        return [] if unit is None or scene.pos.units[unit].effect(self.key) else [unit]

    def useful(self, scene: Scene, use: Use) -> bool:
        return scene.engaged(use.unit)


class GeniusForMurder(FromTheFront):
    key = "genius-for-murder"
    asks = ("on which unit", "over which enemy")

    def uses(self, scene: Scene) -> Iterator[Use]:
        return (scene.use(unit, enemy) for unit in self.units(scene) for enemy in scene.pos.lay.fielded[1 - scene.side])

    def useful(self, scene: Scene, use: Use) -> bool:
        """It gains Advantage for its own strike, or cancels the enemy's."""
        pos = scene.pos
        if use.other is None or use.other not in pos.lay.foes.get(use.unit, ()):
            return False
        mine, theirs = pos.stand(use.unit), pos.stand(use.other)
        strikes = scene.own_turn and use.other in melee_targets(pos, use.unit)
        return not claim(pos, mine, theirs) and (strikes or bool(claim(pos, theirs, mine)))


class Retinue(FromTheFront):
    key = "retinue"
    offensive = True

    def useful(self, scene: Scene, use: Use) -> bool:
        return scene.own_turn and bool(melee_targets(scene.pos, use.unit))


class HeroicResistance(FromTheFront):
    key = "heroic-resistance"


class Rally(FromTheFront):
    key = "rally"
    until = "turn"

    def useful(self, scene: Scene, use: Use) -> bool:
        unit = scene.pos.units[use.unit]
        may_be_tested = not scene.own_turn and break_test(scene.pos, scene.rules, use.unit) is not None
        may_recover = scene.rules.battle.rally_recovery > 0 and unit.strength < stats(scene.rules, unit).strength
        return scene.engaged(use.unit) and (may_be_tested or may_recover)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        super().apply(play, use, moment)
        if use.unit in play.pos.lay.foes:
            recover(play, use.unit, play.rules.battle.rally_recovery, "Rally")
