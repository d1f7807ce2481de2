"""`woth serve backup`, and the privacy of what a server keeps."""

import os
import stat
import tarfile

import pytest

from tests.ssh.rig import Rig
from woth_tui.cli.main import run
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ssh import backup
from woth_tui.ssh.keys import host_key
from woth_tui.storage import files
from woth_tui.storage.home import Home


@pytest.fixture
def rig(tmp_path):
    before = os.umask(0)
    yield Rig(tmp_path)
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_secrets_are_private_whatever_the_umask_and_whoever_made_the_folder(rig):
    rig.server_home.root.mkdir(parents=True)
    rig.server_home.prepare()
    host_key(rig.server_home.root / "host_key")
    assert (mode(rig.server_home.root), mode(rig.server_home.root / "host_key")) == (0o700, 0o600)


def test_a_backup_restores_though_files_come_and_go_as_it_is_made(rig, monkeypatch):
    rig.server_home.prepare()
    rig.game("ann", "bob")
    rig.lobby("zed")
    key, add_file = host_key(rig.server_home.root / "host_key"), backup._add_file

    def meddle(archive, path, name):
        if path == rig.server_home.players.path("ann"):
            files.remove(rig.server_home.players.path("zed"))
        files.write_atomic(path, path.read_bytes(), keep_previous=True)
        add_file(archive, path, name)

    monkeypatch.setattr(backup, "_add_file", meddle)
    copy = rig.folder / "woth.tgz"
    with rig.server_home.present("ann"):
        assert run(["serve", "backup", str(copy)], rig.server_home.host) == 0
    assert mode(copy) == 0o600
    with tarfile.open(copy) as archive:
        assert not [name for name in archive.getnames() if "/." in name or "online" in name]
        archive.extractall(rig.folder / "new", filter="fully_trusted")
    restored = ServerHome(Home(rig.folder / "new"))
    assert [player.name for player in restored.players.readable()] == ["ann", "bob"]
    assert [sorted(game.players) for game in restored.shared()] == [["ann", "bob"]]
    assert (host_key(restored.root / "host_key"), mode(restored.root)) == (key, 0o700)


def test_a_backup_of_nothing_or_into_itself_is_refused(rig, capsys):
    assert run(["serve", "backup", str(rig.folder / "woth.tgz")], rig.server_home.host) == 1
    assert "no server's folder" in capsys.readouterr().err
    rig.server_home.prepare()
    assert run(["serve", "backup", str(rig.server_home.root / "host_key")], rig.server_home.host) == 1
    assert "outside" in capsys.readouterr().err
