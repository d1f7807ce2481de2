"""Missions in hex battles: their rules, and the computer's part."""

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.hexbattle.field import AT, PASSES, RULES, idle, lay_out, number, options, phase, place, unit, window
from tests.scripted import events, script
from woth_tui.engine.play import Play
from woth_tui.errors import UserError
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.ai import policy
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.events import Destroyed
from woth_tui.games.hexbattle.rules.mission import FACTS
from woth_tui.games.hexbattle.rules.moves import Move, leader_move, standard_move
from woth_tui.games.hexbattle.rules.state import points
from woth_tui.games.hexbattle.rules.turns import EndRound, Turn
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import BOARD, DISTANCE, XY
from woth_tui.scenarios.rules.mission import Mission, Recruit
from woth_tui.scenarios.rules.state import changed, with_mission
from woth_tui.scenarios.rules.steps import REVIEW

HOME = {"places": {"home": ["north"]}}
CHEST = HOME | {"props": [{"name": "chest", "at": "G5", "carried": True}]}
GATE = {"props": [{"name": "gate", "at": "G5", "hits": 4}]}
FIRE = {"hazards": [{"name": "fire", "cells": ["G3"]}]}
WAY_OUT = {"places": {"out": ["south"]}}


def task(kind, side="p1", **fields):
    return {side: {"objectives": [{"kind": kind, **fields}]}}


CARRY = CHEST | task("carry", prop="chest", place="home")


def staged(north, south, plan, **more):
    pos = with_mission(lay_out(north, south, **more), RULES, msgspec.convert({"turns": 12} | plan, Mission))
    return Play(RULES, changed(pos, turn=1), [REVIEW]).pos


def round_ends(pos):
    return Play(RULES, pos, [EndRound()])


def goes_to(pos, first_hex):
    return policy.best(Play(RULES, pos, [Move(number(pos, first_hex), "order")]))


def test_points_and_nightfall_decide_nothing_but_the_score_is_kept():
    pos = staged("G1 foot", "G9 foot, A9 foot", {}, target=1).with_unit(2, state="destroyed", strength=0)
    play = round_ends(changed(replace(pos, round=10), turn=10, ended=9))
    assert (play.result, play.pos.round, points(play.pos, 0)) == (None, 11, 1)
    play = round_ends(changed(replace(pos, round=12), turn=12, ended=11))
    assert (play.result.winner, play.result.reason) == (1, "time is up")


def test_a_prop_is_in_the_way_of_units_and_leaders_but_not_of_arrows():
    pos = staged("G4 foot, G3 archers", "G7 foot", GATE, leaders=["n G4"])
    assert not (standard_move(pos, RULES, 0) | leader_move(pos, RULES, 0)) >> AT["G5"] & 1
    assert "G3 at G7" in options(phase(staged("G3 archers", "G7 foot", GATE), "shooting"))


@pytest.mark.parametrize(("kind", "move"), [("light-horse", 2), ("horse", 2), ("foot", 1), ("heavy-foot", 1)])
def test_a_carrier_has_half_its_move(kind, move):
    play = script(phase(staged(f"G4 {kind}", "A9 foot", CARRY), "movement"), "G4", "G5", "n")
    assert play.pos.mission.slows(0)
    assert max(DISTANCE[AT["G5"]][cell] for cell in cells_of(standard_move(play.pos, RULES, 0))) == move


def test_a_pushed_carrier_drops_its_prop():
    pos = staged("G5 foot", "G6 foot", CARRY, leaders=["s G6 push"], active=1)
    assert pos.mission.slows(0)
    play = script(window(pos, "melee", side=1), "push warlord", *PASSES)
    assert place(play, "G5") != "G5 s" and not play.pos.mission.slows(0)


def test_only_an_unengaged_unit_strikes_a_prop_and_with_its_attacks():
    plan = GATE | task("destroy", prop="gate")
    play = round_ends(staged("G4 heavy-foot", "A9 foot", plan))
    assert play.question.count == 4
    assert script(play, 4, 4, 5, 6).result.winner == 0
    assert round_ends(staged("G4 heavy-foot", "H5 foot", plan)).pos.round == 2


def test_a_hazards_hits_are_saved_and_call_for_no_break_test():
    play = script(round_ends(staged("G3 foot", "A9 foot", FIRE)), 5, 4, 1, 1)
    assert unit(play, "G3").strength == 4
    assert unit(idle(play, lambda pos: pos.active == 1), "G3").lost == 0 and not events(play, Destroyed)


def test_a_hazard_can_destroy_a_unit_and_is_told():
    play = script(round_ends(staged("G3 foot 2, A1 foot", "A9 foot", FIRE)), 1, 1, 1, 1)
    assert (place(play, "G3"), points(play.pos, 1)) == ("destroyed", 1)
    assert "North's 1st Foot G3 perishes!" in [plain(GAME.tell(e, play.pos, RULES).line) for e in play.events]
    assert ("Losses inflicted", "0", "0") in GAME.presenter.story(play.events, play.pos, RULES)


def test_an_escaped_unit_is_gone_but_not_dead_and_its_leader_stays():
    pos = staged("G8 foot, A1 foot", "A9 foot", WAY_OUT | task("escape", place="out", count=2), leaders=["n G8"])
    pos = script(phase(pos, "movement"), "G8", "G9", "s").pos
    GAME.referee.check(pos, RULES)
    assert (points(pos, 1), pos.layout.fielded[0], pos.leaders[0].hex) == (0, [1], AT["G9"])
    assert "North's 1st Foot has escaped." in GAME.presenter.look(pos, RULES)
    assert GAME.presenter.public(pos, RULES)["units"][0]["state"] == "escaped"


def test_an_army_with_only_reinforcements_waits_for_them_and_they_take_orders():
    plan = {"triggers": [{"turn": 3, "bring": [{"side": "p1", "kind": "horse", "at": "G1", "count": 2}]}]}
    pos = staged("A1 foot", "G9 foot", plan).with_unit(0, state="destroyed", strength=0)
    play = Play(RULES, pos, [Turn(1, 0)])
    while play.pos.round < 3:
        play.choose(policy.best(play))
    assert [each.name for each in play.pos.units[2:]] == ["Horse", "Horse 2"]
    assert play.pos.active == 0 and "G1" in options(play)


def test_a_flood_spares_the_hexes_of_units_and_leaders():
    plan = {"triggers": [{"turn": 2, "ground": {"river": ["F3-H3"], "open": ["A1"]}}]}
    play = round_ends(staged("G3 foot", "A9 foot", plan, leaders=["n H3"], ground={"A1": "hill"}))
    assert play.pos.field.ground == {AT["F3"]: "river"}


def test_a_boss_has_its_lives_as_strength_and_shows_its_traits():
    boss = {"side": "p2", "name": "Grim", "kind": "troll", "at": "G7", "lives": 4, "hurt": 1, "traits": {"attacks": 2}}
    about = GAME.presenter.describe(staged("G1 foot", "A9 foot", {"figures": [boss]}), RULES, AT["G7"])
    assert "Grim 8/9" in about[0]
    assert "Attacks 4" in " ".join(about) and "Boss +4 strength, Boss +2 attacks" in " ".join(about)


@pytest.mark.parametrize(
    ("fields", "word"),
    [
        ({"kind": "dwarf-horse"}, "kind"),
        ({"facing": "up"}, "facing"),
        ({"traits": {"luck": 1}}, "trait"),
        ({"kit": ("axe",)}, "kit"),
    ],
)
def test_a_recruit_that_the_game_lacks_is_refused(fields, word):
    with pytest.raises(UserError, match=word):
        FACTS.check_recruit(RULES, Recruit(**fields))


def test_nobody_goes_on_a_flank_march():
    armies = {"north": "G3 foot", "south": "G9 foot", "leaders": ["n - flank-reserve"]}
    assert "flank-reserve warlord" in options(window(lay_out(**armies), "reserve"))
    assert not options(window(staged(plan={}, **armies), "reserve"))


def test_the_screen_still_faces_a_unit_that_was_ordered_to_move():
    play = script(phase(staged("G3 foot", "G9 foot", {}), "movement"), "G3", "G4")
    assert GAME.presenter.routine(play) is not None


# The computer


def test_it_fetches_the_prop_and_runs_home_with_it_past_a_tempting_flank():
    assert goes_to(staged("E4 horse", "A9 foot", CARRY), "E4") == AT["G5"]
    assert XY[goes_to(staged("G5 horse", "G7 archers s 1", CARRY), "G5")][1] == 2


def test_it_keeps_the_queen_out_of_a_fight_that_another_unit_would_seek():
    armies = "G4 heavy-horse", "G7 foot s"
    assert DISTANCE[goes_to(staged(*armies, {}), "G4")][AT["G7"]] == 1
    assert DISTANCE[goes_to(staged(*armies, task("survive", figure="Heavy Horse")), "G4")][AT["G7"]] > 3


def test_it_blocks_the_way_out_rather_than_fight_another():
    plan = WAY_OUT | task("escape", place="out", figure="Horse")
    armies = "J5 horse, E6 archers n 2", "G8 horse"
    assert DISTANCE[goes_to(staged(*armies, {}, active=1), "G8")][AT["E6"]] == 1
    assert DISTANCE[goes_to(staged(*armies, plan, active=1), "G8")][AT["J5"]] == 1


def test_it_stays_beside_a_prop_to_strike_it():
    pos = staged("G4 foot", "K4 foot", GATE | task("destroy", prop="gate"))
    assert DISTANCE[goes_to(pos, "G4")][AT["G5"]] == 1


def test_it_keeps_out_of_a_hazard():
    usual = BOARD.names[goes_to(staged("G3 foot", "G9 foot", {}), "G3")]
    plan = {"hazards": [{"name": "fire", "cells": [usual]}]}
    assert goes_to(staged("G3 foot", "G9 foot", plan), "G3") != AT[usual]


def test_it_shoots_at_its_quarry_though_another_is_easier():
    armies = "G3 archers", "F6 foot, G6 archers"
    for plan, target in (({}, "G6"), (task("slay", figure="Foot"), "F6")):
        play = phase(staged(*armies, plan), "shooting")
        assert play.text(policy.best(play)) == f"G3 at {target}"
