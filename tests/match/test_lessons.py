import pytest

from woth_tui.engine.steps import Step
from woth_tui.game import tagged
from woth_tui.games import GAMES
from woth_tui.match.lesson import Lesson


@pytest.mark.parametrize("game", GAMES)
def test_a_learner_who_only_presses_enter_meets_every_note(home, game):
    lesson, answers = Lesson(game, home), 0
    match = lesson.match
    assert set(lesson.script.dice) <= {step.__struct_config__.tag for step in tagged(Step, match.game.package)}
    while not lesson.over:
        match.run_computer()
        lesson.due()
        match.answer(match.game.best(match.play), match.number)
        answers += 1
    assert lesson.waiting == []
    assert answers < 70
