from itertools import count

import pytest
from msgspec.structs import replace

from tests.games.hexbattle.generator.helpers import AT, RULES, faults_of, sample
from tests.ui.harness import both_sizes, make_app, new_match, press, running, screen_text, settle, snapshot
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.model import SCENARIO
from woth_tui.games.scenarios import all_scenarios
from woth_tui.storage.home import Home
from woth_tui.ui.editors.scenario import ScenarioEditor

EDITOR = "scenario-editor"


@pytest.fixture(autouse=True)
def known_seeds(monkeypatch):
    seeds = count(100)
    for module in ("libraries.scenarios", "editors.scenario_hex"):
        monkeypatch.setattr(f"woth_tui.ui.{module}.new_seed", lambda: next(seeds))


def own(home):
    return {item.name: item.value for item in all_scenarios(home).items() if not item.shipped}


def kept(home, name="Mine"):
    """Ford of Crows, as a file of the player's own."""
    return all_scenarios(home).add(replace(all_scenarios(home).get("Ford of Crows"), name=name))


def words(pilot):
    return " ".join(screen_text(pilot.app).split())


async def test_generate_edit_save_and_reopen(home):
    async with running(home, "scenarios") as pilot:
        await press(pilot, "g")
        assert pilot.app.screen.value == generate(RULES, 100)
        await press(pilot, "n up up x p right p")  # another scenario, with ramparts at G1 and H1
        made = pilot.app.screen.value
        assert made.seed == 101
        assert words(pilot).count("generator's") == 1
        assert own(home) == {}
        await press(pilot, "o enter =Tür_[/]_龍 enter q s q")
        assert own(home) == {"Tür [/] 龍": replace(made, name="Tür [/] 龍")}
        assert "> Tür [/] 龍" in words(pilot)
    async with running(home, "scenarios") as pilot:
        await press(pilot, "e")
        assert pilot.app.screen.value.ground[AT["H1"]] == "rampart"
        assert "not saved" not in words(pilot)


async def test_moving_changing_and_undoing(home):
    item = kept(home)
    async with running(home, EDITOR, item) as pilot:
        editor = pilot.app.screen
        await press(pilot, "tab")
        start = editor.cursor
        await press(pilot, "enter k k k enter c home enter")
        assert start not in [unit.cell for unit in editor.value.armies.north.units]
        assert [unit.troop.key for unit in editor.value.armies.north.units if unit.cell == editor.cursor] == [
            "light-foot"
        ]
        edited = editor.value
        await press(pilot, "w")
        assert editor.value == edited
        assert "cannot stand" in words(pilot)
        await press(pilot, "u u u")
        assert editor.value == item.value
        await press(pilot, "U U")
        assert editor.value == edited


async def test_the_mouse_moves_a_unit(home):
    async with running(home, EDITOR, kept(home)) as pilot:
        editor = pilot.app.screen
        unit = editor.value.armies.south.units[0]
        for cell in (unit.cell, unit.cell, AT["M9"]):
            await pilot.click(editor.board, offset=editor.board.offset_of(cell))
            await settle(pilot)
        assert replace(unit, hex="M9") in editor.value.armies.south.units


async def test_the_map_grows_with_the_window_and_zooms_by_hand(home):
    async with running(home, EDITOR, kept(home), size=(120, 36)) as pilot:
        board = pilot.app.screen.board
        assert board.scale == board.grid.scales[1]
        await press(pilot, "z z")
        assert "ARCHERS" in words(pilot)
        await press(pilot, "z")
        assert "DWF" in words(pilot)
        await press(pilot, "z")
        assert "Zoom 2 of 4, which fits the window." in words(pilot)


async def test_rerolls_and_councils_keep_every_rule(home):
    async with running(home, EDITOR, kept(home)) as pilot:
        editor, seen = pilot.app.screen, []
        for keys in ("r", "a", "down down r down enter", "a down enter", "o end right q"):
            seen.append(editor.value)
            await press(pilot, keys)
            assert editor.value not in seen
            assert faults_of(editor.value) == []
        assert editor.value.armies.south.council != seen[-1].armies.south.council


async def test_leaving_asks_and_a_ready_made_scenario_is_only_copied(home):
    original = all_scenarios(home).find("Ford of Crows")
    async with running(home, "scenarios") as pilot:
        pilot.app.screen.reload(original)
        await press(pilot, "e x q down enter")
        assert own(home) == {}
        await press(pilot, "e x q enter")
        assert list(own(home)) == ["Ford of Crows 2"]
    assert all_scenarios(home).find("Ford of Crows") == original


async def test_rename_copy_delete_and_play(home):
    kept(home)
    async with running(home) as pilot:
        pilot.app.screen.browse("scenarios", "hex", "scenario")
        await press(pilot, "r =Ours enter c")
        assert set(own(home)) == {"Ours", "Ours 2"}
        await press(pilot, "d y home enter s")
        assert list(own(home)) == ["Ours"]
        assert pilot.app.screen.match.record.options["scenario"] == "Ours"


async def test_a_broken_file_is_listed_with_its_mistake(home):
    item = kept(home)
    item.path.write_text(item.path.read_text().replace('"ford"', '"fjord"'))
    async with running(home, "scenarios") as pilot:
        assert "fjord" in words(pilot)
        await press(pilot, "e")
        assert not isinstance(pilot.app.screen, ScenarioEditor)


async def test_export_asks_before_replacing(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kept(home)
    (sheet := tmp_path / "Mine.svg").write_text("precious")
    async with running(home, "scenarios") as pilot:
        await press(pilot, "x down enter enter n")
        assert sheet.read_text() == "precious"
        await press(pilot, "x down enter enter y")
        assert "<title>Mine</title>" in sheet.read_text()


async def test_a_remote_player_views_exports_and_pastes_but_names_no_file(home):
    async with running(Home(home.root, remote=True), "scenarios") as pilot:
        await press(pilot, "x")
        assert "Save as" not in words(pilot)
        await press(pilot, "down enter")
        assert "<svg" in words(pilot)
        await press(pilot, "q p")
        pilot.app.screen.dismiss(SCENARIO.dumps(sample(1)).decode())
        await settle(pilot, lambda: own(home))
        assert list(own(home).values()) == [sample(1)]


async def test_step_by_step_from_the_library_is_kept_once(home):
    async with running(home, "scenarios") as pilot:
        await press(pilot, "n end up up up enter =5 enter s")
        await press(pilot, "enter")
        for _ in range(5):
            if not isinstance(pilot.app.screen, ScenarioEditor):
                await press(pilot, "a")
        [(name, scenario)] = own(home).items()
        assert faults_of(scenario) == []
        await press(pilot, "s q")
        assert list(own(home)) == [name]
        assert f"> {name}"[:20] in words(pilot)


@both_sizes
def test_the_library(snap_compare, home, size):
    kept(home)
    assert snapshot(snap_compare, make_app(home, "scenarios"), size)


@both_sizes
def test_the_editor(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, EDITOR, kept(home)), size, "x down down down g")


@both_sizes
def test_the_details(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, EDITOR, kept(home)), size, "o")


@both_sizes
def test_the_generator_options(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "scenarios"), size, "n down down down right")


@both_sizes
def test_recruiting(snap_compare, home, size):
    match = new_match(home, "scenario", seed=3)
    while match.play.pos.forces[0].size < 5:
        match.choose(match.game.evaluator.best(match.play), match.number)
    assert snapshot(snap_compare, make_app(home, "battle", match), size)
