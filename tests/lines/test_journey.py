"""An expedition in line play: forks, the muster, stops and withdrawing."""

import json

import pytest
from msgspec.structs import replace

from tests.campaign.kit import play_stage, start
from tests.cli.command import woth
from woth_tui.campaign.journey import roads, squad
from woth_tui.campaign.store import Campaign
from woth_tui.text import fold


@pytest.fixture
def campaign(home):
    return start(home, "woth-expedition")


def at(campaign, stage):
    while campaign.roster.stage != stage:
        play_stage(campaign)
    return campaign


def plain(*lines):
    return woth("campaign", "play", "--plain", lines=lines).out


def objects(*lines):
    return [json.loads(row) for row in woth("campaign", "play", "--json", lines=lines).out.splitlines()]


def reloaded(campaign):
    return Campaign(campaign.home, campaign.folder).roster


def test_a_fork_tells_how_things_stand_and_is_answered_by_name(campaign):
    roster, road = campaign.roster, roads.open_roads(campaign.rules, campaign.roster)[-1]
    out = plain(road.name)
    assert out.startswith(f"Campaign: {roster.force.name}. ")
    for fact in ("heart", campaign.rules.coins(roster.force.purse), roster.grudge.name, "The end: "):
        assert fact in out
    assert f"  {fold(road.name)}:" in out
    assert f"\n      {road.facts[-1]}\n" in out
    assert road.key not in out
    assert reloaded(campaign).at == road.key


def test_json_has_the_same_facts(campaign):
    road = roads.open_roads(campaign.rules, campaign.roster)[0]
    [state] = objects()
    trek, position = campaign.roster.trek, state["position"]
    assert state["question"]["details"][fold(road.name)] == [road.name, road.teaser, *road.facts]
    assert list(state["question"]["details"]) == state["question"]["options"]
    assert position["journey"] == {"heart": trek.heart, "lead": trek.lead, "benched": []}
    assert (position["phase"], position["names"]["p2"], position["forces"]["p2"]["purse"]) == ("road", "Nobody", 0)


@pytest.mark.parametrize("stage", ["road", "briefing"])
def test_nothing_can_be_resigned_or_undone_on_the_road(campaign, stage):
    before = at(campaign, stage).path.read_bytes()
    first, *rest = objects("resign", "withdraw", "undo")
    assert [state["error"].split()[0] for state in rest] == ["No", "No", "Nothing"]
    assert all(state["question"] == first["question"] for state in rest)
    assert campaign.path.read_bytes() == before


def test_each_change_at_a_muster_is_saved(campaign):
    roster = at(campaign, "briefing").roster
    waiting = roster.force.find(roster.benched[0])
    fielded = squad.sides(roster)[0].ranked("ranker")[0]
    last = objects(waiting.name, "undo", waiting.name, fielded.name)[-1]
    assert [event["text"] for event in last["events"]] == [f"{waiting.name} fights, and {fielded.name} sits out."]
    assert reloaded(campaign).benched == (*roster.benched[1:], fielded.id)
    assert objects()[0]["question"] == last["question"]


@pytest.mark.parametrize("word", ["withdraw", "resign"])
def test_withdrawing(campaign, word):
    roster = at(campaign, "battle").roster
    out = plain("help", "odds withdraw", word)
    assert "  withdraw  " in out
    assert f"You lose the prize, and {roster.grudge.name} gains a day." in out
    assert f"{roster.force.name} withdrew." in out
    assert "resigned" not in out


def test_a_story_battle_is_only_resigned(home):
    at(start(home, "woth-league"), "battle")
    out = plain("help", "withdraw")
    assert "  resign        give up" in out
    assert "There is no withdrawing" in out


def test_there_is_no_withdrawing_from_the_last_battle(campaign):
    definition = campaign.roster.definition
    allowed = {key: squad.may_withdraw(replace(campaign.roster, at=key)) for key in definition.battles}
    last = [key for key, battle in definition.battles.items() if set(battle.victory.roads) & set(definition.endings)]
    assert [key for key in allowed if not allowed[key]] == last != []
