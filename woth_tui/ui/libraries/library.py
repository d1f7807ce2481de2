"""The library screen that warbands, councils and scenarios share: a list, a preview, and the usual file chores."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.widget import Widget

from woth_tui.errors import UserError
from woth_tui.game.view import Line
from woth_tui.storage.drafts import Draft, DraftFile
from woth_tui.storage.library import Item, Library, LibraryDocument
from woth_tui.ui.dialogs import AskText, Confirm, PasteBox
from woth_tui.ui.editors.editor import Editor, offer_drafts
from woth_tui.ui.libraries import sharing
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage

T = TypeVar("T", bound=Any)


class LibraryScreen(Page[str], Generic[T]):
    """Dismisses with the name picked. A subclass gives `open_library`, `lines` and `editor`, and binds its own keys.

    For a preview that is not text, override `beside` and `preview` instead of `lines`.
    """

    BINDINGS = [
        Binding("r", "rename", "rename"),
        Binding("c", "copy", "copy"),
        Binding("d", "delete", "delete"),
        Binding("v", "view", "view JSON"),
        Binding("p", "paste", "paste"),
        Binding("P", "publish", "publish"),
        Binding("w", "withdraw", "withdraw"),
    ]
    library: Library[T]
    items: list[Item[T]]

    def open_library(self) -> Library[T]:
        raise NotImplementedError

    def lines(self, value: T) -> list[Line]:
        raise NotImplementedError

    def editor(self, subject: Item[T] | T) -> Editor[T]:
        """For a file, or for something new."""
        raise NotImplementedError

    def beside(self) -> Widget:
        return VerticalScroll(Passage(id="preview"), classes="beside")

    def preview(self, item: Item[T]) -> None:
        lines = [sharing.problem(self.app.home, item)] if item.value is None else self.lines(item.value)
        self.query_one("#preview", Passage).show(*sharing.credit(item), *lines)

    def picked(self, item: Item[T]) -> None:
        """Enter was pressed on a file that loads."""
        self.dismiss(item.name)

    def body(self) -> ComposeResult:
        self.library, self.items, self.menu = self.open_library(), [], Menu()
        yield Container(self.menu, self.beside(), classes="split")

    def on_mount(self) -> None:
        self.reload()
        left = DraftFile(self.app.home, self.library.form).left_behind()
        self.call_later(offer_drafts, self.app, left, self.offers, self.resume)

    def offers(self, draft: Draft[T] | None) -> bool:
        """A draft of part of another file belongs to that file's editor, for as long as the file is there."""
        return draft is None or not draft.origin.part or not (self.app.home.root / draft.origin.file).exists()

    def resume(self, file: DraftFile[T]) -> None:
        editor = self.editor(file.read().value)
        editor.take_up(file)
        self.show(editor)

    def show(self, editor: Editor[T]) -> None:
        document = editor.document
        assert isinstance(document, LibraryDocument)
        self.app.push_screen(editor, lambda _: self.reload(document.item))

    def action_edit(self) -> None:
        with self.chore():
            self.show(self.editor(self.library.fresh(self.item)))

    def list_items(self) -> list[Item[T]]:
        """The player's own, the ready-made, and the club's."""
        items = self.library.items()
        return [*items, *sharing.listed(self.app, self.library, items)]

    def row(self, item: Item[T]) -> Line:
        return sharing.named(item)

    def reload(self, at: Item[T] | None = None) -> None:
        self.items = self.list_items()
        rows = map(self.row, self.items)
        self.menu.fill(rows, next((n for n, item in enumerate(self.items) if at and item.path == at.path), None))
        self.app.tell_skipped()

    @property
    def item(self) -> Item[T]:
        """The highlighted file. Like `value`, it raises UserError, so use it inside `app.reporting()`."""
        if self.menu.highlighted is None:
            raise UserError(f"There is no {self.library.noun} yet.")
        return self.items[self.menu.highlighted]

    @property
    def value(self) -> T:
        return self.library.fresh(self.item).usable

    @contextmanager
    def chore(self) -> Iterator[None]:
        """Report what goes wrong, and list the files again, as another program may be the cause."""
        with self.app.reporting():
            try:
                yield
            except UserError:
                self.reload()
                raise

    def on_option_list_option_highlighted(self) -> None:
        if self.menu.highlighted is not None:
            self.preview(sharing.opened(self.library, self.item))

    def on_option_list_option_selected(self) -> None:
        with self.chore():
            if self.value and self.is_active:
                self.picked(self.library.fresh(self.item))

    def action_rename(self) -> None:
        def rename(name: str) -> None:
            with self.chore():
                if name:
                    self.reload(self.library.rename(item, name))

        with self.chore():
            item = self.library.fresh(self.item)
            question = "A name for your copy of it:" if item.read_only else "Its new name:"
            self.app.ask(AskText(question, item.usable.name), rename)

    def action_copy(self) -> None:
        with self.chore():
            self.reload(self.library.add(self.value))

    def action_delete(self) -> None:
        def delete(_: object = None) -> None:
            with self.chore():
                self.library.delete(item)
                self.reload()

        with self.chore():
            item = self.item
            if item.publication:
                self.action_withdraw()
            elif item.shipped:
                delete()  # which is refused, with the reason
            else:
                self.app.ask(Confirm(f"Delete '{item.name}' for good?"), delete)

    def action_view(self) -> None:
        with self.chore():
            self.app.push_screen(Reader(self.item.name, self.library.form.dumps(self.value).decode()))

    def action_paste(self) -> None:
        def add(text: str) -> None:
            if text:
                self.reload(self.library.add(self.library.paste(text)))

        self.app.ask(PasteBox(self.library.noun), add)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("publish", "withdraw") or self.app.lobby is not None

    def action_publish(self) -> None:
        with self.chore():
            sharing.publish(self.app, self.library, self.item, self.reload)

    def action_withdraw(self) -> None:
        """On something of the player's own, it is the copy that they published."""
        with self.chore():
            item = self.item
            twin = None if item.shipped else self.library.published_as(item.name)
            sharing.withdraw(self.app, twin or item, self.reload)
