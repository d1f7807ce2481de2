"""Publishing from a library's screen, and the club's library."""

from contextlib import asynccontextmanager

import pytest

from tests.club.test_library import own, people, publish, scenarios  # noqa: F401
from tests.ui.harness import SMALL, make_app, press, running, screen_text, settle
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.hexbattle.forces.councils import CouncilLibrary
from woth_tui.ui.club.library import ClubLibraryScreen


@pytest.fixture
def club(home, people):  # noqa: F811
    ann, bob, _ = people
    own(scenarios(home), "Club night")
    publish(warbands.library(ann.home), "Night [/] Shift")
    publish(CouncilLibrary(bob.home), "Elders")
    return people


@asynccontextmanager
async def browsing(lobby):
    async with running(lobby.home, lobby=lobby) as pilot:
        await pilot.app.push_screen(ClubLibraryScreen())
        await settle(pilot)
        yield pilot


def words(pilot):
    return " ".join(screen_text(pilot.app).replace("│", " ").split())


@pytest.mark.parametrize(
    "route, library", [("warbands", warbands.library), ("councils", CouncilLibrary), ("scenarios woth", scenarios)]
)
async def test_one_key_publishes_and_another_withdraws(people, route, library):  # noqa: F811
    ann, bob, _ = people
    own(library(ann.home), "Mine")
    async with running(ann.home, *route.split(), lobby=ann) as pilot:
        await press(pilot, "P")
        assert list(library(bob.home).offered()) == ["Mine (Ann)"]
        assert "Mine (Ann)" in [item.name for item in pilot.app.screen.items]
        await press(pilot, "w y")
        assert not library(bob.home).offered()
        await press(pilot, "w")
        assert "'Mine' is not published." in words(pilot)


async def test_anothers_warband_is_credited_edited_as_a_copy_and_picked_but_not_deleted(club):
    ann, bob, _ = club
    picked = []
    async with running(bob.home, lobby=bob) as pilot:
        pilot.app.open("warbands", then=picked.append)
        await settle(pilot)
        await press(pilot, "end")
        assert "Published by Ann." in words(pilot)
        await press(pilot, "d")
        assert "Only an organiser" in words(pilot)
        await press(pilot, "enter r enter end enter")
    assert picked == ["Night [/] Shift (Ann)"]
    assert warbands.library(bob.home).get("Night [/] Shift") == warbands.library(ann.home).get("Night [/] Shift")


async def test_editing_the_hosts_scenario_saves_a_copy(home, club):
    bob, before = club[1], scenarios(home).get("Club night")
    async with running(bob.home, "scenarios", "woth", lobby=bob) as pilot:
        await press(pilot, "e right right f s")
    assert scenarios(bob.home).get("Club night") != before
    assert scenarios(bob.home).get("Club night (host's)") == scenarios(home).get("Club night") == before


async def test_off_a_server_there_is_no_publishing(home):
    async with running(home, "warbands") as pilot:
        assert "publish" not in words(pilot)


async def test_the_club_library_previews_copies_finds_and_plays(club):
    cat = club[2]
    async with browsing(cat) as pilot:
        assert "Offered by the host." in words(pilot)
        await press(pilot, "c down")
        assert "Club night" in scenarios(cat.home).names()
        assert warbands.library(cat.home).get("Night [/] Shift (Ann)").figures[0].name in words(pilot)
        await press(pilot, "/ =bob_council enter")
        assert [entry.item.name for entry in pilot.app.screen.entries] == ["Elders (bob)"]
        await press(pilot, "enter")
        assert pilot.app.screen.form.values["p1-council"] == "Elders (bob)"


async def test_an_empty_library_offers_only_the_way_back(people):  # noqa: F811
    async with browsing(people[0]) as pilot:
        assert screen_text(pilot.app).splitlines()[-1].split() == ["q", "back"]


async def test_an_organiser_takes_things_down_and_a_withdrawn_one_says_so(club):
    ann, bob, cat = club
    cat.server_home.organisers.appoint("cat")
    async with browsing(cat) as pilot:
        CouncilLibrary(bob.home).published_as("Elders").path.unlink()
        await press(pilot, "end")
        assert "'Elders (bob)' has been withdrawn." in words(pilot)
        await press(pilot, "up w")
        assert "Take down 'Night [/] Shift (Ann)'?" in words(pilot)
        await press(pilot, "y")
        assert [entry.item.name for entry in pilot.app.screen.entries] == ["Club night (host's)"]
    assert not warbands.library(ann.home).offered()


async def test_a_damaged_file_is_shown_only_to_those_who_can_remove_it(people):  # noqa: F811
    ann, bob, _ = people
    (path := publish(warbands.library(ann.home), "Broken").path).write_text("{")
    async with browsing(bob) as pilot:
        assert "Nobody has published anything yet." in words(pilot)
        await press(pilot, "enter c w")
        assert words(pilot).endswith("press P. q back")
    async with browsing(ann) as pilot:
        assert "'Broken (Ann)' cannot be used" in words(pilot)
        await press(pilot, "w y")
    assert not path.exists()


def test_how_the_club_library_looks(snap_compare, club):
    async def browse(pilot):
        await pilot.app.push_screen(ClubLibraryScreen())
        await settle(pilot)

    assert snap_compare(make_app(club[0].home, lobby=club[0]), terminal_size=SMALL, run_before=browse)
