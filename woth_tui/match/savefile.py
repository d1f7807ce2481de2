"""One save on disk. It is the truth: every change is made under its lock, to what it holds at that moment."""

from pathlib import Path

import msgspec

from woth_tui.errors import FileError
from woth_tui.game import AnyGame
from woth_tui.games import find_game
from woth_tui.match.record import AnyRecord, decode, encode, on_server, record_type
from woth_tui.match.summary import SAVE, Summary
from woth_tui.storage import files
from woth_tui.storage.formats import blaming, convert, read_raw


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: tuple[int, int, int] | None = None  # of the version last read or written here

    def _look(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def changed(self) -> bool:
        """Has something else written the file?"""
        return self._look() not in (self._stamp, None)

    def read(self, game: AnyGame | None = None) -> tuple[AnyGame, AnyRecord]:
        """Pass the game when rereading a save that was checked on opening, to skip the slow checks."""
        stamp = self._look()
        record = self._reread(game) if game else None
        if game is None or record is None:
            body = SAVE.current(read_raw(self.path, SAVE.limit), self.path)
            with blaming(self.path):
                game = find_game(convert(body.get("summary"), Summary, self.path).game)
            record = decode(game, body, self.path)
        self._stamp = stamp
        return game, record

    def _reread(self, game: AnyGame) -> AnyRecord | None:
        header = SAVE.dumps({}, pretty=False).decode()[:-2] + ","
        text = files.read_text(self.path, SAVE.limit)
        try:
            return msgspec.json.decode("{" + text.removeprefix(header), type=record_type(game))
        except (msgspec.MsgspecError, RecursionError):
            return None

    def write(self, record: AnyRecord) -> None:
        files.write_atomic(self.path, encode(record), keep_previous=True, private=on_server(record.seats))
        self._stamp = self._look()


def has_good_copy(path: Path) -> bool:
    """Is there a previous copy that `files.restore_previous` could usefully put back?"""
    try:
        SaveFile(files.previous_copy(path)).read()
    except FileError:
        return False
    return True
