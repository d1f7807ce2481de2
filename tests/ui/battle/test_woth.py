"""W.O.T.H on the battle screen."""

import pytest

from tests.games.woth.table import b, table
from tests.ui.harness import HUMANS, at_step, make_app, new_match, press, running, screen_text, snapshot
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.rules import deployment, turn
from woth_tui.games.woth.rules.events import Lobbed, Moved, Placed, Scrapped
from woth_tui.games.woth.rules.hits import Block
from woth_tui.match.match import Match
from woth_tui.match.record import Seat


def begin(play, **dice):
    match = Match.begin(GAME, play, tuple(map(Seat, HUMANS)), seed=1)
    match.script = lambda tag, count: [dice[tag].pop(0) for _ in dice.get(tag, [])[:count]]
    return match


def happened(match, kind):
    return [event for event in match.events if isinstance(event, kind)]


async def test_a_full_turn_of_six_figures_takes_at_most_twelve_keys(home):
    ours = {label: b(f"C{2 * n + 1}", 2) for n, label in enumerate(["AA", "bb", "cc", "dd", "ee", "ff"])}
    theirs = {label: f"H{2 * n + 1}" for n, label in enumerate(["NN", "oo", "pp", "qq", "rr", "ss"])}
    match = begin(
        table(turn.Turn(0), **ours, **theirs), lob=[1] * 6, scrap=[6, 1] * 30, hit=[1] * 30, damage=[4, 5] * 30
    )
    keys = "enter f enter enter enter enter enter enter a"
    async with running(home, "battle", match) as pilot:
        await press(pilot, keys)
    lobs = happened(match, Lobbed)
    assert (len(lobs), len({lob.target for lob in lobs}), len(happened(match, Moved))) == (6, 1, 6)
    assert len(happened(match, Scrapped)) >= 6
    assert (match.player, type(match.play.step)) == (1, turn.Enrage)
    assert len(keys.split()) <= 12


def throwers(**enemies):
    return table(turn.Lobs(), turn.Begin("rush"), turn.Rushes(), aa="A1", bb="A3", cc="A5", **enemies)


async def test_all_lob_at_the_selected_enemy_and_stop_when_it_dies(home):
    match = begin(throwers(nn="X1", oo="X3"), lob=[1, 6], hit=[1], damage=[3, 4])
    async with running(home, "battle", match) as pilot:
        await press(pilot, "tab")
        assert "f all at oo" in screen_text(pilot.app)
        await press(pilot, "f")
    assert [(lob.who, lob.target) for lob in happened(match, Lobbed)] == [(0, 4), (1, 4)]
    assert isinstance(match.play.step, turn.Lobs)


async def test_a_volley_leaves_a_throw_to_the_player_and_then_goes_on(home):
    match = begin(throwers(nn="X1"), lob=[6, 1, 1], hit=[1], damage=[2, 2])
    async with running(home, "battle", match) as pilot:
        await press(pilot, "f")
        assert "nn is Thrown" in screen_text(pilot.app)
        await press(pilot, "s")
        assert "Rushes up to" in screen_text(pilot.app)
    assert len(happened(match, Lobbed)) == 3


async def test_another_figure_can_lob_first(home):
    match = begin(throwers(nn="X1", oo="X3"), lob=[1])
    async with running(home, "battle", match) as pilot:
        assert "aa Lobs at whom?" in screen_text(pilot.app)
        await press(pilot, "n enter")
    assert [lob.who for lob in happened(match, Lobbed)] == [1]


async def test_b_gives_a_blocks_token_to_nobody(home):
    match = begin(table(Block(0, 1), turn.Rushes(), aa="A1", nn="X1"))
    async with running(home, "battle", match) as pilot:
        await press(pilot, "b")
    assert isinstance(match.play.step, turn.Rushes)
    assert [figure.blood for figure in match.play.pos.figures] == [0, 0]


async def test_set_up_does_not_ask_which_of_like_grunts_is_next(home):
    match = new_match(home)
    async with running(home, "battle", match) as pilot:
        assert isinstance(match.play.step, deployment.PickFigure)
        await press(pilot, "enter " * 7)
    assert len(happened(match, Placed)) == 12


@pytest.mark.parametrize(
    "size, keys", [((80, 24), ""), ((120, 36), "enter e"), ((200, 52), "enter")], ids=["80x24", "120x36", "200x52"]
)
def test_a_crowded_fight(home, snap_compare, size, keys):
    match = at_step(home, "enrage", ("human", "normal"), turn=3, seed=8)
    assert snapshot(snap_compare, make_app(home, "battle", match), size, keys)
