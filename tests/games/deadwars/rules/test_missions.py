"""Dead Wars' part in a mission, with scripted dice."""

import pytest
from msgspec.structs import replace

from tests.games.deadwars.table import CELL, RULES, dangers, figure, on_mission, options, position, roll
from tests.scripted import events, script
from woth_tui.errors import UserError
from woth_tui.game.view import plain
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.actions import Declare
from woth_tui.games.deadwars.rules.events import Wounded
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.mission import FACTS
from woth_tui.games.deadwars.rules.profiles import profile, stat
from woth_tui.games.deadwars.rules.rounds import EndActivation, EndRound
from woth_tui.games.deadwars.rules.shrines import shrines
from woth_tui.games.deadwars.rules.state import OFF, Activation, Play
from woth_tui.geometry.layout import Size
from woth_tui.geometry.square import TABLE
from woth_tui.scenarios.rules.events import Dropped, PropStruck
from woth_tui.scenarios.rules.mission import Arrival, Goals, Hazard, Prop, Recruit, Trigger
from woth_tui.scenarios.rules.objectives import Carry, Destroy, Escape, Slay

CRATE = {
    "props": (Prop("crate", "A2", carried=True),),
    "places": {"home": ("south",)},
    "p1": Goals((Carry("crate", "home"),)),
}
IDOL = {"props": (Prop("idol", "B2", hits=9),), "p1": Goals((Destroy("idol"),))}


def end_round(play):
    return Play(RULES, replace(play.pos, act=None, bag=()), [EndRound()])


def test_shrines_still_pay_but_round_six_ends_nothing():
    play = end_round(on_mission(figure("AA", "L12"), figure("zz", "X24"), turns=8, round=6))
    assert (play.result, play.pos.round, play.pos.earned, play.pos.gods) == (None, 7, (1, 0), (1, 0))


def test_the_missions_limit_decides_and_not_the_score():
    play = end_round(on_mission(figure("AA", "L12"), figure("zz", "X24"), turns=2, round=2))
    assert (play.result.winner, play.pos.earned) == (1, (1, 0))


def test_a_prop_stops_moves_but_not_shots():
    walls = " ".join(f"B{row}" for row in range(1, 6))
    figures, props = (figure("AA", "A1"), figure("zz", "A9")), (Prop("gate", "A2"),)
    assert options(roll(on_mission(*figures, wall=walls, props=props), "shoot", 2)) >= {"shoot zz"}
    play = roll(on_mission(*figures, wall=walls, props=props), "sprint", 2)
    assert (play.question, play.pos.figures[0].cell) == (None, CELL["A1"])


def test_a_carrier_is_slowed_from_the_moment_that_it_picks_up():
    play = script(roll(on_mission(figure("AA", "A1"), figure("zz", "X24"), **CRATE), "sprint", 3), "A2")
    assert play.pos.mission.props[0].carrier == 0
    assert options(play) & {"A6", "A7"} == {"A6"}


def test_a_carrier_that_is_knocked_out_drops_its_prop_beside_it():
    doomed = figure("AA", "A1", lives=1, danger=(1,))
    play = script(roll(on_mission(doomed, figure("zz", "X24"), **CRATE), "sprint", 2), "A2", "end")
    (dropped,) = events(play, Dropped)
    assert TABLE.distance(dropped.cell, CELL["A2"]) == 1
    assert play.pos.mission.props[0].carrier is None


def test_a_knock_out_is_a_fall_and_a_deadly_one_ends_the_battle_at_once():
    figures = figure("AA", "A1", "energy-gun"), figure("zz", "A9", lives=1), figure("yy", "A12")
    play = roll(on_mission(*figures, p1=Goals((Slay("zz"),))), "shoot", 3, sixes=1)
    assert script(play, "shoot zz").result.winner == 0


def test_a_side_that_is_all_knocked_out_loses_only_as_the_round_ends():
    play = roll(on_mission(figure("AA", "A1"), figure("zz", "X24", lives=0)), "dodge", 1)
    assert (play.result, play.pos.mission.fallen) == (None, (1,))
    assert end_round(play).result.winner == 0


def test_reinforcements_keep_a_side_in_the_battle_and_join_the_bag():
    help_comes = Trigger(turn=3, bring=(Arrival(side="p2", kind="orc", at="M20", count=2),))
    dead = replace(figure("zz", "X24", lives=0), cell=OFF)
    play = end_round(on_mission(figure("AA", "A1"), dead, triggers=(help_comes,)))
    roll(play, "dodge", 1)
    assert (play.result, play.pos.round, play.pos.bag) == (None, 3, (0, 2, 3))
    assert len({(each.name, each.label, each.id, each.cell) for each in play.pos.figures}) == 4
    GAME.referee.check(play.pos, RULES)
    assert (type(script(play, 2).step), play.choice.player) == (Declare, 1)


def test_a_hazard_gives_three_danger_with_no_saves_which_is_nobodys_doing():
    figures = figure("AA", "A1", "heavy-armour"), figure("zz", "X24")
    play = end_round(on_mission(*figures, hazards=(Hazard("gas", ("A1-B2",)),)))
    assert dangers(play) == [3, 0]
    (wound,) = events(roll(script(play, 1), "dodge", 1), Wounded)
    assert (wound.by, wound.lost) == (None, 1)
    assert "loses 1 life to a hazard" in plain(GAME.presenter.words(wound, play.pos, RULES).line)


@pytest.mark.parametrize(("items", "dice"), [((), 2), (("melee-weapon",), 3), (("missile-launcher",), 3)])
def test_blows_against_a_prop(items, dice):
    play = end_round(on_mission(figure("AA", "A1", *items), figure("zz", "X24"), **IDOL))
    assert play.question.count == dice
    assert events(script(play, 3, *[4] * (dice - 1)), PropStruck)[0].left == 10 - dice


def test_a_figure_in_contact_strikes_no_prop():
    play = end_round(on_mission(figure("AA", "A1"), figure("zz", "A2"), **IDOL))
    assert (play.pos.round, events(play, PropStruck)) == (2, [])


def test_an_escaped_figure_is_neither_dead_nor_drawn_and_is_told_as_escaped():
    figures = figure("AA", "A2", danger=(2,) * 5), figure("BB", "M5"), figure("zz", "X24")
    play = on_mission(*figures, places={"out": ("north",)}, p1=Goals((Escape("out", 2),)))
    pos = script(roll(play, "sprint", 3), "A1").pos
    assert (pos.figures[0].lives, pos.figures[0].dead, pos.act, play.result) == (3, False, None, None)
    GAME.referee.check(pos, RULES)
    card = GAME.presenter.public(pos, RULES)["figures"][0]
    assert (card["escaped"], card["dead"], card["cell"]) == (True, False, None)
    assert any(text.startswith("AA") and "escaped" in text for text in GAME.presenter.look(pos, RULES))
    assert any("escaped" in plain(row) for row in GAME.presenter.summary(pos, RULES, Size(28, 14)))
    assert end_round(play).pos.bag == (1, 2)


def test_a_new_wall_spares_figures_and_buries_a_shrine():
    pos = position(figure("AA", "A1"), figure("zz", "X24"), shrines=(CELL["B1"],))
    pos = FACTS.with_ground(pos, RULES, "wall", TABLE.area(("A1-C1", "L12")))
    assert (ground(pos.terrain).wall, shrines(pos, RULES)) == (TABLE.area(("B1-C1", "L12")), [])
    play = Play(RULES, replace(pos, act=Activation(0)), [Declare(), EndActivation()])
    assert GAME.evaluator.rank(play) and GAME.evaluator.features(play)["now"] == 0
    assert "No shrines" in "".join(map(plain, GAME.presenter.summary(pos, RULES, Size(40, 20))))


def test_a_boss_has_its_lives_traits_and_hurt():
    boss = Recruit(name="Gall", kind="orc", lives=3, hurt=2, traits={"do": 1, "save": 2})
    pos = FACTS.entered(position(figure("AA", "A1")), RULES, boss, 1, CELL["C3"])
    kit = profile(RULES, pos.figures[1])
    assert (pos.figures[1].lives, kit.lives, stat(kit, "do"), kit.save) == (5, 7, 3, 5)
    assert "Boss (+3 lives)" in " ".join(GAME.presenter.describe(pos, RULES, CELL["C3"]))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "troll"}, "unknown kind 'troll'"),
        ({"kit": ("spoon",)}, "unknown item 'spoon'"),
        ({"kit": ("mg", "rifle")}, "at most one gun"),
        ({"traits": {"luck": 1}}, "unknown trait 'luck'"),
        ({"facing": "north"}, "no facing"),
        ({"hurt": 3}, "less than its lives"),
    ],
)
def test_a_recruit_that_the_game_lacks_is_refused(fields, cause):
    with pytest.raises(UserError, match=cause):
        FACTS.check_recruit(RULES, Recruit(**fields))
