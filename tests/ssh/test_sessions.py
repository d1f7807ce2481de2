"""What a connection gets: the app on its own terminal, and nothing else."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys

import asyncssh
import pytest

from tests.ssh.rig import LOBBY, MENU, PATIENCE, descendants, on_a_pty, until
from woth_tui.ssh.session import terminal_environment

linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"command": "echo hello"}, "runs no commands"),
        ({"command": "echo hello", "term_type": None}, "runs no commands"),
        ({"subsystem": "sftp", "term_type": None}, "moves no files"),
        ({"term_type": None}, "ssh -t"),
    ],
)
async def test_anything_but_the_game_ends_at_once(server, request_, words):
    client = await server.session("asker", **request_)
    assert await client.ended() == 1
    assert words in client.said
    assert client.said.count("\n") == 1


async def test_nothing_is_forwarded(server):
    connection, path = await server.connect("tunneller"), str(server.folder / "socket")
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection(server.host, server.port)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_port(server.host, 0, server.host, server.port)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_path(path, path)


async def test_each_client_gets_its_own_kind_of_terminal(server):
    rich, plain, old = await asyncio.gather(
        server.login("rich", env={"COLORTERM": "truecolor"}),
        server.login("plain"),
        server.login("old", term_type="vt100"),
    )
    for client in (rich, plain):  # the palettes need no more than 256 colours, whose codes are shorter
        assert b"38;5;" in client.output and b"38;2;" not in client.output
    assert b"38;" not in old.output
    assert old.output.isascii() and not plain.output.isascii()


def test_a_client_sets_only_what_describes_its_terminal():
    sent = {b"LANG": b"en_GB.UTF-8", b"LC_ALL": b"../x", b"WOTH_HOME": b"x", b"TEXTUAL_LOG": b"x", b"NO_COLOR": b"1"}
    assert terminal_environment("a/b", sent) == {"TERM": "xterm", "LANG": "en_GB.UTF-8", "NO_COLOR": "1"}


async def test_resizes_are_forwarded_and_bounded(server):
    client = await server.login("sizer", size=(0, 0))
    client.channel.change_terminal_size(40, 10)
    await client.sees("The window is 40x10")
    client.channel.change_terminal_size(2**31, 2**31)
    await until(lambda: "Only 400x150 of this window is used" in client.said)


async def test_keys_that_signal_and_bytes_that_are_not_text_do_no_harm(server):
    client = await server.session("masher")
    client.send(b"\x1a\x1c\x13\x10\xff\xfe")  # suspend, quit, stop output, the palette, and no UTF-8
    await client.sees(MENU)
    client.send("\r")
    await client.sees(LOBBY)
    client.send("\x11")
    assert await client.ended() == 0


@linux
async def test_one_players_crash_touches_nobody_else(server):
    await until(lambda: not server.players_processes())
    unlucky = await server.login("unlucky")
    (victim,) = server.players_processes()
    bystander = await server.login("bystander")
    os.kill(victim, signal.SIGKILL)
    assert await unlucky.ended() == 1
    assert "Something went wrong" in unlucky.said
    assert b"\x1b[?1049l" in unlucky.output  # the terminal is given back
    bystander.send("\r")
    await bystander.sees(LOBBY, "On now (1)")

    os.kill(fork_server := descendants(server.process.pid)[0], signal.SIGKILL)
    await until(lambda: fork_server not in descendants(server.process.pid))
    await server.login("unlucky")
    await bystander.sees("On now (2)")


@linux
async def test_a_process_that_is_stuck_is_ended_with_its_connection(server):
    await until(lambda: not server.players_processes())
    client = await server.login("stuck")
    (pid,) = server.players_processes()
    os.kill(pid, signal.SIGSTOP)
    client.drop()
    await until(lambda: not server.players_processes())


@openssh
async def test_the_openssh_client_plays_and_resizes(server):
    match = server.game("sam", "sue")
    name, number = ("sam", "sue")[match.player], match.number
    async with on_a_pty(server.openssh(name), server.environment) as ssh:
        await ssh.sees(LOBBY, "Your move")
        ssh.send("\r")
        await ssh.sees("enter ok")
        ssh.send("\r")
        await until(lambda: match.refresh() and match.number > number)
        ssh.resize(45, 12)
        await ssh.sees("The window is 45x12")
        ssh.send("\x11")
        assert await ssh.ended() == 0


@openssh
@pytest.mark.parametrize(("program", "arguments"), [("ssh", ["echo", "hello"]), ("ssh", ["-T"]), ("sftp", [])])
def test_the_openssh_client_is_refused_anything_else(server, program, arguments):
    command = server.openssh("ossie", *arguments, program=program)
    done = subprocess.run(command, env=server.environment, input="", capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode != 0
    assert (done.stdout, done.stderr[:5]) == ("", "woth:")
