"""Threats, held to what the rules then allow."""

from itertools import product

import pytest

from tests.games.woth.table import RULES, at, b, table
from woth_tui.game.view import plain
from woth_tui.games.woth.rules import odds, turn
from woth_tui.games.woth.rules.steps import Decline
from woth_tui.games.woth.view.previews import preview
from woth_tui.games.woth.view.threats import scraps, threats
from woth_tui.geometry.square import CONTACT, TABLE


def can_really_scrap(**figures):
    """Play p2's turn: Enrage unless that would burst it, then try every Rush."""
    play = table(turn.Turn(1) if figures["nn"][1]["blood"] < 3 else turn.Rushes(), given={"active": 1}, **figures)
    if isinstance(play.step, turn.Lobs):
        play.choose(Decline.END)
    if play.pos.active != 1:
        return False
    play.choose(1)
    cells = [play.pos.figures[1].cell, *(cell for cell in play.choice.options if cell is not Decline.STAY)]
    return any(CONTACT[cell] >> play.pos.figures[0].cell & 1 for cell in cells)


@pytest.mark.parametrize("enemy", [b("A1", 0), b("A1", 3), b("A1", 1, crippled=True), b("A1", 0, discombobulated=True)])
def test_the_shading_is_where_an_enemy_can_really_scrap(enemy):
    for cell in (f"{column}{row}" for column in "CEFGHIJKL" for row in (1, 4, 7)):
        [threat] = threats(table(aa=cell, nn=enemy).pos, RULES, 0)
        really = can_really_scrap(aa=cell, nn=enemy)
        assert bool(threat.reach >> at(cell) & 1) == really, cell
        assert ("can Scrap aa" in plain(threat.line)) == really, cell


def test_a_figure_that_its_friends_surround_cannot_be_scrapped():
    pos = table(aa="C1", bb="A2", cc="B2", dd="B1", nn="E1").pos
    play = table(turn.Rush(0), aa="C1", bb="A2", cc="B2", dd="B1", nn="E1")
    assert play.pos == pos
    assert [plain(spans) for spans in preview(play, at("A1")).threats] == ["nn can Lob at it: kills 6%"]
    assert plain(preview(play, at("A3")).threats[0]).startswith("nn can Scrap it")


def test_out_of_reach_the_threat_is_the_best_lob_and_the_blind_have_none():
    pos = table(aa="A1", nn=b("X1", 0, blinded=True), oo=b("X3", 2)).pos
    first, second = threats(pos, RULES, 0)
    assert first.harm == pytest.approx(odds.hit_deaths(pos, RULES, 2, 0)[0] / 2)
    assert plain(first.line).startswith("oo can Lob aa")
    assert (plain(second.line), second.harm, TABLE.names[second.cell]) == ("nn can reach nobody.", 0, "X1")


@pytest.mark.parametrize("mine, theirs, dazed", [*product((0, 3), (0, 2, 3), [False]), (1, 1, True)])
def test_a_scraps_harm_is_within_two_points_of_its_exact_odds(mine, theirs, dazed):
    pos = table(aa=b("A1", mine, discombobulated=dazed), nn=b("B1", theirs), given={"active": 1}).pos
    exact, _ = odds.scrap_deaths(pos, RULES, turn.scrap_between(1, 0, ()))
    assert scraps(pos, RULES, [1], [0], 0)[0].kills == pytest.approx(float(exact), abs=0.02)
