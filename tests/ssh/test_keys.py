"""Who gets in."""

import stat

import asyncssh
import pytest

from tests.ssh.rig import MENU
from woth_tui.cli.main import run
from woth_tui.errors import FileError
from woth_tui.lobby.players import fingerprint
from woth_tui.ssh.keylist import key_text
from woth_tui.ssh.keys import host_key


async def refusal(rig, name, *labels):
    rig.banners.clear()
    with pytest.raises(asyncssh.PermissionDenied):
        await rig.connect(name, *labels)
    return "".join(rig.banners)


def test_it_says_where_it_listens_and_how_to_connect(server):
    assert f"Listening on 127.0.0.1 port {server.port} (this machine only" in server.greeting
    assert server.host_key.get_fingerprint() in server.greeting
    assert f"ssh -p {server.port} " in server.greeting
    assert stat.S_IMODE((server.server_home.root / "host_key").stat().st_mode) == 0o600
    assert stat.S_IMODE(server.server_home.root.stat().st_mode) == 0o700


async def test_only_public_keys_are_offered(server):
    methods = await asyncssh.get_server_auth_methods(server.host, server.port, "anyone", config=None)
    assert methods == ["publickey"]


async def test_a_name_belongs_to_the_first_key_that_used_it(server):
    await server.connect("Owner")
    for name in ("Owner", "owner", "ＯＷＮＥＲ"):
        assert "The name Owner belongs to another key" in await refusal(server, name, "stranger")
    client = await server.login("OWNER", "stranger", "Owner")  # the client goes on to its second key
    client.send("\r")
    await client.sees("you are Owner")


async def test_a_key_that_cannot_sign_registers_nothing(server):
    class Borrowed(asyncssh.SSHKeyPair):
        def sign(self, data):
            return server.key("other").sign(data, b"ssh-ed25519")

    algorithm = b"ssh-ed25519"
    pair = Borrowed(algorithm, algorithm, [algorithm], [algorithm], server.key("lender").public_data, None)
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("unproven", client_keys=[pair])
    assert server.server_home.players.get("unproven") is None


@pytest.mark.parametrize("name", ["../Owner", "a/b", "..", "-x", "two words", "[/]", "x" * 21])
async def test_a_name_that_is_no_name_is_refused(server, name):
    assert "A player's name is 1 to 20 letters" in await refusal(server, name)


async def test_trying_keys_has_a_limit(server):
    await server.connect("fussy")
    with pytest.raises(asyncssh.DisconnectError, match="Too many keys tried"):
        await server.connect("fussy", *range(25))


async def test_by_default_it_admits_its_own_users_keys(rig):
    (rig.user / ".ssh" / "id_ed25519.pub").write_text(rig.key_line("host") + " host@home\n")
    rig.start("--host", "127.0.0.2")
    assert "Admitting only your own public keys (1 in" in rig.greeting
    assert rig.host == "127.0.0.2"
    await rig.connect("host")
    assert "is not on this server's list" in await refusal(rig, "friend")


async def test_the_list_of_keys_is_reread(rig):
    keys = rig.folder / "friends"
    keys.write_text(f"# friends\nnot a key\n{rig.key_line('ann')} andré@home\n", encoding="cp1252")
    rig.start("--authorized-keys", str(keys))
    ann = await rig.login("ann")
    assert rig.key("bob").get_fingerprint() in await refusal(rig, "bob")
    assert "line 2: not a public key" in rig.log

    with keys.open("a", encoding="cp1252") as file:
        file.write(f'From="10.0.0.1" {rig.key_line("bob")}\n{rig.key_line("renée")} renée@desk\ncafé\n')
    await rig.connect("renée")
    await rig.connect("ann")
    await refusal(rig, "bob")
    assert "line 4: its from= does not allow 127.0.0.1" in rig.log
    assert rig.log.count("line 6: not a public key") == 1

    keys.write_text(f'restrict,command="echo no" {rig.key_line("bob")}\n')
    await rig.login("bob")
    assert await ann.ended() == 1
    assert "You can no longer play here" in ann.said
    keys.unlink()
    assert "is not on this server's list" in await refusal(rig, "bob")


async def test_the_host_lists_players_replaces_a_key_and_removes_one(server, capsys):
    host, old = server.server_home.host, await server.login("lost")
    assert run(["serve", "list"], host) == 0
    row = next(row for row in capsys.readouterr().out.splitlines() if row.startswith("lost"))
    assert row.split()[1] == "on"
    assert server.key("lost").get_fingerprint() in row

    server.key("found").write_public_key(new := server.folder / "found.pub")
    assert run(["serve", "replace-key", "LOST", str(new)], host) == 0
    assert await old.ended() == 1
    assert "belongs to another key" in await refusal(server, "lost")
    client = await server.login("lost", "found", sees=MENU)

    assert run(["serve", "remove", "lost", "--yes"], host) == 0
    assert await client.ended() == 1
    assert "The host has removed this player" in client.said
    await server.connect("lost", "newcomer")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--open", "--authorized-keys", "x"], 2, "not both"),
        (["--authorized-keys", "missing-file"], 1, "no such file"),
        (["--port", "70000"], 2, "--port"),
        (["--idle-minutes", "nan"], 2, "not a number"),
        (["--host", " "], 2, "needs an address"),
        (["remove", "nobody", "-y"], 1, "unknown player 'nobody'"),
        (["replace-key", "nobody", "ssh-ed25519 AAAAnonsense"], 1, "not a public key"),
    ],
)
def test_a_hosts_mistake_is_one_line(arguments, status, words, capsys):
    assert run(["serve", *arguments]) == status
    error = capsys.readouterr().err
    assert words in error
    assert error.count("\n") == 1


def test_a_port_in_use_is_one_line(server, capsys):
    assert run(["serve", "--open", "--port", str(server.port)]) == 1
    assert "address already in use" in capsys.readouterr().err


def test_a_damaged_host_key_is_never_replaced(tmp_path):
    path = tmp_path / "host_key"
    assert host_key(path) == host_key(path)
    path.write_text("oops")
    with pytest.raises(FileError, match="not a private key"):
        host_key(path)
    assert path.read_text() == "oops"


def test_a_fingerprint_is_as_openssh_shows_it():
    key = asyncssh.generate_private_key("ssh-ed25519")
    assert fingerprint(key_text(key)) == key.get_fingerprint()


async def test_the_right_key_may_come_late_in_a_full_agent(server):
    await server.connect("collector")
    await server.connect("collector", *range(15), "collector")
    assert len(server.connections) == 2
