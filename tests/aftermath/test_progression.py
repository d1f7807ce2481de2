"""What holds for every game's progression."""

import pytest

from tests.aftermath.kit import report
from tests.campaign.kit import RULES, STORIES, force
from woth_tui.engine.play import Play
from woth_tui.games.catalogue import find_game


@pytest.mark.parametrize("game", STORIES)
def test_forces_far_beyond_the_usual_limits_can_take_the_field(game):
    rules, battle = RULES[game], find_game(game)
    pos = rules.field((force(game, "a", 28), force(game, "b", 28)), rules.settle({}), 1)
    battle.referee.check(pos, rules.battle)
    assert Play(rules.battle, pos, battle.referee.opening(pos)).question


def test_resigning_before_the_first_turn_earns_nothing():
    for game in RULES:
        made, shown = report(game, [], lambda pos: pos, winner=1)
        assert (made.income[0], shown["a0"].experience, shown["a1"].experience) == ((), (), ())
