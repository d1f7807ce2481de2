"""A library of named files of one format: the player's own, the ready-made ones, and on a server the club's."""

import dataclasses
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from woth_tui.errors import FileError, UserError
from woth_tui.storage import files
from woth_tui.storage.drafts import Document, Draft, Origin
from woth_tui.storage.formats import Format, blaming
from woth_tui.storage.home import Home
from woth_tui.storage.published import PUBLISHED, Publication
from woth_tui.text import NAME_LIMIT, fold, pick, tidy_name

T = TypeVar("T", bound=Any)  # a Struct with a `name`
LOCK_NAME = "shelf"  # as in 1.0.0, which may be running in the same home
MOST_PUBLISHED = 30  # by one player in one library, so that nobody can swamp everyone's lists


@dataclasses.dataclass(frozen=True)
class Item(Generic[T]):
    """A file in the library. One that does not load has a `problem` and no `value`.

    One of the club's has no `value` until `Library.fresh` has read it.
    """

    name: str
    path: Path
    shipped: bool  # it is not the player's: ready-made, or the club's
    value: T | None
    problem: str = ""
    warning: str = ""  # why it was just saved as a copy
    publication: Publication | None = None

    @property
    def read_only(self) -> bool:
        """Ready-made, or written by hand in TOML, whose comments and layout we would lose."""
        return self.shipped or self.path.suffix.lower() == ".toml"

    @property
    def usable(self) -> T:
        if self.value is None:
            raise FileError(self.problem)
        return self.value


class Library(Generic[T]):
    """`check` raises UserError for a value that decodes but cannot be used."""

    suffixes: tuple[str, ...] = (".json",)  # of the files that it reads; it writes only the first kind

    def __init__(self, home: Home, folder: str, form: Format[T], check: Callable[[T], object] = lambda _: None) -> None:
        self.home, self.form, self.check = home, form, check
        self.folder = home.root / folder
        self.ready_made = home.content.root / folder
        self.published = home.root / PUBLISHED / folder
        self.noun = form.name.removeprefix("woth-")

    def read(self, path: Path) -> T:
        return self._checked(self.form.load(path), path)

    def paste(self, text: str) -> T:
        return self._checked(self.form.loads(text, "the pasted text"), "the pasted text")

    def _checked(self, value: T, source: object) -> T:
        with blaming(source):
            self.check(value)
        return value

    def items(self) -> list[Item[T]]:
        """The player's own, and then the ready-made. A broken file hides no other."""
        return [
            self._item(path)
            for folder in (self.folder, self.ready_made)
            for path in sorted(each for kind in self.suffixes for each in self.home.content.listing(folder, kind))
        ]

    def _item(self, path: Path) -> Item[T]:
        shipped = path.parent == self.ready_made
        try:
            value = self.read(path)
        except FileError as error:
            return Item(tidy_name(path.stem), path, shipped, None, str(error))
        return Item(value.name, path, shipped, value)

    def shared(self, beside: Iterable[Item[T]] | None = None) -> list[Item[T]]:
        """The club's, unread, under names that no other item has. Give `items()` as `beside` if it is at hand."""
        club = self.home.club
        publications = club.publications(self.folder.name, self.suffixes) if club else []
        if not publications:
            return []
        others = self.items() if beside is None else beside
        taken = {fold(name) for item in others for name in (item.name, item.path.stem)}
        found: list[Item[T]] = []
        for each in publications:
            name = next(label for label in map(each.label, count(1)) if fold(label) not in taken)
            taken.add(fold(name))
            problem = "" if each.format == self.form.name else f"'{name}' is damaged."
            found.append(Item(name, each.path, True, None, problem, publication=each))
        return found

    def takes(self, publication: Publication) -> bool:
        """Is it of use to whoever chooses from this library?"""
        return publication.format == self.form.name

    def offered(self, beside: Iterable[Item[T]] | None = None) -> dict[str, str]:
        """The club's names to choose from, with a line on each."""
        return {
            item.name: f"{each.credit} {each.about}".strip()
            for item in self.shared(beside)
            if (each := item.publication) and self.takes(each)
        }

    def _opened(self, item: Item[T]) -> Item[T]:
        if not item.path.exists():
            raise UserError(f"'{item.name}' has been withdrawn.")
        try:
            return dataclasses.replace(item, value=self.read(item.path), problem="")
        except FileError as error:
            cause = str(error).removeprefix(f"{item.path}: ")
            return dataclasses.replace(item, value=None, problem=f"'{item.name}' cannot be used: {cause}")

    def names(self) -> list[str]:
        items = self.items()
        return list(dict.fromkeys([*(item.name for item in items if item.value is not None), *self.offered(items)]))

    def find(self, typed: str) -> Item[T]:
        """By path, by the name inside a file, or by a file's own name. One of the club's needs its author too."""
        if path := self.home.typed_path(typed):
            return self._item(path)
        items = self.items()
        for item in items:
            if fold(typed) in (fold(item.name), fold(item.path.stem), fold(item.path.name)):
                return item
        shared = {item.name: item for item in self.shared(items) if item.publication and self.takes(item.publication)}
        name = pick(typed, [*(item.name for item in items if item.value or not item.shipped), *shared], self.noun)
        return self._opened(shared[name]) if name in shared else next(item for item in items if item.name == name)

    def get(self, typed: str) -> T:
        return self.find(typed).usable

    def free_name(self, name: str, but: Path | None = None) -> str:
        """`name`, or `name 2`, `name 3`... if a file other than `but` has it."""
        taken = {fold(item.name) for item in (*self.items(), *self.shared([])) if item.path != but}
        name = tidy_name(name) or "Unnamed"
        tries = (name if n == 1 else f"{name[: NAME_LIMIT - 5]} {n}" for n in range(1, len(taken) + 2))
        return next(candidate for candidate in tries if fold(candidate) not in taken)

    def add(self, value: T) -> Item[T]:
        """Keep a new file, under a numbered name if its own is taken. This is also how to copy."""
        self.home.check_room()
        with files.locked(self.folder / LOCK_NAME):
            return self._add(value)

    def _add(self, value: T) -> Item[T]:
        value = replace(value, name=self.free_name(value.name))
        return self._write(files.unused(self.folder, value.name), value)

    def overtaken(self, item: Item[T]) -> str:
        """What has been done to an item's file since it was read, if anything."""
        if item.shipped or (now := self._item(item.path).value) == item.value:
            return ""
        done = "changed" if now or item.path.exists() else "renamed or deleted"
        return f"'{item.name}' has been {done} elsewhere."

    def update(self, item: Item[T], value: T) -> Item[T]:
        """Save changes, a new name included. They become a copy if the file is read-only, or has been overtaken."""
        if item.read_only:
            return self.add(value)
        with files.locked(self.folder / LOCK_NAME):
            if not (warning := self.overtaken(item)):
                return self._update(item, value)
            if (now := self._item(item.path)).value == value:
                return now
            self.home.check_room()
            copy = self._add(value)
            return dataclasses.replace(
                copy, warning=f"{warning} Yours is saved as '{copy.name}', and replaces nothing."
            )

    def rename(self, item: Item[T], name: str) -> Item[T]:
        """Rename what the file holds now. A read-only one is copied."""
        if item.read_only:
            return self.add(replace(item.usable, name=name))
        with files.locked(self.folder / LOCK_NAME):
            now = self.fresh(item)
            return self._update(now, replace(now.usable, name=name))

    def fresh(self, item: Item[T]) -> Item[T]:
        """An item as its file is now. Raises UserError if that is gone."""
        if item.publication:
            return self._opened(item)
        if not (warning := self.overtaken(item)):
            return item
        if not item.path.exists():
            raise UserError(warning)
        return self._item(item.path)

    def _update(self, item: Item[T], value: T) -> Item[T]:
        if item.value is None:
            raise FileError(item.problem)
        name = tidy_name(value.name)
        if name != item.name and self.free_name(name, but=item.path) != name:
            raise UserError(f"There is already a {self.noun} called '{name}'." if name else "It needs a name.")
        saved = self._write(item.path, replace(value, name=name))
        if fold(name) == fold(item.name) or item.path.parent != self.folder:
            return saved
        files.move(item.path, target := files.unused(self.folder, name))
        return Item(name, target, False, saved.value)

    def _write(self, path: Path, value: T) -> Item[T]:
        self.check(value)
        data = self.form.dumps(value)
        value = self.form.loads(data.decode(), str(path))  # as it will be read, so that it is not taken for a change
        files.write_atomic(path, data, keep_previous=True)
        return Item(value.name, path, False, value)

    def delete(self, item: Item[T]) -> None:
        if item.shipped:
            raise UserError(f"'{item.name}' is ready-made, and cannot be deleted.")
        with files.locked(self.folder / LOCK_NAME):
            if warning := self.overtaken(item):
                raise UserError(f"{warning} Nothing was deleted here.")
            files.remove(item.path)

    def published_as(self, name: str) -> Item[T] | None:
        """The player's own publication of something with this name."""
        mine = (item for item in self.shared() if item.path.parent == self.published)
        return next((item for item in mine if item.publication and fold(item.publication.name) == fold(name)), None)

    def publish(self, value: T) -> Item[T]:
        """Give the club a copy, in place of the player's last of that name. Later changes do not reach it."""
        self.check(value)
        with files.locked(self.published):
            if old := self.published_as(value.name):
                path = old.path
            elif len(files.listing(self.published, ".json")) >= MOST_PUBLISHED:
                raise UserError(f"You have published {MOST_PUBLISHED} {self.noun}s, which is the limit. Withdraw one.")
            else:
                self.home.check_room()
                path = files.unused(self.published, value.name)
            files.write_atomic(path, self.form.dumps(value))
        if item := self.published_as(value.name):
            return item
        files.remove(path)
        raise UserError("Only a player on a server can publish.")


class LibraryDocument(Document[T]):
    """An item of a library in an editor, or something new for it. `check` is for drafts, which need not be legal."""

    def __init__(self, library: Library[T], item: Item[T] | None, check: Callable[[T], object] | None = None) -> None:
        self.library, self.form, self._check = library, library.form, check or library.check
        self.point_at(item)

    def point_at(self, item: Item[T] | None) -> None:
        self.item, self.saved = item, item.usable if item else None
        if item is None:
            self.origin = Origin()
        elif item.shipped:
            self.origin = Origin(item.path.name, ready_made=True)
        else:
            self.origin = Origin.at(self.library.home, item.path)

    def take_up(self, draft: Draft[T]) -> None:
        origin, saved = draft.origin, draft.saved
        folder = self.library.ready_made if origin.ready_made else self.library.home.root
        self.point_at(Item(saved.name, folder / origin.file, origin.ready_made, saved) if saved else None)

    def check(self, value: T) -> None:
        self._check(value)

    def overtaken(self) -> str:
        warning = self.library.overtaken(self.item) if self.item else ""
        return f"{warning} Saving will keep yours apart." if warning else ""

    def save(self, value: T) -> str:
        item = self.library.update(self.item, value) if self.item else self.library.add(value)
        self.point_at(item)
        return item.warning
