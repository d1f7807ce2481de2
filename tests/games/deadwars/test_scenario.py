"""A scenario's starting position, and its printed cards."""

import pytest

from tests.games.deadwars.table import CELL, RULES
from woth_tui.errors import UserError
from woth_tui.game.view import plain
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.deployment import Deploy, PlaceShrine, RollForEdge
from woth_tui.games.deadwars.rules.rounds import Draw
from woth_tui.games.deadwars.rules.shrines import shrines
from woth_tui.games.deadwars.scenario import DIRECTOR, DeadWarsScenario
from woth_tui.geometry.square import XY
from woth_tui.scenarios.rules.mission import Arrival, Mission, Prop, Recruit, Trigger
from woth_tui.scenarios.table import Force
from woth_tui.storage.home import Home

NORTH = Force(figures=(Recruit(name="Ada", at="C3", kit=("mg",), hurt=1), Recruit(at="C3")))
SOUTH = Force(origin="Scrap Rats", at=("K20-P21",))


@pytest.fixture
def start(tmp_path):
    def started(**fields):
        scenario = DeadWarsScenario(name="Test", **{"p1": NORTH, "p2": SOUTH} | fields)
        pos = GAME.referee.start_of(Home(tmp_path), scenario)
        GAME.referee.check(pos, RULES)
        return GAME.start(RULES, pos)

    return started


def test_figures_with_cells_open_on_the_first_round_clear_of_props(start):
    play = start(mission=Mission(turns=3, props=(Prop("rock", "M20"),)))
    ada = play.pos.figures[0]
    assert (type(play.step), play.pos.round, ada.cell, ada.lives) == (Draw, 1, CELL["C3"], 2)
    assert len({figure.cell for figure in play.pos.figures} - {CELL["M20"]}) == 8


def test_in_a_mission_the_rest_deploy_at_their_own_edge(start):
    play = start(p2=Force(), mission=Mission(turns=3))
    assert (play.step, play.choice.player) == (Deploy(2), 1)
    assert {XY[cell][1] for cell in play.choice.options} == {21, 22, 23}


def test_with_no_mission_whatever_is_not_settled_is_set_up_as_usual(start):
    assert type(start(p1=Force(), p2=Force()).step) is RollForEdge
    assert start().step == PlaceShrine(1)
    play = start(terrain={"shrine": ("D4", "T20")})
    assert type(play.step) is Draw
    assert [shrine.cell for shrine in shrines(play.pos, RULES)] == [CELL["D4"], CELL["T20"]]


def test_the_four_centre_cells_are_one_shrine(start):
    assert [shrine.number for shrine in shrines(start(terrain={"shrine": ("L12-M13", "A1")}).pos, RULES)] == [0, 1]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"terrain": {"lava": ("A1",)}}, "unknown terrain 'lava'"),
        ({"terrain": {"shrine": ("A1-F1",)}}, "at most 5 shrines"),
        ({"terrain": {"wall": ("A22-X24",)}, "p2": Force()}, "all that can deploy"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(start, fields, cause):
    with pytest.raises(UserError, match=cause):
        start(**fields)


def test_a_generated_scenario_is_the_classic_battle_of_its_seed(tmp_path):
    request = GAME.referee.plain_request(Home(tmp_path), 5)
    scenario = DIRECTOR.generate(RULES, request)
    pos, classic = DIRECTOR.position(RULES, scenario, request), GAME.referee.setup(RULES, request)
    assert pos == classic
    assert set(DIRECTOR.terms(scenario)) == {"p1-warband", "p2-warband", "table"}
    assert set(DIRECTOR.terms(DeadWarsScenario(name="Bare"))) == {"table"}


def test_the_sheet_has_boxes_for_lives_and_cards_for_reinforcements(start):
    late = Trigger(turn=2, bring=(Arrival(name="Late", side="p1", kind="orc", at="north"),))
    pos = start(mission=Mission(turns=3, triggers=(late,))).pos
    rows = [plain(row) for panel in DIRECTOR.sheet(pos, RULES) for row in panel.lines]
    assert "AD Ada, Human, at C3. Lives [ ][ ]" in rows
    assert "LA Late, Orc, a reinforcement. Lives [ ][ ][ ][ ]" in rows
    assert "MG: +3 SH." in rows
