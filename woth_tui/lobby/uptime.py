"""The server's own time, which stands still while the server is down. Clocks and deadlines run on it."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from woth_tui.engine.values import Value
from woth_tui.errors import FileError
from woth_tui.storage import files
from woth_tui.storage.formats import Format

BEAT_SECONDS = 5  # between the marks that a running server leaves
STALE_SECONDS = 30  # with no mark, after which it is taken to be down or asleep
Seconds = Annotated[float, Meta(ge=-(10**10), le=10**10)]


class Mark(Value, frozen=True):
    alive: Seconds | None = None  # when the server last ran; None under a stock sshd, which is taken to be always up
    down: Seconds = 0  # in all


UPTIME = Format("woth-uptime", Mark)


class Uptime:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: files.Stamp | None = None
        self._mark = Mark()

    def _read(self) -> Mark:
        if (stamp := files.stamp(self.path)) != self._stamp:
            with suppress(FileError):  # the next beat mends it
                self._mark, self._stamp = UPTIME.load(self.path), stamp
        return self._mark

    def now(self) -> float:
        """Seconds since 1970, less all the time that the server has been down. A stop may set it back a few."""
        mark, wall = self._read(), time.time()
        stopped = mark.alive is not None and wall - mark.alive > STALE_SECONDS
        return (mark.alive if stopped and mark.alive else wall) - mark.down

    def beat(self, starting: bool = False) -> None:
        """A running server calls this often, and with `starting` before it lets anyone in."""
        mark, wall = self._read(), time.time()
        gap = 0 if mark.alive is None else wall - mark.alive
        if starting or mark.alive is None or not 0 <= gap < BEAT_SECONDS:
            lost = gap if starting or not 0 <= gap <= STALE_SECONDS else 0
            files.write_atomic(self.path, UPTIME.dumps(Mark(wall, mark.down + lost)))

    def run_on(self) -> None:
        """Where no server is beating, let time run from now on."""
        mark = self._read()
        if mark.alive is not None and (gap := time.time() - mark.alive) > STALE_SECONDS:
            files.write_atomic(self.path, UPTIME.dumps(Mark(None, mark.down + gap)))
