import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.lobby.people import begin, join, key_of
from woth_tui.errors import FileError, TooNew, UserError
from woth_tui.lobby.players import checked_name, folder_name
from woth_tui.match.match import Match
from woth_tui.match.summary import find_save
from woth_tui.text import fold


@pytest.mark.parametrize("name", ["a", "Zoë", "王小明", "हिन्दी", "j.r_r-t", "7"])
def test_names_may_be_in_any_script(server_home, name):
    assert join(server_home, name).name == name
    assert server_home.players.get(name.upper()).key == key_of(name)


@given(st.text("aA./\\_- \0℀．ß\u0301", max_size=6) | st.text(max_size=25))
def test_a_name_is_refused_or_is_one_folder(typed):
    try:
        folder = folder_name(typed)
    except UserError:
        return
    assert folder[0] != "." and not {*folder} & {*"/\\\0 "} and len(folder.encode()) < 240
    assert folder_name(checked_name(typed)) == folder == fold(typed)


def test_of_many_keys_that_race_for_a_name_one_wins(server_home):
    def attempt(n):
        try:
            return server_home.players.register("prize", key_of(str(n))).key
        except UserError:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert [key for key in pool.map(attempt, range(8)) if key] == [server_home.players.get("prize").key]


def test_a_damaged_record_frees_no_name_and_can_be_mended(server_home, ann, bob):
    server_home.players.path("ann").write_text("{")
    with pytest.raises(FileError):
        server_home.players.register("ann", key_of("thief"))
    assert [player.name for player in server_home.players.readable()] == ["bob"]
    assert server_home.players.replace_key("ann", key_of("new")).key == key_of("new")


def test_a_newer_record_is_never_written_over(server_home, ann):
    server_home.players.path("ann").write_text('{"format": "woth-player", "version": 99}')
    with pytest.raises(TooNew):
        server_home.players.replace_key("ann", key_of("new"))


def test_no_typed_name_reaches_another_players_files(ann, bob):
    path = begin(ann, bob).file.path
    (secret := ann.home.saves / "secret.json").parent.mkdir(parents=True)
    secret.write_bytes(path.read_bytes())
    for typed in ("secret", str(secret), "../../ann/saves/secret", str(path), f"../../../games/{path.name}"):
        with pytest.raises(UserError, match="unknown save"):
            find_save(bob.home, typed)


def test_a_removed_player_leaves_nothing_to_the_next_of_that_name(server_home, ann, bob):
    match = begin(ann, bob)
    ann.challenge("woth", {})
    bob.challenge("woth", {}, "ann")
    ann.home.saves.mkdir(parents=True)
    (ann.home.saves / "mine.json").write_text("kept")
    assert (server_home.remove_player("ANN") / "saves" / "mine.json").read_text() == "kept"
    assert Match.open(match.file.path).play.result.winner == 1
    heir = join(server_home, "ann")
    assert not heir.home.root.exists() and not server_home.challenges() and not heir.has_business()


def test_presence_counts_connections_and_dies_with_its_process(server_home):
    script = "import sys, pathlib, woth_tui.lobby.presence as p\nwith p.present(pathlib.Path(sys.argv[1]), 'bob'):"
    command = [sys.executable, "-c", f"{script} print(flush=True); input()", str(server_home.root / "online")]
    with server_home.present("Ann"), server_home.present("Ann"):
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
            other.stdout.readline()
            assert server_home.online() == {"Ann": 2, "bob": 1}
            os.kill(other.pid, signal.SIGKILL)
        assert server_home.online() == {"Ann": 2}
    assert not server_home.online() and not list((server_home.root / "online").iterdir())
