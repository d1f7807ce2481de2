"""The action roll, and what each action's AP buy."""

from fractions import Fraction

import pytest

from tests.games.deadwars.table import CELL, RULES, activate, dangers, figure, lives, options, roll
from tests.scripted import events, script
from woth_tui.engine.odds import mean, outcomes
from woth_tui.engine.questions import Roll
from woth_tui.engine.values import Modifier, Perk
from woth_tui.games.deadwars.rules.events import ActionRolled, KnockedOut, Rerolled, Wounded
from woth_tui.games.deadwars.rules.odds import ap_spread, at_least, average, ones
from woth_tui.games.deadwars.rules.profiles import profile, stat

FAR = figure("zz", "X24")
MEAN_AP = {
    6: 1, 5: 2, 4: 3, 3: 4, 2: 5,
    1: Fraction(1554835, 279936), 0: Fraction(543955, 93312), -1: Fraction(19959865, 3359232),
}  # fmt: skip


def sprinter(needs, **state):
    return figure("AA", "A1", perks=(Perk("Legs", "sp", 4 - needs),), **state)


def rolled_ap(play):
    return events(play, ActionRolled | Rerolled)[-1].ap


@pytest.mark.parametrize("needs", MEAN_AP)
def test_mean_ap_is_exact_through_the_engine_and_in_previews(needs):
    ends = list(outcomes(script(activate(sprinter(needs), FAR), "sprint")))
    assert mean(ends, rolled_ap) == average(ap_spread(6, needs)) == MEAN_AP[needs]
    assert [mean(ends, lambda end, ap=ap: rolled_ap(end) == ap) for ap in range(7)] == list(ap_spread(6, needs))


def test_each_die_that_meets_the_stat_is_an_ap():
    assert script(activate(sprinter(4), FAR), "sprint", 1, 2, 3, 4, 5, 6).pos.act.ap == 3


def test_stats_stop_at_6_and_minus_1_so_a_6_succeeds_and_a_1_fails():
    assert script(activate(sprinter(9), FAR), "sprint", 1, 2, 3, 4, 5, 6).pos.act.ap == 1
    assert stat(profile(RULES, sprinter(-5)), "sp") == -1
    assert script(activate(sprinter(-5), FAR), "sprint", 1, 1, 1, 1, 2, 2, 1, 1, 1).pos.act.ap == 2


def test_one_die_may_be_rerolled_again():
    play = script(activate(sprinter(-1), FAR), "sprint", 1, 2, 2, 2, 2, 2, 1, 1, 4)
    assert (len(events(play, Rerolled)), play.pos.act.ap) == (3, 6)


def test_gods_dice_are_spent_before_the_roll_and_are_gone():
    play = script(activate(sprinter(4), FAR, gods=(3, 1), earned=(3, 1)), "sprint")
    assert options(play) == {"0", "1", "2", "3"}
    script(play, "2")
    assert (play.question.count, play.pos.gods, play.pos.earned) == (8, (1, 1), (3, 1))


def test_an_empty_pool_is_not_asked_about():
    assert isinstance(script(activate(sprinter(4), FAR, gods=(0, 2)), "sprint").question, Roll)


def test_aimed_shots_improves_only_shoot():
    for aimed, action, needs in ((False, "shoot", 4), (True, "shoot", 3), (True, "assault", 4)):
        play = roll(activate(figure("AA", "A1"), FAR, aimed_shots=aimed), action, 2)
        assert events(play, ActionRolled)[0].needs == needs


def test_perks_count_and_are_named_in_the_roll():
    veteran = figure("AA", "A1", "rifle", perks=(Perk("Bad Eye", "sh", -1), Perk("Tough", "lives", 1)))
    event = events(roll(activate(veteran, FAR), "shoot", 2), ActionRolled)[0]
    assert (event.needs, event.modifiers) == (3, (Modifier(2, "Rifle"), Modifier(-1, "Bad Eye")))
    assert veteran.lives == 4


# Moving


def test_a_sprint_is_3_inches_an_ap_and_its_moves_pool():
    play = roll(activate(figure("AA", "A1"), FAR), "sprint", 2)
    assert {"G1", "E5"} <= options(play)  # 6", and 5.66" that two separate moves could not make of it
    assert not {"H1", "F5"} & options(play)
    assert script(play, "D1").pos.act.ap == 1


def test_a_path_goes_round_walls_and_cuts_no_corner():
    play = roll(activate(figure("AA", "A1"), FAR, wall="B1 B2"), "sprint", 1)
    assert options(play) == {"A2", "A3", "A4", "B3", "end"}


def test_no_step_wraps_round_the_table():
    assert not {"A2", "A3", "A1"} & options(roll(activate(figure("AA", "X2"), FAR), "sprint", 1))


def test_friends_and_the_fallen_can_be_passed_but_not_stood_on():
    play = activate(figure("AA", "A1"), figure("BB", "A2"), figure("yy", "A3", lives=0), FAR, wall="B1 B2 B3 B4")
    assert options(roll(play, "sprint", 1)) == {"A4", "end"}


def test_a_standing_enemy_blocks_a_path():
    play = activate(figure("AA", "A1"), figure("yy", "A2"), wall="B1 B2 B3 B4")
    assert script(play, "break away", *[6] * 6).question is None


def test_a_figure_that_moves_into_contact_cannot_leave_it():
    play = roll(activate(figure("AA", "A1"), figure("yy", "B4"), wall="C1 C2 C3 C4 C5 C6"), "sprint", 6)
    assert "A5" in options(play)
    assert "A6" not in options(play)
    assert options(script(play, "A3")) == {"B3", "A4", "A5", "B5", "end"}


def test_a_charge_is_2_inches_or_an_attack_in_contact():
    play = roll(activate(figure("AA", "A1"), figure("yy", "F1"), hard="F1"), "charge", 5)
    assert "attack yy" not in options(play)
    script(play, "E1", "attack yy", "attack yy all")  # no cover save is asked for
    assert (dangers(play), play.question) == ([0, 3], None)


def test_an_assault_buys_a_move_and_a_shot_for_2_ap_in_either_order():
    play = roll(activate(figure("AA", "A1"), FAR), "assault", 5)
    script(play, "C1", "shoot zz", "shoot zz", "E1")
    assert (dangers(play), play.pos.figures[0].cell, play.question) == ([0, 2], CELL["E1"], None)


def test_an_assaults_moves_do_not_pool():
    assert options(roll(activate(figure("AA", "A1"), FAR, wall="W23"), "assault", 6)) >= {"C1", "B2"}
    assert not {"D1", "C2"} & options(roll(activate(figure("AA", "A1"), FAR), "assault", 6))


def test_a_skipped_half_of_an_assault_is_not_saved_up():
    play = script(roll(activate(figure("AA", "A1"), FAR), "assault", 6), "shoot zz all", "B1")
    assert (dangers(play), play.question) == ([0, 3], None)
    play = script(roll(activate(figure("AA", "A1"), FAR), "assault", 4), "B1", "C1", "shoot zz")
    assert (dangers(play), play.question) == ([0, 1], None)


def test_shots_go_to_any_targets_in_sight_and_only_walls_block_it():
    enemies = figure("xx", "A24"), figure("yy", "X1"), figure("zz", "B2"), figure("ww", "A2", lives=0)
    play = roll(activate(figure("AA", "A1"), *enemies, figure("BB", "A9"), wall="M1", hard="A12"), "shoot", 3)
    assert options(play) == {"shoot xx", "shoot xx all", "shoot zz", "shoot zz all", "end"}
    assert dangers(script(play, "shoot zz", "shoot xx all")) == [0, 2, 0, 1, 0, 0]


# Blocking


@pytest.mark.parametrize("action", ["sprint", "charge", "assault", "shoot"])
def test_an_ap_blocks_one_danger_and_the_rest_cost_a_life_each(action):
    play = script(roll(activate(figure("AA", "A1", danger=(1,) * 4), FAR), action, 3), "block 1", "block all")
    assert (lives(play)[0], dangers(play)[0]) == (2, 0)


def test_a_dodge_blocks_two_for_each_ap_without_asking():
    play = roll(activate(figure("AA", "A1", danger=(1,) * 5), FAR), "dodge", 2)
    assert (lives(play)[0], play.question) == (2, None)


def test_a_doomed_figure_still_acts_in_full():
    play = script(roll(activate(figure("AA", "A1", danger=(1,) * 20), FAR), "shoot", 6), "shoot zz all")
    assert (lives(play), dangers(play)) == ([0, 3], [0, 6])


def test_lost_lives_name_whose_danger_it_was_and_the_oldest_is_blocked_first():
    play = activate(figure("AA", "A1", danger=(1, 1, 1, 2, 2)), figure("yy", "X1"), FAR)
    script(roll(play, "shoot", 1), "block all")
    assert [(e.by, e.lost, e.cause) for e in events(play, Wounded)] == [(1, 2, "danger"), (2, 1, "danger")]
    assert events(play, KnockedOut)[0].by == 2


# Breaking away


def held(me=None):
    return activate(me or figure("AA", "L12"), figure("yy", "M12"))


@pytest.mark.parametrize("action", ["sprint", "charge", "assault"])
def test_only_a_declared_break_away_leaves_contact(action):
    cells = {option for option in options(roll(held(), action, 6)) if option in CELL}
    assert cells and cells <= {"L11", "L13", "M11", "M13", "N11", "N12", "N13"}


def test_break_away_is_offered_only_in_contact_with_a_standing_enemy():
    assert "break away" in options(held())
    assert "break away" not in options(activate(figure("AA", "L12"), figure("yy", "M12", lives=0), FAR))


def test_each_1_of_a_break_away_costs_a_life_before_ap_are_spent_with_no_save():
    play = script(held(figure("AA", "L12", "heavy-armour")), "break away", 1, 1, 2, 4, 5, 6)
    assert lives(play) == [1, 3]
    assert "C12" in options(play)
    assert events(play, Wounded)[0].cause == "break-away"


def test_a_break_away_counts_the_1s_left_after_rerolls():
    me = figure("AA", "L12", perks=(Perk("Legs", "sp", 3),))
    assert lives(script(held(me), "break away", 1, 1, 2, 4, 5, 6, 3))[0] == 2


def test_a_knock_out_ends_a_break_away():
    play = script(held(), "break away", 1, 1, 1, 6, 6, 6)
    assert (lives(play)[0], play.question, events(play, KnockedOut)[0].by) == (0, None, None)


def test_to_come_back_into_contact_is_to_be_held_again():
    play = script(held(), "break away", *[6] * 6, "J12", "L12")
    assert "J12" not in options(play)


def test_the_exact_chance_that_a_break_away_costs_a_life():
    ends = list(outcomes(script(held(), "break away")))
    assert mean(ends, lambda end: lives(end)[0] < 3) == at_least(ones(6, 0), 1) == Fraction(31031, 46656)
