import json
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from woth_tui.engine.values import Key, Name, Small, Value
from woth_tui.errors import FileError, TooNew, UserError
from woth_tui.storage import files
from woth_tui.storage.formats import Format
from woth_tui.storage.home import Home
from woth_tui.storage.library import Library


class Beast(Value, frozen=True):
    name: Name
    size: Literal["small", "very-big"] = "small"
    legs: Small = 4
    food: Key = "grass"


class Herd(Value, frozen=True):
    name: Name
    beasts: tuple[Beast, ...] = ()


HERD = Format("woth-herd", Herd)
MAMMOTHS = Herd("Stampede", (Beast("Mámmoth 石", "very-big", 3, "tree-bark"),))
TEXT = HERD.dumps(MAMMOTHS).decode()


def load(tmp_path, data, form=HERD):
    (tmp_path / "herd.json").write_bytes(data if isinstance(data, bytes) else data.encode())
    return form.load(tmp_path / "herd.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending_gives_the_same(tmp_path, encoding, newline):
    assert load(tmp_path, TEXT.replace("\n", newline).encode(encoding)) == MAMMOTHS


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"very-big"', '" Very Big "'),
        ('"tree-bark"', '"TREE_bark "'),
        ('"legs"', '"Legs "'),
        ('"woth-herd"', '"WOTH-Herd"'),
        ('"version"', '"Version"'),
        ('"Stampede"', '" Stam\\u001bpede\\n"'),
        ('"legs": 3', '"legs": 3.0'),
        ('"version": 1', '"version": 1.0'),
        ('"Stampede"', '"\\u001b[32mStampede\\u001b[0m"'),
    ],
)
def test_case_spaces_and_control_characters_are_forgiven(tmp_path, old, new):
    assert load(tmp_path, TEXT.replace(old, new)) == MAMMOTHS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"very-big"', '"huge"', "at beasts[0] (Mámmoth 石).size: unknown value 'huge'. Choose from: small, very-big."),
        ('"legs": 3', '"legs": 1000', "legs: 1000 is out of range; use 0 to 30"),
        ('"legs": 3', '"legs": NaN', "legs: expected a whole number, found nan"),
        ('"legs": 3', '"legs": "3"', "legs: expected a whole number, found the text '3'"),
        ('"legs": 3', '"legs": 3, "legs": 4', "'legs' is given twice"),
        ('"legs": 3', '"legs": 3, "LEGS": 4', "'legs' is given twice"),
        ('"legs": 3', '"legs": ' + "9" * 5000, "digits"),
        ('"legs"', '"leg"', "unknown key 'leg'. Did you mean legs?"),
        ('"name": "Stampede",', "", "'name' is missing"),
        ('"Stampede"', '"' + "x" * 41 + '"', "at name: too long; the limit is 40"),
        ('"Stampede",', '"Stampede"', "line 5"),
        ('"woth-herd"', '"woth-save"', "a woth-save file; expected format 'woth-herd'"),
        ('"version": 1', '"version": true', "'version' must be a whole number"),
        (TEXT, "", "empty"),
        (TEXT, "[]", "not a woth-tui file"),
        (TEXT, "[" * 100_000, "nested too deeply"),
        (TEXT, " " * (2 << 20), "too large; the limit is 1 MiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_the_file_the_place_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(FileError) as error:
        load(tmp_path, TEXT.replace(old, new))
    assert str(error.value).startswith(f"{tmp_path / 'herd.json'}: ")
    assert message in str(error.value)


def test_another_encoding_is_named_as_the_cause(tmp_path):
    with pytest.raises(FileError, match="line 7 is not UTF-8"):
        load(tmp_path, TEXT.encode("cp1252", errors="replace"))


def test_a_newer_file_is_refused_and_an_older_one_migrated(tmp_path):
    with pytest.raises(TooNew):
        load(tmp_path, TEXT.replace('"version": 1', '"version": 2'))
    second = Format("woth-herd", Herd, 2, {1: lambda raw: {"name": raw["title"]}})
    assert load(tmp_path, json.dumps({"format": "woth-herd", "version": 1, "title": "Old"}), second) == Herd("Old")


@given(st.text())
def test_any_name_makes_one_safe_path_component(name):
    stem = files.file_stem(name)
    assert stem
    assert not set(stem) & set('/\\:*?"<>|\0')
    assert not stem.startswith(".")
    assert len(stem.encode()) < 200


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "file.json"
    files.write_atomic(path, b"old")

    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(FileError, match="no space left"):
        files.write_atomic(path, b"new", keep_previous=True)
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("file.json", b"old")]


def test_a_library_keeps_renames_and_copies_without_overwriting(home):
    library = Library(home, "herds", HERD)
    first, second = library.add(MAMMOTHS), library.add(MAMMOTHS)
    assert second.name == "Stampede 2"
    with pytest.raises(UserError, match="already a herd called"):
        library.update(second, Herd("STAMPEDE"))
    library.update(second, Herd("../../Elsewhere"))
    assert sorted(path.name for path in library.folder.glob("*.json")) == ["Elsewhere.json", "Stampede.json"]
    assert library.get(" stampede ") == MAMMOTHS
    library.delete(first)
    assert library.names() == ["../../Elsewhere"]


def test_a_broken_file_on_a_library_hides_no_other_and_is_never_written_over(home):
    library = Library(home, "herds", HERD)
    files.write_atomic(library.folder / "Stampede.json", b"{")
    library.add(MAMMOTHS)
    assert [bool(item.problem) for item in library.items()] == [False, True]
    assert (library.folder / "Stampede.json").read_bytes() == b"{"


def test_a_remote_player_cannot_name_or_see_a_path_and_has_a_quota(tmp_path):
    load(tmp_path, TEXT)
    local, remote = Home(tmp_path / "my home"), Home(tmp_path / "my home", remote=True, quota=100)
    assert Library(local, "herds", HERD).get(str(tmp_path / "herd.json")) == MAMMOTHS
    library = Library(remote, "herds", HERD)
    with pytest.raises(UserError, match="unknown herd"):
        library.get(str(tmp_path / "herd.json"))
    assert (
        remote.without_paths(f"Cannot write {remote.saves}/a.json: 1/2 of /srv/b.json")
        == "Cannot write a.json: 1/2 of b.json"
    )
    library.add(MAMMOTHS)
    with pytest.raises(FileError, match="storage is full"):
        library.add(MAMMOTHS)
