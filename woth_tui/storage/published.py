"""What the players on a server share: the host's scenarios, and the copies that each has published.

A copy lies in its author's own home, so it counts against their storage and goes when they do.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from woth_tui.errors import UserError
from woth_tui.storage.formats import format_of, read_raw
from woth_tui.text import NAME_LIMIT, fold, one_line, tidy_name

PUBLISHED = "published"  # a folder in each home
HOSTED = "scenarios"  # the one library of the host's own that is offered
HOSTS = "host's"  # in place of an author, and no player's name has an apostrophe
Registered = Callable[[str], str]  # from a home's folder to its player's name; empty if there is no such player


@dataclass(frozen=True)
class Publication:
    """As much of a file as a list needs. The rest is read and checked only when it is chosen."""

    path: Path
    author: str  # empty for the host
    name: str
    format: str = ""  # empty if it cannot be read
    game: str = ""
    about: str = ""

    @property
    def credit(self) -> str:
        return f"Published by {self.author}." if self.author else "Offered by the host."

    def label(self, number: int = 1) -> str:
        """The name by which everyone chooses it."""
        tail = f"{f' {number}' if number > 1 else ''} ({self.author or HOSTS})"
        return self.name[: NAME_LIMIT - len(tail)].rstrip() + tail


@dataclass(frozen=True)
class Club:
    host: Path  # the host's own home
    homes: Path
    registered: Registered

    def publications(self, folder: str, suffixes: tuple[str, ...]) -> list[Publication]:
        """One library's, the host's first. Paths are strings here, as it looks in hundreds of homes."""
        places = [(f"{self.host}/{folder}", "")] if folder == HOSTED else []
        places += [(f"{self.homes}/{owner}/{PUBLISHED}/{folder}", owner) for owner in _names(str(self.homes))]
        found = []
        for place, owner in places:
            for name in _names(place):
                if name.lower().endswith(suffixes) and (each := self._publication(f"{place}/{name}", owner)):
                    found.append(each)
        return found

    def _publication(self, path: str, owner: str) -> Publication | None:
        try:
            status = os.stat(path)  # noqa: PTH116
        except OSError:  # just withdrawn
            return None
        return _glance(path, (status.st_ino, status.st_mtime_ns, status.st_size), owner, self.registered)


def _names(folder: str) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))  # noqa: PTH208
    except OSError:
        return []


@lru_cache(4096)
def _glance(file: str, stamp: object, owner: str, registered: Registered) -> Publication | None:
    path, author = Path(file), registered(owner) if owner else ""
    if owner and not author:
        return None
    try:
        raw = read_raw(path)
    except UserError:
        raw = {}
    words = {fold(key): value for key, value in raw.items() if isinstance(value, str)}
    if not (name := tidy_name(words.get("name", ""))):
        return Publication(path, author, tidy_name(path.stem))
    about = one_line((words.get("about") or words.get("notes", ""))[:200])
    return Publication(path, author, name, format_of(raw)[:40], fold(words.get("game", "")[:40]), about)
