"""What `hard`'s rules of thumb see that `normal`'s do not."""

import pytest

from tests.games.deadwars.table import CELL, RULES, activate, figure, roll
from woth_tui.games.deadwars.ai.foresight import Foresight
from woth_tui.games.deadwars.ai.tolls import Stakes, Support, kept, toll
from woth_tui.games.deadwars.ai.weights import HARD
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.profiles import profile

KIT = profile(RULES, figure("AA", "A1", "mg"))
STAKES = Stakes(action=0.4, last_life=0.5)


def chosen(play):
    return play.text(GAME.evaluator.default_policy(play))


def view(*figures, **state):
    return Foresight(activate(*figures, **state).pos, RULES, HARD)


def test_danger_costs_first_the_action_and_then_the_figure():
    shares = [kept(RULES, KIT, STAKES, 3, danger) for danger in range(16)]
    assert shares[0] == pytest.approx(1.4)
    assert shares[1] == pytest.approx(1.4 - 0.4 / 6, abs=0.01)  # one of its six AP goes on blocking
    assert shares == sorted(shares, reverse=True)
    assert shares[15] == pytest.approx(0.4)  # it is past saving, and fires all that it has


def test_a_deadly_attack_takes_the_last_life_as_often_as_it_is_not_saved():
    assert toll(RULES, KIT, STAKES, 1, 0, Support(0, 0), 0.5, (0.0, 1.0), 0.5) == pytest.approx(
        (0, kept(RULES, KIT, STAKES, 1, 0) / 2)
    )


def test_a_cell_is_the_worse_for_being_in_reach_of_a_charge():
    def value(*items):
        return view(figure("AA", "A1", "mg"), figure("zz", "E4", *items, race="orc")).cell_value(CELL["C3"])

    assert value("dual-melee-weapon") < value()


def test_in_the_last_round_only_deadly_fire_is_feared():
    def fear(gun):
        seen = view(figure("AA", "A1"), figure("zz", "A20", gun), wall="C4 C5 D4 D5", round=6, bag=(1,))
        assert not ground(seen.pos.terrain).sees(CELL["A20"], CELL["D1"])
        return seen.cell_value(CELL["D1"]) - seen.cell_value(CELL["A1"])

    assert fear("mg") == 0 < fear("energy-gun")


def test_a_shrine_is_left_to_a_friend_unless_the_friend_is_about_to_fall():
    def worth(danger):
        figures = figure("AA", "L3"), figure("BB", "L12", lives=1, danger=(2,) * danger), figure("zz", "X24")
        return view(*figures, bag=(1,), round=6).cell_value(CELL["M12"])

    assert worth(0) < 0.3 and worth(14) > 0.9


def test_it_takes_a_cell_of_a_shrine_that_has_cover_from_the_guns():
    play = roll(activate(figure("AA", "L7", "mg"), figure("zz", "L23", "mg"), hard="N11", bag=(1,)), "sprint", 2)
    cell = GAME.evaluator.default_policy(play)
    assert ground(play.pos.terrain).cover(CELL["L23"], cell) == "hard"


@pytest.mark.parametrize(("friend", "target"), [("A20", "yy"), ("X20", "zz")])
def test_it_shoots_whom_a_friend_can_finish(friend, target):
    wall = " ".join(f"{x}{y}" for x in "LM" for y in range(16, 25))
    enemies = figure("yy", "B23", "rifle"), figure("zz", "W23", "rifle")
    play = activate(figure("AA", "L1", "mg"), figure("BB", friend, "mg"), *enemies, wall=wall, bag=(1,))
    assert chosen(roll(play, "shoot", 6)) == f"shoot {target} all"
