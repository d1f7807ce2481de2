"""What two players have going, a game or a league, as the lobby lists it."""

import os
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from woth_tui.errors import FileError
from woth_tui.storage import files

Stamp = tuple[files.Stamp | None, ...]


@dataclass(frozen=True)
class Shared:
    id: str  # that of the challenge that began it
    title: str
    players: tuple[str, str]
    progress: str
    moved: int  # when, in seconds since 1970
    waiting: tuple[int, ...]  # the sides that may act; none, once it is over
    winner: int | None
    league: bool = False
    sources: tuple[Path, ...] = ()  # the files that say all this

    @property
    def over(self) -> bool:
        return not self.waiting

    @property
    def outcome(self) -> str:
        return "a draw" if self.winner is None else f"{self.players[self.winner]} won"

    def side(self, name: str) -> int | None:
        return self.players.index(name) if name in self.players else None

    def waits_for(self, name: str) -> bool:
        return self.side(name) in self.waiting

    def opponent(self, name: str) -> str:
        return self.players[self.side(name) == 0]


Still = Callable[[Shared], None]


class Folder(ABC):
    """A folder of games, or of leagues. Lobbies list it every second, so a file is read only when it has changed."""

    suffix = ""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._known: dict[str, tuple[Stamp, Shared]] = {}

    def path(self, key: str) -> Path:
        return self.folder / f"{files.file_stem(key)}{self.suffix}"

    def holds(self, key: str) -> bool:
        return self.path(key).exists()

    @abstractmethod
    def read(self, key: str) -> Shared:
        """One that is damaged is read from its previous copy, so that its players can still find it."""

    @abstractmethod
    def forfeit(self, key: str, side: int, how: str, still: Still) -> None:
        """End it against a side, so long as `still` raises no objection to how it stands."""

    @abstractmethod
    def delete(self, key: str) -> None: ...

    def _keys(self) -> Iterator[str]:
        with files.reading_folder(self.folder):
            for name in os.listdir(self.folder):  # noqa: PTH208 - many times faster than making a Path of each
                if name.endswith(self.suffix) and not name.startswith("."):
                    yield name.removesuffix(self.suffix)

    def list(self, player: str | None = None) -> list[Shared]:
        """All of them, or one player's."""
        known, self._known = self._known, {}
        for key in self._keys():
            stamp, shared = known.get(key, ((), None))
            with suppress(FileError):
                if shared is None or not (shared.over or (player and player not in shared.players)):
                    # Taken before reading, so that a change made meanwhile is found next time.
                    before, stamp = stamp, tuple(map(files.stamp, shared.sources if shared else ()))
                    shared = shared if shared and stamp == before else self.read(key)
                self._known[key] = stamp, shared
        return [shared for _, shared in self._known.values() if player is None or player in shared.players]

    def prune(self, kept: int) -> None:
        """Delete each that is over, and not among the `kept` latest of either of its players."""
        counts: Counter[str] = Counter()
        for shared in sorted(self.list(), key=lambda shared: -shared.moved):
            if shared.over:
                counts.update(shared.players)
                if all(counts[name] > kept for name in shared.players):
                    self.delete(shared.id)
