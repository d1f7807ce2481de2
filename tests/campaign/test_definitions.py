"""`woth check` on definitions and rosters, and a player's own definitions."""

import json
import re
from pathlib import Path

import pytest

from tests.campaign.kit import SHIPPED, play_to, start
from tests.cli.command import woth
from woth_tui.campaign import library
from woth_tui.campaign.course import Terms
from woth_tui.campaign.store import Campaign
from woth_tui.storage.content import shipped

MANUAL = (Path(__file__).parents[2] / "docs/writing-campaigns.md").read_text()
EXAMPLE = re.search(r"```toml\n(format.*?)```", MANUAL, re.S)[1]
SPARE = '[battles.spare]\nname = "Spare"\nopponent = "bog"\nbriefing = ""\n'


def check(tmp_path, text, name="mine.toml"):
    (path := tmp_path / name).write_text(text)
    return woth("check", path)


def test_the_shipped_definitions_are_valid():
    ran = woth("check", *(shipped("campaigns") / f"{name}.toml" for name in SHIPPED))
    assert (ran.status, ran.out.count(": valid campaign")) == (0, 9)


def test_the_manuals_example_plays_from_the_data_folder(home):
    library.folder(home).mkdir(parents=True)
    (library.folder(home) / "tree.toml").write_text(EXAMPLE, encoding="utf-16", newline="\r\n")
    assert "The Good Tree" in woth("campaign", "list").out
    campaign = play_to(Campaign.create(home, library.find(home, "TREE"), Terms(), 1), "over")
    assert campaign.roster.at in ("figs", "roots")


def test_the_manuals_encounter_can_be_added_to_its_example(home, tmp_path):
    stop = re.search(r"```toml\n(\[stops.hive.*?)```", MANUAL, re.S)[1]
    (path := tmp_path / "tree.toml").write_text(EXAMPLE.replace('next = "night"', 'next = "hive"') + stop)
    campaign = play_to(Campaign.create(home, library.read(home, path), Terms(), 1), "over")
    assert [visited.name for visited in campaign.roster.visits] == ["Bees"]


def test_the_manuals_mission_can_be_added_to_its_example(tmp_path):
    mission = re.search(r"```toml\n(\[battles.tree.bonus.*?)```", MANUAL, re.S)[1]
    assert "valid campaign" in check(tmp_path, EXAMPLE + mission).out


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("[endings.figs]", SPARE + 'victory.next = "figs"\ndefeat.next = "figs"\n[endings.figs]', "spare: unreachable"),
        ('defeat = { next = "roots" }', 'defeat = { next = "figs" }', "at endings.roots: unreachable"),
        ('defeat = { next = "roots" }', "", "at battles.night.defeat: 'next' is missing"),
        ('next = "roots"', 'next = "rots"', "unknown battle or ending 'rots'. Did you mean roots?"),
        ('next = "roots"', 'next = ["roots", "tree"]', "a choice of roads can list only battles"),
        ('opponent = "bog"', 'opponent = "bug"', "at battles.tree.opponent: unknown opponent 'bug'"),
        ('opponent = "bog"', 'opponent = "player"', "unknown opponent 'player'"),
        ('game = "woth"', 'game = "chess"', "at game: unknown game 'chess'"),
        ('"yeti"', '"yetti"', "at forces.bog: unknown faction 'yetti'"),
        ('gifts = ["club"]', 'gifts = ["clubs"]', "at battles.tree.victory: unknown trait 'clubs'"),
        ("scrap = 2", "scarp = 2", "at traits.club: unknown effect of Fig branch, 'scarp'"),
        ('deployment = "clock"', 'deployment = "brawl"', "at battles.night.options: unknown deployment 'brawl'"),
        ("events = true", "event = true", "unknown option 'event'"),
        ("{their-leader}", "{their-boss}", "at battles.tree.briefing: in braces: unknown blank 'their-boss'"),
        ("won = true", "wins = true", "at endings.figs: unknown key 'wins'"),
        ('game = "woth"', 'game = "woth"\nleague = true', "a league has no endings"),
        ('origin = "yeti"', "fighters = [{ count = 3 }]", 'exactly one fighter with rank = "leader"'),
        ('game = "woth"', 'game = "woth"\nclock = { battles = 2, then = "noon" }', "at clock.then: unknown battle"),
        ("version = 1", "version = 2", "a newer woth-tui"),
    ],
)
def test_check_says_what_is_wrong_and_where(tmp_path, old, new, problem):
    assert old in EXAMPLE
    ran = check(tmp_path, EXAMPLE.replace(old, new))
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert problem in ran.err


def test_check_finds_missing_endings_and_endless_loops(tmp_path):
    assert "it has no ending" in check(tmp_path, EXAMPLE.partition("[endings")[0]).err
    looped = (
        EXAMPLE.replace('next = "roots"', 'next = "spare"') + SPARE + 'victory.next = "spare"\ndefeat.next = "spare"'
    )
    assert "at battles.spare: no ending can be reached" in check(tmp_path, looped).err


def test_names_may_be_in_any_case(tmp_path):
    text = EXAMPLE.replace('"bog"', '" BOG "').replace('"club"', '"Club"').replace("scrap =", "Scrap =")
    assert check(tmp_path, text).status == 0


def test_a_broken_definition_is_listed_and_hides_no_other(home):
    library.folder(home).mkdir(parents=True)
    (library.folder(home) / "bad.toml").write_text("name = ")
    listing = woth("campaign", "list").out
    assert "Cannot be opened" in listing
    assert "The Winter Crown" in listing


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda roster: roster.update(at="nowhere"), "unknown battle 'nowhere'"),
        (lambda roster: roster.update(stage="aftermath"), "must have a report"),
        (lambda roster: roster["forces"]["ash"].update(enlisted=2), "it has enlisted fewer"),
        (lambda roster: roster["forces"]["ash"]["fighters"].pop(0), "exactly one leader"),
        (lambda roster: roster["forces"]["ash"]["fighters"][1].update(kind="elf"), "unknown kind 'elf'"),
    ],
)
def test_check_reads_rosters(home, tmp_path, change, problem):
    path = start(home).path
    assert "valid campaign roster" in woth("check", path).out
    change(roster := json.loads(path.read_text()))
    assert problem in check(tmp_path, json.dumps(roster), "roster.json").err


def test_a_house_rule_changes_the_progression(home):
    (folder := home.root / "content" / "campaign").mkdir(parents=True)
    (folder / "kind.toml").write_text("[growth.woth.rolls.fallen]\nrows.4 = { dead = false }\n")
    assert "valid house rules for campaign" in woth("check", folder / "kind.toml").out
    assert not start(home).rules.growth.rolls["fallen"].row(4).dead
    (folder / "kind.toml").write_text('[growth.woth.rolls.scars]\nrows.1 = { then = "fallen" }\n')
    assert "lead to each other for ever" in woth("check", folder / "kind.toml").err
