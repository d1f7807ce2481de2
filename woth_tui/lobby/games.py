"""The shared games: ordinary saves, whose seats have players' names."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from woth_tui.errors import FileError
from woth_tui.match.summary import Summary, read_summary
from woth_tui.storage import files


@dataclass(frozen=True)
class SharedGame:
    path: Path
    summary: Summary

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def outcome(self) -> str:
        winner = self.summary.winner
        return "a draw" if winner is None else f"{self.summary.seats[winner]} won"

    def side(self, name: str) -> int | None:
        return self.summary.seats.index(name) if name in self.summary.seats else None

    def waits_for(self, name: str) -> bool:
        return self.summary.waiting is not None and self.summary.waiting == self.side(name)

    def opponent(self, name: str) -> str:
        return self.summary.seats[self.side(name) == 0]


class Games:
    """Lobbies ask for this list every second, so a save is read again only when it has changed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._known: dict[str, tuple[object, SharedGame]] = {}

    def path(self, game_id: str) -> Path:
        return self.folder / f"{files.file_stem(game_id)}.json"

    def list(self, player: str | None = None) -> list[SharedGame]:
        """All of them or one player's, the latest move first."""
        known = {}
        for name in self._file_names():
            old = self._known.get(name)
            settled = old and (old[1].summary.over or (player and old[1].side(player) is None))
            if entry := old if settled else self._read(self.folder / name, old):
                known[name] = entry
        self._known = known
        games = (game for _, game in known.values() if player is None or game.side(player) is not None)
        return sorted(games, key=lambda game: -game.summary.saved)

    def _file_names(self) -> Iterator[str]:
        """Many times faster than `files.listing`, which makes a Path of each."""
        with suppress(OSError):
            yield from (name for name in os.listdir(self.folder) if name.endswith(".json"))  # noqa: PTH208

    def _read(self, path: Path, old: tuple[object, SharedGame] | None) -> tuple[object, SharedGame] | None:
        try:
            status = path.stat()
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
            return old if old and old[0] == stamp else (stamp, SharedGame(path, read_summary(path)))
        except OSError:
            return None
        except FileError:
            # Listed by its previous copy, so that its players can still find it and go back one move.
            try:
                return stamp, SharedGame(path, read_summary(files.previous_copy(path)))
            except FileError:
                return None

    def prune(self, kept: int) -> None:
        """Delete each finished game that is not among the `kept` latest of either of its players."""
        counts: Counter[str] = Counter()
        for game in self.list():
            if game.summary.over:
                counts.update(game.summary.seats)
                if all(counts[name] > kept for name in game.summary.seats):
                    files.remove(game.path)
