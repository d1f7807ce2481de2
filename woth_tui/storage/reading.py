"""Reading something again only when its files have changed."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from woth_tui.storage import files

T = TypeVar("T")
# Two changes this close together may leave a folder with the same time: usually, and on the coarsest file systems.
TICK_NS, COARSE_TICK_NS = 50_000_000, 2_000_000_000


class Reading(Generic[T]):
    """Call it for what `read` gives. `paths` are the files and folders that this depends on.

    Make it `wary` if more than a screen rests on it.
    """

    def __init__(self, read: Callable[[], T], *paths: Path, wary: bool = False) -> None:
        self.read, self.paths, self.wary = read, paths, wary
        self._stamps: list[files.Stamp | None] | None = None

    def __call__(self) -> T:
        stamps, now = [files.stamp(path) for path in self.paths], time.time_ns()
        if stamps != self._stamps:
            self._value = self.read()
            tick = COARSE_TICK_NS if self.wary else TICK_NS
            just_changed = any(stamp and abs(now - stamp[1]) < tick for stamp in stamps)
            self._stamps = None if just_changed or (self.wary and None in stamps) else stamps
        return self._value
