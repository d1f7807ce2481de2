"""A battle on a server: its clocks, draw offers, company and talk, as one person sees them."""

from contextlib import asynccontextmanager

import pytest

from tests.lobby.people import join
from tests.lobby.tables import KEY, LIVE, SLOW, Time, lay, move, play_until, status, to_the_turn_of
from tests.ui.harness import beside_board, make_app, press, running, screen_text, settle
from woth_tui.game.view import plain
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table import acts
from woth_tui.match.table.clock import DAY, SETTLING, Clock
from woth_tui.ui.battle.clocks import clock_row, reading


@pytest.fixture
def time(monkeypatch):
    monkeypatch.setattr("woth_tui.ui.battle.table.COMPANY_GAP", 0)
    return Time(monkeypatch)


@pytest.fixture
def server(home, time):
    server_home = ServerHome(home)
    for name in ("ann", "bob", "cat"):
        join(server_home, name)
    return server_home


def anns_turn(server, *arguments):
    lay(server, *arguments)
    return to_the_turn_of(0, server.games.open(KEY))


async def sit_down(pilot):
    lobby = pilot.app.lobby
    match, lobby.visiting = lobby.open(KEY), KEY
    pilot.rung = []
    pilot.app.bell = lambda: pilot.rung.append(True)
    pilot.app.open("battle", match, None, lobby.sides(match.record.seats), lobby.name)
    await settle(pilot)


@asynccontextmanager
async def at_the_table(server, name):
    lobby = join(server, name)
    async with running(lobby.home, lobby=lobby) as pilot:
        await sit_down(pilot)
        yield pilot


async def sees(pilot, text):
    await settle(pilot, lambda: text in beside_board(pilot))


async def pick(pilot, label):
    await press(pilot, "m")
    while f"> {label}" not in screen_text(pilot.app):
        assert label in screen_text(pilot.app)
        await press(pilot, "down")
    await press(pilot, "enter")


def log_of(screen):
    return [plain(row) for row in screen.field.log_lines]


@pytest.mark.parametrize(
    ("seconds", "live", "words"),
    [
        (0.2, True, "0:01"),
        (3725, True, "62:05"),
        (3 * DAY - 5, False, "3d"),
        (DAY - 61, False, "23h 59m"),
        (0, False, "0m"),
    ],
)
def test_readings_round_up(seconds, live, words):
    assert reading(seconds, live) == words


def test_long_names_give_way_to_the_clocks():
    row = plain(clock_row(Clock((20, 1800), 0, 0, started=True), LIVE, ("a" * 20, "b" * 20), 0, 25))
    assert len(row) <= 25 and row.startswith(">a") and "0:20!" in row and row.endswith("30:00")


async def test_the_clocks_start_tick_warn_and_end_the_game(server, time, monkeypatch):
    other = anns_turn(server, LIVE)
    async with at_the_table(server, "ann") as pilot:
        screen = pilot.app.screen
        await sees(pilot, "Clocks start when both are here. A no-show loses in 24h.")
        with server.games.seated(other, 1):
            await sees(pilot, ">ann 5:00 bob 5:00")
        assert len(pilot.rung) == 1

        time.now += SETTLING + 0.99
        screen.draw()
        with monkeypatch.context() as patch:
            patch.setattr(screen.field, "show_board", None)  # a tick draws nothing else
            patch.setattr(screen.field, "show_words", None)
            time.now += 60
            await sees(pilot, ">ann 4:00 bob 5:00")
        time.now += 220
        await sees(pilot, ">ann 0:20!")
        assert "Your time is running out" in beside_board(pilot) and len(pilot.rung) == 2
        time.now += 20
        await settle(pilot, lambda: "ran out of time" in screen_text(pilot.app))
        assert server.games.read(KEY).winner == 1


async def test_a_draw_is_offered_declined_and_accepted(server):
    other = anns_turn(server)
    async with at_the_table(server, "ann") as pilot:
        await pick(pilot, "Offer a draw")
        await sees(pilot, "You have offered a draw.")
        acts.refuse_draw(other, 1, offered_by=0)
        await sees(pilot, "bob declines the draw.")
        await pick(pilot, "Offer a draw")
        await sees(pilot, "already offered")
        acts.offer_draw(other, 1)
        await sees(pilot, "bob offers a draw. m answers")
        assert pilot.rung

        await press(pilot, "q")
        await sit_down(pilot)
        await sees(pilot, "bob offers a draw. m answers")
        await pick(pilot, "Accept the draw")
        await press(pilot, "y")
        assert "The players agreed to a draw." in screen_text(pilot.app)


async def test_an_opponent_is_shown_as_gone_and_as_back(server):
    anns_turn(server)
    async with at_the_table(server, "ann") as pilot:
        await sees(pilot, "bob (gone)")
        with server.present("bob"):
            await sees(pilot, "bob (back)")
            await press(pilot, "enter")
            assert "bob (" not in beside_board(pilot)
        await sees(pilot, "bob (gone)")


async def test_spectators_see_the_clocks_and_are_heard_by_the_players_only_afterwards(server):
    other = anns_turn(server, LIVE)
    other.say("bob", "good luck")
    async with at_the_table(server, "cat") as pilot:
        await press(pilot, "C =[/]no enter")
        assert log_of(pilot.app.screen)[-2:] == ["<bob> good luck", "<cat, watching> [/]no"]
        assert "ann 5:00 bob 5:00" in beside_board(pilot)
        await press(pilot, "m")
        assert "draw" not in screen_text(pilot.app)
    assert not server.games.open(KEY).record.clock.started

    async with at_the_table(server, "ann") as pilot:
        screen = pilot.app.screen
        other.say("cat", "still no")
        other.say("bob", "well?")
        await sees(pilot, "<bob> well?")
        assert not any("cat" in row for row in log_of(screen))
        other.resign(1)
        await settle(pilot, lambda: screen.over)
        assert [row for row in log_of(screen) if "<cat" in row] == ["<cat, watching> [/]no", "<cat, watching> still no"]


async def test_a_returning_player_is_told_what_their_orders_answered(server):
    lay(server, SLOW, "hex", 3)
    match = server.games.open(KEY)
    match.say("bob", "long ago")
    to_the_turn_of(1, play_until(match, lambda: status(match).turn == 2))
    move(match)
    match.say("bob", "sorry")
    to_the_turn_of(0, match)
    async with at_the_table(server, "ann") as pilot:
        screen = pilot.app.screen
        card = [plain(row) for row in screen.card.lines]
        assert "While you were away" in beside_board(pilot)
        assert "Ability before Melee? Use none" in card and card[-1] == "<bob> sorry" and "<bob> long ago" not in card
        log = log_of(screen)
        assert log.index("<bob> long ago") < log.index("<bob> sorry") < log.index("ann's standing order: Use none", -30)
        await press(pilot, "escape")
        assert screen.asked and "Since your last move" in screen_text(pilot.app)
        await pick(pilot, "Standing orders")
        assert (type(pilot.app.screen).__name__, pilot.app.screen.side) == ("OrdersScreen", 0)


def test_the_look_of_a_game_on_the_clock(server, time, snap_compare):
    match = anns_turn(server, LIVE)
    acts.come(match, 0, together=True)
    acts.offer_draw(match, 1)
    time.now += SETTLING + 275
    lobby = join(server, "ann")
    assert snap_compare(make_app(lobby.home, lobby=lobby), terminal_size=(80, 24), run_before=sit_down)
