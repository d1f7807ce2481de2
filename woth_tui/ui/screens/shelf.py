"""The library screen that warbands, councils and scenarios share: a list, a preview, and the usual file chores."""

from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.widget import Widget

from woth_tui.errors import FileError, UserError
from woth_tui.storage.shelf import Item, Shelf
from woth_tui.ui.dialogs import AskText, Confirm, PasteBox
from woth_tui.ui.page import Page
from woth_tui.ui.screens.reader import Reader
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage
from woth_tui.view import Line, Span, line

T = TypeVar("T", bound=Any)


class ShelfScreen(Page[str], Generic[T]):
    """Dismisses with the name picked. A subclass gives `open_shelf` and `lines`, and binds its own new and edit keys.

    For a preview that is not text, override `beside` and `preview` instead of `lines`.
    """

    BINDINGS = [
        Binding("r", "rename", "rename"),
        Binding("c", "copy", "copy"),
        Binding("d", "delete", "delete"),
        Binding("v", "view", "view JSON"),
        Binding("p", "paste", "paste"),
    ]
    shelf: Shelf[T]
    items: list[Item[T]]

    def open_shelf(self) -> Shelf[T]:
        raise NotImplementedError

    def lines(self, value: T) -> list[Line]:
        raise NotImplementedError

    def beside(self) -> Widget:
        return VerticalScroll(Passage(id="preview"), classes="beside")

    def preview(self, item: Item[T]) -> None:
        problem = [line(Span(self.app.home.without_paths(item.problem), "bad"))]
        self.query_one("#preview", Passage).show(*(problem if item.value is None else self.lines(item.value)))

    def picked(self, item: Item[T]) -> None:
        """Enter was pressed on a file that loads."""
        self.dismiss(item.name)

    def body(self) -> ComposeResult:
        self.shelf, self.items, self.menu = self.open_shelf(), [], Menu()
        yield Container(self.menu, self.beside(), classes="split")

    def on_mount(self) -> None:
        self.reload()

    def list_items(self) -> list[Item[T]]:
        return self.shelf.items()

    def reload(self, at: Item[T] | None = None) -> None:
        self.items = self.list_items()
        rows = [line(Span(item.name, "bad" if item.problem else "" if item.shipped else "key")) for item in self.items]
        self.menu.fill(rows, next((n for n, item in enumerate(self.items) if at and item.path == at.path), None))
        self.app.tell_skipped()

    @property
    def item(self) -> Item[T]:
        """The highlighted file. Like `value`, it raises UserError, so use it inside `app.reporting()`."""
        if self.menu.highlighted is None:
            raise UserError(f"There is no {self.shelf.noun} yet.")
        return self.items[self.menu.highlighted]

    @property
    def value(self) -> T:
        if (value := self.item.value) is None:
            raise FileError(self.item.problem)
        return value

    def keep(self, value: T | None, item: Item[T] | None = None) -> None:
        """Save a new value, or a change to an item. None, from a cancelled editor, does nothing."""
        if value is not None:
            with self.app.reporting():
                self.reload(self.shelf.update(item, value) if item else self.shelf.add(value))

    def on_option_list_option_highlighted(self) -> None:
        if self.menu.highlighted is not None:
            self.preview(self.item)

    def on_option_list_option_selected(self) -> None:
        with self.app.reporting():
            if self.value and self.is_active:
                self.picked(self.item)

    def action_rename(self) -> None:
        with self.app.reporting():
            item, value = self.item, self.value
            question = "A name for your copy of it:" if item.shipped else "Its new name:"
            self.app.push_screen(
                AskText(question, item.name), lambda n: self.keep(replace(value, name=n) if n else None, item)
            )

    def action_copy(self) -> None:
        with self.app.reporting():
            self.keep(self.value)

    def action_delete(self) -> None:
        def delete(sure: bool | None) -> None:
            with self.app.reporting():
                if sure:
                    self.shelf.delete(self.item)
                    self.reload()

        with self.app.reporting():
            if self.item.shipped:
                delete(True)  # which is refused, with the reason
            else:
                self.app.push_screen(Confirm(f"Delete '{self.item.name}' for good?"), delete)

    def action_view(self) -> None:
        with self.app.reporting():
            self.app.push_screen(Reader(self.item.name, self.shelf.form.dumps(self.value).decode()))

    def action_paste(self) -> None:
        def add(text: str | None) -> None:
            with self.app.reporting():
                self.keep(self.shelf.paste(text) if text else None)

        self.app.push_screen(PasteBox(self.shelf.noun), add)
