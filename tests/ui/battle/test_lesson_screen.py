"""Leaving a lesson, and coming back to it."""

import pytest

from tests.ui.harness import press, running, screen_text, settle
from woth_tui.match.lesson import unfinished
from woth_tui.match.summary import list_saves
from woth_tui.storage.home import Home
from woth_tui.ui.battle.lesson import LessonScreen
from woth_tui.ui.dialogs import Notice


async def read_notes(pilot):
    while isinstance(pilot.app.screen, Notice):
        await press(pilot, "escape")


@pytest.mark.parametrize(
    "keys, resumed",
    [("enter", True), ("down down enter enter enter", True), ("down down enter enter down enter", False)],
)
async def test_a_lesson_left_with_q_is_continued_or_started_again(home, keys, resumed):
    async with running(home) as pilot:
        await press(pilot, "down enter enter")
        await read_notes(pilot)
        await press(pilot, "enter")
        await read_notes(pilot)
        left = pilot.app.screen.match
        await press(pilot, "q")
    async with running(home) as pilot:
        await press(pilot, keys)
        if resumed:
            assert isinstance(pilot.app.screen, LessonScreen)
            assert (pilot.app.screen.match.number, pilot.app.screen.match.script) == (left.number, left.script)
        else:
            assert "Two tribes" in screen_text(pilot.app)
    assert len(list_saves(home.saves)) == 1


async def test_a_note_that_was_on_show_is_shown_again(home):
    async with running(home) as pilot:
        await press(pilot, "down enter enter escape")
        assert "starts with Enrage" in screen_text(pilot.app)
    async with running(home, "battle", unfinished(home, "woth")) as pilot:
        await settle(pilot, lambda: isinstance(pilot.app.screen, Notice))
        assert "starts with Enrage" in screen_text(pilot.app)


async def test_a_player_whose_storage_is_full_can_still_learn(home):
    async with running(Home(home.root, remote=True, quota=1)) as pilot:
        await press(pilot, "down enter enter")
        assert "Two tribes" in screen_text(pilot.app)
        assert "not being saved" in next(iter(pilot.app._notifications)).message
