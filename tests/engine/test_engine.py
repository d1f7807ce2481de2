from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from woth_tui.engine.dice import Stream, derive, seal, throw
from woth_tui.engine.odds import endings, mean, outcomes, throws
from woth_tui.engine.play import Play
from woth_tui.engine.questions import D6, Choice, Roll
from woth_tui.engine.steps import Step
from woth_tui.errors import IllegalAnswer


class Add(Step, frozen=True):
    """A toy rule over a position that is just a number."""

    options: tuple[str, ...] = ()

    def lapsed(self, play):
        return play.pos >= 100

    def ask(self, play):
        return Choice(0, self.options) if self.options else D6

    def chosen(self, play, answer):
        play.pos += int(answer)

    def rolled(self, play, dice):
        play.pos += dice[0]


def test_a_question_with_one_answer_is_never_asked():
    play = Play(None, 0, [Add(("5",)), Add(("1", "2"))])
    assert (play.pos, play.question.options) == (5, ("1", "2"))


def test_a_lapsed_step_is_dropped():
    play = Play(None, 0, [Add(("100",)), Add()])
    assert (play.pos, play.question) == (100, None)


@pytest.mark.parametrize("dice", [(), (0,), (7,), (1, 1)])
def test_impossible_dice_are_refused(dice):
    play = Play(None, 0, [Add()])
    with pytest.raises(IllegalAnswer):
        play.roll(dice)
    assert (play.pos, play.stack) == (0, [Add()])


def test_a_copy_is_independent():
    play = Play(None, 0, [Add(), Add()])
    play.copy().roll((3,))
    assert (play.pos, len(play.stack)) == (0, 2)


def test_odds_follow_a_chain():
    play = Play(None, 0, [Add(), Add()])
    assert mean(list(outcomes(play)), lambda end: end.pos) == 7
    assert endings(play, None)[7] == Fraction(1, 6)


@pytest.mark.parametrize(
    ("roll", "reading"),
    [
        (Roll(3, 6, "order"), tuple),
        (Roll(3, 6, "pool"), lambda dice: tuple(sorted(dice))),
        (Roll(3, 6, "sum"), sum),
        (Roll(4, 6, cuts=(5,)), lambda dice: sum(die >= 5 for die in dice)),
        (Roll(3, 6, cuts=(2, 6)), lambda dice: (dice.count(1), dice.count(6))),
    ],
)
def test_throws_agree_with_trying_every_die(roll, reading):
    every = Counter(reading(dice) for dice in product(range(1, 7), repeat=roll.count))
    assert {reading(dice): chance * 6**roll.count for dice, chance in throws(roll)} == every


def test_the_dice_of_a_seed_never_change():
    assert [throw(1, counter, Roll(3)) for counter in range(3)] == [(4, 1, 5), (4, 6, 2), (3, 4, 4)]
    assert derive(1, "setup") == 291376882127372557444888603450034126824
    assert Stream(1, "x").below(1000) == 537
    assert seal(1).startswith("6b86b273ff34fce1")


def test_dice_are_fair():
    counts = Counter(throw(7, counter, Roll(2)) for counter in range(18_000))
    assert len(counts) == 36
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 66.6  # chi-squared, 35 degrees, p = 0.001
