"""Files written by each released version still load, and play on."""

import json
import shutil
from pathlib import Path

from tests.campaign.kit import STORIES, play_stage, play_to
from tests.frozen.freeze import step_tags
from tests.frozen.samples import FROZEN, each
from woth_tui.campaign import export, library
from woth_tui.campaign.course import Terms
from woth_tui.campaign.expedition import hall
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.store import Campaign, hall_of_fame
from woth_tui.match.match import Match

AFTERMATHS = sorted(FROZEN.glob("v*/campaigns/aftermaths/*.json"))


@each(FROZEN.glob("v*/campaigns/*.toml"))
def test_a_definition_starts_and_plays(home, path):
    campaign = Campaign.create(home, library.read(home, path), Terms(), 1)
    assert len(play_to(campaign, "briefing", 2).roster.log) == 1


@each(path.parent for path in FROZEN.glob("v*/campaigns/*/roster.json"))
def test_a_campaign_under_way_plays_on(home, tmp_path, path):
    campaign = Campaign(home, shutil.copytree(path, tmp_path / "copy"))
    roster, raw = campaign.roster, json.loads((path / "roster.json").read_text(encoding="utf-8"))
    assert [[f.name for f in force.fighters] for force in roster.forces.values()] == [
        [f["name"] for f in force["fighters"]] for force in raw["forces"].values()
    ]
    if match := campaign.match():
        assert len(match.record.history) > (0 if roster.stage == "stop" else 12)
    assert all(Match.open(save).events for save in campaign.folder.glob("*-*.json"))
    while campaign.roster.number == roster.number and campaign.roster.stage != "over":
        play_stage(campaign)
    assert not campaign.notice
    assert Campaign(home, campaign.folder).roster.log[: len(roster.log)] == roster.log
    assert roster.name in export.markdown(campaign.rules, campaign.roster)


@each(FROZEN.glob("v*/hall"))
def test_a_hall_of_fame_opens(home, path):
    shutil.copytree(path, hall.folder(home))
    [stored] = (json.loads(entry.read_bytes()) for entry in path.glob("*.json"))
    assert [entry.name for entry in hall_of_fame(home).entries] == [stored["name"]]


@each(AFTERMATHS)
def test_an_aftermath_plays_to_its_close(tmp_path, path):
    match = Match.open(Path(shutil.copy(path, tmp_path)))
    while match.play.question:
        match.hand_over(match.number)
        match.run_computer()
    assert match.play.pos.closed


def test_the_aftermaths_hold_every_step():
    held = {step["step"] for path in AFTERMATHS for step in json.loads(path.read_bytes())["now"]["stack"]}
    assert held == set().union(*(step_tags(aftermath_game(game)) for game in STORIES))
