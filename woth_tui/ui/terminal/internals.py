"""Every use of a private name of Textual's. tests/ui/terminal/test_internals.py fails when one changes."""

import codecs
import gc
import selectors
from collections import defaultdict
from functools import partial
from types import SimpleNamespace
from typing import Any

from rich.color import ColorSystem
from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual.app import App
from textual.keys import _character_to_key
from textual.screen import Screen

from woth_tui.ui.terminal.cropping import changed_pieces
from woth_tui.ui.terminal.thrift import thrifty
from woth_tui.ui.terminal.waiting import Alarm, PatientSelector


def decode_leniently() -> None:
    """Textual's input thread dies on the first byte that is not UTF-8."""
    from textual.drivers import linux_driver

    def lenient(encoding: str) -> Any:
        return partial(codecs.getincrementaldecoder(encoding), errors="ignore")

    vars(linux_driver)["getincrementaldecoder"] = lenient


def wait_patiently() -> None:
    """Textual's input thread wakes ten times a second to see whether it should stop. For one app in a process."""
    from textual.drivers import linux_driver

    alarm = Alarm()
    patient = SimpleNamespace(SelectSelector=partial(PatientSelector, alarm), EVENT_READ=selectors.EVENT_READ)
    vars(linux_driver).update(Event=lambda: alarm, selectors=patient)


class _ThriftyUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        return thrifty(super().render_segments(console))


class _ThriftyLayout(LayoutUpdate):
    def render_segments(self, console: Console) -> str:
        return thrifty(super().render_segments(console))


def _cropped(update: ChopsUpdate) -> ChopsUpdate:
    changes = defaultdict(list)
    for y, left, right in update.spans:
        changes[y].append((left, right))
    rows = [
        changed_pieces({x: strip for x, strip in row.items() if strip is not None}, changes[y])
        for y, row in enumerate(update.chops)
    ]
    ends = [[x + strip.cell_length for x, strip in row.items()] for row in rows]
    spans = [(y, 0, max(row)) for y, row in enumerate(ends) if row]
    return _ThriftyUpdate(rows, spans, ends) if spans else update


class BaseApp(App[None]):
    """Textual's App, sending fewer bytes, freeing closed screens, and leaving crashes to `crashed`."""

    def __init__(self) -> None:
        super().__init__()
        # Every colour of ours is one of the 256, whose codes are half as long as true colour's. Textual caches the
        # codes, so this never changes: a palette and a line filter give fewer colours.
        self.console._color_system = ColorSystem.EIGHT_BIT

    def crashed(self, error: BaseException | None) -> None:
        """Called in place of Textual's report, which is slow and prints local variables. The app then ends."""

    def drawing(self) -> None:
        """Called just before anything is sent to the terminal."""

    def crash(self, error: Exception) -> None:
        """End as if a message handler had raised `error`."""
        self._handle_exception(error)

    def panic(self, *renderables: object) -> None:
        self._return_code = 1
        self._fatal_error()

    def _fatal_error(self) -> None:
        self.crashed(self._exception)
        self._close_messages_no_wait()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if renderable is not None and not self._batch_count:
            self.drawing()
        if isinstance(renderable, LayoutUpdate):
            renderable = _ThriftyLayout(renderable.strips, renderable.region)
        super()._display(screen, _cropped(renderable) if isinstance(renderable, ChopsUpdate) else renderable)

    async def _replace_screen(self, screen: Screen[Any]) -> Screen[Any]:
        await super()._replace_screen(screen)
        StylesCache.get_inner_outer.cache_clear()  # its keys hold every line that the closed screen drew
        if gc.get_freeze_count():  # on a server, where it is quick, and memory is short
            self.set_timer(1, gc.collect)
        return screen


def binding_name(key: str) -> str:
    """A key as Textual's bindings name it: `full_stop`, where a player writes `.`."""
    return _character_to_key(key) if len(key) == 1 else key
