"""Starting an expedition from the menu, and the hall of fame."""

import os

import pytest

from tests.campaign.finished import finished
from tests.ui.harness import SMALL, make_app, press, running, screen_text, snapshot
from woth_tui.campaign import store
from woth_tui.campaign.expedition import codes, hall
from woth_tui.campaign.expedition.hall import Entry
from woth_tui.campaign.journey.ending import Part
from woth_tui.storage.home import Home


def text(pilot):
    return " ".join(screen_text(pilot.app).split())


def land_started(home):
    return store.list_campaigns(home)[0].campaign.roster.definition.land.number


@pytest.fixture
def remote(home):
    """A player on a server, who has the host's content and a folder of their own."""
    return Home(home.root / "players" / "ann", content=home.content, remote=True)


async def test_a_newcomer_starts_the_land_of_the_day_from_the_menu(home):
    async with running(home) as pilot:
        await press(pilot, "down down enter")
        assert text(pilot).count("New: ") == 3
        await press(pilot, "enter down down down right")
        assert "the same for everyone" in text(pilot)
        await press(pilot, "s")
        assert "Day 1" in text(pilot)
    assert land_started(home) == codes.land_of_the_day("woth")


async def test_a_code_is_typed_and_a_slip_in_it_is_caught(remote):
    code = codes.write("woth", 77)
    async with running(remote, "campaigns", True) as pilot:
        await press(pilot, f"enter down down down left down enter ={code[:-1].lower()} enter s")
        assert "has a mistake in it" in text(pilot)
        await press(pilot, f"enter enter end ={code[-1]} enter s")
    assert land_started(remote) == 77


async def test_what_is_locked_says_how_to_open_it_and_is_refused(remote):
    async with running(remote, "campaigns", True) as pilot:
        await press(pilot, "enter down left left")
        assert "doomed (locked)" in text(pilot) and "Win any expedition to open it." in text(pilot)
        await press(pilot, "s")
        assert "Doomed is locked." in text(pilot)
        finished(remote)
        await press(pilot, "enter q enter down left left s")
    assert store.list_campaigns(remote)[0].campaign.roster.difficulty.name == "Doomed"


async def test_the_hall_keeps_a_deleted_campaign_and_tells_of_damage_without_paths(home, remote):
    code = codes.of(finished(remote).roster.definition)
    async with running(remote, "campaigns") as pilot:
        await press(pilot, "d y")
        assert store.list_campaigns(remote) == []
        next(hall.folder(remote).glob("*.json")).write_text("{")
        await press(pilot, "f")
        assert code in text(pilot) and "mended" in text(pilot) and os.fspath(home.root) not in text(pilot)
        await press(pilot, "c down")
        assert pilot.app.clipboard == code and "Win an expedition of" in text(pilot)
    assert not hall.folder(home).exists()


def test_hall_snapshot(snap_compare, home):
    parts = Part("victories", "7 victories", 700), Part("difficulty", "Normal difficulty", 0)
    fates = ("Ug is remembered as nine feet tall. (Hominid Chief; 8 battles, 4 kills.)",)
    same = {
        "game": "woth",
        "title": "-",
        "kind": "expedition",
        "difficulty": "Normal",
        "finished": "2030-01-02",
        "force": "Ash",
    }
    same |= {"ending": "Spring", "battles": 8, "code": codes.write("woth", 77), "parts": parts, "fates": fates}
    hall.keep(home, Entry(id="a", name="[b]Short[/b] walk", result="lost", score=200, **same))
    hall.keep(home, Entry(id="b", name="The Long Walk", result="won", score=700, **same))
    assert snapshot(snap_compare, make_app(home, "campaigns"), SMALL, "f")
