"""The two promises: the interface of 1.0.0 keeps working, and the samples of what it stored never change."""

import hashlib
import shlex
from pathlib import Path

import pytest

from tests.frozen import promises
from tests.frozen.promises import printed, woth

FROZEN = Path(__file__).parent / "frozen"
PROMISED = (FROZEN / "v1-interface.txt").read_text(encoding="utf-8").splitlines()


def broken(kind, found):
    promised = {fact for fact in PROMISED if fact.startswith(f"{kind} ")}
    assert promised
    return sorted(promised - set(found))


def test_every_public_name_is_there():
    assert broken("name", promises.names()) == []


def test_every_command_argument_flag_and_choice_is_there():
    assert broken("command", promises.commands()) == []


def test_every_type_of_event_is_there():
    assert broken("event", promises.events()) == []


def test_every_json_key_is_there_and_holds_the_same_type(tmp_path):
    assert broken("json", [*promises.protocol(tmp_path), *promises.reports()]) == []


def test_every_option_campaign_and_difficulty_is_accepted(tmp_path, monkeypatch):
    accepted = []
    for number, fact in enumerate(PROMISED):
        kind, _, command = fact.partition(" ")
        monkeypatch.setenv("WOTH_HOME", str(tmp_path / str(number)))
        if kind == "run" and woth(*shlex.split(command)).exit_code == 0:
            accepted.append(fact)
    assert broken("run", accepted) == []


def test_a_dropped_flag_is_noticed(monkeypatch):
    monkeypatch.setattr(promises.root, "params", [each for each in promises.root.params if "--ascii" not in each.opts])
    assert broken("command", promises.commands()) == ["command woth: --ascii"]


@pytest.mark.parametrize("game", ["woth", "deadwars", "hex"])
def test_the_lines_that_are_not_listed_as_options_are_understood(game):
    start = ("play", game, "--p2", "human", "--seed", 1, "--json")
    [first] = printed(*start, lines=["quit", "resign"])
    for word in ("undo", "back"):
        *_, last = printed(*start, lines=[first["question"]["options"][0], word])
        assert last["position"] == first["position"] or last["error"].startswith("Nothing to undo")
    _, handed, resigned = printed(*start, lines=["auto", "resign"])
    assert handed["question"]["number"] > first["question"]["number"]
    assert resigned["result"]["winner"] != handed["question"]["player"]


@pytest.mark.parametrize("folder", ["v1", "v2"])
def test_the_frozen_samples_are_unchanged(folder):
    manifest = (FROZEN / f"{folder}.sha256").read_text(encoding="utf-8").splitlines()
    found = [
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(FROZEN).as_posix()}"
        for path in (FROZEN / folder).rglob("*")
        if path.is_file() and ".locks" not in path.parts
    ]
    assert sorted(set(found) ^ set(manifest)) == []
