"""The host's program is run for players who are away, and whatever it does harms no game."""

import json
import os
import sys
from pathlib import Path

import pytest

from tests.club.seasons import Cup
from tests.lobby.people import begin, id_of, join
from tests.test_docs import ROOT, blocks
from woth_tui.cli.main import run
from woth_tui.club.notify import Notifier
from woth_tui.club.seasons.organising import start
from woth_tui.club.seasons.season import Terms
from woth_tui.lobby.server_home import ServerHome


@pytest.fixture
def club(home):
    return ServerHome(home)


@pytest.fixture
def people(club):
    return [join(club, name) for name in ("ann", "bob", "cat")]


def program(path, script):
    path.write_text(script if script.startswith("#!") else f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def told(club, tmp_path):
    """What a newly started server tells. The program's name would not survive a shell."""
    path, heard = program(tmp_path / "tell me; now", f"cat >> '{tmp_path}/heard'"), tmp_path / "heard"

    def told():
        heard.write_text("")
        Notifier(club, path).tend()
        return [json.loads(row) for row in heard.read_text().splitlines()]

    return told


def test_a_move_is_told_once_and_only_when_its_player_is_away(club, people, told):
    match = begin(*people[:2])
    player, rival = (match.record.seats[side].player for side in (match.player, 1 - match.player))
    with club.present(player):
        assert told() == []
    text = f"Your move in W.O.T.H against {rival}."
    call = {"event": "move", "player": player, "opponent": rival, "game": "woth", "id": id_of(match), "text": text}
    assert told() == [call | {"seconds_left": None}]
    assert told() == []
    side = match.player
    while match.player == side:
        match.choose(match.game.evaluator.best(match.play), match.number)
    assert [call["player"] for call in told()] == [rival]
    match.resign(0)
    assert told() == []


def test_a_challenge_is_told_to_its_player_and_an_open_one_to_nobody(people, told):
    people[0].challenge("woth", {})
    key = people[0].challenge("hex", {}, "cat")
    assert [(call["event"], call["player"], call["id"]) for call in told()] == [("challenge", "cat", key)]


def test_a_fixture_is_told_to_both_players_with_its_deadline(club, people, told):
    club.organisers.appoint("ann")
    start(club, "ann", Terms("Cup", "woth"), ["ann", "bob", "cat"])
    first, second, *_ = calls = told()
    assert {call["event"] for call in calls} == {"fixture"}
    assert (first["player"], first["opponent"]) == (second["opponent"], second["player"])
    assert "Cup" in first["text"] and first["seconds_left"] > 0


def test_a_fixture_that_is_offered_is_told_once_to_the_one_who_must_accept_it(club, people, told):
    cup = Cup(club, 3, kind="knockout", days=2)
    cup.offer(due := cup.due()[0])
    [call] = told()
    assert (call["event"], call["player"], call["id"]) == ("challenge", due.players[1], due.key)
    assert round(call["seconds_left"] / 86400) == 2


@pytest.mark.parametrize(
    ("script", "complaint"),
    [("exit 3", "status 3"), ("#!/no/such/shell", "cannot be run"), ("sleep 600", "stopped after")],
)
def test_a_program_that_fails_is_logged_and_the_next_player_is_still_tried(
    club, people, tmp_path, caplog, script, complaint
):
    for name in ("bob", "cat"):
        people[0].challenge("woth", {}, name)
    Notifier(club, program(tmp_path / "bad", script), limit=0.05 if "sleep" in script else 60).tend()
    assert caplog.text.count(complaint) == 2
    assert len(club.challenges()) == 2


def test_the_manuals_example_sends_mail(club, people, tmp_path, monkeypatch):
    [(_, source)] = blocks(ROOT / "docs" / "hosting.md", "python")
    program(tmp_path / "sendmail", f"(echo \"$1\"; cat) >> '{tmp_path}/mail'")
    monkeypatch.setenv("PATH", os.pathsep.join((str(tmp_path), str(Path(sys.executable).parent), os.environ["PATH"])))
    people[1].challenge("woth", {}, "ann")
    people[1].challenge("woth", {}, "cat")
    Notifier(club, program(tmp_path / "tell", source)).tend()
    letter = "ann@example.org\nSubject: woth: challenge\n\nbob challenges you to W.O.T.H.\n"
    assert (tmp_path / "mail").read_text() == letter


@pytest.mark.parametrize(("name", "complaint"), [("plain", "chmod +x"), ("tell --loudly", "no arguments")])
def test_a_program_that_cannot_run_is_refused_at_the_start(home, tmp_path, capsys, name, complaint):
    (tmp_path / "plain").touch()
    assert run(["serve", "--port", "0", "--notify", str(tmp_path / name)], home) == 2
    assert complaint in capsys.readouterr().err
