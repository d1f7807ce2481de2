"""The warband library and its editor, by key presses."""

import re

import pytest
from msgspec.structs import replace
from textual import events

from tests.ui.harness import both_sizes, make_app, new_match, press, running, screen_text, settle, snapshot
from woth_tui.engine.values import Perk
from woth_tui.games.deadwars.forces.warbands import WARBAND, Warband, library
from woth_tui.games.deadwars.rules.events import ActionRolled
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.games.deadwars.rules.tables import Limits
from woth_tui.storage.home import Home
from woth_tui.storage.library import Library, LibraryDocument
from woth_tui.ui.dialogs import Notice
from woth_tui.ui.editors.warband import WarbandEditor

ORC_WITH_RIFLE = "n enter down enter enter down down enter"
TRIO = Warband("Trio", (Fighter("Ann", "human"), Fighter("Bo", "orc"), Fighter("Cy", "elf")))


def words(pilot):
    return " ".join(screen_text(pilot.app).replace("│", " ").split())


def own(home):
    return [item.value for item in library(home).items() if not item.shipped]


async def test_a_warband_is_built_named_equipped_and_picked(home):
    async with running(home) as pilot:
        picked = []
        pilot.app.open("warbands", then=picked.append)
        await settle(pilot)
        await press(pilot, ORC_WITH_RIFLE)
        assert "11 of 74 points" in words(pilot)
        assert "Gruk Orc 11pt 4 lives shoots with about 4 AP Rifle" in words(pilot)
        assert "Shoots with about 2 AP, down from 4" in words_of(pilot.app.screen.note)
        await press(pilot, "left c r =[/]鬼 enter a down enter enter end enter w =The_Mob enter s enter")
    figures = Fighter("Gruk", "orc", ("rifle",)), Fighter("[/]鬼", "orc", ("rifle",))
    assert own(home) == [Warband("The Mob", (*figures, Fighter("Aelin", "elf", ("heavy-armour",))))]
    assert picked == ["The Mob"]


async def test_what_is_not_allowed_says_why_and_changes_nothing(home):
    house_rules(home, "limits.points = 68")
    async with running(home, "warbands") as pilot:
        await press(pilot, f"{ORC_WITH_RIFLE} s")
        assert "Not ready: a warband has 3 to 6 figures, not 1" in words(pilot)
        editor = pilot.app.screen_stack[-2]
        await press(pilot, "enter left c c c c c c")
        assert "at most 6" in words(pilot)
        await press(pilot, "enter end enter")
        assert "Not allowed: it needs 4 points, with 2 left." in words_of(editor.note)
        await press(pilot, "left d enter end up up up up enter up up enter")
        assert "no Two Handed Melee Weapon with Shield" in words_of(editor.note)
        assert [fighter.items for fighter in editor.value.figures] == [("rifle",)] * 4 + [("rifle", "shield")]


def words_of(passage):
    return " ".join("".join(span.text for span in spans) for spans in passage.lines)


def expected_ap(pilot):
    """To sprint, charge, assault, shoot and dodge."""
    return re.findall(r"with about ([\d.]+) AP", words_of(pilot.app.screen.note))


async def test_a_stat_better_than_any_roll_is_shown_as_its_ap(home):
    library(home).add(replace(TRIO, figures=(Fighter("Hilda", "dwarf", ("mg",)), *TRIO.figures)))
    async with running(home, "warbands") as pilot:
        for keys in ("", "e"):
            await press(pilot, keys)
            assert "shoots with about 5.8 AP" in words(pilot)
            assert not re.search(r"\d\+", words(pilot))


@pytest.mark.parametrize(
    ("keys", "name", "figures", "kept"),
    [("f", "Deep Guard", 6, 0), ("e f", "Deep Guard", 6, 0), ("e d f", "Deep Guard 2", 5, 1)],
)
async def test_one_key_starts_a_fight_with_the_warband_as_it_stands(home, keys, name, figures, kept):
    async with running(home, "warbands") as pilot:
        await press(pilot, keys)
        pos = pilot.app.screen.match.play.pos
        assert (pos.names[0], pos.round) == (name, 1)
        assert sum(figure.side == 0 for figure in pos.figures) == figures
    assert len(own(home)) == kept


async def test_a_warband_that_is_not_ready_cannot_fight(home):
    async with running(home, "warbands") as pilot:
        await press(pilot, f"{ORC_WITH_RIFLE} f")
        assert "Not ready: a warband has 3 to 6 figures" in words(pilot)
    assert not home.saves.exists()


async def test_a_new_gun_replaces_the_old_and_undo_brings_it_back(home):
    async with running(home, "warbands") as pilot:
        await press(pilot, f"{ORC_WITH_RIFLE} down down down enter")
        assert pilot.app.screen.fighter.items == ("mg",)
        await press(pilot, "u")
        assert pilot.app.screen.fighter.items == ("rifle",)


async def test_leaving_asks_first_and_a_save_that_fails_loses_nothing(home):
    library(home).add(TRIO)
    async with running(home, "warbands") as pilot:
        await press(pilot, "e g down enter w =Iron_Watch enter q enter")
        assert "already a warband called 'Iron Watch'" in words(pilot)
        await press(pilot, "enter u q down down enter")
        assert own(home) == [TRIO]
        await press(pilot, "q enter")
        assert own(home)[0].figures[0] == Fighter("Ann", "orc")
        await press(pilot, "e a enter q down enter")
        assert len(own(home)[0].figures) == 3


async def test_ready_made_and_random_warbands_are_saved_as_your_own_and_can_be_deleted(home):
    async with running(home, "warbands") as pilot:
        await press(pilot, "e d s")
        assert [(band.name, len(band.figures)) for band in own(home)] == [("Deep Guard 2", 5)]
        await press(pilot, "g s")
        assert len(own(home)) == 2
        await press(pilot, "d y")
        assert [band.name for band in own(home)] == ["Deep Guard 2"]


def house_rules(home, text):
    (folder := home.root / "content" / "deadwars").mkdir(parents=True)
    (folder / "mine.toml").write_text(text)


async def test_house_rules_add_and_override_races_and_items_in_the_builder_and_in_play(home):
    house_rules(
        home,
        """
        races.orc.lives = 7
        races.troll = { name = "Troll", lives = 8, points = 16, stats = { sp = 5, ch = 2, as = 5, sh = 6, do = 5 } }
        items.rifle.bonus.sh = 1
        items.cannon = { name = "Cannon", kind = "gun", points = 8, bonus = { sh = 3 }, traits = ["blast"] }
        """,
    )
    async with running(home, "warbands") as pilot:
        await press(pilot, f"{ORC_WITH_RIFLE} left c a end enter enter end enter")
        assert "Gruk Orc 11pt 7 lives charges with about 4 AP Rifle" in words(pilot)
        assert "Troll 1 Troll 24pt 8 lives charges with about 5 AP Cannon" in words(pilot)
        await press(pilot, "left")
        assert expected_ap(pilot) == ["2", "5", "2", "4", "2"]
        await press(pilot, "home")
        assert expected_ap(pilot) == ["3", "4", "4", "3", "3"]
        await press(pilot, "s")
    match = new_match(home, "deadwars", ("normal", "normal"), options={"p1-warband": "my warband"})
    assert [figure.lives for figure in match.play.pos.figures[:3]] == [7, 7, 8]
    match.run_computer()
    shots = [event for event in match.events if isinstance(event, ActionRolled) and event.action == "sh"]
    assert {event.needs for event in shots if event.figure == 2} == {3}


async def test_a_warband_that_house_rules_put_over_the_limit_can_be_mended_but_not_picked(home):
    library(home).add(replace(TRIO, figures=TRIO.figures * 2))
    house_rules(home, "limits.points = 50")
    async with running(Home(home.root), "warbands") as pilot:
        assert "Not legal: 4 points over the limit of 50" in words(pilot)
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, Notice)
        await press(pilot, "enter e d s")
        assert "Not legal" not in words(pilot)
    assert len(own(home)[0].figures) == 5


async def test_a_warband_is_pasted_in_and_viewed_as_json(home):
    async with running(home, "warbands") as pilot:
        await press(pilot, "p")
        pilot.app.post_message(events.Paste(WARBAND.dumps(TRIO).decode()))
        await settle(pilot, lambda: own(home))
        await press(pilot, "v")
        assert '"format": "woth-warband"' in words(pilot)
    assert own(home) == [TRIO]


async def test_a_campaign_can_set_the_budget_and_the_changes_and_keeps_ids_and_perks(home):
    veteran = Fighter("Ann", "human", (), "ann", (Perk("Dead Eye", "sh", 1),))
    async with running(home) as pilot:
        results = []
        with pilot.app._context():
            editor = WarbandEditor(
                LibraryDocument(Library(home, "veterans", WARBAND), None),
                Warband("Vets", (veteran,)),
                Limits(1, 1, 9),
                lambda figures: sum(len(fighter.items) for fighter in figures),
                allowed=("equip", "race"),
            )
        pilot.app.push_screen(editor, results.append)
        await settle(pilot)
        await press(pilot, "a c d g r enter enter end enter")
        await press(pilot, "left")
        assert "Ann Human" in words(pilot)
        assert expected_ap(pilot) == ["3", "3", "4", "4", "4"]
        await press(pilot, "s")
    assert results == [Warband("Vets", (Fighter("Ann", "human", ("upgraded-pistol",), "ann", veteran.perks),))]
    assert not own(home)


@both_sizes
def test_snapshot_of_the_library(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "warbands"), size, "down down")


@both_sizes
def test_snapshot_of_the_editor(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "warbands"), size, f"{ORC_WITH_RIFLE} left c c enter" + " down" * 7)
