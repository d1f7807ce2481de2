"""The Defensive list."""

from collections.abc import Iterator

from woth_tui.engine.questions import Choice, Question
from woth_tui.engine.steps import Step
from woth_tui.games.hexbattle.rules.abilities.base import ANY_PHASE, AbilityRule, Moment, Occasion, Use
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.attacks import can_shoot, flankers, shooting_targets, to_front
from woth_tui.games.hexbattle.rules.events import Silenced
from woth_tui.games.hexbattle.rules.moves import Face
from woth_tui.games.hexbattle.rules.options import unit_text
from woth_tui.games.hexbattle.rules.state import ROOTED, Effect, LeaderNo, Play, Stand, UnitNo
from woth_tui.geometry.arcs import Arc, arc

GUARDABLE: tuple[Arc, ...] = ("left", "right", "rear")


class Testudo(AbilityRule):
    key = AbilityKey.TESTUDO
    moments = ("shooting",)
    until = "phase"

    def timely(self, occasion: Occasion) -> bool:
        return not occasion.own_turn

    def useful(self, occasion: Occasion, use: Use) -> bool:
        pos = occasion.pos
        return not occasion.engaged(use.unit) and any(
            use.unit in shooting_targets(pos, occasion.rules, enemy) for enemy in pos.layout.fielded[pos.active]
        )


class ChangeFacing(AbilityRule):
    key = AbilityKey.CHANGE_FACING
    moments = ANY_PHASE

    def timely(self, occasion: Occasion) -> bool:
        return occasion.moment.when == "melee" or (occasion.moment.when == "shooting" and occasion.own_turn)

    def useful(self, occasion: Occasion, use: Use) -> bool:
        """It would have fewer enemies on its flanks, or something to shoot at."""
        pos, now = occasion.pos, occasion.pos.stand(use.unit)
        turned = (Stand(now.unit, now.hex, facing) for facing in range(6))
        if occasion.moment.when == "melee":
            beset = len(flankers(pos, now))
            return beset > 0 and any(len(flankers(pos, stand)) < beset for stand in turned)
        idle = not occasion.engaged(use.unit) and not can_shoot(pos, occasion.rules, now)
        return idle and any(can_shoot(pos, occasion.rules, stand) for stand in turned)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        play.then(Face(use.unit))


class FlankProtection(AbilityRule):
    key = AbilityKey.FLANK_PROTECTION
    moments = ANY_PHASE
    asks = ("on which unit", "on which side")

    def uses(self, occasion: Occasion) -> Iterator[Use]:
        return (occasion.use(unit, arc=side) for unit in self.units(occasion) for side in GUARDABLE)

    def timely(self, occasion: Occasion) -> bool:
        return occasion.moment.when == "melee"

    def useful(self, occasion: Occasion, use: Use) -> bool:
        pos, now = occasion.pos, occasion.pos.stand(use.unit)
        return any(arc(now.hex, now.facing, pos.units[foe].hex) == use.arc for foe in flankers(pos, now))


class ImmovableMountain(AbilityRule):
    key = AbilityKey.IMMOVABLE_MOUNTAIN
    moments = ANY_PHASE

    def timely(self, occasion: Occasion) -> bool:
        return occasion.moment.when == "melee"

    def useful(self, occasion: Occasion, use: Use) -> bool:
        return bool(flankers(occasion.pos, occasion.pos.stand(use.unit)))

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        super().apply(play, use, moment)
        play.pos = play.pos.with_effect(use.unit, Effect(ROOTED, use.leader, "movement"))


class NarrowFrontage(AbilityRule):
    key = AbilityKey.NARROW_FRONTAGE
    moments = ("melee",)

    def units(self, occasion: Occasion) -> list[int]:
        pos = occasion.pos
        shielded = {effect.other for unit in pos.units if unit.effects and (effect := unit.effect(self.key))}
        return [n for n in occasion.friends() if n not in shielded and len(to_front(pos, n)) > 1]

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        play.then(HoldBack(use.unit, use.leader))


class HoldBack(Step, frozen=True, tag="hold-back"):
    """The opponent picks which of its units Narrow Frontage keeps out."""

    unit: UnitNo
    leader: LeaderNo

    def lapsed(self, play: Play) -> bool:
        return not to_front(play.pos, self.unit)

    def ask(self, play: Play) -> Question:
        return Choice(1 - play.pos.units[self.unit].side, to_front(play.pos, self.unit))

    def text(self, play: Play, answer: int) -> str:
        return unit_text(play.pos, answer)

    def prompt(self, play: Play) -> str:
        return "Narrow Frontage: which of your units makes no Attacks?"

    def chosen(self, play: Play, answer: int) -> None:
        play.emit(Silenced(answer, play.pos.units[answer].hex))
        play.pos = play.pos.with_effect(answer, Effect(NarrowFrontage.key, self.leader, "next-turn", self.unit))
