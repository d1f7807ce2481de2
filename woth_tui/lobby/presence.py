"""Who is on. Each connection holds a lock on a file named for its player, and the lock dies with its process."""

import fcntl
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from woth_tui.storage import bells, files

SUFFIX = ".on"


@contextmanager
def present(folder: Path, name: str) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}@{secrets.token_hex(6)}{SUFFIX}"
    hidden = path.with_name(f".{path.name}")
    with hidden.open("wb") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        hidden.rename(path)  # only now, or someone could find it unlocked and sweep it away
        bells.ring(path)
        try:
            yield
        finally:
            path.unlink(missing_ok=True)
            bells.ring(path)


def online(folder: Path) -> Counter[str]:
    """How many connections each player has."""
    return Counter(path.name.rpartition("@")[0] for path in files.listing(folder, SUFFIX) if _held(path))


def is_on(folder: Path, name: str) -> bool:
    return any(map(_held, folder.glob(f"{name}@*{SUFFIX}")))


def _held(path: Path) -> bool:
    try:
        with path.open("rb", buffering=0) as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            path.unlink()  # left by a process that was killed
            bells.ring(path)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
