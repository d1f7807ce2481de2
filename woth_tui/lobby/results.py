"""The record: a line for each finished game between people. It is only ever added to, and outlives the saves."""

import os
from pathlib import Path

import msgspec

from woth_tui.engine.values import Key, Name, Side, Value
from woth_tui.errors import FileError
from woth_tui.lobby.players import Time
from woth_tui.storage import bells, files


class Result(Value, frozen=True, gc=False):
    id: str  # the game's
    game: Key
    players: tuple[Name, Name]
    winner: Side | None
    ended: Time


_LINE = msgspec.json.Decoder(Result)


class Results:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._found: dict[str, Result] = {}
        self._read_to = 0

    def all(self) -> dict[str, Result]:
        """By id, in the order in which they were recorded. Only what is new is read."""
        with files.reading_folder(self.path.parent), self.path.open("rb") as file:
            file.seek(self._read_to)
            whole = (data := file.read())[: data.rfind(b"\n") + 1]  # the last line may be half written
            self._read_to += len(whole)
            for text in whole.splitlines():
                try:
                    result = _LINE.decode(text)
                except msgspec.MsgspecError:  # torn by a crash; its game is recorded again
                    continue
                self._found.setdefault(result.id, result)
        return self._found

    def add(self, *results: Result) -> None:
        """One that is there already is passed over, so this may be repeated after a crash."""
        with files.locked(self.path):
            known = self.all()
            lines = [msgspec.json.encode(result) + b"\n" for result in results if result.id not in known]
            if not lines:
                return
            try:
                with self.path.open("ab") as file:
                    file.write(b"\n" * (file.tell() > self._read_to) + b"".join(lines))
                    file.flush()
                    os.fsync(file.fileno())
            except OSError as error:
                raise FileError(f"Cannot write {self.path}: {files.reason(error)}") from error
        bells.ring(self.path)
