from tests.games.hexbattle.test_house_rules import PIKEMEN, WELSH, house_rules
from tests.ui.harness import both_sizes, make_app, press, running, screen_text, snapshot
from woth_tui.games.hexbattle.forces import councils
from woth_tui.games.hexbattle.generator.edits import piece_at
from woth_tui.games.hexbattle.rules.council import Council
from woth_tui.ui.libraries.councils import CouncilsScreen

GENIUS = "down " * 7  # from the first ability, past the Deployment and Reserve lists


def saved(home):
    return [item.value for item in councils.library(home).items()]


async def test_a_council_is_built_named_and_saved(home):
    async with running(home, "councils") as pilot:
        await press(pilot, f"n {GENIUS} 2 down enter enter enter x end enter r ctrl+u =[b]Mine enter s")
        assert isinstance(pilot.app.screen, CouncilsScreen)
        assert "> [b]Mine" in screen_text(pilot.app)
    assert saved(home) == [Council("[b]Mine", ("retinue",), (("retinue",), ("genius-for-murder",)), ("war-mammoth",))]


async def test_what_breaks_a_rule_is_refused_with_the_reason(home):
    async with running(home, "councils") as pilot:
        await press(pilot, f"n enter {GENIUS} enter down down down 1")
        assert "Only the Warlord may have Rally." in screen_text(pilot.app)
        await press(pilot, "down 1")
        assert "at most 2 lists" in screen_text(pilot.app)
        await press(pilot, "end enter enter")
        assert "It costs 8 levels" in screen_text(pilot.app)
        await press(pilot, "q escape")
        assert "(not saved)" in screen_text(pilot.app)
        await press(pilot, "q down enter")
        assert isinstance(pilot.app.screen, CouncilsScreen)
    assert saved(home) == []


async def test_editing_a_doctrine_makes_a_copy_and_a_doctrine_cannot_be_deleted(home):
    async with running(home, "councils") as pilot:
        await press(pilot, "d")
        assert "cannot be deleted" in screen_text(pilot.app)
        await press(pilot, "enter e s")
    assert [council.name for council in saved(home)] == ["Roman 2"]


async def test_a_picked_council_leads_the_battle(home):
    councils.library(home).add(Council("Pushers", ("push",)))
    async with running(home) as pilot:
        await press(pilot, "end up up up enter end enter enter s")
        assert pilot.app.screen.match.play.pos.armies[0].council == "Pushers"


async def test_house_rules_show_in_the_councils_and_in_the_scenario_editor(home, monkeypatch):
    monkeypatch.setattr("woth_tui.ui.libraries.scenarios.new_seed", lambda: 1)  # not every map has room at the cursor
    house_rules(home, PIKEMEN + WELSH)
    async with running(home, "councils") as pilot:
        assert "Welsh" in screen_text(pilot.app)
        await press(pilot, "n end")
        assert "Wings" in screen_text(pilot.app)
    async with running(home, "scenarios") as pilot:
        await press(pilot, "g c end")
        assert "goblin pikemen (blue)" in screen_text(pilot.app)
        await press(pilot, "enter")
        editor = pilot.app.screen
        assert piece_at(editor.value, editor.cursor)[1].troop.title == "goblin pikemen"


@both_sizes
def test_library(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "councils"), size, "down")


@both_sizes
def test_editor(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "councils"), size, f"n {GENIUS} 1 down w 2 down down 1")
