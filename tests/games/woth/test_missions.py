"""Scenarios and missions: the rules with scripted dice, then the computer in set positions."""

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.woth.table import RULES, at, b, fig, table
from woth_tui.ai.simulate import play_out
from woth_tui.engine.play import Play
from woth_tui.errors import UserError
from woth_tui.game.view import plain
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.rules import deployment, turn
from woth_tui.games.woth.rules.blood import Gain
from woth_tui.games.woth.rules.hits import Damage, Thrown, flight
from woth_tui.games.woth.rules.mission import FACTS
from woth_tui.games.woth.rules.scoring import VERDICT
from woth_tui.games.woth.rules.steps import Decline
from woth_tui.games.woth.scenario import WothDirector, WothScenario
from woth_tui.games.woth.view.board import chip
from woth_tui.geometry.layout import Size
from woth_tui.geometry.square import CONTACT, TABLE, XY
from woth_tui.scenarios.generate import KINDS
from woth_tui.scenarios.rules.mission import Mission, Recruit
from woth_tui.scenarios.rules.state import changed, with_mission
from woth_tui.storage.home import Home

DEAD, THROWN, CONFUSED = (3, 4), (2, 2), (5, 5)
FIRE = {
    "places": {"home": ["north"]},
    "props": [{"name": "fire", "at": "L10", "carried": True}],
    "p1": {"objectives": [{"kind": "carry", "prop": "fire", "place": "home"}]},
}
ROCK = {
    "props": [{"name": "rock", "at": "L10", "hits": 3}],
    "p1": {"objectives": [{"kind": "destroy", "prop": "rock"}]},
}
EXIT = {"places": {"out": ["north"]}, "p1": {"objectives": [{"kind": "escape", "place": "out", "count": 2}]}}
QUEEN = {"p1": {"objectives": [{"kind": "slay", "figure": "oo"}]}}
LAVA = {"hazards": [{"name": "lava", "cells": ["J8-N12"]}]}
HOLD_ON = turn.Rushes()  # a question to stop at


def staged(plan, *steps, given=None, **figures):
    mission = msgspec.convert({"turns": 8, **plan}, Mission)
    pos = with_mission(table(turn.Rushes(), given=given, **figures).pos, RULES, mission)
    return Play(RULES, changed(pos, turn=pos.turn), steps)


def rolled(play, *rolls):
    for dice in rolls:
        play.roll(dice)
    return play


def reaches(play, name):
    return at(name) in play.choice.options


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def opened(home, **fields):
    scenario = msgspec.convert({"game": "woth", "name": "Test", **fields}, WothScenario)
    pos = GAME.referee.start_of(home, scenario)
    GAME.referee.check(pos, RULES)
    return Play(RULES, pos, GAME.referee.opening(pos))


# Rules


def test_twelve_points_end_nothing_but_are_counted():
    play = staged({}, Damage(1, 0), VERDICT, turn.EndTurn(), given={"score": (11, 0)}, aa="A1", nn="A5", oo="X5")
    rolled(play, DEAD)
    assert (play.pos.score, play.pos.last_turn, play.pos.turn, play.result) == ((13, 0), 0, 2, None)


def test_the_limit_is_the_missions():
    play = staged({"turns": 1, "at_limit": "p2"}, turn.EndTurn(), given={"score": (9, 0)}, aa="A1", nn="A5")
    assert play.result.winner == 1


def test_no_move_ends_on_or_crosses_a_prop():
    play = staged(ROCK, turn.Rush(0), aa="L8", nn="X1")
    assert [reaches(play, name) for name in ("L9", "L10", "L12", "N12")] == [True, False, False, True]
    assert flight(play.pos, 0, at("L11")) == (at("L9"), None)


def test_a_carrier_is_slowed():
    play = staged(FIRE, turn.Rush(0), turn.Rush(0), aa="L16", nn="X1")
    play.choose(at("L10"))
    assert (reaches(play, "L6"), reaches(play, "L5")) == (True, False)


@pytest.mark.parametrize("damage", [THROWN, CONFUSED, DEAD])
def test_a_carrier_drops_its_load(damage):
    play = staged(FIRE, VERDICT, Damage(0, 2), VERDICT, HOLD_ON, aa="L10", bb="A1", nn="X1")
    assert play.pos.mission.slows(0)
    rolled(play, damage)
    if isinstance(play.step, Thrown):
        play.choose(at("L13"))
    prop = play.pos.mission.props[0]
    assert prop.carrier is None
    assert TABLE.distance(prop.cell, at("L10")) <= 1


def test_a_hazard_hits_only_the_tribe_whose_turn_ends():
    play = rolled(staged(LAVA, turn.EndTurn(), aa="L10", bb="A1", nn="M12"), (3,), DEAD)
    assert (fig(play, "aa").dead, fig(play, "nn").dead, play.pos.turn) == (True, False, 2)


def test_blows_are_one_die_and_one_for_each_blood_unless_an_enemy_is_touched():
    play = staged(ROCK, turn.EndTurn(), aa=b("L9", 2), bb="L11", nn="L12")
    rolled(play, (4, 3, 6))
    assert (play.pos.mission.props[0].hits, play.pos.turn) == (2, 2)


def test_an_escaped_figure_is_neither_dead_nor_drawn():
    play = staged(EXIT, turn.Rush(0), HOLD_ON, aa="C3", bb="C20", nn="X20")
    play.choose(at("C1"))
    pos, view = play.pos, GAME.presenter
    assert (fig(play, "aa").dead, pos.score, list(play.choice.options)) == (False, (0, 0), [1, Decline.END])
    assert not view.tiles(pos, RULES, Size(2, 1))[at("C1")].solid
    assert "  aa has escaped." in view.look(pos, RULES)
    assert "Escaped: aa" in [plain(row) for panel in view.panels(pos, RULES) for row in panel.lines]
    told = view.public(pos, RULES)["figures"][0]
    assert (told["escaped"], told["dead"], told["cell"]) == (True, False, None)


def test_an_empty_side_waits_for_reinforcements_which_then_act():
    plan = {"triggers": [{"turn": 4, "bring": [{"side": "p2", "at": "X24", "kind": "chief", "hurt": 2}]}]}
    play = staged(plan, VERDICT, turn.EndTurn(), aa="A1")
    while play.pos.turn < 4:
        play.choose(play.choice.options[0])
    newcomer = play.pos.figures[1]
    assert (newcomer.cell, newcomer.blood, newcomer.label[0]) == (at("X24"), 3, "@")  # it was Enraged
    assert list(play.choice.options) == [1, Decline.END]


def test_a_reinforcement_takes_nobodys_letter():
    pos = table(HOLD_ON, ab="A1", ac="A3", nn="A5").pos
    later = FACTS.entered(pos, RULES, Recruit(name="Chuk"), 0, at("X1"))
    assert [chip(later, figure).text for figure in later.figures] == ["A", "C", "n", "H"]


def test_changed_ground_keeps_the_pieces_numbers():
    pos = table(HOLD_ON, given={"raids": ((0, 1), ())}, aa="A1", nn="A5").pos
    pos = FACTS.with_ground(pos, RULES, "open", TABLE.area(("C15-E17",)))
    pos = FACTS.with_ground(pos, RULES, "trees", TABLE.area(("M15",)))
    assert (pos.terrain.pieces[0].cells, pos.terrain.piece_at[at("M15")], pos.raids[0]) == ((), 1, (1,))
    pos = FACTS.with_ground(pos, RULES, "swamp", TABLE.area(("A1", "X1")))
    assert [pos.terrain.piece_at[at(name)] for name in ("A1", "X1")] == [0, 6]


def test_a_boss_takes_its_lives_in_fatal_results_bursting_included():
    steps = Gain(1, "test"), Damage(1, 0), Damage(1, 0), HOLD_ON
    play = rolled(table(*steps, aa="A1", nn=b("A2", 3, boss=True, lives=2)), (6,))
    assert (fig(play, "nn").lives, fig(play, "nn").blood, fig(play, "aa").blood) == (1, 0, 0)
    assert "x2" in plain(GAME.presenter.summary(play.pos, RULES, Size(60, 6))[0])
    assert not fig(rolled(play, DEAD), "nn").dead
    assert play.pos.score == (0, 0)
    assert fig(rolled(play, DEAD), "nn").dead


@pytest.mark.parametrize(("who", "side"), [(1, 0), (2, 1), (3, 1)])
def test_a_boss_or_a_named_figure_never_changes_sides(who, side):
    play = staged(QUEEN, Damage(who, 0), HOLD_ON, aa="A1", nn="A5", oo="A7", pp=b("A9", 0, boss=True))
    assert rolled(play, CONFUSED).pos.figures[who].side == side


# Scenarios


def test_placed_figures_skip_set_up(home):
    beast = {"kind": "mammoth", "at": "C3", "lives": 1, "hurt": 2, "traits": {"save": 1}}
    play = opened(home, first="p2", p1={"at": ["north"]}, p2={"figures": [beast]})
    mammoth = play.pos.figures[-1]
    assert (play.pos.turn, play.pos.active) == (1, 1)
    assert (mammoth.name, mammoth.cell, mammoth.lives, mammoth.blood) == ("Mammoth", at("C3"), 3, 3)  # it was Enraged
    assert [perk.stat for perk in mammoth.perks].count("save") == 1
    assert play.pos.phase == "rush"  # it cannot Lob


@pytest.mark.parametrize("count", [0, 1, 6, 48])
def test_a_painted_table_deploys_and_plays_by_the_classic_rules(home, count):
    cells = [f"{column}{row}" for row in (3, 9, 15, 21) for column in "ACEGIKMOQSUW"][:count]
    play = opened(home, terrain={"trees": cells} if cells else {})
    assert isinstance(play.step, deployment.PlacingRollOff)
    assert len(play.pos.terrain.pieces) == count
    play.pos = replace(play.pos, events=True)
    play_out(GAME, play, ("normal", "easy"), 3)
    assert max(play.pos.score) >= 12 or "wiped out" in play.result.reason
    assert msgspec.json.decode(msgspec.json.encode(play.pos), type=type(play.pos)) == play.pos


def test_each_touching_patch_of_one_kind_is_a_piece(home):
    pos = opened(home, terrain={"trees": ["A1-B2", "C3", "H8"], "rocks": ["C1"]}).pos
    assert [(piece.kind, len(piece.cells)) for piece in pos.terrain.pieces] == [
        ("trees", 5),
        ("rocks", 1),
        ("trees", 1),
    ]


@pytest.mark.parametrize(
    ("recruit", "words"),
    [({"kind": "elk"}, "unknown kind"), ({"kit": ["axe"]}, "no kit"), ({"traits": {"lob": 9}}, "-5 to 5")],
)
def test_a_recruit_that_the_game_lacks_is_refused(home, recruit, words):
    with pytest.raises(UserError, match=words):
        opened(home, p1={"figures": [recruit]})


def test_a_scenario_settles_its_factions_and_set_up():
    scenario = msgspec.convert({"game": "woth", "name": "Test", "p2": {"origin": "Yeti"}}, WothScenario)
    assert WothDirector().terms(scenario) == {"p2-faction": "yeti", "deployment": "home"}


def test_the_sheet_has_boxes_and_tables(home):
    pos = opened(home, p2={"figures": [{"kind": "mammoth", "hurt": 1}]}).pos
    sheet = {panel.title: [plain(row) for row in panel.lines] for panel in WothDirector().sheet(pos, RULES)}
    assert {"Blood [x] [ ] [ ] [ ]", "Spare lives [ ] [ ]"} <= set(sheet["Mammoth"])
    assert len(sheet["Damage (2D6)"]) == 11


def test_a_shipped_scenario_has_each_kind_of_objective(home):
    shipped = [item.value for item in GAME.referee.library(home).items() if item.value]
    assert {each.mission.p1.objectives[0].__struct_config__.tag for each in shipped} == set(KINDS)


# The computer


def best(play):
    return GAME.evaluator.best(play)


def test_it_fetches_the_prop_and_runs_with_it():
    play = staged(FIRE, turn.Rush(0), turn.Rush(0), aa="L14", nn="L22")
    assert best(play) == at("L10")
    play.choose(at("L10"))
    assert XY[best(play)][1] <= XY[at("L7")][1]


def test_it_throws_at_the_quarry_and_not_the_chief():
    assert best(staged(QUEEN, turn.Aim(0), aa=b("A1", 2), NN="A8", oo="H1")) == 2


def test_the_quarry_keeps_away_and_its_friends_keep_near():
    figures = {"aa": "L2", "nn": "B12", "oo": "L8"}
    away = best(staged(QUEEN, turn.Rush(2), given={"active": 1}, **figures))
    assert TABLE.distance(away, at("L2")) > 7
    near = best(staged(QUEEN, turn.Rush(1), given={"active": 1}, aa="A1", nn="M20", oo="S20"))
    assert CONTACT[at("S20")] >> near & 1


def test_it_gets_between_the_runners_and_the_exit():
    cell = best(staged(EXIT, turn.Rush(2), given={"active": 1}, aa="L9", bb="L22", nn="Q4"))
    assert XY[cell][1] < XY[at("L9")][1]
    assert TABLE.distance(cell, at("L7")) <= 2


def test_it_stays_beside_a_prop_to_strike_it():
    answer = best(staged(ROCK, turn.Rush(0), aa=b("L9", 2), nn="R9"))
    assert answer is Decline.STAY or CONTACT[at("L10")] >> answer & 1


def test_it_keeps_out_of_a_hazard_even_for_a_fight():
    figures = {"aa": b("L7", 2), "nn": "L10"}
    lava = TABLE.area(("J8-N12",))
    assert lava >> best(staged({}, turn.Rush(0), **figures)) & 1
    answer = best(staged(LAVA, turn.Rush(0), **figures))
    assert answer is Decline.STAY or not lava >> answer & 1
