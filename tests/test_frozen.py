"""Saves, settings and house rules from each released version still load, and play on."""

import json
import shutil

import pytest

from tests.conformance import walk
from tests.frozen.freeze import ENGINE_GAMES, step_tags
from tests.frozen.samples import FROZEN, each
from woth_tui.campaign.games import CampaignTables
from woth_tui.games.catalogue import find_game
from woth_tui.games.deadwars.forces.warbands import WARBAND
from woth_tui.games.scenarios import all_scenarios
from woth_tui.match.lesson import stage_of, unfinished
from woth_tui.match.match import Match
from woth_tui.storage.content import Content
from woth_tui.storage.drafts import DraftFile
from woth_tui.ui.settings import SETTINGS, Settings

SAVES = sorted(FROZEN.glob("v*/saves/*.json"))


@each(SAVES)
def test_a_save_opens_whole_and_plays_to_its_end(tmp_path, path):
    match, raw = Match.open(tmp_path / shutil.copy(path, tmp_path)), json.loads(path.read_bytes())
    assert [(entry.answer, len(entry.events)) for entry in match.record.history] == [
        (entry["answer"], len(entry.get("events", ()))) for entry in raw["history"]
    ]
    match.file = None
    for _ in walk(match, 1, sense=0.1):
        pass
    assert match.play.result


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_the_saves_hold_every_step(game):
    own = [json.loads(path.read_bytes()) for path in SAVES if path.stem.partition("-")[0] == game]
    assert {step["step"] for save in own for step in save["now"]["stack"]} == step_tags(find_game(game))


def test_a_draft_and_a_lessons_bookmark(home):
    shutil.copytree(FROZEN / "v2" / "home", home.root)
    [left] = DraftFile(home, WARBAND).left_behind()
    assert (left.read().value.name, left.read().saved) == ("Half Done", None)
    left.release()
    assert stage_of(unfinished(home, "woth"), home) == 1


def test_settings():
    kept = Settings("colour-blind", True, "fast", False, {"undo": "z", "hint": "f2"})
    assert SETTINGS.load(FROZEN / "v1" / "settings.toml") == kept


def test_house_rules():
    content = Content(FROZEN / "v1" / "content")
    woth, deadwars, hexes = (find_game(game).referee.rules(content) for game in ("woth", "deadwars", "hex"))
    assert woth.factions["orang"].perks[0].value == 1
    assert (deadwars.battle.rounds, deadwars.races["ogre"].lives) == (4, 6)
    assert (hexes.troops["pikes"].attacks, hexes.council.doctrines["swiss"].creatures) == (5, ("cave-bear",))
    assert content.tables("campaign", CampaignTables).growth["woth"].levels == (2, 4, 8, 12)
    assert not content.problems


def test_a_scenario_with_a_mission(home):
    scenario = all_scenarios(home).read(FROZEN / "v2" / "scenario.toml")
    assert (scenario.game_id, scenario.mission.turns) == ("deadwars", 7)
    assert [prop.name for prop in scenario.mission.props] == ["the suitcase"]
