"""Lessons, played by key."""

import pytest

from tests.ui.harness import LARGE, SMALL, beside_board, press, running, screen_text
from woth_tui.game.view import plain
from woth_tui.match.lesson import Lesson, resumed, unfinished
from woth_tui.match.summary import list_saves
from woth_tui.storage.home import Home
from woth_tui.ui.battle.lesson import LessonScreen
from woth_tui.ui.battle.screen import BattleScreen
from woth_tui.ui.settings import Settings, save_settings


def typed(words):
    return f": ={words} enter"


# The keys that pass each stage, once its briefing is read.
RIGHT = {
    "woth": [
        "enter tab enter",
        f"e {typed('k9')} e {typed('q10')}",
        f"e {typed('l16')} enter",
        "tab tab enter",
    ],
    "deadwars": [
        f"s {typed('o12')}",
        "f tab enter f tab enter",
        f"s {typed('j12')} d",
        f"s {typed('k11')} s tab enter {typed('v11')}",
    ],
    "hex": [
        f"n {typed('b4')} tab tab tab enter e",
        f"{typed('h6')} e",
        "v enter",
        f"w {typed('g5')} e enter",
    ],
}


def words(spans):
    return " ".join(plain(spans).split())


@pytest.mark.parametrize("game, size", [*((game, SMALL) for game in RIGHT), ("woth", LARGE)])
async def test_a_lesson_is_taught_beside_the_board_and_leads_to_a_real_fight(home, game, size):
    (lesson := Lesson(game, home)).keep()
    async with running(home, "battle", lesson.match, size=size) as pilot:
        for number, keys in enumerate(RIGHT[game]):
            screen = pilot.app.screen
            assert (screen.lesson.number, screen.on_last_page) == (number, True)
            assert screen.match.play.pos.mission.plan.briefing in beside_board(pilot)
            for key in ["enter", *keys.split()]:
                await press(pilot, key)
                assert pilot.app.screen is screen  # so no dialog covers the board
                if screen.picker and not screen.typed.display:
                    note = screen.lesson.note(screen.picker.play.step.tag)
                    assert note and words(screen.coaching(note)) in beside_board(pilot)
                    assert screen.picker.selected.offer.label.split()[0] in beside_board(pilot)
            assert f"Well done. {words(screen.coaching(screen.lesson.stage.won))} enter" in beside_board(pilot)
            await press(pilot, "enter")
        fight = pilot.app.screen
        assert (type(fight), fight.game.id, fight.match.play.pos.mission) == (BattleScreen, game, None)
    assert len(list_saves(home.saves)) == 1 and unfinished(home, game) is None


@pytest.mark.parametrize("game", RIGHT)
async def test_enter_alone_passes_no_stage_and_a_lost_one_says_why_and_can_be_skipped(home, game):
    (lesson := Lesson(game, home)).keep()
    async with running(home, "battle", lesson.match) as pilot:
        for number in range(4):
            screen = pilot.app.screen
            assert screen.lesson.number == number
            for _ in range(20):
                if not screen.match.play.result:
                    await press(pilot, "enter" if pilot.app.screen is screen else "y")
            assert f"Not this time. {words(screen.coaching(screen.lesson.verdict))} enter" in beside_board(pilot)
            await press(pilot, "n")
        assert type(pilot.app.screen) is BattleScreen


async def test_a_lost_stage_is_tried_again(home):
    async with running(home) as pilot:
        await press(pilot, "enter enter enter enter e e")
        assert "Nobody threw." in beside_board(pilot)
        await press(pilot, f"enter enter {RIGHT['woth'][0]}")
        assert "Well done." in beside_board(pilot)


@pytest.mark.parametrize(
    "keys, goes_on",
    [("enter", True), ("down down enter enter enter", True), ("down down enter enter down enter", False)],
)
async def test_a_lesson_left_with_q_is_continued_or_started_again(home, keys, goes_on):
    async with running(home) as pilot:
        await press(pilot, f"enter enter enter {RIGHT['woth'][0]} enter enter e q")
    async with running(home) as pilot:
        await press(pilot, keys)
        assert ("x shades Gor's reach" if goes_on else "Zub stole your dinner") in beside_board(pilot)
    assert len(list_saves(home.saves)) == 1


async def test_leaving_at_the_verdict_keeps_the_stage_that_was_won(home):
    async with running(home) as pilot:
        await press(pilot, f"enter enter enter {RIGHT['woth'][0]} q")
    assert resumed(unfinished(home, "woth"), home).number == 1


async def test_the_coach_names_the_players_own_keys(home):
    save_settings(home, Settings(pace="instant", keys={"threats": "T"}))
    async with running(home, "lesson", Lesson("woth", home, 1)) as pilot:
        await press(pilot, "enter e")
        assert "T shades Gor's reach" in beside_board(pilot)


async def test_a_player_whose_storage_is_full_can_still_learn(home):
    async with running(Home(home.root, remote=True, quota=1)) as pilot:
        await press(pilot, "enter enter")
        assert "not being saved" in next(iter(pilot.app._notifications)).message
        await press(pilot, f"enter {RIGHT['woth'][0]} enter")
        assert isinstance(pilot.app.screen, LessonScreen)
        assert "2 of 4: Rush" in screen_text(pilot.app)
