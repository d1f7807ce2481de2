"""What all four editors share: drafts, other programs' changes, and the cursor keys."""

import shutil

import pytest
from msgspec.structs import replace

from tests.campaign.kit import start
from tests.ui.harness import press, running, screen_text, settle
from woth_tui.campaign.store import Campaign
from woth_tui.errors import UserError
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.games.hexbattle.forces import councils
from woth_tui.games.hexbattle.rules.council import Council
from woth_tui.games.scenarios import all_scenarios
from woth_tui.geometry.hexes import BOARD
from woth_tui.storage.home import Home
from woth_tui.ui.editors.editor import Editor
from woth_tui.ui.settings import Settings, save_settings

REFIT = "refit"
TRIO = warbands.Warband("Mine", (Fighter("Ann", "human"), Fighter("Bo", "orc"), Fighter("Cy", "elf")))
EDITS = {"scenarios": "up up g", "warbands": "c", "councils": "enter"}
every_library = pytest.mark.parametrize("route", EDITS)


def stocked(home, route):
    """A library, and the player's one file in it."""
    stored = {"scenarios": all_scenarios, "warbands": warbands.library, "councils": councils.library}[route](home)
    if route == "scenarios":
        return stored, stored.add(replace(stored.get("Ford of Crows"), name="Mine"))
    return stored, stored.add(TRIO if route == "warbands" else Council("Mine"))


def altered(value):
    return replace(value, **{"notes" if hasattr(value, "notes") else "about": "Theirs"})


def own(stored):
    return {item.name: item.value for item in stored.items() if not item.shipped}


def drafts(home):
    return list(home.root.glob("drafts/*/*.json"))


def words(pilot):
    return " ".join(screen_text(pilot.app).replace("│", " ").split())


def told(pilot):
    return " ".join(note.message for note in pilot.app._notifications)


@every_library
async def test_a_draft_is_on_disk_after_each_change_and_is_offered_again(home, tmp_path, route):
    _, item = stocked(home, route)
    async with running(home, route) as pilot:
        await press(pilot, f"e {EDITS[route]}")
        edited = pilot.app.screen.value
        killed = Home(shutil.copytree(home.root, tmp_path / "as-kill-would-leave-it"))
        await press(pilot, "ctrl+c")
    assert "kept as a draft" in pilot.app.exit_message
    async with running(killed, route) as pilot:
        assert "You left a draft of 'Mine'" in words(pilot)
        await press(pilot, "enter s")
        assert own(pilot.app.screen_stack[1].library) == {"Mine": edited} != {"Mine": item.value}
    assert drafts(killed) == []


async def test_an_illegal_draft_is_kept_until_it_is_thrown_away(home):
    async with running(home, "warbands") as pilot:
        await press(pilot, "n enter enter q end enter")
    async with running(home, "warbands") as pilot:
        await press(pilot, "down enter")
    async with running(home, "warbands") as pilot:
        await press(pilot, "enter")
        assert len(pilot.app.screen.value.figures) == 1
        await press(pilot, "q down enter")
    assert drafts(home) == []


async def test_two_editors_of_one_file_have_a_draft_each_and_take_no_live_one(home):
    stocked(home, "warbands")
    async with running(home, "warbands") as first:
        await press(first, "e c")
        async with running(home, "warbands") as second:
            await press(second, "e c c")
            assert len(second.app.screen.value.figures) == 5
    assert len(drafts(home)) == 2


async def test_a_damaged_draft_is_named_and_can_be_thrown_away(home):
    async with running(home, "councils") as pilot:
        await press(pilot, "n enter")
    drafts(home)[0].write_text("{")
    async with running(home, "councils") as pilot:
        assert "A draft cannot be opened" in words(pilot)
        await press(pilot, "down enter")
    assert drafts(home) == []


async def test_a_full_quota_takes_no_draft_and_says_so(home):
    async with running(Home(home.root, remote=True, quota=1), "councils") as pilot:
        await press(pilot, "n enter enter")
        assert told(pilot).count("No draft is being kept. Your storage is full") == 1
    assert drafts(home) == []


@every_library
async def test_saving_over_another_programs_change_warns_and_keeps_both(home, route):
    stored, item = stocked(home, route)
    async with running(home, route) as pilot:
        await press(pilot, "e")
        stored.update(item, altered(item.value))
        await press(pilot, EDITS[route])
        assert "changed elsewhere" in told(pilot)
        edited = pilot.app.screen.value
        await press(pilot, "s")
        assert "Yours is saved as 'Mine 2'" in "".join(span.text for span in pilot.app.screen.lines[0])
    assert own(stored) == {"Mine": altered(item.value), "Mine 2": replace(edited, name="Mine 2")}


async def test_a_draft_of_a_file_that_has_changed_since_is_saved_beside_it(home):
    stored, item = stocked(home, "scenarios")
    async with running(home, "scenario-editor", item) as pilot:
        await press(pilot, EDITS["scenarios"])
    newer = stored.update(item, altered(item.value))
    async with running(home, "scenario-editor", newer) as pilot:
        await press(pilot, "enter s")
    assert own(stored)["Mine"] == newer.value
    assert own(stored)["Mine 2"].ground[BOARD.index["G1"]] == "hill"


@pytest.mark.parametrize("other, names", [("rename", {"Mine", "Theirs"}), ("delete", {"Mine"})])
def test_saving_what_was_renamed_or_deleted_warns(home, other, names):
    stored, item = stocked(home, "warbands")
    stored.rename(item, "Theirs") if other == "rename" else stored.delete(item)
    assert "renamed or deleted" in stored.update(item, altered(TRIO)).warning
    assert set(own(stored)) == names


async def test_chores_erase_no_newer_work(home):
    stored, item = stocked(home, "warbands")
    async with running(home, "warbands") as pilot:
        await press(pilot, "r")
        stored.update(item, altered(TRIO))
        await press(pilot, "=Ours enter")
        assert own(stored) == {"Ours": replace(altered(TRIO), name="Ours")}
        await press(pilot, "d")
        newer = stored.update(stored.find("Ours"), replace(TRIO, name="Ours"))
        await press(pilot, "y")
        assert "Nothing was deleted" in words(pilot)
        await press(pilot, "enter")
        stored.update(newer, altered(newer.value))
        await press(pilot, "c")
    assert own(stored)["Ours 2"].about == "Theirs"
    with pytest.raises(UserError, match="renamed or deleted"):
        stored.rename(item, "Gone")


def captain(home, campaign):
    return Campaign(home, campaign.folder).roster.sides[0].fighters[0].name


async def test_a_campaigns_warband_has_a_draft_and_replaces_no_other_work_unasked(home):
    campaign = start(home, "crate")
    async with running(home, REFIT, campaign, 0) as pilot:
        await press(pilot, "r =Mine enter")
        async with running(home, REFIT, Campaign(home, campaign.folder), 0) as other:
            await press(other, "r =Theirs enter s")
        await press(pilot, "s")
        assert "has changed since" in words(pilot)
        await press(pilot, "enter")
    assert captain(home, campaign) == "Theirs"
    async with running(home, "warbands") as pilot:
        assert "draft" not in words(pilot)
    async with running(home, REFIT, campaign, 0) as pilot:
        await press(pilot, "enter s end enter")
    assert (captain(home, campaign), drafts(home)) == ("Mine", [])


async def test_the_draft_of_a_deleted_campaign_is_offered_as_a_warband(home):
    campaign = start(home, "crate")
    async with running(home, REFIT, campaign, 0) as pilot:
        shutil.rmtree(campaign.folder)
        await press(pilot, "r =Mine enter s")
        await settle(pilot, lambda: not isinstance(pilot.app.screen, Editor))
    assert not campaign.folder.exists()
    async with running(home, "warbands") as pilot:
        await press(pilot, "enter")
        assert pilot.app.screen.value.figures[0].name == "Mine"


async def test_punctuation_and_the_number_pad_move_in_the_scenario_editor(home):
    _, item = stocked(home, "scenarios")
    async with running(home, "scenario-editor", item) as pilot:
        editor, cells = pilot.app.screen, []
        for keys in ("6 6 2 4 8", ".", "shift+tab tab", ". ,"):
            await press(pilot, keys)
            cells.append(editor.cursor)
    pieces = [piece.cell for army in item.value.armies for piece in army.pieces]
    assert cells == [BOARD.index["H3"], *[min(cell for cell in pieces if cell > cells[0])] * 3]


@every_library
async def test_a_command_makes_way_for_the_players_cursor_keys(home, route):
    save_settings(home, Settings(pace="instant", keys={"up": "w", "left": "z", "down": "s", "right": "d"}))
    stored, item = stocked(home, route)
    async with running(home, route) as pilot:
        await press(pilot, "e")
        editor = pilot.app.screen

        def place():
            return editor.cursor if route == "scenarios" else editor.focused.highlighted

        first = place()
        await press(pilot, "s")
        assert place() > first
        await press(pilot, "w")
        assert (place(), editor.value) == (first, item.value)
        assert "S save" in words(pilot)
        await press(pilot, f"{EDITS[route]} S")
    assert own(stored) == {"Mine": editor.value} != {"Mine": item.value}


@pytest.mark.parametrize(
    "route, keys, reason",
    [
        ("councils", "x", "none to remove"),
        ("councils", "end w", "belongs to no leader"),
        ("councils", "4", "has 2 Commanders"),
        ("councils", "enter enter enter enter", "has it already"),
        ("scenarios", "up up x x x", "changes nothing"),
    ],
)
async def test_a_key_that_can_do_nothing_says_why(home, route, keys, reason):
    stocked(home, route)
    async with running(home, route) as pilot:
        await press(pilot, f"e {keys}")
        assert reason in words(pilot)
