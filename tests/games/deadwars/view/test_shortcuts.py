"""Hold, and the questions that the screen answers."""

import pytest

from tests.games.deadwars.table import activate, figure, roll
from tests.scripted import script
from woth_tui.game.view import Ask
from woth_tui.games.deadwars.game import GAME

FAR = figure("zz", "X24")


def routine(play):
    answer = GAME.presenter.routine(play)
    return None if answer is None else play.text(answer)


@pytest.mark.parametrize(
    ("action", "danger", "state", "answer"),
    [
        ("dodge", (), {}, "0"),
        ("dodge", (1,), {}, None),
        ("shoot", (), {"wall": "B2"}, "0"),
        ("shoot", (), {}, None),
        ("sprint", (), {"round": 6}, "2"),
        ("sprint", (), {"round": 6, "bag": (2,)}, None),
        ("sprint", (), {"round": 5}, None),
    ],
)
def test_gods_dice_are_asked_about_only_where_there_is_a_choice(action, danger, state, answer):
    play = activate(figure("AA", "A1", danger=danger), FAR, figure("BB", "A9"), gods=(2, 0), **state)
    assert routine(script(play, action)) == answer


def test_gods_dice_are_never_added_to_a_break_away_unasked():
    assert routine(script(activate(figure("AA", "A1"), figure("yy", "A2"), gods=(2, 0), round=6), "break away")) is None


@pytest.mark.parametrize(
    ("figures", "answer"),
    [
        ((figure("AA", "A1"), FAR), "shoot zz all"),
        ((figure("AA", "A1", danger=(1,)), FAR), None),
        ((figure("AA", "A1"), FAR, figure("yy", "A9")), None),
        ((figure("AA", "A1", "missile-launcher"), FAR, figure("BB", "X23")), None),
    ],
)
def test_a_shoot_with_nothing_to_decide_fires(figures, answer):
    assert routine(roll(activate(*figures), "shoot", 3)) == answer


def test_hold_takes_the_action_that_blocks_best_and_asks_before_risking_a_knock_out():
    play = activate(figure("AA", "A1", "flamethrower", race="revenant", danger=(1,) * 5), FAR, gods=(1, 0))
    [hold] = GAME.presenter.shortcuts(play, None)
    assert play.text(hold.plan(play)) == "shoot"
    assert hold.plan(script(play, "shoot")) is Ask.THE_PLAYER


def test_hold_after_the_roll_blocks_and_ends():
    play = roll(activate(figure("AA", "A1", danger=(1,)), FAR), "sprint", 3)
    [hold] = GAME.presenter.shortcuts(play, None)
    for text in ("block all", "end"):
        assert play.text(hold.plan(play)) == text
        script(play, text)
    assert hold.plan(play) is None
