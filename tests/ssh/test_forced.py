"""`woth serve enter`, run as a stock sshd would run it."""

import sys

import pytest

from tests.ssh.rig import LOBBY, MENU, Rig, on_a_pty
from woth_tui.cli.main import run
from woth_tui.ui.launch import new_app

ENTER = [sys.executable, "-m", "woth_tui", "serve", "enter"]


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


async def test_a_new_key_is_asked_for_a_name_once(rig):
    rig.game("ann", "bob")
    (record := rig.folder / "auth").write_text(f"publickey {rig.key_line('new')}\n")
    environment = rig.environment | {"SSH_USER_AUTH": str(record)}
    async with on_a_pty(ENTER, environment) as player:
        await player.sees("Choose your player name")
        player.send("ANN\r")
        await player.sees("The name ann belongs to another key")
        player.send("Zoë\r")
        await player.sees(MENU)
        player.send("\r")
        await player.sees("you are Zoë", "ann v bob")
        async with on_a_pty([*ENTER, "--max-per-player", "1"], environment) as again:
            assert await again.ended() == 1
            assert "Zoë has too many connections" in again.said


async def test_the_host_may_name_the_player(rig):
    rig.game("ann", "bob")
    async with on_a_pty([*ENTER, "BOB"], rig.environment) as player:
        await player.sees(f"{LOBBY} bob", "v ann")
        player.send("\x11")
        assert await player.ended() == 0


@pytest.mark.parametrize("name", [["ann"], []], ids=["in the app", "asked for a name"])
async def test_an_idle_player_is_let_go(rig, name):
    (record := rig.folder / "auth").write_text(f"publickey {rig.key_line('new')}\n")
    command = [*ENTER, *name, "--idle-minutes", "0.02"]
    async with on_a_pty(command, rig.environment | {"SSH_USER_AUTH": str(record)}) as player:
        assert await player.ended() == 1
        assert "Idle for too long: the limit is 0.02 minutes" in player.text
        assert player.output.count(b"\x1b[?1049h") == player.output.count(b"\x1b[?1049l")


async def test_a_key_puts_off_the_idle_limit(rig):
    async with new_app(rig.server_home.home("ann")).run_test() as pilot:
        before = pilot.app.last_input
        await pilot.press("j")
        assert pilot.app.last_input > before


def test_a_command_or_no_terminal_is_refused(monkeypatch, capsys):
    assert run(["serve", "enter", "ann"]) == 1
    assert "ssh -t" in capsys.readouterr().err
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", "echo hello")
    assert run(["serve", "enter", "ann"]) == 1
    assert "runs no commands" in capsys.readouterr().err
