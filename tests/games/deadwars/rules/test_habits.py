"""Each habit, with scripted dice."""

from typing import get_args

import pytest

from tests.games.deadwars.rules.test_tricks import ACTIONS, knows
from tests.games.deadwars.table import CELL, RULES, activate, dangers, figure, lives, options, previewed, roll
from tests.scripted import script
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.knacks.habits import HABITS
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS
from woth_tui.games.deadwars.rules.rounds import Draw
from woth_tui.games.deadwars.rules.tables import HabitKey, TrickKey


def test_every_key_has_its_rule():
    assert (tuple(TRICKS), tuple(HABITS)) == (get_args(TrickKey), get_args(HabitKey))


def test_a_feeder_eats_the_nearest_of_the_fallen_and_its_token():
    eater = figure("AA", "A1", race="revenant", perks=knows("feeds"), lives=1)
    down = figure("yy", "A4", lives=0), figure("BB", "A3", lives=0)
    play = roll(activate(eater, *down, figure("zz", "X9"), bag=(1, 2)), "dodge", 1)
    assert (lives(play)[0], [each.dead for each in play.pos.figures[1:3]], play.pos.bag) == (4, [False, True], (1,))


def test_a_feeder_cannot_reach_four_inches():
    play = roll(activate(figure("AA", "A1", perks=knows("feeds")), figure("yy", "A5", lives=0)), "dodge", 1)
    assert not play.pos.figures[1].dead


@pytest.mark.parametrize(("danger", "cell"), [((), "A1"), ((3, None), "X24"), ((3, 3, 3), "A1")])
def test_one_who_vanishes_swaps_once_if_wounded_and_still_standing(danger, cell):
    me = figure("AA", "A1", perks=knows("vanishes"), danger=danger)
    play = roll(activate(me, figure("BB", "A5"), figure("CC", "X24"), figure("yy", "M1")), "dodge", 0)
    assert play.pos.figures[0].cell == CELL[cell]


def test_a_deadly_attack_is_finished_before_its_target_vanishes():
    foes = figure("yy", "A9", perks=knows("vanishes")), figure("zz", "X24")
    play = script(roll(activate(figure("AA", "A1", "energy-gun"), *foes), "shoot", 3, sixes=1), "shoot yy all")
    assert (dangers(play), play.pos.figures[1].cell, play.pos.figures[2].cell) == ([0, 2, 0], CELL["X24"], CELL["A9"])


@pytest.mark.parametrize(("cell", "reached"), [("A6", True), ("A7", False)])
def test_the_shrouded_are_safe_from_shots_blasts_and_tricks_beyond_five_inches(cell, reached):
    me = figure("AA", "A1", "missile-launcher", perks=knows("meat-hook"))
    play = activate(me, figure("yy", cell, perks=knows("shrouded")), figure("zz", "B7"))
    assert ("meat hook yy" in options(play) - ACTIONS) == reached
    assert ("shoot yy" in options(roll(play, "shoot", 2))) == reached
    assert ("Shrouded" in GAME.presenter.refusal(play, cell)) != reached
    assert dangers(script(play, "shoot zz")) == [0, int(reached), 1]


def test_a_ward_fails_once_the_shrine_is_contested():
    foes = figure("yy", "L20", perks=knows("warded")), figure("zz", "M14")
    play = roll(activate(figure("AA", "L7"), *foes), "assault", 2)
    assert "shoot yy" not in options(play)
    assert CELL["L20"] in previewed(play, "L9").marks
    assert "shoot yy" in options(script(play, "L9"))


@pytest.mark.parametrize(("danger", "raised"), [((), 3), ((0,), 0)])
def test_one_who_raises_is_stopped_by_danger(danger, raised):
    foes = figure("yy", "A20", perks=knows("raises"), danger=danger), figure("zz", "X1", race="orc", lives=0)
    play = roll(activate(figure("AA", "A1"), *foes, figure("BB", "A19", lives=0), bag=(1,)), "sprint", 1)
    play.stack.insert(0, Draw())
    assert lives(script(play, "end"))[2:] == [raised, 0]


def test_blocked_danger_is_repaid_to_enemies_who_still_stand():
    me = figure("AA", "A1", perks=knows("repays"), danger=(1, None, 2, 3, 1, 1, 1))
    others = figure("yy", "A9", "heavy-armour"), figure("zz", "B9", lives=0), figure("BB", "C1")
    play = roll(activate(me, *others), "dodge", 3)
    assert (dangers(play), lives(play)[0]) == ([0, 3, 0, 0], 2)


def test_an_attack_on_one_who_repays_is_warned_of_and_never_made_for_the_player():
    play = roll(activate(figure("AA", "A1"), figure("yy", "A9", perks=knows("repays"))), "shoot", 3)
    assert previewed(play, "shoot yy all").warning == "Up to 3 danger may come back"
    assert GAME.presenter.routine(play) is None
    assert any("Repays" in text for text in GAME.presenter.describe(play.pos, RULES, CELL["A9"]))
