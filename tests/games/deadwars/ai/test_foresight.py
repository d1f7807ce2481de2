"""What `hard`'s rules of thumb see that `normal`'s do not."""

from typing import get_args

import pytest
from msgspec.structs import replace

from tests.games.deadwars.table import CELL, RULES, activate, dangers, figure, on_mission, roll
from woth_tui.engine.dice import Stream
from woth_tui.engine.questions import Roll
from woth_tui.engine.values import Perk
from woth_tui.games.deadwars.ai.foresight import Foresight
from woth_tui.games.deadwars.ai.tolls import Stakes, Support, kept, toll
from woth_tui.games.deadwars.ai.weights import HARD
from woth_tui.games.deadwars.forces.muster import muster
from woth_tui.games.deadwars.forces.warbands import random_warband
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.events import TrickUsed
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.tables import HabitKey, TrickKey
from woth_tui.geometry.square import CONTACT
from woth_tui.scenarios.rules.mission import Goals, Prop
from woth_tui.scenarios.rules.objectives import Carry, Destroy, Escape, Hold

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


def moved_to(play):
    return GAME.evaluator.default_policy(roll(play, "sprint", 3))


def test_a_guard_stands_on_the_prop_so_that_it_cannot_be_picked_up():
    mission = {"props": (Prop("can", "L9", carried=True, only="p1"),), "places": {"home": ("north",)}}
    play = on_mission(figure("zz", "L16"), figure("AA", "L1"), p1=Goals((Carry("can", "home"),)), **mission)
    assert moved_to(play) == CELL["L9"]


def test_a_guard_engages_the_wrecker_and_a_wrecker_keeps_out_of_contact():
    mission = {"props": (Prop("idol", "D12", hits=5),), "p1": Goals((Destroy("idol"),))}
    assert CONTACT[CELL["D11"]] >> moved_to(on_mission(figure("zz", "D18"), figure("AA", "D11"), **mission)) & 1
    cell = moved_to(on_mission(figure("AA", "D18"), figure("zz", "D13"), **mission))
    assert (CONTACT[CELL["D12"]] & ~CONTACT[CELL["D13"]]) >> cell & 1


def test_no_fire_is_wasted_on_a_runner_who_will_be_gone_before_it_tells():
    figures = figure("zz", "L20", "mg"), figure("AA", "C23"), figure("BB", "T6")
    play = on_mission(*figures, places={"out": ("south",)}, p1=Goals((Escape("out", 2),)))
    assert chosen(roll(play, "shoot", 6)) == "shoot bb all"


@pytest.mark.parametrize(("danger", "goes"), [(0, False), (14, True)])
def test_a_gun_goes_into_a_held_place_only_if_the_friend_there_is_about_to_fall(danger, goes):
    figures = figure("AA", "D6", "mg"), figure("BB", "D12", danger=(2,) * danger), figure("zz", "E12")
    play = on_mission(*figures, round=6, places={"pump": ("C11-E13",)}, p2=Goals((Hold("pump"),)))
    play.pos = replace(play.pos, bag=(1, 2))
    assert (chosen(play) == "sprint") == goes


@pytest.mark.parametrize("seed", range(2))
def test_it_plays_a_battle_of_veterans_and_bosses_through_and_uses_tricks(seed):
    stream = Stream(seed)

    def knacked(fighter):
        keys = stream.pick(get_args(TrickKey)), stream.pick(get_args(HabitKey))
        return replace(fighter, perks=tuple(Perk(key, key, 1) for key in keys))

    sides = [[knacked(fighter) for fighter in random_warband(RULES, stream).figures[:4]] for _ in range(2)]
    play = GAME.start(RULES, muster(RULES, ("Ours", "Theirs"), sides, seed))
    while question := play.question:
        if isinstance(question, Roll):
            play.roll(stream.dice(question))
        else:
            play.choose(GAME.evaluator.default_policy(play))
    assert any(isinstance(event, TrickUsed) for event in play.events)


def test_it_fires_no_more_at_a_target_than_will_fell_it():
    nearly_done = figure("yy", "A20", "mg", race="goblin", lives=1, danger=(0,) * 4)
    play = roll(activate(figure("AA", "A1", "mg"), nearly_done, figure("zz", "C20", "mg"), bag=(1, 2)), "shoot", 6)
    while play.question:
        play.choose(GAME.evaluator.default_policy(play))
    _, first, second = dangers(play)
    assert first > 4 and second > 0
