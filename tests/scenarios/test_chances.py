"""Winning chances, hints and `hard` follow the mission."""

import pytest
from msgspec.structs import replace

from woth_tui.ai.evaluation import chance, for_side
from woth_tui.ai.hints import hints
from woth_tui.ai.simulate import new_play
from woth_tui.engine.dice import Stream
from woth_tui.engine.questions import Choice
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.scenarios.rules.state import changed


def under_way(home, game, kind, side):
    given = {"mission": kind, "mission-side": f"p{side + 1}"}
    play = new_play(game, home, game.settle(game.referee.rules(home.content), (home, home), given), 3)
    dice = Stream(3)
    while not (play.pos.mission.turn and isinstance(play.question, Choice)):
        if isinstance(play.question, Choice):
            play.choose(game.evaluator.best(play))
        else:
            play.roll(dice.dice(play.question))
    return play


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("game", map(find_game, GAMES), ids=GAMES)
def test_a_prop_that_is_nearly_destroyed_raises_the_chance_and_lost_time_lowers_it(home, game, side):
    play = under_way(home, game, "destroy", side)
    start, progress = play.pos, play.pos.mission

    def judged(**changes):
        play.pos = changed(start, **changes)
        return for_side(side, chance(game, play))

    battered = replace(progress.props[0], hits=progress.plan.props[0].hits - 1)
    assert judged(ended=progress.plan.turns - 1) < judged() < judged(props=(battered,))


@pytest.mark.parametrize("game", map(find_game, GAMES), ids=GAMES)
def test_hints_have_chances_in_a_mission(home, game):
    found = hints(game, under_way(home, game, "hold", 0))
    assert all(0 < hint.chance < 1 and hint.chance != 0.5 and hint.reason for hint in found)
    assert found
