"""The scenario commands, for every game."""

import json
from xml.etree import ElementTree

import pytest

from tests.cli.command import woth
from woth_tui.games.catalogue import GAMES
from woth_tui.games.scenarios import all_scenarios, referee_of
from woth_tui.scenarios.generate import KINDS
from woth_tui.scenarios.sheet.wrapping import wrapped


def generated(home, game, kind="carry"):
    assert woth("scenario", "generate", "--game", game, "--option", f"mission={kind}", "--seed", 3).status == 0
    return next(item for item in all_scenarios(home).items() if not item.shipped)


@pytest.mark.parametrize("kind", ["classic", *KINDS])
@pytest.mark.parametrize("game", GAMES)
def test_what_is_generated_passes_the_checks(tmp_path, game, kind):
    options = ("--game", game, "--option", f"mission={kind}", "--seed", 2**63 - 2, "--count", 3)
    assert woth("scenario", "generate", *options, "-o", tmp_path / "out").status == 0
    files = sorted((tmp_path / "out").iterdir())
    assert woth("check", *files)[::2] == (0, "")
    raw = json.loads(files[0].read_text())
    kinds = [each["kind"] for each in raw["mission"]["p1"]["objectives"]] if raw.get("mission") else ["classic"]
    assert (raw.get("game", "hex"), kinds) == (game, [kind])


@pytest.mark.parametrize("game", GAMES)
def test_a_generated_mission_is_listed_shown_and_simulated_in_its_own_game(home, game):
    item = generated(home, game)
    row = next(row for row in woth("scenario", "list", "--game", game).out.splitlines() if str(item.path) in row)
    assert row.split(str(item.path))[0].split()[-2:] == [game, "carry"]
    assert "Places, props and hazards" in woth("scenario", "show", item.name).out
    assert "p1: Carry " in woth("simulate", game, "--scenario", item.name, "--games", 1, "--p2", "easy").out
    other = next(each for each in GAMES if each != game)
    assert item.name not in woth("scenario", "list", "--game", other).out
    for command in ("play", "simulate"):
        for typed in (item.name, item.path):
            wrong = f"woth: '{item.name}' is a scenario for {game}, and not for {other}.\n"
            assert woth(command, other, "--scenario", typed) == (1, "", wrong)
    assert "brings its own" in woth("simulate", game, "--scenario", item.name, "--option", "mission=slay").err


def test_a_simulation_says_what_the_mission_was():
    words = ("simulate", "woth", "--games", 1, "--option", "mission=slay", "--option", "mission-side=p2")
    assert "Mission: slay, for p2." in woth(*words).out
    assert woth(*words, "--json").objects[0]["mission"].startswith("Mission: slay, for p2.")


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_has_everyone_with_boxes_and_the_whole_mission(home, tmp_path, game):
    item = generated(home, game, "destroy")
    raw, referee = json.loads(item.path.read_text()), referee_of(game)
    late = {"side": "p2", "at": "south", "name": "Latecomer"}
    raw["mission"]["triggers"] = [{"falls": "p2-leader", "say": "Avenge me!", "bring": [late]}]
    raw["mission"]["hazards"] = [{"name": "lava", "cells": ["A5"], "starts": 2, "spreads": 1}]
    item.path.write_text(json.dumps(raw))
    woth("scenario", "export", item.path, "-o", tmp_path / "sheet.svg")
    svg = ElementTree.parse(tmp_path / "sheet.svg")
    figures = referee.director.facts.figures(referee.start_of(home, item.value))
    printed = " ".join(text.text for text in svg.findall(".//{*}text"))
    for sheet in (printed, woth("scenario", "export", item.path).out):
        words = " ".join(sheet.split())
        assert all(words.count(name) >= 2 for name in ("Latecomer", *(figure.name for figure in figures)))
        assert words.count("[ ]") > 2 * len(figures)
        assert "[ ]" * raw["mission"]["props"][0]["hits"] in words.replace("] [", "][")
        assert all(each in words for each in ('"Avenge me!"', "lava, a hazard: A5, from", "4+", "1. "))
    inks = {value for each in svg.iter() for key, value in each.items() if key in ("fill", "stroke")} - {"none"}
    assert all(ink == "#" + ink[1:3] * 3 or ink == "#" + ink[1] * 3 for ink in inks)


def test_wrapping_keeps_boxes_with_their_label_and_counts_wide_letters():
    assert wrapped("Foot at C3 Strength [ ][ ][ ]", 24, "  ") == ["Foot at C3", "  Strength [ ][ ][ ]"]
    assert wrapped("龍龍龍龍龍", 4) == ["龍龍", "龍龍", "龍"]


def test_a_sheet_tells_of_the_ground_that_a_counter_hides(tmp_path):
    (path := tmp_path / "wood.toml").write_text(
        'format = "woth-scenario"\nversion = 2\ngame = "woth"\nname = "Wood"\nterrain = { trees = ["C3-E5"] }\n'
        'p1.figures = [{ name = "Mog", at = "D4" }, { name = "Gak", at = "A1" }]'
    )
    assert "Mog D4 (trees), Gak A1." in woth("scenario", "export", path).out
