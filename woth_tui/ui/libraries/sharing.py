"""What every library's screen does with the club's things: listing, crediting, publishing and withdrawing them."""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from rich.cells import cell_len

from woth_tui.errors import UserError
from woth_tui.game.view import Line, Span, line
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item, Library
from woth_tui.text import NAME_LIMIT, cut
from woth_tui.ui.app import WothApp
from woth_tui.ui.dialogs import Confirm

T = TypeVar("T", bound=Any)


def listed(app: WothApp, library: Library[T], beside: Iterable[Item[T]] | None = None) -> list[Item[T]]:
    """A damaged file is shown only to those who can remove it."""
    items = library.shared(beside)
    if not any(item.problem for item in items):
        return items
    from woth_tui.club.library import may_withdraw

    return [item for item in items if not item.problem or (app.lobby and may_withdraw(app.lobby, item))]


def opened(library: Library[T], item: Item[T]) -> Item[T]:
    """Fit to be previewed."""
    try:
        return library.fresh(item) if item.publication else item
    except UserError as error:
        return dataclasses.replace(item, problem=str(error))


def named(item: Item[T], width: int = 2 * NAME_LIMIT) -> Line:
    """Where there is too little room, an author keeps their name and the thing loses the end of its own."""
    tone = "bad" if item.problem else "" if item.shipped else "key"
    if not item.publication:
        return line(Span(item.name, tone))
    name, _, author = item.name.rpartition(" ")
    return line(Span(cut(name, max(width - cell_len(author) - 1, 6)), tone), Span(f" {author}", "dim"))


def credit(item: Item[T]) -> list[Line]:
    return [line(Span(item.publication.credit, "dim"))] if item.publication else []


def problem(home: Home, item: Item[T]) -> Line:
    return line(Span(home.without_paths(item.problem), "bad"))


def publish(app: WothApp, library: Library[T], item: Item[T], then: Callable[[], object]) -> None:
    from woth_tui.club import library as club

    def go_ahead(_: object = None) -> None:
        app.tell(f"Published. Everyone can now choose '{club.publish(library, item).name}'.")
        then()

    old = None if item.shipped else library.published_as(item.name)
    if old and opened(library, old).value != library.fresh(item).value:
        app.ask(Confirm(f"You have published another '{item.name}'. Put this one in its place?"), go_ahead)
    else:
        go_ahead()


def withdraw(app: WothApp, item: Item[T], then: Callable[[], object]) -> None:
    from woth_tui.club import library as club

    def go_ahead(_: object) -> None:
        club.withdraw(app.lobby, item)
        then()

    act = "Withdraw" if club.is_author(app.lobby, club.check_withdrawal(app.lobby, item)) else "Take down"
    app.ask(Confirm(f"{act} '{item.name}'? Games under way go on, and anyone who has a copy keeps it."), go_ahead)
