"""The Lead from the Front list, which works on the unit that the leader has joined."""

from collections.abc import Iterator

from woth_tui.games.hexbattle.rules.abilities.base import AbilityRule, Moment, Occasion, Use
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.attacks import advantage_claim, break_test, melee_targets
from woth_tui.games.hexbattle.rules.events import Recovered
from woth_tui.games.hexbattle.rules.state import Play, stats


def recover(play: Play, number: int, most: int, reason: str) -> None:
    unit = play.pos.units[number]
    if (amount := min(most, stats(play.rules, unit).strength - unit.strength)) > 0:
        play.emit(Recovered(number, unit.hex, amount, reason))
        play.pos = play.pos.with_unit(number, strength=unit.strength + amount)


class FromTheFront(AbilityRule):
    moments = ("melee",)

    def units(self, occasion: Occasion) -> list[int]:
        unit = occasion.pos.joined(occasion.leader)
        return [] if unit is None or occasion.pos.units[unit].effect(self.key) else [unit]

    def useful(self, occasion: Occasion, use: Use) -> bool:
        return occasion.engaged(use.unit)


class GeniusForMurder(FromTheFront):
    key = AbilityKey.GENIUS_FOR_MURDER
    asks = ("on which unit", "over which enemy")

    def uses(self, occasion: Occasion) -> Iterator[Use]:
        return (
            occasion.use(unit, enemy)
            for unit in self.units(occasion)
            for enemy in occasion.pos.layout.fielded[1 - occasion.side]
        )

    def useful(self, occasion: Occasion, use: Use) -> bool:
        """It gains Advantage for its own strike, or cancels the enemy's."""
        pos = occasion.pos
        if use.other is None or use.other not in pos.layout.foes.get(use.unit, ()):
            return False
        mine, theirs = pos.stand(use.unit), pos.stand(use.other)
        strikes = occasion.own_turn and use.other in melee_targets(pos, use.unit)
        return not advantage_claim(pos, mine, theirs) and (strikes or bool(advantage_claim(pos, theirs, mine)))


class Retinue(FromTheFront):
    key = AbilityKey.RETINUE
    offensive = True

    def useful(self, occasion: Occasion, use: Use) -> bool:
        return occasion.own_turn and bool(melee_targets(occasion.pos, use.unit))


class HeroicResistance(FromTheFront):
    key = AbilityKey.HEROIC_RESISTANCE


class Rally(FromTheFront):
    key = AbilityKey.RALLY
    until = "turn"

    def useful(self, occasion: Occasion, use: Use) -> bool:
        unit = occasion.pos.units[use.unit]
        may_be_tested = not occasion.own_turn and break_test(occasion.pos, occasion.rules, use.unit) is not None
        may_recover = occasion.rules.battle.rally_recovery > 0 and unit.strength < stats(occasion.rules, unit).strength
        return occasion.engaged(use.unit) and (may_be_tested or may_recover)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        super().apply(play, use, moment)
        if use.unit in play.pos.layout.foes:
            recover(play, use.unit, play.rules.battle.rally_recovery, "Rally")
