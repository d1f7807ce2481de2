"""Slips of the hand, and folders that are not there or will not open."""

import pwd

import pytest

from tests.cli.command import woth
from woth_tui.errors import FileError
from woth_tui.storage import files
from woth_tui.storage.formats import parse


@pytest.mark.parametrize(
    ("row", "slip"),
    [
        ('"b": \u201cx\u201d', "a curly quote"),
        ('"b": "x\u201d', "a curly quote"),
        ('"b": 2,', "a trailing comma"),
        ('"b": [2, ]', "a trailing comma"),
        ('// why\n"b": 2', "a comment"),
        ('"b": 2 /* why */', "a comment"),
        ("'b': 2", "single quotes"),
        ("b: 2", "text needs straight double quotes"),
        ('"b": True', "write true and false in small letters"),
        ('"b":\u00a02', "a special or invisible space"),
        ('"b": \u22122', "a typographic dash"),
        ('"b": "C:\\games"', "a lone backslash"),
        ('"b": 2 "c": 3', "a comma or a closing bracket is missing"),
    ],
)
def test_a_slip_in_json_is_named_with_its_line(row, slip):
    with pytest.raises(FileError, match=f"^f: line 3: {slip}"):
        parse('{\n"a": 1,\n' + row + "\n}", "f")


@pytest.mark.parametrize(
    ("row", "slip"),
    [
        ("b = \u201cx\u201d", "a curly quote"),
        ('b = "x\u201d', "a curly quote"),
        ("b = { c = 1, }", "a trailing comma"),
        ("b = 2,", "a trailing comma"),
        ("// why", "a comment must start with #"),
        ("b: 2", "TOML has ="),
        ("b = False", "write true and false in small letters"),
        ("b = 0,5", "write a decimal number"),
        ("b = yeti", "a value is missing or mistyped"),
        ('b = "C:\\games"', "a lone backslash"),
        ("a = 2", "this key is given twice"),
    ],
)
def test_a_slip_in_toml_is_named_with_its_line(row, slip):
    with pytest.raises(FileError, match=f"^f: line 2: {slip}"):
        parse(f"a = 1\n{row}\nz = 1\n", "f", toml=True)


def test_a_repeated_key_at_the_size_limit_and_an_endless_one_are_refused():
    keys = "".join(f'"{n}":0,' for n in range(100_000))
    with pytest.raises(FileError, match="'99999' is given twice"):
        parse("{" + keys + '"99999":1}', "f")
    with pytest.raises(FileError, match="nested too deeply"):
        parse("a." * 5000 + "a = 1", "f", toml=True)


@pytest.mark.parametrize(
    ("folder", "text", "message"),
    [
        ("woth", "[evaluation]\ncheif = 1", "unknown key under [evaluation]: 'cheif'. Did you mean chief?"),
        ("hex", "[peoples.dwarfs]", "Did you mean dwarf?"),
        ("campaign", "[growth.deadwars.numbers]\nshrine = 1", "Did you mean shrines?"),
        ("deadwars", "[battle]\nrounds = 4\n[Battle]\nrounds = 5", "'battle' is given twice"),
    ],
)
def test_a_house_rule_that_would_be_ignored_is_named(home, folder, text, message):
    files.write_atomic(path := home.root / "content" / folder / "mine.toml", text.encode())
    ran = woth("check", path)
    assert (ran.status, message in ran.err) == (1, True)


@pytest.mark.parametrize(
    ("folder", "command"),
    [
        ("saves", "saves"),
        ("saves", "resume --plain"),
        ("rosters", "campaign list"),
        ("rosters", "campaign play --plain"),
        ("campaigns", "campaign list"),
        ("content/woth", "content"),
        ("warbands", "warband list"),
    ],
)
def test_an_unreadable_folder_is_named_with_the_cause(home, folder, command):
    (loop := home.root / folder).parent.mkdir(parents=True)
    loop.symlink_to(loop)  # which stops even root
    ran = woth(*command.split())
    assert ran.err.endswith(f"{loop}: too many levels of symbolic links\n")
    assert (ran.err.count("\n"), ran.out.startswith("No ")) == (1, False)


@pytest.mark.parametrize("command", ["campaign new fire", "content", "warband list"])
def test_an_unreadable_home_is_one_line(home, command):
    home.root.write_text("a file is in the way")
    (told,) = woth(*command.split()).err.splitlines()
    assert told.endswith(f"{home.root}: not a directory")


def test_having_no_home_folder_is_one_line(monkeypatch):
    for name in ("WOTH_HOME", "HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", lambda uid: {}[uid])
    ran = woth("saves")
    assert (ran.status, ran.err.count("\n"), "Set WOTH_HOME" in ran.err) == (1, 1, True)
    assert woth("--version").status == 0
