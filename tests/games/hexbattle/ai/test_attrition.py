import pytest

from tests.games.hexbattle.field import RULES, lay_out
from woth_tui.engine.odds import mean, outcomes
from woth_tui.engine.play import Play
from woth_tui.games.hexbattle.ai.attrition import Attrition
from woth_tui.games.hexbattle.rules.combat import BreakTests
from woth_tui.games.hexbattle.rules.state import Effect


@pytest.mark.parametrize("effect", [None, "push", "rally"])
@pytest.mark.parametrize("attempted", [False, True])
@pytest.mark.parametrize("leader", ["G6", "G7", "H7", "A9"])  # joined, near, with another unit, far
def test_the_evaluation_breaks_a_unit_as_often_as_the_rules_do(leader, attempted, effect):
    pos = lay_out("G5 foot", "G6 foot, H7 foot", [f"s {leader}"])
    pos = pos.with_unit(1, lost=2).with_leader(0, attempted=attempted)
    if effect:
        pos = pos.with_effect(1, Effect(effect, 0, "turn"))
    ends = outcomes(Play(RULES, pos, [BreakTests()]), lambda play: play.choice.options[0])
    assert Attrition(pos, RULES).fails(1) == pytest.approx(mean(ends, lambda end: end.pos.units[1].state != "field"))
