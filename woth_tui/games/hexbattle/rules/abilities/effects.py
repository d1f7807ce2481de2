"""What an ability does to combat while its effect is on a unit. `attacks` calls these hooks."""

from typing import Literal

from woth_tui.engine.values import Modifier, total
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.state import ROOTED, SURPRISE, Effect, Position, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import Arc

Reroll = Literal["melee-misses", "shooting-misses", "failed-saves", "made-saves"]


class Hooks:
    """This base changes nothing."""

    label = ""  # how the effect is shown, if not by its ability's name
    stops_attacks = False
    passes_break_tests = False

    def __init__(self, *rerolls: Reroll) -> None:
        self.rerolls = rerolls

    def guards(self, effect: Effect, arc: Arc) -> bool:
        """Does this arc count as the unit's front?"""
        return False

    def advantage(self, effect: Effect, enemy: int) -> str:
        """The reason for Advantage over this enemy, if it gives any."""
        return ""

    def extra_attacks(self, rules: Rules) -> tuple[Modifier, ...]:
        """Added before a flanked unit's Attacks are halved."""
        return ()

    def lent_attacks(self, effect: Effect, pos: Position, rules: Rules) -> tuple[Modifier, ...]:
        """Added after they are halved."""
        return ()

    def break_modifiers(self, rules: Rules) -> tuple[Modifier, ...]:
        return ()


class GeniusForMurder(Hooks):
    def advantage(self, effect: Effect, enemy: int) -> str:
        return "Genius for Murder" if enemy == effect.other else ""


class Retinue(Hooks):
    def extra_attacks(self, rules: Rules) -> tuple[Modifier, ...]:
        return (Modifier(rules.battle.retinue_attacks, "Retinue"),)


class Rally(Hooks):
    passes_break_tests = True


class FlankProtection(Hooks):
    def guards(self, effect: Effect, arc: Arc) -> bool:
        return arc == effect.arc


class ImmovableMountain(Hooks):
    def guards(self, effect: Effect, arc: Arc) -> bool:
        return True


class NarrowFrontage(Hooks):
    stops_attacks = True


class Push(Hooks):
    label = "Pushed"

    def break_modifiers(self, rules: Rules) -> tuple[Modifier, ...]:
        return (Modifier(-rules.battle.push_penalty, "pushed"),) if rules.battle.push_penalty else ()


class Strengthen(Hooks):
    def lent_attacks(self, effect: Effect, pos: Position, rules: Rules) -> tuple[Modifier, ...]:
        if effect.other is None or pos.units[effect.other].state != "field" or effect.other in pos.layout.foes:
            return ()
        helper = stats(rules, pos.units[effect.other])
        return (Modifier(max(0, helper.base.attacks + total(helper.attacks) + 1) // 2, "Strengthen"),)


HOOKS: dict[str, Hooks] = {
    **dict.fromkeys((*AbilityKey, SURPRISE, ROOTED), Hooks()),
    AbilityKey.GENIUS_FOR_MURDER: GeniusForMurder(),
    AbilityKey.RETINUE: Retinue(),
    AbilityKey.HEROIC_RESISTANCE: Hooks("failed-saves"),
    AbilityKey.RALLY: Rally(),
    AbilityKey.TESTUDO: Hooks("failed-saves"),
    AbilityKey.FLANK_PROTECTION: FlankProtection(),
    AbilityKey.IMMOVABLE_MOUNTAIN: ImmovableMountain(),
    AbilityKey.NARROW_FRONTAGE: NarrowFrontage(),
    AbilityKey.PUSH: Push(),
    AbilityKey.BERSERKERGANG: Hooks("melee-misses", "made-saves"),
    AbilityKey.RAIN_OF_ARROWS: Hooks("shooting-misses"),
    AbilityKey.STRENGTHEN: Strengthen(),
}
