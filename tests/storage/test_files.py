import os
import stat

import pytest

from woth_tui.errors import FileError
from woth_tui.storage import files


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def umask():
    before = os.umask(0o027)
    yield
    os.umask(before)


def test_a_new_file_has_the_umasks_mode_and_an_old_one_keeps_its_own(tmp_path, umask):
    files.write_atomic(path := tmp_path / "a.svg", b"1")
    assert mode(path) == 0o640
    path.chmod(0o664)
    files.write_atomic(path, b"2")
    assert mode(path) == 0o664


def test_a_secret_stays_private_in_every_copy(tmp_path, umask):
    for data in (b"1", b"2"):
        files.write_atomic(path := tmp_path / "a.json", data, keep_previous=True, private=True)
    files.restore_previous(path)
    found = {each.name: (each.read_bytes(), mode(each)) for each in tmp_path.iterdir()}
    assert found == {"a.json": (b"1", 0o600), "a.json.bak": (b"1", 0o600), "a.json.damaged": (b"2", 0o600)}


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "dotfiles").mkdir()
    (link := tmp_path / "settings.toml").symlink_to(real := tmp_path / "dotfiles" / "woth.toml")
    files.write_atomic(link, b"1")
    files.write_atomic(link, b"2", keep_previous=True)
    assert (link.is_symlink(), real.read_bytes(), files.previous_copy(link).read_bytes()) == (True, b"2", b"1")
    files.restore_previous(link)
    assert (link.is_symlink(), real.read_bytes()) == (True, b"1")


def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    (link := tmp_path / "out").symlink_to(pipe)
    with pytest.raises(FileError, match="not an ordinary file"):
        files.write_atomic(link, b"1")
    assert pipe.is_fifo()


def test_the_folder_is_synced_after_each_rename_where_it_can_be(tmp_path, monkeypatch):
    synced = []

    def fsync(handle):
        if stat.S_ISDIR(os.fstat(handle).st_mode):
            synced.append([path.name for path in tmp_path.iterdir()])
            raise OSError(22, "Invalid argument")

    monkeypatch.setattr(os, "fsync", fsync)
    files.write_atomic(tmp_path / "a", b"1")
    files.move(tmp_path / "a", tmp_path / "b")
    assert synced == [["a"], ["b"]]
