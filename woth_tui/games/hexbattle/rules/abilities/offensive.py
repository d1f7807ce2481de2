"""The Offensive list."""

from woth_tui.games.hexbattle.rules.abilities.base import AbilityRule, Moment, Occasion, Use
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.attacks import attack, melee_targets, shooting_targets, to_front
from woth_tui.games.hexbattle.rules.events import Moved
from woth_tui.games.hexbattle.rules.moves import empty, relocate
from woth_tui.games.hexbattle.rules.state import Effect, Play, Position, Stand, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import direction
from woth_tui.geometry.hexes import BESIDE
from woth_tui.scenarios.rules.steps import drop


def pushed(pos: Position, rules: Rules, number: int) -> tuple[Stand, Stand]:
    """Where a Push leaves a unit and its one enemy."""
    (foe,) = pos.layout.foes[number]
    unit, enemy, free = pos.units[number], pos.units[foe], empty(pos)
    behind, ahead, way = unit.hex, enemy.hex, direction(unit.hex, enemy.hex)
    for _ in range(min(stats(rules, unit).move, stats(rules, enemy).move)):
        beyond = BESIDE[ahead][way]
        if beyond is None or not free >> beyond & 1:
            break
        behind, ahead = ahead, beyond
        if pos.field.ends_move & (1 << behind | 1 << ahead):
            break
    return Stand(number, behind, unit.facing), Stand(foe, ahead, enemy.facing)


class Push(AbilityRule):
    key = AbilityKey.PUSH
    moments = ("melee",)

    def units(self, occasion: Occasion) -> list[int]:
        pos = occasion.pos
        alone = (n for n in occasion.friends() if len(pos.layout.foes.get(n, ())) == 1 and to_front(pos, n))
        return [n for n in alone if not pos.units[pos.layout.foes[n][0]].effect(self.key)]

    def useful(self, occasion: Occasion, use: Use) -> bool:
        """In the enemy's turn its Break Tests are not at stake, so the new ground must spoil its strike."""
        pos, rules = occasion.pos, occasion.rules
        mine, theirs = pushed(pos, rules, use.unit)
        if mine == pos.stand(use.unit):
            return False
        return occasion.own_turn or (
            attack(pos, rules, theirs, mine).hit > attack(pos, rules, pos.stand(theirs.unit), pos.stand(use.unit)).hit
        )

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        pos = play.pos
        mine, theirs = pushed(pos, play.rules, use.unit)
        if mine != pos.stand(use.unit):
            play.emit(Moved(theirs.unit, pos.units[theirs.unit].hex, theirs.hex, "pushed"))
            play.emit(Moved(mine.unit, pos.units[mine.unit].hex, mine.hex, "push"))
            relocate(play, {mine.unit: mine.hex, theirs.unit: theirs.hex})
            play.pos = play.pos.with_effect(theirs.unit, Effect(self.key, use.leader, "turn"))
            drop(play, theirs.unit)


class Berserkergang(AbilityRule):
    key = AbilityKey.BERSERKERGANG
    offensive = True
    moments = ("melee",)

    def timely(self, occasion: Occasion) -> bool:
        return occasion.own_turn

    def useful(self, occasion: Occasion, use: Use) -> bool:
        return occasion.engaged(use.unit) and bool(melee_targets(occasion.pos, use.unit))


class RainOfArrows(AbilityRule):
    key = AbilityKey.RAIN_OF_ARROWS
    moments = ("shooting",)
    until = "phase"

    def units(self, occasion: Occasion) -> list[int]:
        friends = super().units(occasion) if occasion.own_turn else []
        return [n for n in friends if stats(occasion.rules, occasion.pos.units[n]).base.shots]

    def useful(self, occasion: Occasion, use: Use) -> bool:
        return bool(shooting_targets(occasion.pos, occasion.rules, use.unit))
