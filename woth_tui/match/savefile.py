"""One save on disk. It is the truth: every change is made under its lock, to what it holds at that moment."""

from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

import msgspec

from woth_tui.errors import Damaged, FileError
from woth_tui.game import AnyGame
from woth_tui.games.catalogue import find_game
from woth_tui.match.record import AnyRecord, decode, encode, on_server, record_type
from woth_tui.match.summary import SAVE, Summary
from woth_tui.match.trial import try_out
from woth_tui.storage import files
from woth_tui.storage.formats import blaming, convert, read_raw


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.supplanted = False  # another game has taken its name
        self._stamp: files.Stamp | None = None  # of the version last read or written here

    def changed(self) -> bool:
        """Has something else written the file?"""
        return not self.supplanted and files.stamp(self.path) not in (self._stamp, None)

    def gone(self) -> bool:
        """Has it been deleted or moved since it was last used here?"""
        try:
            self.path.stat()
        except OSError as error:
            return self._stamp is not None and isinstance(error, FileNotFoundError)
        return self.supplanted

    def held(self) -> AbstractContextManager[None]:
        """Its lock, after following it if it has been renamed. Locking one that is gone would remake its folder."""
        if self.gone() and not self.supplanted:
            with suppress(FileError):
                beside = files.listing(self.path.parent, ".json")
                self.path = next((path for path in beside if files.stamp(path) == self._stamp), self.path)
        return nullcontext() if self.gone() else files.locked(self.path)

    def read(self, game: AnyGame | None = None) -> tuple[AnyGame, AnyRecord]:
        """Pass the game when rereading a save that was checked on opening, to skip the slow checks.

        The record's rules are then for the caller to fill in, as they never change.
        """
        stamp = files.stamp(self.path)
        record = self._reread(game) if game else None
        if game is None or record is None:
            body = SAVE.current(read_raw(self.path, SAVE.limit), self.path)
            with blaming(self.path):
                game = find_game(convert(body.get("summary"), Summary, self.path).game)
            record = decode(game, body, self.path)
            try_out(game, record, self.path)
        self._stamp = stamp
        return game, record

    def _reread(self, game: AnyGame) -> AnyRecord | None:
        header = SAVE.dumps({}, pretty=False).decode()[:-2] + ","
        text = files.read_text(self.path, SAVE.limit)
        try:
            return msgspec.json.decode("{" + text.removeprefix(header), type=record_type(game, with_rules=False))
        except (msgspec.MsgspecError, RecursionError):
            return None

    def write(self, record: AnyRecord) -> None:
        files.write_atomic(self.path, encode(record), keep_previous=True, private=on_server(record.seats))
        self._stamp = files.stamp(self.path)

    def replace_damaged(self, record: AnyRecord) -> None:
        """What it held is kept beside it."""
        with suppress(OSError):
            files.unused(self.path.parent, self.path.name, ".damaged").hardlink_to(self.path)
        files.write_atomic(self.path, encode(record), private=True)  # its previous copy is still good
        self._stamp = files.stamp(self.path)


def can_go_back(path: Path, error: FileError) -> bool:
    """Is the previous copy a cure for what opening this save raised?"""
    return isinstance(error, Damaged) and has_good_copy(path)


def has_good_copy(path: Path) -> bool:
    """Is there a previous copy that `files.restore_previous` could usefully put back?"""
    try:
        SaveFile(files.previous_copy(path)).read()
    except FileError:
        return False
    return True
