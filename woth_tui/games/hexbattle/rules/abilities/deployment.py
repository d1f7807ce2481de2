"""The Deployment and Reserve lists."""

from collections.abc import Iterator
from itertools import permutations

from woth_tui.games.hexbattle.rules.abilities.base import AbilityRule, Moment, Occasion, Use, alike, swap
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.moves import Face, Move, empty, move_on, surprise
from woth_tui.games.hexbattle.rules.state import Play, Unit
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import arc
from woth_tui.geometry.hexes import DISTANCE


class LateralDeploymentMove(AbilityRule):
    key = AbilityKey.LATERAL_DEPLOYMENT_MOVE
    moments = ("deployment",)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        play.then(Move(use.unit, "lateral"))


class ScoutingDeploymentMove(AbilityRule):
    key = AbilityKey.SCOUTING_DEPLOYMENT_MOVE
    moments = ("deployment",)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        play.then(Move(use.unit, "scout"))


class Swap(AbilityRule):
    moments = ("deployment",)
    swaps = True
    asks = ("swapping which unit", "with which")

    def may_swap(self, one: Unit, other: Unit) -> bool:
        return True

    def uses(self, occasion: Occasion) -> Iterator[Use]:
        units = occasion.pos.units
        return (occasion.use(a, b) for a, b in permutations(occasion.friends(), 2) if self.may_swap(units[a], units[b]))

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
    key = AbilityKey.REAR_DEPLOYMENT_SWAP

    def may_swap(self, one: Unit, other: Unit) -> bool:
        return "rear" in _arcs(one, other)


class LateralDeploymentSwap(Swap):
    key = AbilityKey.LATERAL_DEPLOYMENT_SWAP

    def may_swap(self, one: Unit, other: Unit) -> bool:
        arcs = _arcs(one, other)
        return bool(arcs) and arcs <= {"left", "right"}


class DeploymentTrickery(Swap):
    key = AbilityKey.DEPLOYMENT_TRICKERY

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        assert use.other is not None
        super().apply(play, use, moment)
        play.then(Face(use.unit), Face(use.other))


class AmbushReserve(AbilityRule):
    """Declaring and placing are one attempt."""

    key = AbilityKey.AMBUSH_RESERVE
    moments = ("reserve", "deployment")
    always_offered = True

    def ready(self, occasion: Occasion) -> bool:
        return self.owed(occasion.moment) or super().ready(occasion)

    def rolls(self, rules: Rules, moment: Moment) -> bool:
        return False

    def owed(self, moment: Moment) -> bool:
        return moment.when == "deployment"

    def units(self, occasion: Occasion) -> list[int]:
        pos = occasion.pos
        if occasion.moment.when == "reserve":
            return pos.layout.fielded[occasion.side]
        hidden = [n for n, unit in enumerate(pos.units) if unit.state == "ambush" and unit.sent_by == occasion.leader]
        return hidden if empty(pos) else []

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        if moment.when == "reserve":
            play.pos = play.pos.with_unit(use.unit, state="ambush", sent_by=use.leader)
        else:
            play.then(Move(use.unit, "ambush"))


class FlankReserve(AbilityRule):
    key = AbilityKey.FLANK_RESERVE
    moments = ("reserve", "movement")
    always_offered = True

    def rolls(self, rules: Rules, moment: Moment) -> bool:
        return moment.when == "movement" and super().rolls(rules, moment)

    def units(self, occasion: Occasion) -> list[int]:
        pos = occasion.pos
        if occasion.moment.when == "reserve":
            return [] if pos.mission else pos.layout.fielded[occasion.side]  # it would march round any mission
        away = [n for n, unit in enumerate(pos.units) if unit.state == "flank" and unit.side == occasion.side]
        return [n for n in away if occasion.own_turn and move_on(pos, occasion.rules, n)]

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        if moment.when == "reserve":
            play.pos = play.pos.with_unit(use.unit, state="flank", sent_by=use.leader)
        else:
            surprise(play, use.leader, use.unit)
            play.pos = play.pos.with_unit(use.unit, moved=True)
            play.then(Move(use.unit, "flank"))
