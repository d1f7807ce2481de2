"""Telling other programs that a file has changed, so that they need not keep looking at it.

A listener holds a named pipe open, and links it into a hidden folder for each path that it follows. Whoever writes or
deletes a file sends a byte down the pipes for that file, and for its folder.
"""

import errno
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

BELLS, WHOLE_FOLDER, PIPES = ".bells", ".all", ".pipes"


def ring(path: Path) -> None:
    """Never fails and never waits."""
    for name in (path.name, WHOLE_FOLDER):
        with suppress(OSError):
            for pipe in (path.parent / BELLS / name).iterdir():
                _nudge(pipe)


def _nudge(pipe: Path, word: bytes = b"!") -> None:
    try:
        handle = os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)
    except OSError as error:
        if error.errno == errno.ENXIO:  # its listener was killed
            pipe.unlink(missing_ok=True)
        return
    with suppress(OSError):  # a full pipe has been rung enough
        os.write(handle, word)
    os.close(handle)


def _sweep(pipes: Path) -> None:
    """Clear away those of listeners that were killed. A new one may not be open yet."""
    for pipe in pipes.iterdir():
        with suppress(OSError):
            if pipe.stat().st_mtime < time.time() - 60:
                _nudge(pipe, b"")


class Bell:
    """`handle` is readable once something followed has changed. Raises OSError where there are no named pipes."""

    def __init__(self, folder: Path) -> None:
        """The pipe is kept under `folder`, which must be on the same file system as what is followed."""
        if not hasattr(os, "mkfifo"):
            raise OSError(errno.ENOSYS, "no named pipes")
        self._pipe = folder / BELLS / PIPES / os.urandom(8).hex()
        self._links: set[Path] = set()
        self._pipe.parent.mkdir(parents=True, exist_ok=True)
        _sweep(self._pipe.parent)
        os.mkfifo(self._pipe, 0o600)
        # Open for writing too, or it would read as ended after each ring.
        self.handle = os.open(self._pipe, os.O_RDWR | os.O_NONBLOCK)

    def follow(self, files: Iterable[Path] = (), folders: Iterable[Path] = ()) -> None:
        """In place of whatever it followed before."""
        topics = [path.parent / BELLS / path.name for path in files] + [f / BELLS / WHOLE_FOLDER for f in folders]
        wanted = {topic / self._pipe.name for topic in topics}
        for link in self._links - wanted:
            self._links.remove(link)
            with suppress(OSError):
                link.unlink()
                link.parent.rmdir()
        for link in wanted - self._links:
            self._link(link)
            self._links.add(link)

    def _link(self, link: Path) -> None:
        while True:
            link.parent.mkdir(parents=True, exist_ok=True)
            try:
                return link.hardlink_to(self._pipe)
            except FileNotFoundError:  # the last listener has just cleared the folder away
                if not self._pipe.exists():
                    raise

    def hush(self) -> None:
        with suppress(BlockingIOError):
            os.read(self.handle, 1 << 16)

    def close(self) -> None:
        self.follow()
        with suppress(OSError):
            self._pipe.unlink()
        os.close(self.handle)
