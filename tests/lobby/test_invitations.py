"""Invitations and organisers, as the host's commands make them."""

import json
import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.lobby.people import key_of
from woth_tui.cli.main import run
from woth_tui.errors import FileError, UserError
from woth_tui.lobby.invitations import Invitations, WrongCode
from woth_tui.lobby.players import PLAYER
from woth_tui.storage import files


@pytest.fixture
def invitations(server_home):
    return Invitations(server_home)


@pytest.fixture
def serve(server_home, capsys):
    def command(*arguments, status=0):
        assert run(["serve", *arguments], server_home.host) == status
        said = capsys.readouterr()
        return said.err if status else said.out

    return command


def test_the_line_to_send_holds_a_code_that_is_stored_nowhere(server_home, serve, invitations):
    said = serve("invite", "Zoë", "--host", "club.example", "--port", "22")
    code = re.search(r"Run ssh -p 22 'Zoë@club.example' and type the code ([\w-]{19})\n", said)[1]
    stored = "".join(path.read_text() for path in server_home.root.rglob("*") if path.is_file())
    assert "Zoë" in stored and code not in stored and code.replace("-", "") not in stored
    assert invitations.accept("ZOË", code, key_of("z")) == server_home.players.get("zoë")
    assert server_home.players.names() == ("Zoë",) and not files.entries(server_home.players.invitations)


@pytest.mark.parametrize(
    ("address", "command"),
    [
        (None, "ssh -p 2222 ann@here"),
        ('{"host": "0.0.0.0", "port": 40}', "ssh -p 40 ann@here"),
        ('{"host": "club.example", "port": 41}', "ssh -p 41 ann@club.example"),
        ('{"host": 1}', "ssh -p 2222 ann@here"),
        ("{", "ssh -p 2222 ann@here"),
    ],
)
def test_the_address_is_where_the_server_last_listened(server_home, serve, monkeypatch, address, command):
    monkeypatch.setattr(socket, "gethostname", lambda: "here")
    if address:
        files.write_atomic(server_home.root / "address.json", address.encode())
    facts = json.loads(serve("invite", "ann", "--json"))
    assert facts["line"] == f"Run {command} and type the code {facts['code']}"


def test_case_spaces_dashes_and_lookalikes_are_forgiven(invitations, monkeypatch):
    letters = iter("01AB" * 4)
    monkeypatch.setattr("secrets.choice", lambda _: next(letters))
    invitations.invite("ann", 60)
    assert invitations.accept("ann", " oLab\N{EN DASH}OIAB\N{NO-BREAK SPACE}01ab01 AB.", key_of("ann")).invited


def test_a_code_is_for_its_own_name_and_a_new_one_voids_it(invitations):
    old, bobs, new = (invitations.invite(name, 60)[1] for name in ("ann", "bob", "ANN"))
    for code in (old, bobs, new[:-1], ""):
        with pytest.raises(WrongCode):
            invitations.accept("ann", code, key_of("ann"))
    assert invitations.accept("ann", new, key_of("ann")).name == "ANN"


def test_of_many_keys_that_race_with_one_code_one_wins(server_home, invitations):
    _, code = invitations.invite("prize", 60)

    def attempt(n):
        try:
            return invitations.accept("prize", code, key_of(str(n))).key
        except UserError:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert [key for key in pool.map(attempt, range(8)) if key] == [server_home.players.get("prize").key]


def test_an_expired_code_admits_nobody_and_its_name_is_still_kept(server_home, serve, invitations):
    code = json.loads(serve("invite", "ann", "--json", "--organiser"))["code"]
    with pytest.MonkeyPatch.context() as patch:
        week_on = invitations.waiting("ann").expires
        patch.setattr("time.time", lambda: week_on)
        with pytest.raises(UserError, match="has expired"):
            invitations.accept("ann", code, key_of("ann"))
        with pytest.raises(UserError, match="kept for someone"):
            server_home.players.register("ann", key_of("stranger"))
        assert re.search(r"ann +expired .* organiser", serve("list"))


def test_a_crash_as_it_is_accepted_leaves_no_second_use(server_home, serve, invitations):
    _, code = invitations.invite("ann", 60)
    left_behind = (path := server_home.players.invitation_path("ann")).read_bytes()
    invitations.accept("ann", code, key_of("ann"))
    path.write_bytes(left_behind)
    with pytest.raises(UserError, match="used by another key"):
        invitations.accept("ann", code, key_of("other"))
    assert "Invitations" not in serve("list")
    assert "Removed ann" in serve("remove", "ann", "-y")
    with pytest.raises(UserError, match="withdrawn"):
        invitations.accept("ann", code, key_of("other"))


@pytest.mark.parametrize("withdrawal", [("remove", "ZED"), ("invite", "ZED", "--withdraw")])
def test_withdrawing_frees_the_name_and_unnames_an_organiser(server_home, serve, withdrawal):
    serve("invite", "Zed")
    assert serve("organiser", "zed") == "Zed is an organiser.\n"
    assert re.search(r"Invitations\n.*\nZed +pending +\d{4}-.* organiser", serve("list"))
    assert "Withdrew" in serve(*withdrawal)
    assert server_home.organisers.names() == ()
    assert not server_home.players.register("zed", key_of("stranger")).invited


def test_organisers_are_named_listed_and_unnamed(server_home, serve, ann, bob):
    serve("organiser", "ANN")
    assert [row.split()[0] for row in serve("list").splitlines() if "organiser" in row.split()] == ["Ann"]
    assert "no longer" in serve("organiser", "ann", "--remove")
    assert not server_home.organisers.include("ann")


def test_a_damaged_invitation_keeps_its_name_and_can_be_made_again(server_home, serve, invitations):
    serve("invite", "ann")
    server_home.players.invitation_path("ann").write_text("{")
    with pytest.raises(FileError):
        invitations.waiting("ann")
    with pytest.raises(UserError, match="kept for someone"):
        server_home.players.register("ann", key_of("stranger"))
    assert "Invite them again" in serve("list")
    assert "The earlier one is void" in serve("invite", "ann")
    assert invitations.waiting("ann").name == "ann"


def test_the_hosts_word_under_a_stock_sshd_takes_up_an_invited_name(server_home, serve, invitations):
    serve("invite", "ann", "--organiser")
    server_home.players.register("ann", None)
    assert not invitations.paths() and server_home.organisers.include("ann")


def test_a_full_server_takes_no_invited_player_either(server_home, invitations, ann):
    _, code = invitations.invite("zed", 60)
    server_home.players.most = 1
    with pytest.raises(UserError, match="all the players it takes"):
        invitations.accept("zed", code, key_of("zed"))


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["invite", "ANN"], 1, "ANN is already a player"),
        (["invite", "../x"], 1, "A player's name is"),
        (["invite", "zed", "--days", "0"], 2, "--days"),
        (["invite", "zed", "--days", "nan"], 2, "--days"),
        (["invite", "zed", "--host", "a b"], 2, "--host"),
        (["invite", "zed", "--withdraw"], 1, "unknown invitation 'zed'"),
        (["invite", "ann", "--withdraw"], 1, "already joined"),
        (["organiser", "anne"], 1, "Did you mean ann?"),
        (["organiser", "ann", "--remove"], 1, "unknown organiser"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(serve, invitations, ann, arguments, status, words):
    said = serve(*arguments, status=status)
    assert words in said and said.count("\n") == 1
    assert not invitations.paths() and not invitations.organisers.names()


def test_names_are_read_again_only_when_the_register_changes(server_home, ann, bob, monkeypatch):
    players = server_home.players
    os.utime(players.folder, (1, 1))
    assert players.names() == ("Ann", "bob")
    with monkeypatch.context() as patch:
        patch.setattr(type(PLAYER), "load", None)
        assert players.names() == ("Ann", "bob")
    players.register("Cy", key_of("cy"))
    assert players.names() == ("Ann", "bob", "Cy")
