"""The screen of standing orders."""

from contextlib import asynccontextmanager

from tests.lobby.people import join, take
from tests.ui.harness import HUMANS, SMALL, make_app, new_match, press, running, screen_text, settle
from woth_tui.lobby.orders import usual_orders
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.match import Match
from woth_tui.match.table.timing import Timing
from woth_tui.ui.battle.orders import OrdersScreen


def by_turns(home, game="woth"):
    match = new_match(home, game, HUMANS, timing=Timing(by_turns=True))
    match.keep_in(home)
    return match


@asynccontextmanager
async def giving_orders(home, match, side, size=SMALL):
    async with running(home, size=size) as pilot:
        await pilot.app.push_screen(OrdersScreen(match, side))
        await settle(pilot)
        yield pilot


async def test_each_change_is_saved_in_the_game_and_in_the_home(home):
    match = by_turns(home)
    async with giving_orders(home, match, 1) as pilot:
        await press(pilot, "left")
        assert "the game changes hands to ask you" in screen_text(pilot.app)
        await press(pilot, "down enter down down enter")
        assert "stand fast" in screen_text(pilot.app)
        await press(pilot, "q")
        assert not isinstance(pilot.app.screen, OrdersScreen)
    assert Match.open(match.file.path).record.orders == ({}, {"block": "ask", "dodge": "stay"})
    assert usual_orders(home, "woth") == {"block": "ask", "dodge": "stay"}


async def test_it_shows_only_ones_own_orders_and_the_default_for_a_stale_one(home):
    match = by_turns(home)
    match.set_orders(0, {"block": "retired", "throw": "stay"})
    match.set_orders(1, {"dodge": "stay"})
    async with giving_orders(home, match, 0, (50, 16)) as pilot:
        rows = [" ".join(row.split()) for row in screen_text(pilot.app).splitlines()]
    assert {"> Block < as the computer would >", "Dodge < as the computer would >", "Throw < let it lie >"} <= set(rows)


async def test_orders_given_in_another_window_are_kept(home):
    match = by_turns(home)
    async with giving_orders(home, match, 0) as pilot:
        Match.open(match.file.path).set_orders(0, {"dodge": "stay"})
        await press(pilot, "right")
    assert match.record.orders[0] == {"dodge": "stay", "block": "take"}


async def test_dead_wars_says_that_it_has_no_reactions(home):
    async with giving_orders(home, by_turns(home, "deadwars"), 0) as pilot:
        assert "asks you nothing in your opponent's turn" in screen_text(pilot.app)


def test_snapshot(snap_compare, home):
    async def run(pilot):
        await settle(pilot)
        await pilot.app.push_screen(OrdersScreen(by_turns(home, "hex"), 0))
        await press(pilot, "right down")

    assert snap_compare(make_app(home), terminal_size=SMALL, run_before=run)


async def test_orders_given_from_the_game_menu_go_with_a_player_into_their_next_game(home):
    server_home = ServerHome(home)
    ann, bob = join(server_home, "Ann"), join(server_home, "Bob")
    key = ann.challenge("woth", {}, "Bob", timing=Timing(by_turns=True))
    assert take(bob, key).play.pos.turn == 1
    async with running(ann.home) as pilot:
        pilot.app.open("battle", ann.open(key), None, [0], "Ann")
        await settle(pilot)
        await press(pilot, "m down enter")
        assert "Standing orders: W.O.T.H" in screen_text(pilot.app)
        await press(pilot, "down down down right q")
    following = take(bob, ann.challenge("woth", {}, "Bob", side=1, timing=Timing(by_turns=True)))
    assert following.record.orders == ({}, {"placing": "ask"})
    assert (following.play.pos.turn, following.player) == (0, 1)
