"""The standings and a player's page, by key presses."""

import threading
import time
from contextlib import asynccontextmanager

import pytest

from tests.club.test_standings import games
from tests.lobby.people import begin, id_of, join
from tests.ui.harness import LARGE, SMALL, make_app, press, running, screen_text, settle, until
from woth_tui.club.standings import ratings
from woth_tui.lobby.results import Result
from woth_tui.lobby.server_home import ServerHome
from woth_tui.storage import files
from woth_tui.ui.club.standings import StandingsScreen
from woth_tui.ui.club.standings_player import PlayerScreen

LONG = "Bartholomew_the_Bold"
PLAYED = (
    *["ann>bob", "bob>ann", "cat<bob", "bob=cat", "bob>cat"] * 2,
    *("ann>cat hex", f"ann={LONG} deadwars", f"{LONG}>gus", "gus<ann hex", "[b]dan>ann"),
)


@pytest.fixture
def ann(home, monkeypatch):
    monkeypatch.setattr("woth_tui.ui.club.standings_page.GAP", 0)
    monkeypatch.setattr(time, "localtime", time.gmtime)
    return join(ServerHome(home), "ann")


@pytest.fixture
def record(ann, monkeypatch):
    record = ann.server_home.results
    record.add(*games(*PLAYED))
    record.release("gus")
    ann.server_home.organisers.appoint("cat")
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 1_791_000_000)
        record.correct("11", 0, "cat")
    return record


@asynccontextmanager
async def showing(lobby, player=None, size=SMALL):
    async with running(lobby.home, lobby=lobby, size=size) as pilot:
        await pilot.app.push_screen(PlayerScreen(player) if player else StandingsScreen())
        await settle(pilot)
        yield pilot


def words(pilot):
    return " ".join(screen_text(pilot.app).split())


async def test_each_game_has_a_table_by_points_or_by_rating(ann, record):
    async with showing(ann) as pilot:
        assert "> 2 ann (you) 8 5 0 3 15" in words(pilot) and "[b]dan" in words(pilot) and "gus" not in words(pilot)
        await press(pilot, "up")
        assert "You against bob: 2 won, 0 drawn, 2 lost." in words(pilot)
        await press(pilot, "tab")
        assert "[2 W.O.T.H]" in words(pilot) and "2 ann (you) 5 2 0 3 6" in words(pilot)
        await press(pilot, "r")
        assert [row.name for row in pilot.app.screen.rows] == ["bob", "ann", "cat", "[b]dan", LONG]
        await press(pilot, "p 4")
        assert "> 1 ann (you) 2 2 0 0 6 1647? WW" in words(pilot) and "bob" not in words(pilot)


async def test_a_long_table_shows_its_top_and_me_until_more_is_asked_for(ann, record, monkeypatch):
    monkeypatch.setattr("woth_tui.ui.club.standings.FIRST_ROWS", 1)
    async with showing(ann) as pilot:
        assert "> 2 ann (you)" in words(pilot) and "and 3 more" in words(pilot)
        await press(pilot, "end enter end enter")
        assert "> 3 [b]dan" in words(pilot) and "and 1 more" in words(pilot)
        await press(pilot, "end enter")
        assert "more" not in words(pilot) and len(pilot.app.screen.rows) == 5


async def test_a_page_has_head_to_head_results_and_shows_a_correction(ann, record):
    async with showing(ann) as pilot:
        await press(pilot, "enter")
        assert "Standings: ann (you)" in words(pilot) and "gus (left) 1 0 0" in words(pilot)
        await press(pilot, "down")
        assert "ann against bob: 2 won, 0 drawn, 2 lost." in words(pilot)
        assert words(pilot).count("v bob") == 4 and "v cat" not in words(pilot)
        await press(pilot, "down down enter")
        assert "won* v Bart" in words(pilot) and "Corrected by cat on 03 Oct 2026 to a win for ann." in words(pilot)
        assert "As played, it was a draw. Its save is not kept." in words(pilot)
        await press(pilot, "enter q")
        assert isinstance(pilot.app.screen, StandingsScreen)


async def test_a_small_window_has_one_list_at_a_time(ann, record):
    async with showing(ann, "bob", (50, 16)) as pilot:
        assert "Head to head" in words(pilot) and "v cat" not in words(pilot)
        await press(pilot, "tab")
        assert "Head to head" not in words(pilot) and "won v cat W.O.T.H" in words(pilot)
        await press(pilot, "tab")
        assert "> All opponents 6 2 2" in words(pilot)


async def test_a_game_that_has_just_ended_is_replayed_but_never_an_unfinished_copy(ann):
    match = begin(ann, join(ann.server_home, "bob"))
    match.resign(1)
    async with showing(ann, "bob") as pilot:
        await press(pilot, "enter enter")
        assert type(pilot.app.screen).__name__ == "ReplayScreen"
        await press(pilot, "q")
        files.restore_previous(ann.server_home.games.path(id_of(match)))
        await press(pilot, "enter")
        assert "stops before its end" in words(pilot)


async def test_an_empty_table_says_so_and_fills_as_games_end(ann):
    async with showing(ann) as pilot:
        await press(pilot, "enter down")
        assert "Nobody has finished a game here yet." in words(pilot)
        ServerHome(ann.server_home.host).results.add(Result("a", "hex", ("bob", "ann"), 1, 0))
        await settle(pilot, lambda: "1579?" in words(pilot))
        await pilot.app.push_screen(PlayerScreen("cat"))
        await press(pilot, "enter tab down")
        assert "cat has not finished a game here yet." in words(pilot)


async def test_keys_work_while_ratings_are_worked_out(ann, record, monkeypatch):
    allowed = threading.Event()
    monkeypatch.setattr("woth_tui.ui.club.standings_page.ratings", lambda found: allowed.wait(60) and ratings(found))
    async with running(ann.home, lobby=ann) as pilot:
        await pilot.app.push_screen(StandingsScreen())
        await until(pilot, lambda: "ann (you)" in words(pilot))
        await pilot.press("4")
        await until(pilot, lambda: "ann (you) 2 2 0 0 6 ... WW" in words(pilot))
        allowed.set()
        await settle(pilot, lambda: "1647?" in words(pilot))


@pytest.mark.parametrize(
    ("size", "keys"),
    [(SMALL, "up"), (SMALL, "enter enter down down"), (LARGE, "enter")],
    ids=["table", "page", "large"],
)
def test_snapshot(snap_compare, ann, record, size, keys):
    async def run(pilot):
        await pilot.app.push_screen(StandingsScreen())
        await settle(pilot)
        await press(pilot, keys)

    assert snap_compare(make_app(ann.home, lobby=ann), terminal_size=size, run_before=run)
