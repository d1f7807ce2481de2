import pytest

from tests.ui.harness import new_match
from woth_tui.engine.steps import Step
from woth_tui.game.referee import tagged
from woth_tui.games.catalogue import GAMES
from woth_tui.match.lesson import Lesson, is_lesson, unfinished


@pytest.mark.parametrize("game", GAMES)
def test_a_learner_who_only_presses_enter_meets_every_note(home, game):
    lesson, answers = Lesson(game, home), 0
    match = lesson.match
    assert set(lesson.script.dice) <= {step.__struct_config__.tag for step in tagged(Step, match.game.referee.packages)}
    while not lesson.over:
        match.run_computer()
        lesson.due()
        match.choose(match.game.evaluator.best(match.play), match.number)
        answers += 1
    assert lesson.waiting == []
    assert answers < 70


def take_a_step(lesson):
    match = lesson.match
    match.run_computer()
    lesson.unread += lesson.due()
    shown = list(lesson.unread)
    while lesson.unread:
        lesson.mark_read()
    match.choose(match.game.evaluator.best(match.play), match.number)
    return shown


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_that_is_left_again_and_again_goes_as_one_that_is_not(home, game):
    whole, broken = Lesson(game, home), Lesson(game, home)
    broken.keep()
    steps = 0
    while not whole.over:
        if steps % 4 == 0:
            broken = Lesson(game, home, unfinished(home, game))
            assert broken.match.script == whole.match.script
        assert take_a_step(broken) == take_a_step(whole)
        steps += 1
    assert broken.over
    assert broken.match.record.history == whole.match.record.history


def test_another_game_under_a_lessons_name_is_no_lesson(home):
    (lesson := Lesson("woth", home)).keep()
    (other := new_match(home)).keep(lesson.match.file.path)
    assert not is_lesson(other, home)
    assert unfinished(home, "woth") is None
