import os
from pathlib import Path

import pytest
from textual import events

from tests.ui.harness import both_sizes, make_app, new_match, press, running, screen_text, settle, snapshot
from woth_tui.match.summary import Summary
from woth_tui.storage.files import write_atomic
from woth_tui.storage.home import Home
from woth_tui.ui.battle.lesson import LessonScreen
from woth_tui.ui.settings import Settings, load_settings, save_settings


def some_saves(home):
    for age, name in enumerate(("tuesday", "grudge match")):
        match = new_match(home, seed=age)
        match.keep(home.saves / f"{name}.json")
        match.hand_over(match.number)
        match.run_computer()
        os.utime(match.file.path, (1000 - age, 1000 - age))


async def test_the_new_game_screen_sets_seats_names_options_and_seed(home):
    async with running(home, "new-game") as pilot:
        await press(pilot, "down down down enter =[b]Mud enter down left down down right down down enter down enter")
        await press(pilot, "down enter end enter =x enter s")
        assert "whole number" in screen_text(pilot.app)
        values = pilot.app.screen_stack[-2].form.values
    wanted = {"p1 name": "[b]Mud", "p2": "easy", "p1-faction": "sasquatch", "deployment": "clock", "events": "true"}
    assert wanted.items() <= values.items()


@pytest.mark.parametrize(("keys", "game"), [("", "woth"), ("right", "deadwars"), ("left", "hex")])
async def test_each_game_starts_from_the_menu(home, keys, game):
    async with running(home) as pilot:
        await press(pilot, f"enter down {keys} s")
        assert pilot.app.screen.match.game.id == game
        await press(pilot, "q")
        assert "> Continue" in screen_text(pilot.app)


async def test_saves_can_be_renamed_deleted_and_opened(home):
    some_saves(home)
    async with running(home, "saves") as pilot:
        await press(pilot, "r =monday enter down d enter n d y")
        assert [path.name for path in home.saves.glob("*.json")] == ["monday.json"]
        await press(pilot, "enter")
        assert pilot.app.screen.match.file.path.name == "monday.json"


async def test_continue_offers_a_damaged_saves_previous_copy(home):
    some_saves(home)
    (home.saves / "tuesday.json").write_text("{")
    async with running(home) as pilot:
        await press(pilot, "enter")
        assert "previous good copy" in screen_text(pilot.app)
        await press(pilot, "y")
        assert pilot.app.screen.match.record.seed == "0"


async def test_the_rulebooks_can_be_searched(home):
    async with running(home, "help") as pilot:
        await press(pilot, "/ =burn_out enter")
        assert "Too much Blood" in screen_text(pilot.app)
        assert "Scrap" not in screen_text(pilot.app)
        await press(pilot, "/ =[(xyzzy")
        assert "Nothing in the rulebooks" in screen_text(pilot.app)


async def test_settings_take_effect_and_are_kept(home):
    async with running(home) as pilot:
        await press(pilot, "end up enter right down enter down left down enter down down enter =j enter")
        assert "cannot be the key for both" in screen_text(pilot.app)
        await press(pilot, "enter enter =f2 enter")
        assert pilot.app.theme == "woth-light"
        assert load_settings(home) == (Settings("light", True, "fast", False, {"left": "f2"}), "")
        pilot.app.open_match(new_match(home))
        await press(pilot, "a")
        cursor = pilot.app.screen.cursor
        await press(pilot, "h f2")
        assert pilot.app.screen.cursor == cursor - 1


async def test_broken_settings_are_named_and_never_written_over(home):
    write_atomic(home.settings, broken := b'format = "woth-settings"\nversion = 1\ntheme = "pink"\n')
    async with running(home, "settings") as pilot:
        assert "unknown value 'pink'" in next(iter(pilot.app._notifications)).message
        await press(pilot, "right")
        assert (pilot.app.theme, home.settings.read_bytes()) == ("woth-light", broken)


async def test_a_broken_house_rule_is_named_and_play_goes_on(home):
    write_atomic(home.root / "content/woth/bad.toml", b"[numbers]\nrush = -1")
    async with running(home) as pilot:
        await press(pilot, "enter s")
        assert "bad.toml" in next(iter(pilot.app._notifications)).message
        assert pilot.app.screen.match.play.rules.numbers.rush == 6


async def test_a_paste_is_one_clean_line(home):
    async with running(home, "new-game") as pilot:
        await press(pilot, "down down down enter")
        pilot.app.post_message(events.Paste("Ug\x1b[31m\nthe  Great"))
        await settle(pilot, lambda: pilot.app.focused.value)
        await press(pilot, "enter")
        assert pilot.app.screen.form.values["p1 name"] == "Ug[31m the Great"


async def test_a_lesson_runs_from_the_menu_to_its_end(home):
    async with running(home) as pilot:
        await press(pilot, "down enter enter")
        for _ in range(150):
            if "Play this game on" in screen_text(pilot.app):
                break
            await press(pilot, "enter")
        await press(pilot, "y")
        assert isinstance(pilot.app.screen, LessonScreen)
        assert pilot.app.screen.match.file.path.exists()


@pytest.mark.parametrize(
    "route", ["campaigns", "councils", "help", "new-game", "saves", "scenarios", "settings", "warbands"]
)
async def test_every_screen_survives_any_size_and_draws_in_ascii(home, route):
    async with running(home, route, ascii_only=True) as pilot:
        first = screen_text(pilot.app)
        for size in ((10, 3), (50, 16), (200, 60), (80, 24)):
            await pilot.resize_terminal(*size)
            await settle(pilot)
            assert screen_text(pilot.app).isascii()
        assert screen_text(pilot.app).split()[:3] == first.split()[:3]


@both_sizes
@pytest.mark.parametrize(
    "keys",
    ["", "down enter", "down down down down enter", "? down down down down", "end up enter", "down down enter enter"],
    ids=["menu", "new-game", "saves", "help", "settings", "lesson"],
)
def test_snapshot(snap_compare, tmp_path, monkeypatch, size, keys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Summary, "date", "2026-12-25 09:30")
    some_saves(home := Home(Path("woth-tui")))
    assert snapshot(snap_compare, make_app(home), size, keys)


@pytest.mark.parametrize("theme", ["light", "16-colour", "colour-blind", "monochrome"])
def test_snapshot_of_each_theme(snap_compare, home, theme):
    save_settings(home, Settings(theme, pace="instant"))
    assert snapshot(snap_compare, make_app(home, "battle", new_match(home)), (80, 24), "a enter enter")
