"""Leaving a lesson, and coming back to it."""

import pytest

from tests.ui.harness import press, running, screen_text, settle
from woth_tui.game.view import plain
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
        await press(pilot, "enter enter")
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
        await press(pilot, "enter enter escape")
        assert "starts with Enrage" in screen_text(pilot.app)
    async with running(home, "battle", unfinished(home, "woth")) as pilot:
        await settle(pilot, lambda: isinstance(pilot.app.screen, Notice))
        assert "starts with Enrage" in screen_text(pilot.app)


@pytest.mark.parametrize("keys", ["", "right", "left"], ids=["woth", "deadwars", "hex"])
async def test_cards_leave_the_question_its_options_and_the_keys_in_view(home, keys):
    async with running(home) as pilot:
        await press(pilot, f"enter {keys} enter")
        field, cards = pilot.app.screen_stack[1].field, 0
        for _ in range(8):
            if isinstance(card := pilot.app.screen, Notice):
                cards += 1
                box = card.query_one("#box").region
                assert not box.overlaps(field.side.region) and not box.overlaps(field.keys.region)
                chosen = next(plain(row).strip() for row in field.side.rows if plain(row).startswith("> "))
                assert chosen in screen_text(pilot.app)
            await press(pilot, "enter")
        assert cards > 1


async def test_a_player_whose_storage_is_full_can_still_learn(home):
    async with running(Home(home.root, remote=True, quota=1)) as pilot:
        await press(pilot, "enter enter")
        assert "Two tribes" in screen_text(pilot.app)
        assert "not being saved" in next(iter(pilot.app._notifications)).message
