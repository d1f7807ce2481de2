"""The one loader: text, then raw data, then migrations, then a checked value."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from woth_tui.errors import Damaged, FileError, OurFault, TooNew, UserError
from woth_tui.storage import slips
from woth_tui.storage.files import SIZE_LIMIT, read_text
from woth_tui.storage.tidy import tidy
from woth_tui.text import fold, one_line

T = TypeVar("T")
Raw = dict[str, Any]
# tomllib takes the square of the number of parts in a key.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){50}""")


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Turn whatever is wrong with some data into one line that names where it came from."""
    try:
        yield
    except FileError:
        raise
    except RecursionError:
        raise Damaged(f"{source}: nested too deeply") from None
    except msgspec.ValidationError as error:  # a type's own check, to which msgspec has added the place
        problem, _, place = str(error).partition(" - at `$")
        place = place.strip(".`").replace("[...]", "")
        raise Damaged(one_line(f"{source}: at {place}: {problem}" if place else f"{source}: {problem}")) from error
    except (UserError, ValueError) as error:
        raise Damaged(one_line(f"{source}: {error}")) from error


@contextmanager
def checking(source: object) -> Iterator[None]:
    """Run our checks on a decoded file. What they refuse is the file's fault; their own failure is ours."""
    with blaming(source):
        try:
            yield
        except UserError:
            raise
        except Exception as error:
            raise OurFault(source, error) from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> Raw:
    table = dict(pairs)
    if len(table) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise UserError(f"'{key[:60]}' is given twice")
    return table


def parse(text: str, source: object, toml: bool = False) -> Raw:
    with blaming(source):
        if not toml and not text.strip():
            raise UserError("the file is empty")
        if toml and _ENDLESS_KEY.search(text):
            raise UserError("nested too deeply")
        try:
            # The standard parsers, since they give the line of a mistake.
            raw = tomllib.loads(text) if toml else json.loads(text, object_pairs_hook=_without_repeats)
        except tomllib.TOMLDecodeError as error:
            raise UserError(slips.in_toml(text, error)) from error
        except json.JSONDecodeError as error:
            raise UserError(slips.in_json(text, error)) from error
        if not isinstance(raw, dict):
            raise UserError("not a woth-tui file")
        return raw


def read_raw(path: Path, limit: int = SIZE_LIMIT) -> Raw:
    return parse(read_text(path, limit), path, toml=path.suffix.lower() == ".toml")


def convert(raw: Any, kind: type[T], source: object, sizes: dict[str, int] | None = None) -> T:
    with blaming(source):
        return msgspec.convert(tidy(raw, kind, sizes), kind)


def format_of(raw: Raw) -> str:
    """What a file says it is; empty if it does not say."""
    return next((fold(value) for key, value in raw.items() if fold(key) == "format" and isinstance(value, str)), "")


@dataclass(frozen=True)
class Format(Generic[T]):
    """One kind of file. `format` and `version` are added on writing and taken off on reading.

    `migrations[n]` turns the raw data of version n into that of version n + 1.
    """

    name: str
    kind: type[T]
    version: int = 1
    migrations: Mapping[int, Callable[[Raw], Raw]] = field(default_factory=dict)
    limit: int = SIZE_LIMIT

    def current(self, raw: Raw, source: object) -> Raw:
        """The raw data of this format's present version, without its header."""
        if (found := format_of(raw)) != self.name:
            what = f"a {one_line(found)[:40]} file" if found.startswith("woth-") else "not a woth-tui file"
            raise Damaged(f"{source}: {what}; expected format '{self.name}'")
        version = next((value for key, value in raw.items() if fold(key) == "version"), None)
        if type(version) is float and version.is_integer():
            version = int(version)
        if type(version) is not int or version < 1:
            raise Damaged(f"{source}: 'version' must be a whole number from 1 to {self.version}, with no quotes")
        if version > self.version:
            raise TooNew(f"{source}: written by a newer woth-tui (format version {version}); upgrade to open it")
        body = {key: value for key, value in raw.items() if fold(key) not in ("format", "version")}
        with blaming(source):
            for old in range(version, self.version):
                body = self.migrations[old](body)
        return body

    def from_raw(self, raw: Raw, source: object) -> T:
        return convert(self.current(raw, source), self.kind, source)

    def kind_of(self, raw: Any, source: object) -> type[T]:
        """The type of a value of this format that lies inside another file."""
        return self.kind

    def loads(self, text: str, source: str) -> T:
        """Load pasted JSON."""
        if len(text) > self.limit:
            raise FileError(f"{source}: too large; the limit is {self.limit >> 20} MiB")
        return self.from_raw(parse(text.lstrip("\ufeff"), source), source)

    def load(self, path: Path) -> T:
        return self.from_raw(read_raw(path, self.limit), path)

    def dumps(self, value: T, pretty: bool = True) -> bytes:
        body = msgspec.json.encode(value)[1:]
        comma = b"" if body == b"}" else b","
        data = b'{"format":"%s","version":%d%s%s' % (self.name.encode(), self.version, comma, body)
        return (msgspec.json.format(data, indent=2) if pretty else data) + b"\n"
