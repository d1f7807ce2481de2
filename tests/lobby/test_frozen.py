"""A server's folder, as version 1 wrote it."""

import shutil
from pathlib import Path

import pytest

from tests.lobby.people import key_of, take
from tests.lobby.test_lobby import move
from woth_tui.cli.main import run
from woth_tui.lobby.lobby import Lobby

FROZEN = Path(__file__).parents[1] / "frozen" / "v1" / "server"


@pytest.fixture(autouse=True)
def restored(server_home):
    shutil.copytree(FROZEN, server_home.root)


def test_its_players_keep_their_names_and_their_challenges_stand(server_home):
    keys = {player.name: player.key for player in server_home.players.readable()}
    assert keys == {"Ann": key_of("Ann"), "bob": "", "Zoe": key_of("Zoe")}
    bob = Lobby(server_home, "bob")
    battle, league = bob.challenges()
    assert take(bob, battle).names == ("Ann", "bob")
    assert take(bob, league).roster.length == 7


def test_its_game_and_its_league_go_on(server_home):
    zoe = Lobby(server_home, "Zoe")
    match, campaign = (zoe.open(game.id) for game in sorted(zoe.my_games(), key=lambda game: game.league))
    assert [(remark.who, remark.text) for remark in match.record.chat] == [("Zoe", "good luck [b]")]
    assert all(match.record.seen) and zoe.sides(match.record.seats) == [1]
    move(match)
    campaign.fight([1])
    assert campaign.match().remote


def test_check_reads_every_file(capsys):
    assert run(["check", *map(str, FROZEN.rglob("*.json"))]) == 0
    said = capsys.readouterr().out
    assert "valid player, Ann" in said and "valid challenge, from Ann" in said
