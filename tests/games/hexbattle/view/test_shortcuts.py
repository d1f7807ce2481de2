"""What the screen answers for the player, and what it must leave to them."""

import pytest

from tests.games.hexbattle.field import EVERY_USE, RULES, USUAL, lay_out, phase, window
from tests.scripted import script
from woth_tui.engine.play import Play
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.combat import BreakTests
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.state import SURPRISE, Effect

routine = GAME.presenter.routine


@pytest.mark.parametrize(("asking", "answer"), [(USUAL, Word.PASS), (EVERY_USE, None)])
def test_an_ability_that_is_not_worth_using_is_passed_unless_it_was_asked_for(asking, answer):
    pos = lay_out("G5 archers", "G6 heavy-foot", ["n G4 berserkergang"]).with_unit(0, strength=2)
    assert routine(window(pos, "melee", asking=asking)) is answer


def test_an_ability_that_is_worth_using_is_asked():
    assert routine(window(lay_out("G5 foot", "G6 foot", ["n G5 retinue"]), "melee")) is None


def test_the_facing_that_an_ability_gives_is_asked():
    pos = lay_out("G5 foot", "G9 foot", ["n G4 change-facing"])
    play = script(phase(pos, "movement"), "abilities", "change-facing warlord")
    play.roll((1, 1))
    assert (play.step.tag, routine(play)) == ("face", None)


def test_a_shooter_may_keep_its_surprise():
    pos = lay_out("G3 archers", "G7 foot", ["n A1"])
    assert routine(phase(pos, "shooting")) is not None
    assert routine(phase(pos.with_effect(0, Effect(SURPRISE, 0, "attack")), "shooting")) is None


@pytest.mark.parametrize(
    ("testing", "abilities", "asked"), [((0,), "", False), ((0, 1), "", True), ((0,), "shorten-the-line", True)]
)
def test_a_test_is_bolstered_unasked_only_if_the_attempt_has_no_other_use(testing, abilities, asked):
    pos = lay_out("G5 foot, H5 foot", "G9 foot", [f"n G4 {abilities}"], active=1)
    for number in testing:
        pos = pos.with_unit(number, lost=2)
    play = Play(RULES, pos, [BreakTests()])
    play.roll((6, 6))
    assert routine(play) == (None if asked else play.answer_called("bolster-morale warlord"))


@pytest.mark.parametrize(
    ("north", "south", "leaders", "blow"),
    [
        ("G5 foot", "F6 foot 3, G6 foot", [], "G5 at F6"),
        ("G5 foot", "F6 foot, G6 foot", [], None),
        ("G5 foot", "F6 heavy-foot 3, G6 light-foot", [], None),
        ("G5 foot", "F6 foot 3, G6 foot", ["s G6"], None),
        ("G5 foot, H5 foot", "F6 foot 3, G6 foot, H6 foot", [], None),
    ],
    ids=["weaker", "alike", "weaker but tougher", "a leader", "a friend could join in"],
)
def test_a_strike_is_asked_unless_one_target_is_better_by_every_measure(north, south, leaders, blow):
    play = phase(lay_out(north, south, leaders), "melee")
    assert routine(play) == (blow and play.answer_called(blow))
