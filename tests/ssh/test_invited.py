"""Coming in by invitation."""

import asyncio
import json
import os
import time

import pytest

from tests.ssh.rig import MENU, on_a_pty
from tests.ssh.test_keys import refusal
from tests.ssh.test_limits import inside  # noqa: F401
from woth_tui.cli.main import run
from woth_tui.errors import UserError
from woth_tui.lobby.invitations import Invitations
from woth_tui.ssh import door
from woth_tui.ssh.keys import Listed, Own
from woth_tui.storage import files

ASKED, THANKED = "Invitation code:", "your key is all you need"
WRONG = "2222-2222-2222-2222"


def invite(rig, name):
    return Invitations(rig.server_home).invite(name, 600)[1]


@pytest.fixture
def club(inside, rig):  # noqa: F811
    """A server in this process, with an empty list of keys, which starts no programs."""
    (keys := rig.folder / "friends").touch()
    inside.guests = Listed(keys)
    return inside


async def join(rig, name, *labels):
    code = invite(rig, name)
    client = await rig.login(name, *labels, sees=ASKED)
    client.send(code + "\n")
    await client.sees(THANKED)
    return client


async def test_a_friend_joins_with_openssh_and_is_removed(rig, capsys):
    rig.start()  # admitting only the host's own keys
    host = rig.server_home.host
    assert run(["serve", "invite", "Ann", "--json"], host) == 0
    code = json.loads(capsys.readouterr().out)["code"]

    keyless = [word for word in rig.openssh("ann") if not word.startswith("-oIdentityFile")]
    async with on_a_pty([keyless[0], "-oIdentityFile=none", *keyless[1:]], rig.environment) as ssh:
        assert await ssh.ended() == 255
        assert "ssh-keygen" in ssh.said

    async with on_a_pty(rig.openssh("ann"), rig.environment) as ssh:
        await ssh.sees("Welcome, Ann", ASKED)
        ssh.send(WRONG + "\r")
        await ssh.sees("That is not the code. 2 tries left.")
        assert not rig.players_processes() and not rig.server_home.players.names()
        ssh.send(f"\x1b[200~ {code.lower().replace('-', ' ')}\x1b[201~\r")
        await ssh.sees(MENU)

    async with on_a_pty(rig.openssh("ann"), rig.environment) as ssh:
        await ssh.sees(MENU)
        assert ASKED not in ssh.said and "ssh-keygen" not in ssh.said
        assert run(["serve", "remove", "ann", "-y"], host) == 0
        assert await ssh.ended() == 1
        assert "The host has removed this player" in ssh.said
    assert "not on this server's list" in await refusal(rig, "ann")

    await refusal(rig, code)
    assert f"wrong code for Ann from 127.0.0.1, with the key {rig.key('ann').get_fingerprint()}" in rig.log
    assert WRONG not in rig.log and code not in rig.log and code.lower().replace("-", " ") not in rig.log


async def test_before_the_code_nothing_else_is_reached(rig, club):
    invite(rig, "ann")
    connection = await rig.connect("ann")
    assert "runs no commands" in (await connection.run("true")).stderr
    assert "runs no commands" in (await connection.run(subsystem="sftp")).stderr
    assert "needs a terminal" in (await connection.run()).stderr
    for leave in (lambda client: client.send("\x03"), lambda client: client.channel.write_eof()):
        leave(client := await rig.login("ann", sees=ASKED))
        assert await client.ended() == 1 and "No code was given" in client.said
    assert not club.fork_server.ends and not rig.server_home.players.names()


async def test_the_key_is_admitted_under_its_own_name_alone_and_can_be_replaced(rig, club):
    first = await join(rig, "ann")
    assert "not on this server's list" in await refusal(rig, "other", "ann")
    assert "not on this server's list" in await refusal(rig, "ann", "stranger")
    assert run(["serve", "replace-key", "ann", rig.key_line("new")], rig.server_home.host) == 0
    assert await first.ended() == 1
    await refusal(rig, "ann")
    await rig.session("ann", "new")
    assert club.connections.playing() == {"ann": 1}


async def test_on_an_open_server_the_name_is_kept_and_one_key_gets_it(rig, inside):  # noqa: F811
    code = invite(rig, "ann")
    rivals = [await rig.login("ann", label, sees=ASKED) for label in ("one", "two")]
    assert not rig.server_home.players.names()
    for client in rivals:
        client.send(code + "\r\n")
    (loser,), (winner,) = await asyncio.wait(
        [asyncio.create_task(client.ended(), name=label) for client, label in zip(rivals, ("one", "two"), strict=True)],
        return_when=asyncio.FIRST_COMPLETED,
    )
    winner.cancel()
    assert "used by another key" in rivals[loser.get_name() == "two"].said
    assert rig.server_home.players.get("ann").key == rig.key_line(winner.get_name())
    assert len(inside.fork_server.ends) == 1


async def test_an_invitation_withdrawn_or_expired_admits_nobody(rig, club):
    code = invite(rig, "ann")
    client = await rig.login("ann", sees=ASKED)
    assert run(["serve", "remove", "ann"], rig.server_home.host) == 0
    client.send(code + "\r")
    assert await client.ended() == 1 and "withdrawn" in client.said
    Invitations(rig.server_home).invite("ann", -1)
    assert "has expired. Ask the host for a new one" in await refusal(rig, "ann")
    rig.server_home.players.invitation_path("ann").write_text("{")
    assert "Tell the host" in (said := await refusal(rig, "ann")) and str(rig.folder) not in said


async def test_wrong_tries_are_limited_and_do_not_spoil_the_invitation(rig, club, monkeypatch):
    monkeypatch.setattr(door, "BURST", 4)
    code = invite(rig, "ann")
    client = await rig.login("ann", sees=ASKED)
    client.send(f"oops\r{WRONG}\r{WRONG}\r{code}\r")
    assert await client.ended() == 1 and "It has 16 letters" in client.said and "Too many wrong" in client.said
    again = await rig.connections[-1].run(input=code + "\r", term_type="xterm")
    assert "the limit is 3 on one connection" in again.stdout + again.stderr

    client = await rig.login("ann", sees=ASKED)
    client.send(f"{WRONG}\r{code}\r")
    assert await client.ended() == 1 and "from your address. Try again in" in client.said
    await join(rig, "bob")
    club.connections.guesses.of("ann", "127.0.0.1")._when -= door.SECONDS_EACH
    client = await rig.login("ann", sees=ASKED)
    client.send(code + "\r")
    await client.sees(THANKED)


def test_tries_are_counted_by_household():
    guesses = door.Guesses()
    assert guesses.of("ann", "2001:db8::1") is guesses.of("ann", "2001:db8::2")
    assert guesses.of("ann", "192.0.2.1") is guesses.of("ann", "::ffff:192.0.2.1")
    assert guesses.of("ann", "192.0.2.1") is not guesses.of("ann", "192.0.2.2")


async def test_there_is_longer_to_type_a_code_but_not_for_ever(rig, club):
    invite(rig, "ann")
    await rig.login("ann", sees=ASKED)
    (connection,) = club.connections
    for seconds, stays in ((60, True), (61, False)):
        connection.idle_since -= seconds
        connection.check_time()
        assert (connection in club.connections) == stays


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("ab\r\n\r - \rcd\n", ["ab", " - cd"]),
        ("abx\x7fc\r\x7fno\x15yes\r", ["abc", "yes"]),
        ("\x1b[200~a\x1b[201~\x1b[1;5D\x1bOA\x07b\x1bc\r", ["abc"]),
        ("a\N{EN DASH}b\r", ["a\N{EN DASH}b"]),
    ],
)
def test_the_prompt_edits_a_line_however_it_is_cut_up(keys, lines):
    shown = bytearray()
    prompt = door.Prompt(shown.extend)
    assert [line for byte in keys.encode() for line in prompt.lines(bytes([byte]))] == lines
    assert shown.isascii() and b"\x1b" not in shown and b"\x07" not in shown
    with pytest.raises(UserError, match="too long"):
        list(prompt.lines(b"x" * 5000))


async def test_checking_a_welcome_reads_nothing_until_something_changes(rig, club, monkeypatch):
    monkeypatch.setattr("woth_tui.ssh.connection.RECHECK_SECONDS", float("inf"))
    club.guests.path.write_text(f'expiry-time="20990101" {rig.key_line("ann")}')
    await rig.session("ann")
    (connection,) = club.connections
    connection.check_welcome()
    with monkeypatch.context() as patch:
        patch.setattr(files, "read_bytes", None)
        connection.check_welcome()
    assert not connection.doubted
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 5e9)
        connection.check_welcome()
    assert connection.doubted


def test_the_stamp_of_ones_own_keys_follows_each_file(tmp_path):
    own = Own(tmp_path)
    (key := tmp_path / "id.pub").touch()
    os.utime(tmp_path, (1, 1))
    own.lists()
    stamps = [own.stamp()]
    for change in (lambda: key.write_text("edited"), (tmp_path / "authorized_keys").touch):
        assert own.stamp() == stamps[-1]
        change()
        assert own.stamp() not in stamps
        stamps.append(own.stamp())
