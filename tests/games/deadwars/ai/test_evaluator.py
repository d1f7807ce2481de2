"""What the computer makes of plain cases, and that its estimates keep to the rules."""

import pytest
from msgspec.structs import replace

from tests.games.deadwars.table import CELL, RULES, activate, best, figure, previewed, roll
from woth_tui.engine.values import Perk
from woth_tui.games.deadwars.ai.estimates import exposure
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.danger import saves
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.odds import action_spread, average, gets_past

FAR = figure("zz", "X24")


def test_features_change_sign_when_the_sides_are_swapped():
    figures = figure("AA", "L12", "mg", danger=(2,)), figure("BB", "C2"), figure("yy", "T20", race="orc", lives=1)
    play = activate(*figures, hard="C2", bag=(1,), gods=(2, 0), earned=(3, 1))
    ours, swapped = GAME.evaluator.features(play), tuple(replace(f, side=1 - f.side) for f in figures)
    play.pos = replace(play.pos, figures=swapped, gods=(0, 2), earned=(1, 3))
    assert ours["earned"] > 0 and ours["pinned"] > 0
    assert GAME.evaluator.features(play) == pytest.approx({name: -value for name, value in ours.items()})


def test_the_computer_dodges_a_hail_of_danger_and_blocks_to_stay_up():
    assert best(activate(figure("AA", "L12", danger=(1,) * 8), FAR)) == "dodge"
    assert best(roll(activate(figure("AA", "L12", lives=1, danger=(1, 1)), FAR), "shoot", 3)) == "block all"


def test_a_guard_with_nothing_to_do_keeps_its_head_down():
    hidden = {"wall": "K11 L11 M11 N11 N12 N13 N14 M14 L14 K14 K13 K12"}
    assert best(activate(figure("AA", "L12"), FAR, **hidden)) == "dodge"


def test_no_listed_answer_is_needlessly_fatal():
    play = roll(activate(figure("AA", "L3", lives=1, danger=(1, 1)), FAR), "sprint", 3)
    assert not [
        answer
        for answer in GAME.evaluator.rank(play)
        if play.text(answer) != "end" and GAME.presenter.preview(play, answer).warning
    ]


def test_the_computer_takes_a_knock_out_and_a_free_shrine():
    play = activate(figure("AA", "L12", "energy-gun"), FAR, figure("yy", "X1", lives=1))
    assert best(roll(play, "shoot", 1, sixes=1)) == "shoot yy"
    play = roll(activate(figure("AA", "L3"), FAR), "sprint", 3)
    assert "at shrine" in previewed(play, best(play)).brief


@pytest.mark.parametrize("aimed", [False, True])
@pytest.mark.parametrize("items", [(), ("rifle",), ("mg",)])
def test_the_evaluation_expects_the_shots_that_the_rules_give(items, aimed):
    play = activate(figure("AA", "A1", *items), FAR, aimed_shots=aimed)
    features = GAME.evaluator.features(play)
    shots = average(action_spread(play.pos, RULES, play.answer_called("shoot")))
    play.pos = replace(play.pos, earned=(1, 0))
    unit = GAME.evaluator.features(play)["earned"]
    assert features["drawn"] / unit == pytest.approx(float(shots))


@pytest.mark.parametrize("feature", ["guns", "sights", "under-fire", "fire-soon"])
def test_aimed_shots_weigh_as_much_as_a_better_aim(feature):
    def measured(perks=(), aimed=False):
        ours, theirs = figure("AA", "A1", "rifle", perks=perks), figure("yy", "A9", perks=perks, lives=1)
        return GAME.evaluator.features(activate(ours, theirs, bag=(1,), aimed_shots=aimed))[feature]

    assert measured(aimed=True) == measured(perks=(Perk("Dead Eye", "sh", 1),)) != measured()


@pytest.mark.parametrize("terrain", [{}, {"soft": "A9"}, {"hard": "A9"}])
def test_exposure_is_the_chance_of_getting_past_cover(terrain):
    pos = activate(figure("AA", "A1"), figure("yy", "A9"), **terrain).pos
    chance = gets_past(saves(pos, RULES, 0, CELL["A1"], 1, no_cover=False))
    assert exposure(ground(pos.terrain), CELL["A1"], CELL["A9"]) == pytest.approx(float(chance), abs=0.005)
