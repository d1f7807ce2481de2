"""Expeditions on the command line, and house rules for them."""

import re
from pathlib import Path

import pytest

from tests.campaign.finished import finished
from tests.campaign.kit import STORIES, play_stage, start
from tests.cli.command import woth
from woth_tui.campaign import store
from woth_tui.campaign.expedition import codes, land
from woth_tui.storage.content import shipped

MANUAL = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
ENCOUNTER, TRICK, BOSS = re.findall(r"```toml\n(.*?)```", MANUAL.partition("## Adding to an expedition")[2], re.S)[:3]
NEW = "campaign", "new", "woth-expedition"


def rosters(home):
    return [each.campaign.roster for each in store.list_campaigns(home)]


def house_rule(home, text, folder="expeditions", name="mine.toml"):
    (path := home.root / "content" / folder / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_code_gives_the_same_land_whatever_the_seed(home):
    [code] = re.findall(r"WOTH-\w{4}-\w{4}", woth(*NEW, "--today", "--seed", 1).out)
    assert code in woth(*NEW, "--code", code.lower(), "--seed", 2).out
    first, second = rosters(home)
    assert first.definition == second.definition and first.seed != second.seed
    assert first.definition.land.number == codes.land_of_the_day("woth")
    assert f"Land: {code}" in woth("campaign", "show").out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((*NEW, "--code", "WOTH-1234-5678"), "has a mistake in it"),
        ((*NEW, "--code", ""), "has a mistake in it"),
        ((*NEW, "--code", codes.write("hex", 5)), "not of W.O.T.H"),
        ((*NEW, "--code", "x", "--today"), "not both"),
        ((*NEW, "--plain", "--json"), "not both"),
        ((*NEW, "--p1-origin", "nobody"), "unknown origin 'nobody'"),
        (("campaign", "new", "fire", "--today"), "is no expedition"),
    ],
)
def test_bad_terms_get_one_line_and_start_nothing(home, arguments, said):
    ran = woth(*arguments)
    assert ran.status and said in ran.err and ran.err.count("\n") == 1
    assert rosters(home) == []


def test_new_plays_at_once_in_either_line_mode(home):
    assert "Day 1 of" in woth(*NEW, "--plain").out
    ran = woth(*NEW, "--json")
    assert "WOTH-" in ran.err and "Day 1 of" in str(ran.objects)


@pytest.mark.parametrize("name", ["woth-expedition", "fire"])
def test_the_commands_work_at_every_stage(home, name):
    campaign, seen = start(home, name), set()
    while len(seen) < 5 and campaign.roster.stage != "over":
        if (stage := campaign.roster.stage) not in seen:
            seen.add(stage)
            who = campaign.roster.force.fighters[0].name
            for command in (["list"], ["export"], ["field", "--plain", "--against", "rival"], ["show"]):
                assert (ran := woth("campaign", *command)).status == 0, (stage, ran.err)
            assert ("Road 1: " in ran.out) == (stage == "road")
            assert woth("campaign", "rename", campaign.folder.name, who, f"At {stage}").status == 0
        play_stage(campaign)
    assert len(seen) == 5


def test_the_end_shows_fates_score_and_code(home):
    roster = finished(home).roster
    said = woth("campaign", "show", "--page", "briefing").out.partition("== Briefing ==")[2]
    assert all(word in said for word in (codes.of(roster.definition), "Score: ", roster.grudge.name, "heart left"))
    assert all(fighter.name in said for fighter in roster.force.fighters)


def test_simulate_counts_battles_by_role_and_may_use_what_is_locked(home):
    origin = next(key for key, each in land.content_of(home, "woth").origins.items() if each.locked)
    house_rule(home, 'expeditions.woth.stages = [["lair"]]')
    house_rule(home, 'difficulties.doomed.seat = "easy"', "campaign")
    command = "campaign", "simulate", "woth-expedition", "--games", 1, "--jobs", 1, "--seed", 1
    [figures] = woth(*command, "--difficulty", "doomed", "--p1-origin", origin, "--json").objects
    assert {key: n["fought"] for key, n in figures["battles"].items()} == {
        "battle": 0,
        "lair": 1,
        "nemesis": 0,
        "end": 1,
    }
    assert sum(figures["endings"].values()) == 1
    assert re.search(r"^lair +1 ", woth(*command).out, re.MULTILINE)


@pytest.mark.parametrize("game", STORIES)
def test_all_shipped_content_is_sound(game):
    ran = woth("check", shipped("campaigns") / f"{game}-expedition.toml")
    assert (ran.status, ran.err) == (0, "")


def test_the_manuals_encounter_trick_and_boss_reach_an_expedition(home):
    every_lair = f"expeditions.woth.stages = {[['lair'] * 3] * 4}\n"
    prize = '[expeditions.woth.prizes]\nyodel = { tier = 2, gifts = ["war-yodel"] }\n'
    paths = house_rule(home, TRICK, "campaign"), house_rule(home, every_lair + ENCOUNTER + BOSS + prize)
    assert woth("check", *paths).err == ""
    assert woth("content").out.split() == list(map(str, paths))
    campaign = start(home, "woth-expedition")
    assert campaign.rules.is_trick(campaign.rules.growth.traits["war-yodel"])
    assert "tar-pit" in campaign.roster.definition.encounters
    assert "The Visit" in [battle.name for battle in campaign.roster.definition.battles.values()]


MISTAKES = [
    (ENCOUNTER, '["thick-hide"]', '["thick-hid"]', "encounters.tar-pit.choices[0].then: unknown trait 'thick-hid'"),
    (ENCOUNTER, "{other}", "{otter}", "encounters.tar-pit.text: in braces: unknown blank 'otter'"),
    (ENCOUNTER, "cost = 1", 'after = "never"', "encounters.tar-pit.choices[1].after: unknown mark 'never'"),
    (BOSS, 'kind = "yeti", count', 'kind = "yet", count', "bosses.aunt-tusks.foe: unknown kind 'yet'"),
    (BOSS.replace("aunt-tusks", "b"), "tramples", "trample", "bosses.b.battle.scenario"),
    (BOSS.replace("aunt-tusks", "c"), 'figure = "Aunt Tusks"', 'figure = "Uncle"', "bosses.c.battle.scenario"),
    (BOSS.replace("aunt-tusks", "d"), '"thick-hide"', '"hat"', "bosses.d.battle.victory: unknown trait 'hat'"),
    ('[expeditions.woth.fates]\nbeaten = ["{who}"]\n', "beaten", "beeten", "fates.beeten: unknown kind of fate"),
    ('[expeditions.woth.wares.x]\nname = "X"\ncost = 1\nroll = "scars"\n', "scars", "cars", "wares.x: unknown table"),
]


def test_every_mistake_is_named_with_its_file_and_place_and_nothing_starts(home):
    texts = {}
    for text, right, wrong, _ in MISTAKES:
        texts[text] = texts.get(text, text).replace(right, wrong)
    path = house_rule(home, "\n".join(texts.values()))
    house_rule(home, '[expeditions.woth.rumours.z]\nname = "Z"', name="zz.toml")
    for checked in (path, shipped("campaigns") / "woth-expedition.toml"):
        ran = woth("check", checked)
        assert (ran.status, len(ran.err.splitlines())) == (1, len(MISTAKES)), ran.err
        for *_, said in MISTAKES:
            assert f"{path}: at expeditions.woth.{said}" in ran.err
    ran = woth(*NEW)
    assert (ran.status, ran.err.count("\n"), rosters(home)) == (1, 1, [])
    assert str(path) in ran.err and "until that is mended" in ran.err


def test_a_file_of_the_wrong_shape_is_skipped(home):
    path = house_rule(home, ENCOUNTER.replace("odds = 4", "odds = 9"))
    ran = woth(*NEW)
    assert ran.status == 0 and f"skipped {path}: at expeditions.woth.encounters.tar-pit.choices[0].odds" in ran.err


def test_a_tricks_mistake_is_named(home):
    path = house_rule(home, TRICK.replace("roar", "raor"), "campaign")
    said = woth("check", path).err
    assert f"{path}: at growth.woth.traits.war-yodel: " in said and "Did you mean roar?" in said


def test_an_unrolled_definitions_own_mistakes_are_named(tmp_path):
    header = 'format = "woth-campaign"\nversion = 1\nname = "Mine"\ngame = "woth"\nexpedition = true\n'
    (path := tmp_path / "mine.toml").write_text(header + 'prologue = "{uss}"\nleague = true\n')
    said = woth("campaign", "new", path).err
    assert "at league: " in said and "at prologue: " in said


def test_the_copied_tables_are_sound_house_rules(home):
    woth("content", "copy", "woth", "--expedition")
    assert (home.root / "content/expeditions/woth-bosses.toml").exists()
    ran = woth(*NEW)
    assert (ran.status, ran.err) == (0, "")
