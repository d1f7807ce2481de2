"""Each limit, and what the player is told."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import asyncssh
import pytest

from tests.ssh.rig import LOBBY, PATIENCE, until
from woth_tui.lobby.limits import Limits
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ssh import child
from woth_tui.ssh import connection as connection_module
from woth_tui.ssh import server as server_module
from woth_tui.ssh.flow import Allowance
from woth_tui.ssh.keys import Guests, Listed


async def test_connections_players_and_storage(rig):
    limits = "--max-connections 3 --max-per-player 2 --max-players 3 --storage-mib 0.01"
    rig.start("--open", *limits.split())
    first, _ = await asyncio.gather(rig.login("ann"), rig.login("ann"))
    third = await rig.session("ann")
    assert await third.ended() == 1
    assert "ann has too many connections: the limit is 2" in third.said

    bob = await rig.login("bob")
    late = await rig.session("cat")
    assert await late.ended() == 1
    assert "The server is full: the limit is 3" in late.said
    first.send("q")
    assert await first.ended() == 0
    await rig.login("cat")

    with pytest.raises(asyncssh.PermissionDenied):
        await rig.connect("dan")
    assert "all the players it takes (3)" in rig.banners[-1]

    (home := rig.server_home.home("bob").root).mkdir(parents=True, exist_ok=True)
    (home / "hoard").write_bytes(bytes(20_000))
    bob.send("jj\r")
    await bob.sees("Fight now")
    bob.send("\r")
    await bob.sees("Your storage is full (0.01 MiB)")


async def test_a_flood_of_input_ends_the_session_but_a_paste_does_not(server):
    client = await server.login("paster")
    client.send(b"\x1b[200~" + b"x" * 60_000 + b"\x1b[201~\r")
    await client.sees(LOBBY)
    client.send(b"\x1b[200~" + b"x" * 2_000_000)
    assert await client.ended() == 1
    assert "Too much input: the limit is 256 KiB at once" in client.said


def test_an_allowance_refills_at_its_rate_up_to_its_burst(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr("woth_tui.ssh.flow.time", clock)
    now = 0
    allowance = Allowance(rate=10, burst=100)
    assert (allowance.spend(100), allowance.spend(20)) == (0, 2)
    now = 1000
    assert allowance.spend(110) == 1


class Talker:
    """In the fork server's place: the test itself holds the far end of each pty."""

    def __init__(self):
        self.ends = []

    def fork(self, ticket, terminal, control):
        self.ends.append([os.fdopen(os.dup(end), "wb", buffering=0) for end in (terminal, control)])
        os.set_blocking(terminal, False)


@pytest.fixture
async def inside(rig, monkeypatch):
    """Starts a server in this process, where its buffers can be seen and its clock wound on."""
    monkeypatch.setattr(server_module, "WATCH_SECONDS", 0.02)
    server = server_module.Server(ServerHome(rig.server_home.host, Limits()), Guests(), Talker())
    async with await server.listen("127.0.0.1", 0) as acceptor:
        rig.port, rig.host_key = acceptor.get_port(), server.key.convert_to_public()
        (rig.folder / "log").touch()
        watch = asyncio.create_task(server._watch())
        yield server
        watch.cancel()
        for connection in list(server.connections):
            connection.drop("The test is over.")
    for ends in server.fork_server.ends:
        for end in ends:
            end.close()


async def test_time_to_log_in(rig, inside):
    reader, writer = await asyncio.open_connection(rig.host, rig.port)
    await reader.readline()
    loiterer, playing = await rig.connect("loiterer"), await rig.session("playing")
    for connection in inside.connections:
        connection.idle_since -= 31
    assert b"Too slow to log in and start playing: the limit is 30 seconds" in await asyncio.wait_for(
        reader.read(), PATIENCE
    )
    await asyncio.wait_for(loiterer.wait_closed(), PATIENCE)
    assert not playing.channel.is_closing()
    writer.close()


async def test_idle_time_counts_from_the_last_key(rig, inside):
    idle, busy = await rig.session("idle"), await rig.session("busy")
    sessions = {connection.name: next(iter(connection.sessions)) for connection in inside.connections}
    sessions["busy"].last_key = long_ago = sessions["busy"].last_key - 3000
    busy.send("x")
    await until(lambda: sessions["busy"].last_key > long_ago)
    for session in sessions.values():
        session.last_key -= 700 if session is sessions["busy"] else 3700
    assert await idle.ended() == 1
    assert "Idle for too long: the limit is 60 minutes" in idle.said
    assert not busy.channel.is_closing()


async def test_a_list_caught_as_it_is_saved_throws_nobody_off(rig, inside):
    (keys := rig.folder / "friends").write_text(rig.key_line("ann"))
    inside.guests = Listed(keys)
    await rig.session("ann")
    (connection,) = inside.connections
    for text, playing in (("", 1), (rig.key_line("ann"), 1), ("", 1), ("", 0)):
        keys.write_text(text)
        connection.check_welcome()
        assert connection.playing == playing


async def test_a_process_that_heeds_no_signal_is_killed(monkeypatch):
    monkeypatch.setattr(child, "GRACE_SECONDS", 0)
    started = []

    def fork(ticket, terminal, control):
        started.append(subprocess.Popen(["sleep", str(PATIENCE)], pass_fds=[control]))
        os.write(control, started[0].pid.to_bytes(child.PID_SIZE))

    child.Child(SimpleNamespace(fork=fork), child.Ticket("deaf", {}), (80, 24), print, print).hang_up()
    assert await until(started[0].poll) == -signal.SIGKILL


def test_a_process_ends_when_its_server_dies():
    ours, theirs = socket.socketpair()
    program = "from woth_tui.ssh.fork_server import end_with_server; end_with_server(0); raise SystemExit(1)"
    with ours, theirs:
        process = subprocess.Popen([sys.executable, "-c", program], stdin=theirs)
    assert process.wait(PATIENCE) == 0


async def test_a_crowd_that_never_logs_in_shuts_nobody_out(rig, inside, monkeypatch):
    monkeypatch.setattr(connection_module, "MOST_WAITING", 3)
    crowd = []
    for _ in range(4):
        crowd.append(await asyncio.open_connection(rig.host, rig.port))
        await crowd[-1][0].readline()
    assert b"Too many are logging in" in await asyncio.wait_for(crowd[0][0].read(), PATIENCE)
    await rig.session("patient")
    assert inside.connections.playing() == {"patient": 1}
    for _, writer in crowd:
        writer.close()


@pytest.mark.parametrize("stops", ["the channel", "the socket"])
async def test_a_client_that_stops_reading_stops_its_process_rather_than_fill_the_server(rig, inside, stops):
    client = await rig.session("deaf", window=2**31 if stops == "the socket" else 2**16)
    (connection,) = inside.connections
    (session,) = connection.sessions
    transport, theirs = connection.wire._transport, client.channel.get_connection()._transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 14)
    reading = theirs if stops == "the socket" else client.channel
    reading.pause_reading()

    terminal, written, refused = inside.fork_server.ends[0][0], 0, 0
    while refused < 50 and written < 32 << 20:
        count = terminal.write(b"x" * 4096) or 0
        written, refused = written + count, 0 if count else refused + 1
        await asyncio.sleep(0 if count else 0.002)
    assert written < 32 << 20
    assert transport.get_write_buffer_size() + session.channel.get_write_buffer_size() < 256 << 10

    reading.resume_reading()
    await until(lambda: len(client.output) == written)
