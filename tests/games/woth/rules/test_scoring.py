import pytest

from tests.games.woth.table import b, options, table
from tests.scripted import script
from woth_tui.games.woth.rules.blood import Gain
from woth_tui.games.woth.rules.hits import Damage, Dodge, Hit, Thrown
from woth_tui.games.woth.rules.scoring import VERDICT
from woth_tui.games.woth.rules.turn import EndTurn, Lobs, Rush, Rushes

PAIRS = {"aa": "A1", "bb": "A9", "nn": "X1", "oo": "X9"}
GONE = {"gone": True}


def idle_turn(play):
    script(play, options(play)[0], "end", "end")


def test_a_grunt_is_two_points_and_a_chief_four():
    assert script(table(Damage(1, 0), aa="A1", nn="X1"), 3, 4).pos.score == (2, 0)
    assert script(table(Damage(1, 0), aa="A1", NN="X1"), 3, 4).pos.score == (4, 0)


def test_every_death_scores_for_the_opponent_of_the_present_owner():
    assert script(table(Gain(0, ""), aa=b("A1", 3), nn="X1"), 2).pos.score == (0, 2)
    assert script(table(Damage(1, 0), Damage(1, 0), aa="A1", nn="X1"), 5, 5, 3, 4).pos.score == (0, 2)


@pytest.mark.parametrize("step", [Rush(0), Dodge(0), Thrown(0, 1)])
@pytest.mark.parametrize(("cell", "points"), [("D15", 1), ("B14", 1), ("D13", 0)])
def test_any_move_that_ends_touching_an_enemy_piece_raids_it(step, cell, points):
    assert script(table(step, given={"raids": ((0,), ())}, aa="D12", nn="X1"), cell).pos.score == (points, 0)


def test_a_piece_scores_once_and_only_for_the_side_it_is_open_to():
    play = table(Rushes(), given={"raids": ((0,), (1,))}, aa="D12", bb="E12", cc="K12", nn="X1")
    assert script(play, "aa", "D15", "bb", "E15", "cc", "K15").pos.score == (1, 0)


def test_changing_sides_in_a_piece_raids_it():
    assert script(table(Damage(1, 0), given={"raids": ((0,), ())}, aa="A1", nn="D16"), 5, 5).pos.score == (1, 0)


def test_after_twelve_the_opponent_has_one_full_turn():
    play = table(VERDICT, EndTurn(), given={"score": (12, 0)}, **PAIRS)
    assert (play.result, play.pos.active) == (None, 1)
    idle_turn(play)
    assert play.result.winner == 0


def test_twelve_in_the_opponents_turn_gives_each_one_more():
    play = table(VERDICT, EndTurn(), given={"score": (0, 12)}, **PAIRS)
    idle_turn(play)
    assert (play.result, play.pos.active) == (None, 0)
    idle_turn(play)
    assert (play.result.winner, play.pos.turn) == (1, 3)


@pytest.mark.parametrize(
    ("score", "tiebreak", "winner"),
    [((10, 14), False, None), ((10, 14), True, 1), ((11, 12), True, 0), ((10, 12), True, None)],
)
def test_both_on_twelve_ends_it_at_once(score, tiebreak, winner):
    play = table(Lobs(), given={"score": score, "tiebreak": tiebreak, "last_turn": 1}, **PAIRS)
    assert script(play, "aa", "nn", 6, 1, 3, 4).result.winner == winner


def test_victory_waits_for_the_chain_to_finish():
    play = table(Hit(1, 0), VERDICT, given={"score": (0, 2)}, aa=b("A1", 3), nn="A2")
    assert script(play, 1, 6, 6).result is None  # p2 is wiped out, but its explosion is still at work
    assert script(play, 2).result.winner == 1


def test_a_side_with_no_figures_loses_if_nobody_has_twelve():
    assert table(VERDICT, given={"score": (0, 11)}, aa="A1", nn=("X1", GONE)).result.winner == 0


def test_a_side_with_twelve_and_no_figures_still_wins_unless_answered():
    play = table(VERDICT, EndTurn(), given={"score": (12, 4)}, aa=("A1", GONE), nn="X1")
    assert script(play, "end").result.winner == 0


def test_a_last_turn_that_could_change_nothing_is_skipped():
    assert table(VERDICT, given={"score": (14, 4)}, aa="A1", nn=("X1", GONE)).result.winner == 0


def test_an_enrage_still_to_come_is_not_skipped():
    play = table(VERDICT, EndTurn(), given={"score": (14, 10), "active": 1}, aa=b("A1", 3), nn=("X1", GONE))
    assert script(play, 2).result.winner is None


@pytest.mark.parametrize(("score", "winner"), [((4, 2), 0), ((2, 4), 1), ((4, 4), None)])
def test_the_higher_score_wins_if_all_are_dead_or_after_200_turns(score, winner):
    assert table(VERDICT, given={"score": score}, aa=("A1", GONE), nn=("X1", GONE)).result.winner == winner
    assert table(EndTurn(), given={"score": score, "turn": 200}, **PAIRS).result.winner == winner
    assert table(EndTurn(), given={"score": score, "turn": 199}, **PAIRS).result is None
