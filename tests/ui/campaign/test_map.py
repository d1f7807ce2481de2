"""The map page and the muster, by key presses."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.campaign.kit import definition, play_stage
from tests.campaign.test_journey import fought
from tests.campaign.trek import TREK, trek
from tests.ui.campaign.test_campaigns import ROUTE, on, press_while, text
from tests.ui.harness import LARGE, both_sizes, make_app, press, running, settle, snapshot
from tests.ui.test_input import click, send
from woth_tui.campaign.course import Terms
from woth_tui.campaign.definition import Company
from woth_tui.campaign.journey import roads
from woth_tui.campaign.roster import ROSTER
from woth_tui.campaign.store import Campaign
from woth_tui.ui.settings import Settings, save_settings


def saved(campaign):
    return Campaign(campaign.home, campaign.folder).roster


def after_the_ford(home, winner=0):
    campaign = play_stage(trek(home, "spring"))
    campaign.go("ford")
    campaign.path.write_bytes(ROSTER.dumps(fought(campaign.rules, campaign.roster, winner)[0]))
    return Campaign(home, campaign.folder)


async def test_the_prologue_comes_first_and_a_road_leads_through_its_stop_to_the_next_fork(home, monkeypatch):
    asked, open_roads = [], roads.open_roads
    monkeypatch.setattr(
        roads, "open_roads", lambda rules, roster: asked.append(roster.day) or open_roads(rules, roster)
    )
    async with running(home, ROUTE, campaign := trek(home)) as pilot:
        assert "They left the cave." in text(pilot)
        await press(pilot, "enter")
        assert all(words in text(pilot) for words in ("> Smoke: rumour", "3 days behind you.", "Old Reek", "heart **"))
        await press(pilot, "tab 3 enter")
        assert "Fetch the Egg home." in text(pilot)
        await press(pilot, "down down enter")
        assert (on(pilot), saved(campaign).at) == ("AftermathScreen", "spring")
        await press_while(pilot, "AftermathScreen", "enter")
        assert all(words in text(pilot) for words in ("Day 2", "[2 Map]", "> Ford: battle"))
    assert (saved(campaign).stage, len(saved(campaign).visits), asked) == ("road", 1, [1, 2])


async def test_a_campaign_left_at_a_stop_goes_on_there(home):
    async with running(home, ROUTE, campaign := trek(home, "swap")) as pilot:
        assert "You have come to Swap." in text(pilot)
        await press(pilot, "enter q")
        assert (on(pilot), saved(campaign).stage) == ("CampaignScreen", "stop")
        await press(pilot, "enter")
        await press_while(pilot, "AftermathScreen", "a enter")
    assert [visit.stop for visit in saved(campaign).visits] == ["swap"]


async def test_looking_along_the_land_tells_only_kinds_and_never_marches(home):
    async with running(home, ROUTE, campaign := trek(home)) as pilot:
        await press(pilot, "enter right")
        assert ("A rumour" in text(pilot), "More smoke" in text(pilot)) == (True, False)
        await press(pilot, "end")
        assert "[END]" in text(pilot)
        await press(pilot, "enter")
        assert ("YOU" in text(pilot), saved(campaign).day) == (True, 1)
        await press(pilot, "left")
        assert "You are here." in text(pilot)


async def test_a_click_picks_a_road_and_another_takes_it(home):
    async with running(home, ROUTE, campaign := trek(home)) as pilot:
        await press(pilot, "enter")
        y, row = next((y, row) for y, row in enumerate(text(pilot).splitlines()) if "shop" in row)
        await send(pilot, click(row.index("shop"), y), at=10**9)
        assert ("> Swap: market" in text(pilot), saved(campaign).stage) == (True, "road")
        await send(pilot, click(row.index("shop"), y), at=10**9 + 10)
    assert saved(campaign).at == "swap"


async def test_a_long_list_of_wares_comes_a_leaf_at_a_time(home):
    wares = "".join(f'{{ name = "Thing {n}", cost = 1, gifts = ["thick-hide"] }},' for n in range(9))
    campaign = trek(home, text=TREK.replace("wares = [", f"wares = [{wares}"))
    async with running(home, ROUTE, campaign) as pilot:
        await press(pilot, "enter tab tab")
        assert ("space more (1 of 2)" in text(pilot), "Dear" in text(pilot)) == (True, False)
        await press(pilot, "space")
        assert all(words in text(pilot) for words in ("Dear", "behind you"))


async def test_a_nemesis_that_has_caught_up_can_be_run_from(home):
    campaign = trek(home, text=TREK.replace("lead = 3", "lead = 1"))
    campaign.go("spring")
    async with running(home, ROUTE, play_stage(campaign)) as pilot:
        assert all(words in text(pilot) for words in ("> Face Gor", "[Gor]", "Has caught up"))
        await press(pilot, "right")
        assert "[Gor]" not in text(pilot)
        await press(pilot, "left tab enter")
        assert all(words in text(pilot) for words in ("> Ford", "2 days behind"))
    assert (saved(campaign).grudge.fled, saved(campaign).stage) == (True, "road")


async def test_enter_alone_marches_with_the_suggested_squad(home):
    campaign = trek(home, "ford")
    benched = campaign.roster.benched
    async with running(home, ROUTE, campaign) as pilot:
        assert f"Resting: {campaign.roster.force.find(benched[0]).name}" in text(pilot)
        await press(pilot, "enter")
        assert on(pilot) == "BattleScreen"
    assert (saved(campaign).stage, saved(campaign).benched) == ("battle", benched)


async def test_two_fighters_are_swapped_and_the_suggestion_can_be_had_back(home):
    campaign = trek(home, "ford")
    suggested = set(campaign.roster.benched)
    async with running(home, ROUTE, campaign) as pilot:
        await press(pilot, "s enter")
        assert all(words in text(pilot) for words in ("Who sits out in place of", "Howl"))
        await press(pilot, "q")
        assert (on(pilot), set(saved(campaign).benched)) == ("MusterScreen", suggested)
        await press(pilot, "enter down enter")
        assert len(set(saved(campaign).benched) ^ suggested) == 2
        await press(pilot, "a")
        assert set(saved(campaign).benched) == suggested
        await press(pilot, "up enter enter enter")
        assert on(pilot) == "BattleScreen"
        fielded = {fighter.name for fighter in saved(campaign).force.fighters if fighter.name in text(pilot)}
    roster = saved(campaign)
    assert set(roster.benched) != suggested
    assert fielded.isdisjoint(roster.force.find(who).name for who in roster.benched)


async def test_the_roster_tab_forgets_passing_enemies(home):
    async with running(home, ROUTE, after_the_ford(home), size=LARGE) as pilot:
        await press(pilot, "3")
        assert [name in text(pilot) for name in ("Ash", "Ears", "Howl")] == [True, True, False]


@pytest.mark.parametrize("name", ["woth-aftermath", "deadwars-between", "hex-battle"])
async def test_a_story_begun_in_1_0_has_a_map_to_look_along(home, name):
    folder = shutil.copytree(Path(__file__).parents[2] / "frozen/v1/campaigns" / name, home.root / "rosters" / name)
    async with running(home, ROUTE, Campaign(home, folder)) as pilot:
        await press(pilot, "2 end right down home")
        assert all(words in text(pilot) for words in ("[YOU]", "You are here."))


async def test_a_company_is_not_offered_the_builder(home):
    campaign = Campaign.create(home, replace(definition("crate"), company=Company(squad=2, most=12)), Terms(), 1)
    while campaign.roster.stage != "briefing":
        play_stage(campaign)
    async with running(home, ROUTE, campaign) as pilot:
        await press(pilot, "b")
        assert (on(pilot), "builder" in text(pilot)) == ("CampaignScreen", False)


async def test_the_map_is_whole_when_there_is_room_and_survives_any_size_in_ascii(home):
    async with running(home, ROUTE, after_the_ford(home), size=(120, 36), ascii_only=True) as pilot:
        assert all(sign in text(pilot) for sign in ("home", "YOU", "END"))
        assert ("END>" in text(pilot), "▀" in text(pilot)) == (False, False)
        for size in ((1, 1), (50, 16), (200, 52)):
            await pilot.resize_terminal(*size)
            await settle(pilot)
        await settle(pilot, lambda: "YOU" in text(pilot))


@both_sizes
@pytest.mark.parametrize(
    ("road", "keys"), [((), "enter tab"), (("ford",), ""), (("ford",), "s enter")], ids=["fork", "briefing", "muster"]
)
def test_snapshot(snap_compare, home, size, road, keys):
    assert snapshot(snap_compare, make_app(home, ROUTE, trek(home, *road)), size, keys)


@pytest.mark.parametrize("theme", ["light", "16-colour", "monochrome"])
def test_theme_snapshot(snap_compare, home, theme):
    save_settings(home, Settings(pace="instant", theme=theme))
    assert snapshot(snap_compare, make_app(home, ROUTE, after_the_ford(home, 1)), (80, 24), "left")
