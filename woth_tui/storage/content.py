"""Rule tables: the shipped TOML files of a folder, with the player's house rules laid over them."""

from fnmatch import fnmatchcase
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from woth_tui.errors import FileError, UserError
from woth_tui.storage.files import listing, read_text
from woth_tui.storage.formats import Raw, blaming, convert, read_raw
from woth_tui.text import fold, pick

T = TypeVar("T", bound=msgspec.Struct)
# Tables whose keys the program looks up, so that a new one would be ignored. `*` is any key.
FIXED_KEYS = ("evaluation", "monsters", "peoples", "expeditions", "growth.*.numbers")
AS_WRITTEN = "as-written"  # a folder with a file for each game, and the option's value that lays it over the tables


class Passage(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    standard: str
    written: str = ""


class Original(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What must change in a game's tables and rulebook to give its designer's own rules."""

    tables: Raw
    rulebook: tuple[Passage, ...] = ()


def shipped(folder: str) -> Path:
    """`content` or `campaigns`: inside the package when installed, at the root of a checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_data" / folder
    return installed if installed.is_dir() else package.parent / folder


def overlay(base: Raw, changes: Raw) -> Raw:
    """Tables merge key by key, whatever the keys' letter case; anything else is replaced."""
    merged, known, seen = dict(base), {fold(key): key for key in base}, set()
    for typed, value in changes.items():
        key = known.get(fold(typed), typed)
        if key in seen:
            raise UserError(f"'{key}' is given twice")
        seen.add(key)
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlay(base[key], value) if both_tables else value
    return merged


def _unless_changed(written: Raw, usual: Raw, housed: Raw) -> Raw:
    """The values as written, less those that house rules have changed. A mere copy of a usual value is no change."""
    kept = {}
    for key, value in written.items():
        if isinstance(value, dict) and key in usual:
            kept[key] = _unless_changed(value, usual[key], housed[key])
        elif housed.get(key) == usual.get(key):
            kept[key] = value
    return kept


def _check_keys(base: Raw, changed: Raw, place: str = "") -> None:
    """Only house rules are held to this: a save keeps whatever tables it began with."""
    fixed = any(fnmatchcase(place, pattern) for pattern in FIXED_KEYS)
    for key, value in changed.items():
        if fixed and key not in base:
            pick(key, base, f"key under [{place}]:")
        elif isinstance(value, dict) and isinstance(base.get(key), dict):
            _check_keys(base[key], value, f"{place}.{key}" if place else key)


class Content:
    """`problems` gathers a line for each house-rule file, and each folder of the player's, that had to be skipped."""

    def __init__(self, house: Path | None = None) -> None:
        self.root = shipped("content")
        self.house = house
        self.problems: list[str] = []
        self._loaded: dict[tuple[str, type], Any] = {}
        self._written: dict[tuple[str, type], Any] = {}
        self._skipped: set[Path] = set()

    def text(self, relative: str) -> str:
        return read_text(self.root / relative)

    def listing(self, folder: Path, suffix: str) -> list[Path]:
        """The files in a folder of the player's that we can do without."""
        try:
            return listing(folder, suffix)
        except FileError as error:
            if str(error) not in self.problems:
                self.problems.append(str(error))
            return []

    def house_files(self, folder: str) -> list[Path]:
        return self.listing(self.house / folder, ".toml") if self.house else []

    def tables(self, folder: str, kind: type[T], prefix: str = "") -> T:
        """All of a folder's files as one value. `kind` may take just some of the top-level tables.

        If all that it takes is in the shipped files whose names have a `prefix`, the others need not be read.
        """
        if (folder, kind) not in self._loaded:
            house = [path for path in self.house_files(folder) if path not in self._skipped]
            merged, problems = self._merge(folder, kind, house, "" if house else prefix)
            if problems:  # a file is skipped whole, even by readers of its sound tables, or they would disagree
                self._loaded = {key: each for key, each in self._loaded.items() if key[0] != folder}
                self._written.clear()
                self._skipped.update(problems)
                self.problems += problems.values()
            self._loaded[folder, kind] = merged
        value: T = self._loaded[folder, kind]
        return value

    def original(self, folder: str) -> Original:
        path = self.root / AS_WRITTEN / f"{folder}.toml"
        with blaming(path):
            return msgspec.convert(read_raw(path), Original)

    def as_written(self, folder: str, kind: type[T]) -> T:
        """A game's tables without our changes to its designer's rules. House rules still lie on top."""
        self.tables(folder, kind)  # finds the house rules that must be skipped
        if (folder, kind) not in self._written:
            usual = self.shipped_tables(folder)
            house = (read_raw(path) for path in self.house_files(folder) if path not in self._skipped)
            housed = reduce(overlay, house, usual)
            raw = overlay(housed, _unless_changed(self.original(folder).tables, usual, housed))
            wanted = {key: value for key, value in raw.items() if key in kind.__struct_encode_fields__}
            source = "your house rules do not fit the rules as written"
            self._written[folder, kind] = convert(wanted | {"as_written": True}, kind, source)
        value: T = self._written[folder, kind]
        return value

    def check(self, folder: str, kind: type[T], path: Path) -> T:
        """Raise what is wrong with a house-rule file, laid over the files that would come before it."""
        earlier = [other for other in self.house_files(folder) if other.name < path.name]
        merged, problems = self._merge(folder, kind, [*earlier, path])
        if path in problems:
            raise FileError(problems[path])
        return merged

    def shipped_tables(self, folder: str, prefix: str = "") -> Raw:
        raw: Raw = {}
        for path in listing(self.root / folder, ".toml"):
            if path.name.startswith(prefix):
                raw = overlay(raw, read_raw(path))
        return raw

    def _merge(self, folder: str, kind: type[T], house: list[Path], prefix: str = "") -> tuple[T, dict[Path, str]]:
        wanted, problems = kind.__struct_encode_fields__, {}

        def decode(raw: Raw, source: Path) -> T:
            return convert({key: value for key, value in raw.items() if key in wanted}, kind, source)

        raw = self.shipped_tables(folder, prefix)
        value = decode(raw, self.root / folder)
        for path in house:
            try:
                with blaming(path):
                    changes = read_raw(path)
                    for key in changes:
                        pick(key, raw, "table")
                    changed = overlay(raw, changes)
                    _check_keys(raw, changed)
                value, raw = decode(changed, path), changed
            except FileError as error:
                problems[path] = str(error)
        return value, problems
