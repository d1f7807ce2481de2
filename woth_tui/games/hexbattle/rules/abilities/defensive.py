"""The Defensive list."""

from collections.abc import Iterator

from woth_tui.engine.questions import Choice, Question
from woth_tui.engine.steps import Step
from woth_tui.games.hexbattle.rules.abilities.base import ANY_PHASE, Moment, Power, Scene, Use
from woth_tui.games.hexbattle.rules.attacks import can_shoot, flankers, shooting_targets, to_front
from woth_tui.games.hexbattle.rules.events import Silenced
from woth_tui.games.hexbattle.rules.moves import Face
from woth_tui.games.hexbattle.rules.state import ROOTED, Effect, LeaderNo, Play, Stand, UnitNo
from woth_tui.geometry.arcs import Arc, arc
from woth_tui.geometry.hexes import BOARD

SIDES: tuple[Arc, ...] = ("left", "right", "rear")


class Testudo(Power):
    key = "testudo"
    moments = ("shooting",)
    until = "phase"

    def timely(self, scene: Scene) -> bool:
        return not scene.own_turn

    def useful(self, scene: Scene, use: Use) -> bool:
        pos = scene.pos
        return not scene.engaged(use.unit) and any(
            use.unit in shooting_targets(pos, scene.rules, enemy) for enemy in pos.lay.fielded[pos.active]
        )


class ChangeFacing(Power):
    key = "change-facing"
    moments = ANY_PHASE

    def timely(self, scene: Scene) -> bool:
        return scene.moment.when == "melee" or (scene.moment.when == "shooting" and scene.own_turn)

    def useful(self, scene: Scene, use: Use) -> bool:
        """It would have fewer enemies on its flanks, or something to shoot at."""
        pos, now = scene.pos, scene.pos.stand(use.unit)
        turned = (Stand(now.unit, now.hex, facing) for facing in range(6))
        if scene.moment.when == "melee":
            beset = len(flankers(pos, now))
            return beset > 0 and any(len(flankers(pos, stand)) < beset for stand in turned)
        idle = not scene.engaged(use.unit) and not can_shoot(pos, scene.rules, now)
        return idle and any(can_shoot(pos, scene.rules, stand) for stand in turned)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        play.then(Face(use.unit))


class FlankProtection(Power):
    key = "flank-protection"
    moments = ANY_PHASE
    asks = ("on which unit", "on which side")

    def uses(self, scene: Scene) -> Iterator[Use]:
        return (scene.use(unit, arc=side) for unit in self.units(scene) for side in SIDES)

    def timely(self, scene: Scene) -> bool:
        return scene.moment.when == "melee"

    def useful(self, scene: Scene, use: Use) -> bool:
        pos, now = scene.pos, scene.pos.stand(use.unit)
        return any(arc(now.hex, now.facing, pos.units[foe].hex) == use.arc for foe in flankers(pos, now))


class ImmovableMountain(Power):
    key = "immovable-mountain"
    moments = ANY_PHASE

    def timely(self, scene: Scene) -> bool:
        return scene.moment.when == "melee"

    def useful(self, scene: Scene, use: Use) -> bool:
        return bool(flankers(scene.pos, scene.pos.stand(use.unit)))

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        super().apply(play, use, moment)
        play.pos = play.pos.with_effect(use.unit, Effect(ROOTED, use.leader, "movement"))


class NarrowFrontage(Power):
    key = "narrow-frontage"
    moments = ("melee",)

    def units(self, scene: Scene) -> list[int]:
        pos = scene.pos
        shielded = {effect.other for unit in pos.units if unit.effects and (effect := unit.effect(self.key))}
        return [n for n in scene.friends() if n not in shielded and len(to_front(pos, n)) > 1]

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        play.then(HoldBack(use.unit, use.leader))


class HoldBack(Step, frozen=True, tag="hold-back"):
    """The opponent picks which of its units Narrow Frontage keeps out."""

    unit: UnitNo
    leader: LeaderNo

    def lapsed(self, play: Play) -> bool:
        return not to_front(play.pos, self.unit)

    def ask(self, play: Play) -> Question:
        pos = play.pos
        return Choice(1 - pos.units[self.unit].side, [BOARD.names[pos.units[n].hex] for n in to_front(pos, self.unit)])

    def prompt(self, play: Play) -> str:
        return "Narrow Frontage: which of your units makes no Attacks?"

    def chosen(self, play: Play, answer: str) -> None:
        cell = BOARD.index[answer]
        held = play.pos.lay.at[cell]
        play.emit(Silenced(held, cell))
        play.pos = play.pos.with_effect(held, Effect(NarrowFrontage.key, self.leader, "next-turn", self.unit))
