"""Bells: a listener hears of the files that it follows, and of no others."""

import os
import select

import pytest

from woth_tui.storage import bells, files


def rang(bell):
    heard = bool(select.select([bell.handle], [], [], 0)[0])
    bell.hush()
    return heard


@pytest.fixture
def bell(tmp_path):
    yield (bell := bells.Bell(tmp_path))
    bell.close()


def test_a_file_rings_when_it_is_written_or_deleted(tmp_path, bell):
    bell.follow([path := tmp_path / "a.json"])
    files.write_atomic(tmp_path / "b.json", b"")
    assert not rang(bell)
    files.write_atomic(path, b"")
    assert rang(bell) and not rang(bell)
    files.remove(path)
    assert rang(bell)


def test_a_folder_rings_for_any_of_its_files_until_it_is_no_longer_followed(tmp_path, bell):
    bell.follow(folders=[folder := tmp_path / "new"])
    files.write_atomic(folder / "a.json", b"")
    assert rang(bell)
    bell.follow()
    files.write_atomic(folder / "a.json", b"")
    assert not rang(bell)
    assert files.entries(folder) == [folder / "a.json"]


def test_a_listener_that_never_reads_holds_up_no_writer(tmp_path, bell):
    bell.follow([path := tmp_path / "a.json"])
    os.write(bell.handle, b"!" * (1 << 20))  # fills the pipe
    files.write_atomic(path, b"whole")
    assert path.read_bytes() == b"whole"


def test_a_killed_listeners_pipes_are_cleared_away(tmp_path):
    (dead := bells.Bell(tmp_path)).follow([path := tmp_path / "a.json"])
    os.close(dead.handle)
    for pipe in tmp_path.glob(".bells/*/*"):
        os.utime(pipe, (0, 0))
    files.write_atomic(path, b"")
    bells.Bell(tmp_path).close()
    assert list(tmp_path.glob(".bells/*/*")) == []
