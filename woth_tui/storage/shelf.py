"""A library of named files of one format: the player's own, and the ready-made ones that ship."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from woth_tui.errors import FileError, UserError
from woth_tui.storage import files
from woth_tui.storage.formats import Format, blaming
from woth_tui.storage.home import Home
from woth_tui.text import NAME_LIMIT, fold, pick, tidy_name

T = TypeVar("T", bound=Any)  # a Struct with a `name`
RESCUED = " (unsaved)"


@dataclass(frozen=True)
class Item(Generic[T]):
    """A file on the shelf. One that does not load has a `problem` and no `value`."""

    name: str
    path: Path
    shipped: bool
    value: T | None
    problem: str = ""


class Shelf(Generic[T]):
    """`check` raises UserError for a value that decodes but cannot be used."""

    def __init__(self, home: Home, folder: str, form: Format[T], check: Callable[[T], object] = lambda _: None) -> None:
        self.home, self.form, self.check = home, form, check
        self.folder = home.root / folder
        self.ready_made = home.content.root / folder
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
        """The player's own first. A broken file hides no other."""
        return [
            self._item(path) for folder in (self.folder, self.ready_made) for path in files.listing(folder, ".json")
        ]

    def _item(self, path: Path) -> Item[T]:
        shipped = path.parent == self.ready_made
        try:
            value = self.read(path)
        except FileError as error:
            return Item(tidy_name(path.stem), path, shipped, None, str(error))
        return Item(value.name, path, shipped, value)

    def names(self) -> list[str]:
        return list(dict.fromkeys(item.name for item in self.items() if item.value is not None))

    def find(self, typed: str) -> Item[T]:
        """By path, by the name inside a file, or by a file's own name."""
        if path := self.home.typed_path(typed):
            return self._item(path)
        items = self.items()
        for item in items:
            if fold(typed) in (fold(item.name), fold(item.path.stem), fold(item.path.name)):
                return item
        name = pick(typed, (item.name for item in items), self.noun)
        return next(item for item in items if item.name == name)

    def get(self, typed: str) -> T:
        item = self.find(typed)
        if item.value is None:
            raise FileError(item.problem)
        return item.value

    def free_name(self, name: str, but: Path | None = None) -> str:
        """`name`, or `name 2`, `name 3`... if a file other than `but` has it."""
        taken = {fold(item.name) for item in self.items() if item.path != but}
        name = tidy_name(name) or "Unnamed"
        tries = (name if n == 1 else f"{name[: NAME_LIMIT - 5]} {n}" for n in range(1, len(taken) + 2))
        return next(candidate for candidate in tries if fold(candidate) not in taken)

    def add(self, value: T) -> Item[T]:
        """Keep a new file, under a numbered name if its own is taken. This is also how to copy."""
        self.home.check_room()
        with files.locked(self.folder / "shelf"):
            value = replace(value, name=self.free_name(value.name))
            return self._write(files.unused(self.folder, value.name), value)

    def rescue(self, value: T) -> str:
        """Keep changes that the program's closing cut short, beside their original, and say what became of them."""
        name = value.name.removesuffix(RESCUED)[: NAME_LIMIT - len(RESCUED)] + RESCUED
        try:
            return f"Your changes are kept as the {self.noun} '{self.add(replace(value, name=name)).name}'."
        except UserError as error:
            return self.home.without_paths(f"Your changes could not be kept: {error}")

    def update(self, item: Item[T], value: T) -> Item[T]:
        """Save changes, a new name included. Changes to a ready-made file become a copy."""
        if item.shipped:
            return self.add(value)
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
        files.write_atomic(path, self.form.dumps(value), keep_previous=True)
        return Item(value.name, path, False, value)

    def delete(self, item: Item[T]) -> None:
        if item.shipped:
            raise UserError(f"'{item.name}' is ready-made, and cannot be deleted.")
        files.remove(item.path)
