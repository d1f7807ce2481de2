"""Hearing of what other programs write, without looking again and again."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from textual.app import App
from textual.message_pump import MessagePump

from woth_tui.storage.bells import Bell

JUST_IN_CASE = 30.0  # seconds between looks that nothing asked for, as a writer may die before it rings
UNHEARD = 0.5  # and between looks where there can be no bell


class Watch:
    """Calls `look` on a screen, a widget or the app when something followed changes, at most once in `gap` seconds.

    Made in one of its owner's handlers, it lasts as long as they do. `look` may be called when nothing has changed.
    """

    def __init__(self, owner: MessagePump, look: Callable[[], object], gap: float = 0, wait: float = 0) -> None:
        """`wait` lets several changes that come together be seen at one look."""
        self.owner, self.look, self.gap, self.wait = owner, look, gap, wait
        self._bell: Bell | None = None
        self._deaf = self._due = False
        self._last = 0.0
        self._loop = asyncio.get_running_loop()
        self._timer = owner.set_interval(JUST_IN_CASE, look)
        task = asyncio.current_task() if isinstance(owner, App) else owner.task
        if task:
            task.add_done_callback(lambda _: self._close())

    def follow(self, files: Iterable[Path] = (), folders: Iterable[Path] = ()) -> "Watch":
        """In place of whatever it followed before. A folder stands for the files that are directly in it."""
        files, folders = list(files), list(folders)
        try:
            if not (self._bell or self._deaf) and (files or folders):
                self._bell = Bell(files[0].parent if files else folders[0])
                self._loop.add_reader(self._bell.handle, self._rung)
                self._rung()  # something may have changed before it was listening
            if self._bell:
                self._bell.follow(files, folders)
        except OSError:
            self._close()
            self._deaf = True
            self._timer.stop()
            self._timer = self.owner.set_interval(max(UNHEARD, self.gap), self.look)
        return self

    def _rung(self) -> None:
        if self._bell:
            self._bell.hush()
        if not self._due:
            self._due = True
            delay = max(self.wait, self._last + self.gap - time.monotonic())
            self._loop.call_later(delay, self.owner.call_later, self._look)

    def _look(self) -> None:
        self._due, self._last = False, time.monotonic()
        self.look()

    def _close(self) -> None:
        if self._bell:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.remove_reader(self._bell.handle)
            self._bell.close()
        self._bell = None
