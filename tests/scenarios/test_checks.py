"""Each mistake is named by its place, and what only looks like one is let through."""

import json
import re
from pathlib import Path

import pytest

from tests.cli.command import woth
from woth_tui.errors import Damaged
from woth_tui.games.catalogue import find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat, encode

MANUAL = Path(__file__).parents[2] / "docs" / "missions.md"
WALL = ["A12-K12", "M12-X12"]  # with a gap at L12
GATE = {"name": "gate", "at": "L12", "hits": 2}
EGG = {"name": "egg", "at": "C8", "carried": True}
LEAVE = {"kind": "escape", "place": "exit"}
BREAK = {"kind": "destroy", "prop": "gate"}
FETCH = {"kind": "carry", "prop": "egg", "place": "exit"}
LATE = {"side": "p2", "at": "south", "name": "Late"}


def task(*objectives, **more):
    return {"p1": {"objectives": objectives, **more}}


def written(tmp_path, scenario=None, **mission):
    raw = {
        "format": "woth-scenario",
        "version": 2,
        "game": "deadwars",
        "name": "The Gap",
        "terrain": {"wall": WALL},
        "p1": {"figures": [{"name": "Vasko", "at": "C3"}]},
        "p2": {"figures": [{"name": "Gruk", "at": "C20"}]},
        "mission": {"turns": 6, "places": {"exit": ["south"]}, **task(LEAVE), **mission},
    }
    (path := tmp_path / "gap.json").write_text(json.dumps(raw | (scenario or {})))
    return path


def mistakes(path):
    ran = woth("check", path)
    assert ran.status == bool(ran.err)
    return [row.removeprefix(f"woth: {path}: ") for row in ran.err.splitlines()]


@pytest.mark.parametrize(
    ("mission", "where", "said"),
    [
        ({"triggers": [{"falls": "Grok"}]}, "triggers[0].falls", "Did you mean Gruk?"),
        ({"triggers": [{"enters": "exot"}]}, "triggers[0].enters", "Did you mean exit?"),
        ({"props": [EGG], **task(FETCH | {"prop": "eg"})}, "p1.objectives[0].prop", "Did you mean egg?"),
        ({"triggers": [{"turn": 1, "ground": {"wal": ["A1"]}}]}, "triggers[0].ground.wal", "Did you mean wall?"),
        ({"figures": [LATE | {"kind": "ork"}]}, "figures[0]", "Did you mean orc?"),
        ({"figures": [LATE | {"kit": ["rifel"]}]}, "figures[0]", "Did you mean rifle?"),
        ({"triggers": [{"turn": 1, "bring": [LATE | {"traits": {"x": 1}}]}]}, "triggers[0].bring[0]", "unknown trait"),
        ({"figures": [LATE | {"name": "vasko"}]}, "figures[0].name", "already a figure"),
        ({"props": [EGG, EGG | {"at": "C9"}]}, "props[1].name", "already a prop"),
        ({"places": {"exit": ["south"], "Exit": ["A1"]}}, "places.Exit", "already a place"),
        ({"places": {"exit": ["A1", "Z30"]}}, "places.exit[1]", "not on the map"),
        ({"props": [GATE | {"at": "exot"}]}, "props[0].at", "Did you mean exit?"),
        ({"hazards": [{"name": "gas", "cells": ["A0"]}]}, "hazards[0].cells[0]", "not on the map"),
        ({"hazards": [{"name": "gas", "cells": ["A1"], "starts": 7}]}, "hazards[0].starts", "never appears"),
        ({"props": [EGG | {"at": "A12"}]}, "props[0].at", "in a wall"),
        ({"props": [GATE | {"at": "c3"}]}, "props[0].at", "where Vasko stands"),
        ({"props": [EGG, GATE | {"at": "C8"}]}, "props[1].at", "and so is 'egg'"),
        ({"props": [GATE]}, "p1.objectives[0]", "'exit' cannot be reached (no objective or bonus destroys 'gate')"),
        ({"places": {"exit": ["A12"]}}, "p1.objectives[0]", "nobody can stand at 'exit'"),
        ({"turns": 1, "places": {"exit": ["A13"]}, "props": [GATE | {"hits": 0}]}, "p1.objectives[0]", "be reached"),
        ({"triggers": [{"turn": 7}]}, "triggers[0].turn", "only 6 turns"),
        ({"props": [GATE | {"at": "A1"}], "triggers": [{"taken": "gate"}]}, "triggers[0].taken", "cannot be carried"),
        ({"triggers": [{"falls": "Late", "bring": [LATE]}]}, "triggers[0].falls", "'Late' never comes"),
        ({"triggers": [{"turn": 1, "by": "p1"}]}, "triggers[0].by", "only with enters or taken"),
        ({"props": [EGG | {"carried": False}], **task(FETCH)}, "p1.objectives[0].prop", "cannot be carried"),
        ({"props": [EGG | {"only": "p2"}], **task(FETCH)}, "p1.objectives[0].prop", "only p2"),
        ({"props": [GATE | {"hits": 0}], **task(BREAK)}, "p1.objectives[0].prop", "no hits"),
        ({"props": [GATE | {"hits": 30}], **task(BREAK)}, "p1.objectives[0]", "30 hits cannot be landed"),
        (task({"kind": "hold", "place": "exit", "turns": 7}), "p1.objectives[0].turns", "needs 7 turns"),
        (task(LEAVE, bonus={"kind": "slay", "figure": "Vasko"}), "p1.bonus", "own side"),
        (task(LEAVE | {"count": 2}), "p1.objectives[0]", "never has more than 1 figure"),
        (task(LEAVE | {"figure": "Gruk"}), "p1.objectives[0]", "not on p1's side"),
        (
            {"props": [EGG], "places": {"exit": ["A1"], "den": ["B1"]}, **task(FETCH, FETCH | {"place": "den"})},
            "p1",
            "two places",
        ),
    ],
)
def test_a_mistake_is_named_by_its_place(tmp_path, mission, where, said):
    [found] = mistakes(written(tmp_path, **mission))
    assert found.startswith(f"at mission.{where}: ")
    assert said in found


def test_a_mission_that_nobody_can_win(tmp_path):
    same = {"props": [GATE], **task(BREAK), "p2": {"objectives": [BREAK]}}
    for mission in (task(), same):
        [found] = mistakes(written(tmp_path, at_limit="draw", **mission))
        assert found.startswith("at mission: nobody can win it")


def test_an_exit_too_far_for_the_limit(tmp_path):
    [found] = mistakes(written(tmp_path, {"game": "woth", "terrain": {}}, turns=2))
    assert found.endswith("'exit' is too far to reach in 2 turns.")


@pytest.mark.parametrize(
    "mission",
    [
        {},
        {"props": [GATE], **task(LEAVE, bonus=BREAK)},
        {"props": [GATE], "triggers": [{"falls": "Gruk", "ground": {"open": ["A12"]}}]},
        {"props": [GATE], "triggers": [{"turn": 2, "bring": [LATE | {"side": "p1"}]}]},
        {"triggers": [{"falls": "Late 2"}, {"falls": "p2-leader", "bring": [LATE | {"count": 2}]}]},
        {"props": [EGG | {"at": "C3"}], **task(FETCH)},
    ],
)
def test_a_way_that_opens_later_is_no_mistake(tmp_path, mission):
    assert mistakes(written(tmp_path, **mission)) == []


def test_a_trigger_cannot_open_the_way_to_itself(tmp_path):
    trigger = {"enters": "exit", "by": "p1", "ground": {"open": ["A12"]}}
    found = mistakes(written(tmp_path, props=[GATE], triggers=[trigger]))
    assert [each.partition(":")[0] for each in found] == [
        "at mission.triggers[0].enters",
        "at mission.p1.objectives[0]",
    ]


def test_check_lists_them_all_and_loading_stops_at_the_first(tmp_path):
    own = {"terrain": {"lava": ["A1"]}, "p1": {"figures": [{"kind": "ork", "at": "Z1"}]}}
    found = mistakes(path := written(tmp_path, own, triggers=[{"turn": 9}, {"enters": "door"}]))
    assert [each.partition(":")[0].removeprefix("at ") for each in found] == [
        *("terrain.lava", "p1.figures[0]", "p1.figures[0].at"),
        *("mission.triggers[1].enters", "mission.triggers[0].turn"),
    ]
    for command in (("play", "deadwars", "--plain", "--scenario"), ("scenario", "show")):
        assert woth(*command, path) == (1, "", f"woth: {path}: {found[0]}\n")


@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("props", [], "mission.props"),
        ("props", [{"cell": 900}], "off the map"),
        ("props", [{"cell": 1, "carrier": 7}], "cannot be carrying"),
        ("props", [{"cell": 1, "hits": 1}], "more hits"),
        ("leaders", [0, 9], "no figure 9"),
        ("fallen", [5], "no figure 5"),
        ("fired", [3], "no trigger 3"),
        ("due", [{"trigger": 0, "turn": 2}], "no fired trigger 0"),
        ("held", [{"side": 0, "place": "moon", "turns": 1}], "unknown place"),
        ("ended", 7, "past the limit"),
        ("plan", {"turns": 6, **task(LEAVE)}, "unknown place 'exit'"),
    ],
)
def test_a_damaged_mission_in_a_save_is_refused(home, tmp_path, field, value, said):
    options = {"scenario": str(written(tmp_path, props=[EGG]))}
    raw = json.loads(encode(Match.new(find_game("deadwars"), home, (Seat("human"), Seat("human")), options, 1).record))
    raw["now"]["position"]["mission"][field] = value
    (path := tmp_path / "save.json").write_text(json.dumps(raw))
    with pytest.raises(Damaged, match=said):
        Match.open(path)


def test_the_manuals_mission_plays_and_its_mistake_is_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", MANUAL.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL))
    Path("fire.toml").write_text(blocks["toml"])
    seats = ("--p1", "normal", "--p2", "normal")
    played = woth("play", "woth", "--scenario", "fire.toml", "--plain", "--seed", 1, *seats)
    assert (played.status, "The hunters are back early." in played.out, "Victory to" in played.out) == (0, True, True)
    Path("fire.toml").write_text(blocks["toml"].replace('taken = "the fire"', 'taken = "the fier"'))
    assert woth("check", "fire.toml").err == blocks["text"]
