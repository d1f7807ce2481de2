"""Set-up, the bag, the knocked out, shrines and victory."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.games.deadwars.table import CELL, RULES, dangers, figure, lives, options, position, roll
from tests.scripted import events, script
from woth_tui.ai.simulate import play_out
from woth_tui.engine.dice import Stream
from woth_tui.engine.play import Play
from woth_tui.engine.values import Perk
from woth_tui.errors import UserError
from woth_tui.games.deadwars.forces.muster import muster
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.generator.terrain import generate
from woth_tui.games.deadwars.rules.events import Died, ShrineContested, ShrineHeld
from woth_tui.games.deadwars.rules.ground import CENTRE, Ground
from woth_tui.games.deadwars.rules.rounds import BeginRound, EndRound
from woth_tui.games.deadwars.rules.state import OFF, Fighter
from woth_tui.geometry.layout import Size


def setting_up():
    figures = (replace(figure(label, "A1"), cell=OFF) for label in ("AA", "BB", "yy"))
    return GAME.start(RULES, position(*figures, wall="B2", round=0))


def test_the_roll_offs_winner_picks_an_edge_and_deploys_everyone_first():
    play = script(setting_up(), 3, 3, 5, 2)
    assert (play.choice.player, options(play)) == (0, {"north", "south", "west", "east"})
    script(play, "west")
    assert options(play) == {f"{x}{y}" for x in "ABC" for y in range(1, 25)} - {"B2"}
    assert "C3" not in options(script(play, "C3"))
    script(play, "A1")
    assert (play.choice.player, options(play)) == (1, {f"{x}{y}" for x in "VWX" for y in range(1, 25)})


def test_the_loser_places_a_shrine_first_and_none_is_within_8_inches_of_another():
    play = script(setting_up(), 2, 5, "north", "L3", "A24", "B24")
    assert play.choice.player == 0
    assert {"L3", "M22", "A1"} <= options(play)
    assert not {"L4", "M21", "B2"} & options(play)
    script(play, "A1")
    assert (play.choice.player, "I1" in options(play), "J1" in options(play)) == (1, False, True)
    assert script(play, "J1").pos.round == 1


def a_round(*figures, **state):
    return Play(RULES, position(*figures, round=0, **state), [BeginRound()])


def test_every_figure_is_drawn_once_from_one_bag_the_knocked_out_included():
    dead = replace(figure("ww", "A9", lives=0), cell=OFF)
    play = a_round(figure("AA", "A1"), figure("yy", "X1"), figure("xx", "X9", lives=0), dead)
    assert play.question.sides == 3
    roll(script(play, 2), "dodge", 1)
    assert (play.pos.bag, play.question.sides) == ((0, 2), 2)
    roll(script(play, 2, 3), "dodge", 1)
    assert (play.pos.round, play.pos.bag) == (2, (0, 1, 2))


def test_danger_waits_across_rounds_for_its_figures_activation():
    play = roll(script(a_round(figure("AA", "A1"), figure("yy", "X1")), 2), "dodge", 1)
    script(roll(play, "shoot", 2), "shoot yy all")
    assert (play.pos.round, dangers(play), lives(play)) == (2, [0, 2], [3, 3])
    assert lives(roll(script(play, 2), "dodge", 0)) == [3, 1]


@pytest.mark.parametrize("die", range(1, 7))
def test_a_knocked_out_figure_dies_on_a_1_and_gets_up_on_a_6_without_acting(die):
    play = script(a_round(figure("AA", "A1", lives=0, felled_by=2), figure("BB", "C1"), figure("yy", "X1")), 1, die)
    fallen = play.pos.figures[0]
    assert (fallen.dead, fallen.lives, play.pos.act, play.pos.bag) == (die == 1, int(die == 6), None, (1, 2))
    assert [event.by for event in events(play, Died)] == [2] * (die == 1)


def ended(*figures, **state):
    return Play(RULES, position(*figures, **state), [EndRound()])


def test_a_shrine_gives_a_gods_die_within_3_inches_of_its_nearest_cell_through_walls():
    play = ended(figure("AA", "P13"), figure("BB", "A4"), figure("yy", "Q13"), wall="O13", shrines=(CELL["A1"],))
    assert play.pos.gods == play.pos.earned == (2, 0)
    assert [(event.shrine, event.figures) for event in events(play, ShrineHeld)] == [(0, (0,)), (1, (1,))]


def test_an_enemy_within_3_inches_contests_unless_it_is_knocked_out():
    play = ended(figure("AA", "L12"), figure("BB", "M12"), figure("yy", "I12"))
    assert (play.pos.gods, len(events(play, ShrineContested))) == ((0, 0), 1)
    assert ended(figure("AA", "L12", lives=0), figure("BB", "A1"), figure("yy", "I12")).pos.gods == (0, 1)


def test_a_side_with_nobody_standing_loses_whatever_it_has_earned():
    assert ended(figure("AA", "A1", lives=0), figure("yy", "X1"), earned=(9, 0)).result.winner == 1
    assert ended(figure("AA", "A1", lives=0), figure("yy", "X1", lives=0), earned=(9, 0)).result.winner is None


def test_after_round_6_earned_dice_decide_then_points_standing():
    a, y = figure("AA", "A1"), figure("yy", "X1")
    assert ended(a, y, round=5, earned=(3, 2)).result is None
    assert ended(a, y, round=6, earned=(3, 2), gods=(0, 2)).result.winner == 0
    assert ended(a, figure("yy", "L12"), round=6, earned=(2, 2)).result.winner == 1
    assert ended(a, figure("yy", "X1", "bloodpak"), figure("BB", "C1", lives=0), round=6).result.winner == 1
    assert ended(a, y, round=6).result.winner is None


@given(st.integers(0, 10**9), st.sampled_from(list(RULES.places)))
def test_a_table_is_symmetrical_connected_and_has_the_right_amounts(seed, place):
    terrain = generate(RULES.places[place], RULES.terrain, Stream(seed))
    cells, table = "".join(terrain), Ground(terrain)
    assert cells == cells[::-1]
    assert table.connected()
    assert not table.wall & CENTRE
    own = RULES.places[place].amounts
    wanted = (own.wall, own.hard, own.soft) if own else (60, 35, 35)
    assert (cells.count("#"), cells.count("="), cells.count("~")) == pytest.approx(wanted, abs=5)


def test_a_walled_in_cell_is_not_connected():
    assert not Ground(position(wall="B1 A2").terrain).connected()


def test_any_number_of_figures_with_ids_and_perks_can_fight():
    hero = Fighter("Hero", "elf", ("energy-gun", "heavy-armour"), "hero-7", (Perk("Tough", "lives", 5),))
    pos = muster(RULES, ("One", "Horde"), ([hero], [Fighter("Rat", "goblin")] * 14), 5)
    assert (pos.figures[0].id, pos.figures[0].lives) == ("hero-7", 7)
    assert len({each.id for each in pos.figures}) == 15
    play = GAME.start(RULES, pos)
    play_out(GAME, play, ("normal", "easy"), 5)
    assert len(GAME.presenter.summary(play.pos, RULES, Size(24, 10))) <= 10


@pytest.mark.parametrize(
    ("figures", "problem"),
    [
        ((figure("AA", "A1"), figure("yy", "A1")), "another figure's cell"),
        ((figure("AA", "B2"), figure("yy", "A1")), "in a wall"),
        ((figure("AA", "C1", lives=4), figure("yy", "A1")), "more lives"),
        ((figure("AA", "C1"), figure("aa", "A1")), "same label"),
        ((figure("AA", "C1"),), "Theirs must have"),
    ],
)
def test_a_position_that_makes_no_sense_is_refused(figures, problem):
    with pytest.raises(UserError, match=problem):
        GAME.referee.check(position(*figures, wall="B2"), RULES)
