"""The ability that every leader has."""

from collections.abc import Iterator

from woth_tui.engine.questions import TWO_D6, Question
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice
from woth_tui.games.hexbattle.rules.abilities.base import AbilityRule, Moment, Occasion, Use
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.attacks import Test, break_test
from woth_tui.games.hexbattle.rules.events import Tested
from woth_tui.games.hexbattle.rules.state import LeaderNo, Play, Position, UnitNo
from woth_tui.games.hexbattle.rules.tables import Rules


class BreakTest(Step, frozen=True, tag="test-nerve"):
    """The dice of a Break Test, first or bolstered. A unit that fails is left wavering."""

    unit: UnitNo
    leader: LeaderNo | None = None

    def lapsed(self, play: Play) -> bool:
        return break_test(play.pos, play.rules, self.unit) is None

    def ask(self, play: Play) -> Question:
        return TWO_D6

    def prompt(self, play: Play) -> str:
        test = break_test(play.pos, play.rules, self.unit, self.leader)
        assert test is not None
        return f"Break Test for {play.pos.units[self.unit].name}: {test.needs} or less holds."

    def roller(self, play: Play, die: int) -> int:
        return play.pos.units[self.unit].side

    def rolled(self, play: Play, dice: Dice) -> None:
        test = break_test(play.pos, play.rules, self.unit, self.leader)
        assert test is not None
        passed, cell = sum(dice) <= test.needs, play.pos.units[self.unit].hex
        play.emit(Tested(self.unit, cell, passed, dice, test.leadership, test.modifiers, self.leader))
        play.pos = play.pos.with_unit(self.unit, wavering=not passed)


class BolsterMorale(AbilityRule):
    key = AbilityKey.BOLSTER_MORALE
    moments = ("failed-test",)
    always_offered = True

    def uses(self, occasion: Occasion) -> Iterator[Use]:
        unit = occasion.moment.unit
        in_reach = unit in occasion.friends() and occasion.pos.joined(occasion.leader) in (None, unit)
        if unit is not None and in_reach and occasion.pos.units[unit].wavering:
            yield occasion.use(unit)

    def retest(self, pos: Position, rules: Rules, use: Use) -> Test | None:
        return break_test(pos, rules, use.unit, use.leader)

    def apply(self, play: Play, use: Use, moment: Moment) -> None:
        play.then(BreakTest(use.unit, use.leader))


def bolster_reach(rules: Rules) -> int:
    return rules.council.abilities[BolsterMorale.key].reach
