"""A mission on the battle screen, and the ways to start one."""

import pytest

from tests.lobby.people import join
from tests.scenarios.staging import ERRAND, rush, staged, to_rush
from tests.ui.harness import LARGE, SMALL, beside_board, make_app, new_match, press, running, screen_text, snapshot
from woth_tui.errors import UserError
from woth_tui.lobby.server_home import ServerHome


def words(pilot):
    return " ".join(screen_text(pilot.app).split())


async def test_the_briefing_opens_beside_the_map_holds_play_and_comes_back(home):
    match = staged(home)
    async with running(home, "battle", match) as pilot:
        number = match.number
        assert "You must carry the fire to the cave." in beside_board(pilot)
        assert "Bridge" in screen_text(pilot.app)
        await press(pilot, "a e u enter")
        assert "Briefing, 2 of 2" in beside_board(pilot)
        assert "Hits whoever ends a turn in it." in beside_board(pilot)
        await press(pilot, "left")
        assert "Briefing, 1 of 2" in beside_board(pilot)
        await press(pilot, "enter enter")
        assert "Turn 1 of 8" in beside_board(pilot)
        assert "Fire: at L6 - Bridge: not held, 0/6 - Bonus Tusker: at T18" in beside_board(pilot)
        await press(pilot, "M")
        assert "Briefing" in beside_board(pilot)
        await press(pilot, "escape")
        assert pilot.app.screen.picker
        assert match.number == number


async def test_it_is_not_forced_again_in_mid_battle(home):
    async with running(home, "battle", rush(staged(home), "L6")) as pilot:
        assert "Briefing" not in beside_board(pilot)
        assert 'Fire: Mog, 4" to go' in beside_board(pilot)


async def test_what_a_trigger_says_waits_to_be_read_at_instant_pace(home):
    match = to_rush(staged(home))
    async with running(home, "battle", match) as pilot:
        await press(pilot, "escape : =L6 enter")
        number = match.number
        assert "News" in beside_board(pilot)
        assert "Somebody has noticed." in beside_board(pilot)
        await press(pilot, "a tab")
        assert match.number == number
        await press(pilot, "enter")
        assert "News" not in beside_board(pilot)
        assert pilot.app.screen.asked


async def test_what_was_said_during_set_up_is_in_the_briefing(home):
    match = staged(home, triggers=[{"turn": 1, "say": "The drums begin."}])
    match.set_up()
    async with running(home, "battle", match, size=LARGE) as pilot:
        seen = beside_board(pilot)
        await press(pilot, "enter")
        assert "The drums begin." in seen + beside_board(pilot)


async def test_a_prop_is_struck_with_real_dice_and_the_result_and_replay_tell_of_it(home):
    goals = ERRAND["p1"] | {"objectives": [{"kind": "destroy", "prop": "the idol"}]}
    props = [ERRAND["props"][0], {"name": "the idol", "at": "E8", "hits": 1}]
    match = rush(staged(home, mog="E5", manual_dice=True, p1=goals, props=props), "E7")
    while match.play.step.tag != "mission-strike-prop":
        match.answer("end" if "end" in match.options else match.options[0], match.number)
    async with running(home, "battle", match) as pilot:
        assert "Mog strikes the idol." in beside_board(pilot)
        await press(pilot, "?")
        assert pilot.app.screen.start.heading == "Destroying a prop"
        await press(pilot, "q" + " 6" * match.play.question.count)
        assert "Done by Ash: destroy the idol" in words(pilot)
        assert "Bonus missed by Ash: bring down Tusker." in words(pilot)
        await press(pilot, "v end left")
        assert "destroys it!" in beside_board(pilot)
        await press(pilot, "M")
        assert "Ash must destroy the idol" in words(pilot)


async def test_a_classic_battle_has_no_briefing(home):
    async with running(home, "battle", new_match(home)) as pilot:
        await press(pilot, "M")
        assert "This battle has no mission" in beside_board(pilot)


@pytest.mark.parametrize(("keys", "game"), [("", "woth"), ("right", "deadwars"), ("left", "hex")])
@pytest.mark.parametrize("way", ["mission", "scenario"])
async def test_each_game_offers_missions_and_scenarios(home, keys, game, way):
    async with running(home) as pilot:
        await press(pilot, f"enter {keys} end up {'up' if way == 'mission' else ''} enter down enter")
        match = pilot.app.screen.match
        assert match.game.id == game
        assert match.record.options["mission"] == ("hold" if way == "mission" else "classic")
        assert "Briefing" in beside_board(pilot)


async def test_a_scenario_is_forgotten_when_the_custom_game_changes(home):
    async with running(home, "new-game", "woth", {"scenario": "Borrowing the Fire"}) as pilot:
        await press(pilot, "down right s")
        assert pilot.app.screen.match.game.id == "deadwars"


async def test_a_challenge_says_who_has_the_task_and_takes_no_path(home):
    server_home = ServerHome(home)
    ann, bob = join(server_home, "ann"), join(server_home, "bob")
    staged(home)
    with pytest.raises(UserError, match="unknown scenario"):
        ann.challenge("woth", {"scenario": str(home.root / "scenarios" / "errand.json")})
    ann.challenge("deadwars", {"mission": "carry", "mission-side": "p2"})
    async with running(bob.home, "lobby", lobby=bob) as pilot:
        await press(pilot, "enter")
        assert "You must carry" in words(pilot) and "ann offers" in words(pilot)
        await press(pilot, "enter")
        assert "You must carry" in beside_board(pilot)


@pytest.mark.parametrize(
    ("size", "keys"), [(SMALL, ""), (SMALL, "escape"), (LARGE, "escape")], ids=["briefing", "80x24", "140x45"]
)
def test_snapshot(snap_compare, home, size, keys):
    assert snapshot(snap_compare, make_app(home, "battle", staged(home)), size, keys)
