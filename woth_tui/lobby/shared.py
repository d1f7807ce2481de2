"""What two players have going, a game or a league, as the lobby lists it."""

import os
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from woth_tui.errors import FileError
from woth_tui.games.catalogue import GAMES
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.storage import files
from woth_tui.storage.reading import Reading

Stamp = tuple[files.Stamp | None, ...]


@dataclass(frozen=True)
class Shared:
    id: str  # that of the challenge that began it
    game: str
    players: tuple[str, str]
    progress: str
    moved: int  # when, in seconds since 1970
    waiting: tuple[int, ...]  # the sides that may act; none, once it is over
    winner: int | None
    league: bool = False
    sources: tuple[Path, ...] = ()  # the files that say all this
    timing: Timing = UNTIMED
    due: float | None = None  # when the waiting side's time runs out, in the server's time
    since: float | None = None  # when the last move was made, in the server's time, if that is known
    draw_offer: int | None = None  # the side whose offer stands
    fixture: str = ""  # in a season, the words for it
    ending: str = ""  # why it ended, if not by the rules: "ann ran out of time"

    @property
    def title(self) -> str:
        return GAMES[self.game].title if self.game in GAMES else self.game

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
    """A folder of games, or of leagues. Lobbies list it often, so a file is read only when it has changed."""

    suffix = ""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._known: dict[str, tuple[Stamp, Shared]] = {}
        self._keys = Reading(self._read_keys, folder, wary=True)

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

    def keys(self) -> set[str]:
        """Listing thousands is slow, so it is not done again while the folder stays as it was."""
        return self._keys()

    def _read_keys(self) -> set[str]:
        names, suffix = [], self.suffix
        with files.reading_folder(self.folder):
            names = os.listdir(self.folder)  # noqa: PTH208 - much faster than a Path for each
        return {name.removesuffix(suffix) for name in names if name.endswith(suffix) and name[0] != "."}

    def list(self, player: str | None = None, but: Container[str] = ()) -> list[Shared]:
        """All of them, or one player's, passing over the ids in `but` unread."""
        known, self._known = self._known, {}
        for key in sorted(key for key in self.keys() if key not in but):
            stamp, shared = known.get(key, ((), None))
            with suppress(FileError):
                if shared is None or not (shared.over or (player and player not in shared.players)):
                    # Taken before reading, so that a change made meanwhile is found next time.
                    before, stamp = stamp, tuple(map(files.stamp, shared.sources if shared else ()))
                    shared = shared if shared and stamp == before else self.read(key)
                self._known[key] = stamp, shared
        return [shared for _, shared in self._known.values() if player is None or player in shared.players]


def surplus(finished: Iterable[tuple[str, tuple[str, str]]], kept: int) -> set[str]:
    """Of ids with their players, the latest first, those not among the `kept` latest of either player."""
    counts: Counter[str] = Counter()
    found = set()
    for key, (first, second) in finished:
        counts[first] += 1
        counts[second] += 1
        if min(counts[first], counts[second]) > kept:
            found.add(key)
    return found
