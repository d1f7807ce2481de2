"""The seasons' screens, by key presses."""

import time
from contextlib import asynccontextmanager

import pytest

from tests.club.seasons import NAMES, Cup
from tests.lobby.people import join
from tests.ui.harness import LARGE, SMALL, make_app, press, running, screen_text, settle
from woth_tui.club.seasons import due_fixtures
from woth_tui.club.seasons.season import Terms, season_path
from woth_tui.club.seasons.season import running as running_seasons
from woth_tui.lobby.limits import DAY
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table.timing import TIMINGS
from woth_tui.ui.club.seasons import SeasonsScreen


@pytest.fixture
def server_home(home, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000.0)
    return ServerHome(home)


@asynccontextmanager
async def seasons(server_home, name, size=SMALL):
    lobby = Lobby(server_home, name)
    async with running(lobby.home, lobby=lobby, size=size) as pilot:
        pilot.opened = []
        await pilot.app.push_screen(SeasonsScreen(), pilot.opened.append)
        await settle(pilot)
        yield pilot


def words(pilot):
    return " ".join(screen_text(pilot.app).split())


async def sees(pilot, text):
    await settle(pilot, lambda: text in words(pilot), patience=20)


async def test_an_organiser_starts_a_season(server_home):
    for name in NAMES:
        join(server_home, name)
    server_home.organisers.appoint("ann")
    async with seasons(server_home, "ann") as pilot:
        await sees(pilot, "Press n to start one")
        await press(pilot, "n s")
        await sees(pilot, "A season needs a name")
        await press(pilot, "q enter =[/] enter down enter ctrl+a")
        assert not pilot.app.screen.ticked  # all 33 would be too many
        pilot.app.clear_notifications()
        await press(pilot, "space enter =zz")
        await sees(pilot, "No name has those letters")
        await press(pilot, "enter backspace backspace =r33 enter tab")
        await press(pilot, "down right down right down left down right down down down right home")
        await sees(pilot, "4 games in 2 rounds, which have 10 days")
        await press(pilot, "enter")
        await sees(pilot, "[/]: W.O.T.H")
    (season,) = running_seasons(server_home).values()
    assert sorted(season.players) == ["ann", "bob", "player33"]
    assert season.terms == Terms("[/]", "woth", "knockout", {"mission": "hold"}, [*TIMINGS.values()][1], 5, True)


async def test_the_list_comes_back_to_the_season_just_started(server_home):
    Cup(server_home, name="A cup")
    async with seasons(server_home, "ann") as pilot:
        await press(pilot, "n enter =Shield enter down enter ctrl+a tab s")
        await sees(pilot, "Shield: W.O.T.H")
        await press(pilot, "q")
        await sees(pilot, "> Shield")


async def test_a_fixture_is_offered_and_its_game_opens_when_it_is_accepted(server_home):
    cup = Cup(server_home)
    (due,) = cup.due("bob")
    async with seasons(server_home, "bob") as pilot:
        await press(pilot, "enter enter enter")
        await sees(pilot, "enter withdraw")
        await press(pilot, "enter y")
        assert not server_home.challenges()
        await press(pilot, "enter enter")
        Lobby(server_home, due.rival("bob")).accept(due.key, {})
        await settle(pilot, lambda: pilot.opened == [due.key])


async def test_a_rivals_offer_is_accepted(server_home):
    cup = Cup(server_home, options={"scenario": "The Log Bridge"})
    due = cup.due()[1]
    cup.offer(due)
    async with seasons(server_home, due.players[1]) as pilot:
        await press(pilot, "enter")
        await sees(pilot, f"{due.players[0]} has offered it")
        await press(pilot, "enter enter")
        await settle(pilot, lambda: pilot.opened == [due.key])
    assert server_home.games.open(due.key).record.options["scenario"] == "The Log Bridge"


async def test_a_player_sees_a_correction_and_cannot_make_one(server_home):
    cup = Cup(server_home)
    (due,) = cup.due("bob")
    cup.end(due, due.players.index("bob"))
    async with seasons(server_home, "bob", (50, 16)) as pilot:
        await press(pilot, "n enter c e x")
        assert type(pilot.app.screen).__name__ == "SeasonScreen" and "correct" not in words(pilot)
        cup.organise("correct", due.key, "draw")
        await sees(pilot, "drawn * corrected by ann")
        await sees(pilot, "As played, bob won.")
        await press(pilot, "?")
        await sees(pilot, "to 'a draw' from 'bob wins'")


async def test_an_organiser_corrects_extends_and_cancels(server_home):
    cup = Cup(server_home, kind="knockout")
    cup.play_round()
    async with seasons(server_home, "ann") as pilot:
        await press(pilot, "enter left c enter")
        await sees(pilot, "This sets aside what followed")
        await press(pilot, "n")
        assert cup.due("ann")
        await press(pilot, "c enter y e enter down enter y")
        (final,) = cup.due()
        assert "ann" not in final.players and final.left == 9 * DAY
        await press(pilot, "x y")
        await sees(pilot, "Cancelled")
        assert not due_fixtures(server_home) and "extend" not in words(pilot)


async def test_a_large_table_follows_the_fixture_and_scrolls(server_home):
    cup = Cup(server_home, 32)
    last = cup.state.names[-1]
    async with seasons(server_home, last) as pilot:
        await press(pilot, "enter")
        await sees(pilot, f"32 {last} 0")
        await press(pilot, "t home")
        await sees(pilot, f"1 {cup.state.names[0]} 0")
        assert "Round 1 of 31 >" not in words(pilot)
        await press(pilot, "q left")
        await sees(pilot, "Round 31 of 31 >")


async def test_a_damaged_season_is_reported_without_the_hosts_paths(server_home):
    season_path(server_home, Cup(server_home).id).write_text("{")
    async with seasons(server_home, "bob") as pilot:
        await sees(pilot, "A season cannot be read")
        assert "server/" not in words(pilot)


@pytest.mark.parametrize(
    ("size", "keys"),
    [(SMALL, ""), (SMALL, "down enter"), (LARGE, "enter"), (SMALL, "n"), (SMALL, "n down enter space space")],
    ids=["list", "table", "bracket", "form", "players"],
)
def test_snapshot(snap_compare, server_home, size, keys):
    knockout, league = Cup(server_home, 7, "Spring Knockout", kind="knockout"), Cup(server_home, 6)
    for cup in (knockout, knockout, league, league):
        cup.play_round()
    league.organise("correct", next(iter(league.state.fixtures)), "draw")

    async def run(pilot):
        await pilot.app.push_screen(SeasonsScreen())
        await settle(pilot)
        await press(pilot, keys)

    ann = Lobby(server_home, "ann")
    assert snap_compare(make_app(ann.home, lobby=ann), terminal_size=size, run_before=run)
