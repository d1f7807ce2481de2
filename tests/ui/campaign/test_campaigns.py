"""The campaign screens, by key presses."""

import pytest

from tests.campaign.kit import RULES, play_to, start
from tests.ui.harness import LARGE, both_sizes, make_app, press, running, screen_text, settle, snapshot
from woth_tui.aftermath.market import Market
from woth_tui.campaign import folders, store
from woth_tui.campaign.store import Campaign
from woth_tui.match.record import Seat
from woth_tui.ui.campaign import aftermath

ROUTE = "campaign"


def on(pilot):
    return type(pilot.app.screen).__name__


def text(pilot):
    return screen_text(pilot.app)


async def press_while(pilot, screen, keys):
    for _ in range(400):
        if on(pilot) != screen:
            return
        told = screen == "BattleScreen" and pilot.app.screen.card  # a mission's briefing, or a trigger's line
        await press(pilot, "enter" if told else keys)
    pytest.fail(text(pilot))


async def walk_to_the_briefing(pilot):
    """Through an aftermath, and by the first road through any forks and stops."""
    for _ in range(400):
        if on(pilot) == "CampaignScreen" and pilot.app.screen.campaign.roster.stage == "briefing":
            return
        await press(pilot, "enter")
    pytest.fail(text(pilot))


async def test_two_battles_and_their_aftermaths(home):
    async with running(home, "campaigns") as pilot:
        await press(pilot, "enter up enter =1 enter s")
        for number in (1, 2):
            assert f"Battle {number}: " in text(pilot)
            await press(pilot, "enter")
            await press_while(pilot, "BattleScreen", "a")
            assert "the aftermath" in text(pilot)
            await press(pilot, "enter")
            assert " fell." in text(pilot)
            await walk_to_the_briefing(pilot)
        await press(pilot, "4")
        assert "1. The Warm Patch, against Bog" in text(pilot)
        await press(pilot, "q")
        assert "before battle 3" in text(pilot)
    roster = store.list_campaigns(home)[0].campaign.roster
    assert (roster.seed, len(roster.log), roster.stage) == ("1", 2, "briefing")
    assert any(fighter.level for fighter in roster.sides[0].fighters)


@pytest.mark.parametrize("name", ["crate", "crown"])
async def test_enter_alone_gets_through_an_aftermath(home, name):
    campaign = play_to(start(home, name), "aftermath")
    async with running(home, ROUTE, campaign, size=LARGE) as pilot:
        await press(pilot, "enter")
        await walk_to_the_briefing(pilot)
        assert "Battle 2: " in text(pilot)
        await press(pilot, "m down down enter enter")
        assert "the fallen" in text(pilot)  # watched again


async def test_dice_land_one_by_one_and_a_late_enter_chooses_nothing(home, monkeypatch):
    monkeypatch.setitem(aftermath.BEAT_SECONDS, "slow", 10**6)
    monkeypatch.setattr("woth_tui.ui.terminal.gate.AGAIN", 10**6)
    monkeypatch.setattr("woth_tui.ui.terminal.gate.READ", 10**9)
    async with running(home, ROUTE, play_to(start(home), "aftermath"), pace="slow") as pilot:
        await press(pilot, "enter")
        screen, shown = pilot.app.screen, []
        while not (screen.busy and len(screen.scene.roll.dice) == 2):
            screen.action_next()
        while screen.busy:
            await pilot.pause(0)
            shown.append((text(pilot).count("│   ?   │"), " = " in text(pilot)))
            screen.stop()
            screen.tumble()
        await pilot.pause(0)
        assert shown == [(2, False), (1, False), (0, False)]
        assert f" = {sum(screen.scene.roll.dice) + sum(m.value for m in screen.scene.roll.modifiers)}" in text(pilot)
        while not screen.items:
            await pilot.press("enter")
        number = screen.match.number
        await press(pilot, "enter")
        assert (bool(screen.items), screen.match.number) == (True, number)


async def test_leaving_comes_back_to_the_same_question_and_a_choice_can_be_undone(home):
    campaign = play_to(start(home), "battle")
    campaign.match().resign(0)
    async with running(home, ROUTE, campaign) as pilot:
        await press(pilot, "enter enter s enter")
        assert "The beaten try harder" in text(pilot)
        await press(pilot, "q")
        assert "its aftermath is waiting" in text(pilot)
        await press(pilot, "enter")
        assert "The beaten try harder" in text(pilot)
        await press(pilot, "u")
        assert "How does the tribe spend" in text(pilot)


async def test_the_market_and_the_builder_share_a_purse(home):
    campaign = play_to(start(home, "crate"), "aftermath")
    match = campaign.match()
    while not (isinstance(match.play.step, Market) and match.player == 0):
        match.choose(match.game.evaluator.best(match.play), match.number)
    purse = match.play.pos.forces[0].purse
    async with running(home, ROUTE, campaign) as pilot:
        await press(pilot, "enter s enter")
        assert f"with {purse} points?" in text(pilot)
        await press(pilot, "left b")
        for screen in ("AftermathScreen", "CampaignScreen") * 2:  # by way of a stop, and then a fork
            await press_while(pilot, screen, "enter")
        purse = campaign.roster.force.purse
        assert f"{purse} to spend" in text(pilot)
        await press(pilot, "enter enter s")  # the Captain trades a gun for a pistol
    band = Campaign(home, campaign.folder).roster.sides[0]
    assert ("upgraded-pistol" in band.fighters[0].kit, band.purse > purse) == (True, True)


async def test_renaming_and_exporting_keep_a_name_as_text(home):
    campaign = start(home)
    async with running(home, ROUTE, campaign) as pilot:
        await press(pilot, "3 r =[/]名 enter")
        assert "[/]名 Hominid Chief" in " ".join(text(pilot).split())
        await press(pilot, "1")
        assert "[/]名 picks up a rock" in " ".join(text(pilot).split())
        await press(pilot, "e")
    assert r"\[/\]名" in next((home.root / "exports").iterdir()).read_text(encoding="utf-8")


async def test_a_roster_is_fielded_in_a_one_off_battle(home):
    campaign = play_to(start(home), "briefing", 2)
    before = campaign.path.read_bytes()
    async with running(home, ROUTE, campaign) as pilot:
        await press(pilot, "m enter enter enter")
        assert on(pilot) == "BattleScreen"
        assert all(fighter.name in text(pilot) for fighter in campaign.roster.sides[0].fighters)
        await press(pilot, "a q")
        assert on(pilot) == "CampaignScreen"
    assert (campaign.path.read_bytes(), len(list(home.saves.glob("*.json")))) == (before, 1)


async def test_a_league_for_two_is_set_out_on_the_form(home):
    async with running(home, "campaigns") as pilot:
        await press(pilot, "up up up enter down right")
        assert "Difficulty" not in text(pilot)
        await press(pilot, "down right down enter =Ann enter down right right s")
        assert "Battle 1 of 3" in text(pilot)
    roster = store.list_campaigns(home)[0].campaign.roster
    factions = list(RULES["woth"].battle.factions)
    assert (roster.people, roster.sides[0].name, roster.sides[0].kind) == ((0, 1), "Ann", factions[1])


async def test_two_people_share_a_league_and_retire_it(home):
    campaign = start(home, "woth-league", players=(Seat("human"), Seat("human")), names=("Ann", "Bob"))
    play_to(campaign, "battle").match().resign(0)
    async with running(home, ROUTE, campaign) as pilot:
        await press(pilot, "enter enter s")
        assert "Ann: How does" in text(pilot)
        await press(pilot, "a s")
        assert "Bob: How does" in text(pilot)
        await press_while(pilot, "AftermathScreen", "enter")
        await press(pilot, "m up up enter y")
        assert "Bob had the better of it" in text(pilot)
        assert "Ann: 0 won, 1 lost" in text(pilot)


async def test_damage_is_explained_and_a_campaign_can_be_deleted(home):
    campaign = play_to(start(home), "battle")
    campaign.save_of("battle", 1).write_text("{")
    campaign.rename("ash", None, "Soot")
    campaign.path.write_text("{")
    async with running(home, "campaigns") as pilot:
        assert "A previous good copy exists" in text(pilot)
        await press(pilot, "enter enter enter")
        assert "Start it again" in text(pilot)
        await press(pilot, "n")
        assert campaign.save_of("battle", 1).read_text() == "{"
        await press(pilot, "enter y")
        assert on(pilot) == "BattleScreen"
        await press(pilot, "q q d y")
    assert not campaign.folder.exists()


async def test_a_campaign_deleted_elsewhere_says_so(home):
    async with running(home, ROUTE, campaign := start(home)) as pilot:
        folders.delete(campaign.folder)
        await press(pilot, "enter")
        assert "has deleted or moved" in text(pilot)
    assert not campaign.folder.exists()


@pytest.mark.parametrize(("route", "folder"), [("saves", "saves"), ("campaigns", "rosters")])
async def test_an_unreadable_folder_is_not_shown_as_empty(home, route, folder):
    home.root.mkdir()
    (home.root / folder).write_text("a file is in the way")
    async with running(home, route) as pilot:
        assert "not a directory" in " ".join(text(pilot).replace("\u2502", "").split())


async def test_pages_follow_the_window(home):
    async with running(home, ROUTE, start(home)) as pilot:
        assert "YOU" not in text(pilot)
        await pilot.resize_terminal(160, 60)
        await settle(pilot, lambda: "YOU" in text(pilot))


@both_sizes
@pytest.mark.parametrize(
    ("stage", "keys"),
    [("briefing", keys) for keys in "12345"] + [("aftermath", "enter enter"), ("aftermath", "enter s")],
    ids=["briefing", "map", "roster", "chronicle", "graveyard", "dice", "choice"],
)
def test_snapshot(snap_compare, home, size, stage, keys):
    assert snapshot(snap_compare, make_app(home, ROUTE, play_to(start(home), stage, 3)), size, keys)


@both_sizes
@pytest.mark.parametrize("keys", ["", "up enter"], ids=["list", "new"])
def test_list_snapshot(snap_compare, home, size, keys):
    start(home)
    assert snapshot(snap_compare, make_app(home, "campaigns"), size, keys)
