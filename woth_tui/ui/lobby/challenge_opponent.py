"""Picking an opponent from among hundreds, by typing a few letters."""

from collections.abc import Collection, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from woth_tui.game.view import Span, line
from woth_tui.text import fit, fold
from woth_tui.ui.dialogs import Dialog, LineInput
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage

LISTED = 40


class PickOpponent(Dialog[str]):
    KEYS = (("enter", "pick"),)
    BINDINGS = [Binding("down", "step(1)", show=False), Binding("up", "step(-1)", show=False)]
    DEFAULT_CSS = "PickOpponent #count { margin-top: 1; }"

    def __init__(self, names: Sequence[str], online: Collection[str]) -> None:
        super().__init__([line(Span("Opponent", "title"))])
        self.names, self.online, self.found = names, online, list(names)

    def body(self) -> ComposeResult:
        self.menu, self.count = Menu(), Passage(id="count")
        self.menu.can_focus = False
        self.menu.styles.height = self.menu.styles.max_height = min(len(self.names), max(self.app.size.height - 12, 4))
        yield from (LineInput(placeholder="Type part of a name"), self.menu, self.count)

    def on_mount(self) -> None:
        self._find("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._find(fold(event.value.strip()))

    def _find(self, typed: str) -> None:
        """The very name first, and then those that begin with it."""
        found = [name for name in self.names if typed in fold(name)]
        found.sort(key=lambda name: (fold(name) != typed, not fold(name).startswith(typed)))
        self.found = found[:LISTED]
        self.menu.fill((line(fit(n, 32), Span(" on now" * (n in self.online), "good")) for n in self.found), 0)
        more = f"{len(found) - LISTED} more are not listed: type to find them." if found[LISTED:] else ""
        self.count.show(line(Span(more if found else "Nobody has such a name.", "dim")))

    def action_step(self, way: int) -> None:
        if self.found:
            self.menu.highlighted = ((self.menu.highlighted or 0) + way) % len(self.found)

    def on_input_submitted(self) -> None:
        if self.found:
            self.dismiss(self.found[self.menu.highlighted or 0])

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        self.dismiss(self.found[event.option_index])
