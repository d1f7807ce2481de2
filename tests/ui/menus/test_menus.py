import os
import subprocess
import sys
from pathlib import Path

import pytest
from textual import events

from tests.ui.harness import both_sizes, finished, make_app, new_match, press, running, screen_text, settle, snapshot
from woth_tui.engine.dice import seal
from woth_tui.games.catalogue import GAMES
from woth_tui.match.summary import Summary
from woth_tui.storage.files import write_atomic
from woth_tui.storage.home import Home
from woth_tui.ui.battle.lesson import LessonScreen
from woth_tui.ui.menus.postcards import LARGE, SCENES, SMALL, postcard
from woth_tui.ui.settings import Settings, load_settings, save_settings
from woth_tui.ui.typeset import width_of


def some_saves(home):
    for age, name in enumerate(("tuesday", "grudge match")):
        match = new_match(home, seed=age)
        match.keep(home.saves / f"{name}.json")
        match.hand_over(match.number)
        match.run_computer()
        os.utime(match.file.path, (1000 - age, 1000 - age))


async def test_the_new_game_screen_sets_seats_names_options_and_seed(home):
    async with running(home, "new-game") as pilot:
        await press(
            pilot,
            "down down down enter =[b]Mud enter down left down down down down down right down down enter down enter",
        )
        await press(pilot, "down enter end enter =x enter s")
        assert "whole number" in screen_text(pilot.app)
        values = pilot.app.screen_stack[-2].form.values
    wanted = {"p1 name": "[b]Mud", "p2": "easy", "p1-faction": "sasquatch", "deployment": "clock", "events": "true"}
    assert wanted.items() <= values.items()


each_game = pytest.mark.parametrize(("keys", "game"), [("", "woth"), ("right", "deadwars"), ("left", "hex")])


def turn(match):
    return match.game.referee.status(match.play.pos, match.play.rules).turn


@each_game
async def test_on_a_fresh_home_enter_and_a_game_reach_its_lesson(home, keys, game):
    async with running(home) as pilot:
        await press(pilot, f"enter {keys} enter")
        lesson = pilot.app.screen_stack[1]
        assert (type(lesson), lesson.match.game.id) == (LessonScreen, game)


@each_game
async def test_after_a_game_enter_and_a_game_reach_a_fight_that_is_set_up(home, keys, game):
    finished(home).keep_in(home)
    async with running(home) as pilot:
        await press(pilot, f"enter {keys} enter")
        match = pilot.app.screen.match
        assert (match.game.id, turn(match) > 0, match.can_undo()) == (game, True, False)
        assert [seat.kind for seat in match.record.seats] == ["human", "normal"]
        await press(pilot, "q")
        assert "> Continue" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert pilot.app.screen.match.file.path == match.file.path


async def test_a_fight_can_be_set_up_by_hand(home):
    async with running(home) as pilot:
        await press(pilot, "down enter down enter")
        assert turn(pilot.app.screen.match) == 0
        assert pilot.app.screen.asked


@each_game
async def test_the_form_is_one_step_away_with_the_game_chosen(home, keys, game):
    async with running(home) as pilot:
        await press(pilot, f"enter {keys} end enter s")
        assert pilot.app.screen.match.game.id == game
        await press(pilot, "q")
        assert "> Continue" in screen_text(pilot.app)


async def test_a_click_on_a_picture_picks_its_game_and_another_starts_it(home):
    async with running(home) as pilot:
        await press(pilot, "down enter")
        await pilot.click("Gallery", offset=(40, 3))
        assert "> Dead Wars 2000 <" in screen_text(pilot.app)
        await pilot.click("Gallery", offset=(40, 3))
        await settle(pilot, lambda: hasattr(pilot.app.screen, "match"))
        assert pilot.app.screen.match.game.id == "deadwars"


@pytest.mark.parametrize(
    ("keys", "screen"), [("", "WarbandsScreen"), ("down", "ScenariosScreen"), ("end", "CouncilsScreen")]
)
async def test_the_workshop_holds_the_libraries(home, keys, screen):
    async with running(home) as pilot:
        await press(pilot, f"end up up up enter {keys} enter")
        assert type(pilot.app.screen).__name__ == screen


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_each_game_has_a_picture_with_both_sides_in_it(game, size):
    rows = postcard(game, size, size == LARGE, painted=True)
    assert [width_of(row) for row in rows] == [size.columns] * size.rows
    assert {"p1-counter", "p2-counter"} <= {tone for row in rows for span in row for tone in span.tone.split()}
    room = SCENES[game].scales[size == LARGE].counter
    for counter in SCENES[game].counters.values():
        assert [width_of(row) for row in counter.tile(size == LARGE).rows] == [room.columns] * room.rows


def test_the_menu_imports_no_game():
    code = "import sys, woth_tui.ui.launch, woth_tui.ui.menus.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in loaded if name.startswith("woth_tui.games.")] == ["woth_tui.games.catalogue"]


async def test_the_result_leaves_the_seed_to_the_whole_log(home):
    match = new_match(home, seed=987654321)
    match.resign(0)
    async with running(home, "battle", match) as pilot:
        await settle(pilot, lambda: "the result" in screen_text(pilot.app))
        assert f"Victory to {match.names[1]}" in screen_text(pilot.app)
        assert "987654321" not in screen_text(pilot.app) and seal(987654321)[:8] not in screen_text(pilot.app)
        await press(pilot, "b L home")
        assert "Seed 987654321" in screen_text(pilot.app)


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
        await press(pilot, "down enter down enter")
        assert "bad.toml" in next(iter(pilot.app._notifications)).message
        assert pilot.app.screen.match.play.rules.numbers.rush == 6


async def test_a_paste_is_one_clean_line(home):
    async with running(home, "new-game") as pilot:
        await press(pilot, "down down down enter")
        pilot.app.post_message(events.Paste("Ug\x1b[31m\nthe  Great"))
        await settle(pilot, lambda: pilot.app.focused.value)
        await press(pilot, "enter")
        assert pilot.app.screen.form.values["p1 name"] == "Ug[31m the Great"


@pytest.mark.parametrize(
    "route", ["campaigns", "choose-game", "councils", "help", "new-game", "saves", "scenarios", "settings", "warbands"]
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
    [
        "",
        "down enter right",
        "down enter end enter",
        "down down down down down enter",
        "? down down down down",
        "end up enter",
        "down down enter enter",
    ],
    ids=["menu", "choose-game", "new-game", "saves", "help", "settings", "lesson"],
)
def test_snapshot(snap_compare, tmp_path, monkeypatch, size, keys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Summary, "date", "2026-12-25 09:30")
    some_saves(home := Home(Path("woth-tui")))
    assert snapshot(snap_compare, make_app(home), size, keys)


@both_sizes
def test_snapshot_of_a_result(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "result", finished(home)), size)


@pytest.mark.parametrize("theme", ["light", "16-colour", "colour-blind", "monochrome"])
def test_snapshot_of_each_theme(snap_compare, home, theme):
    save_settings(home, Settings(theme, pace="instant"))
    assert snapshot(snap_compare, make_app(home, "battle", new_match(home)), (80, 24), "a enter enter")
