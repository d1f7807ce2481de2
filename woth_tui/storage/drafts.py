"""Unsaved work. An editor writes its draft at every change, legal or not, and holds the draft's lock while it lives.

So a draft that nobody holds was left behind, however its program ended.
"""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from woth_tui.engine.values import Value
from woth_tui.errors import FileError
from woth_tui.storage import files
from woth_tui.storage.formats import Format, convert, read_raw
from woth_tui.storage.home import Home

T = TypeVar("T", bound=Any)  # a Struct with a `name`


class Origin(Value, frozen=True):
    """Where some work is saved. Work that is new has no `file`."""

    file: str = ""  # from the home folder, if it lies there
    part: str = ""  # of a file that holds more than this
    ready_made: bool = False

    @classmethod
    def at(cls, home: Home, path: Path, part: str = "") -> "Origin":
        path, root = path.absolute(), home.root.absolute()
        return cls((path.relative_to(root) if path.is_relative_to(root) else path).as_posix(), part)


class Draft(Value, Generic[T], frozen=True):
    origin: Origin
    saved: T | None  # what the origin held when the work began, to tell whether it has changed since
    value: T


def drafts_folder(home: Home, noun: str) -> Path:
    return home.root / "drafts" / noun


class DraftFile(Generic[T]):
    """The place of one draft of a value of some format. It has a `path` only while it holds that file's lock."""

    def __init__(self, home: Home, of: Format[T]) -> None:
        self.home, self.of, self.folder = home, of, drafts_folder(home, of.name.removeprefix("woth-"))
        self.form: Format[Draft[T]] = Format("woth-draft", Draft[of.kind])  # type: ignore[name-defined]
        self.path: Path | None = None
        self._lock = ExitStack()

    def left_behind(self) -> Iterator["DraftFile[T]"]:
        """Each draft of this format that no editor has open. The caller must release or discard it."""
        for path in files.listing(self.folder, ".json"):
            other = DraftFile(self.home, self.of)
            if other._hold(path, existing=True):
                yield other

    def _hold(self, path: Path, existing: bool) -> bool:
        with suppress(FileError):
            self._lock.enter_context(files.locked(path, patience=0))
            if (path in files.listing(self.folder, ".json")) == existing:
                self.path = path
                return True
        self.release()
        return False

    def read(self) -> Draft[T]:
        assert self.path
        raw = self.form.current(read_raw(self.path), self.path)
        kind: Any = Draft[self.of.kind_of(raw.get("value"), self.path)]  # type: ignore[misc]
        draft: Draft[T] = convert(raw, kind, self.path)
        return draft

    def write(self, draft: Draft[T]) -> None:
        if self.path is None:
            self.home.check_room()
            for number in count(1):
                if self._hold(self.folder / f"{number}.json", existing=False):
                    break
        assert self.path
        files.write_atomic(self.path, self.form.dumps(draft, pretty=False))

    def discard(self) -> None:
        if self.path:
            files.remove(self.path)
        self.release()

    def release(self) -> None:
        """Leave the draft for whoever comes next."""
        self._lock.close()
        self.path = None


class Document(Generic[T]):
    """What an editor works on: `saved` is what it held when it was last read or written here."""

    form: Format[T]
    origin: Origin
    saved: T | None

    def take_up(self, draft: Draft[T]) -> None:
        """Go back to what was known when the draft was written."""
        self.saved = draft.saved

    def check(self, value: T) -> None:
        """Raise UserError for a draft that cannot even be shown, since house rules have changed."""
        raise NotImplementedError

    def overtaken(self) -> str:
        """What another program has done to it since, if anything."""
        raise NotImplementedError

    def save(self, value: T) -> str:
        """Never erases another program's work. Returns a warning if it had to be saved elsewhere."""
        raise NotImplementedError
