"""The Deployment and Reserve lists."""

from collections.abc import Iterator
from itertools import permutations

from woth_tui.games.hexbattle.rules.abilities.base import Moment, Power, Scene, Use, alike, swap
from woth_tui.games.hexbattle.rules.moves import Face, Move, empty, move_on, surprise
from woth_tui.games.hexbattle.rules.state import Play, Unit
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import arc
from woth_tui.geometry.hexes import DISTANCE


class LateralDeploymentMove(Power):
    key = "lateral-deployment-move"
    moments = ("deployment",)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        play.then(Move(use.unit, "lateral"))


class ScoutingDeploymentMove(Power):
    key = "scouting-deployment-move"
    moments = ("deployment",)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        play.then(Move(use.unit, "scout"))


class Swap(Power):
    moments = ("deployment",)
    asks = ("swapping which unit", "with which")

    def may_swap(self, one: Unit, other: Unit) -> bool:
        return True

    def uses(self, scene: Scene) -> Iterator[Use]:
        units = scene.pos.units
        return (scene.use(a, b) for a, b in permutations(scene.friends(), 2) if self.may_swap(units[a], units[b]))

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        assert use.other is not None
        swap(play, use)
        if not alike(play.pos, use):
            surprise(play, use.leader, use.unit, use.other)


def _arcs(one: Unit, other: Unit) -> set[str]:
    """The arcs in which two neighbours have each other; none if they are apart."""
    if DISTANCE[one.hex][other.hex] > 1:
        return set()
    return {arc(one.hex, one.facing, other.hex), arc(other.hex, other.facing, one.hex)}


class RearDeploymentSwap(Swap):
    key = "rear-deployment-swap"

    def may_swap(self, one: Unit, other: Unit) -> bool:
        return "rear" in _arcs(one, other)


class LateralDeploymentSwap(Swap):
    key = "lateral-deployment-swap"

    def may_swap(self, one: Unit, other: Unit) -> bool:
        return set() < _arcs(one, other) <= {"left", "right"}


class DeploymentTrickery(Swap):
    key = "deployment-trickery"

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        assert use.other is not None
        super().apply(play, use, moment)
        play.then(Face(use.unit), Face(use.other))


class AmbushReserve(Power):
    """Declaring and placing are one attempt."""

    key = "ambush-reserve"
    moments = ("reserve", "deployment")
    insists = True

    def ready(self, scene: Scene) -> bool:
        return scene.moment.when == "deployment" or super().ready(scene)

    def rolls(self, rules: Rules, moment: Moment) -> bool:
        return False

    def units(self, scene: Scene) -> list[int]:
        pos = scene.pos
        if scene.moment.when == "reserve":
            return pos.lay.fielded[scene.side]
        hidden = [n for n, unit in enumerate(pos.units) if unit.state == "ambush" and unit.sent_by == scene.leader]
        return hidden if empty(pos) else []

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        if moment.when == "reserve":
            play.pos = play.pos.with_unit(use.unit, state="ambush", sent_by=use.leader)
        else:
            play.then(Move(use.unit, "ambush"))


class FlankReserve(Power):
    key = "flank-reserve"
    moments = ("reserve", "movement")
    insists = True

    def rolls(self, rules: Rules, moment: Moment) -> bool:
        return moment.when == "movement" and super().rolls(rules, moment)

    def units(self, scene: Scene) -> list[int]:
        pos = scene.pos
        if scene.moment.when == "reserve":
            return pos.lay.fielded[scene.side]
        away = [n for n, unit in enumerate(pos.units) if unit.state == "flank" and unit.side == scene.side]
        return [n for n in away if scene.own_turn and move_on(pos, scene.rules, n)]

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        if moment.when == "reserve":
            play.pos = play.pos.with_unit(use.unit, state="flank", sent_by=use.leader)
        else:
            surprise(play, use.leader, use.unit)
            play.pos = play.pos.with_unit(use.unit, moved=True)
            play.then(Move(use.unit, "flank"))
