"""The record: a line for each finished game between people. It is only ever added to, and outlives the saves.

The first line names the format. A correction, or a player's leaving, is a later line that amends those before it.
"""

import os
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import force_setattr, replace

from woth_tui.engine.values import Key, Name, Side, Value
from woth_tui.errors import Damaged, FileError, UserError
from woth_tui.lobby.organisers import Organisers
from woth_tui.lobby.players import Time
from woth_tui.storage import bells, files
from woth_tui.storage.formats import Format, parse
from woth_tui.text import fold, one_line

_LEFT = " (left"  # no player's name has a space


def former(name: str, number: int = 1) -> str:
    """What the record calls a removed player. The number tells apart those who have held one name."""
    return f"{name}{_LEFT})" if number == 1 else f"{name}{_LEFT} {number})"


def has_left(name: str) -> bool:
    return _LEFT in name


def battle_id(league: str, number: int) -> str:
    return f"{league}/{number}"


class Result(Value, frozen=True, gc=False, tag="game"):
    id: str  # the game's, or a `battle_id`
    game: Key
    players: tuple[Name, Name]  # one who has been removed is `former`
    winner: Side | None  # as corrected
    ended: Time
    ending: str = ""  # why it ended, if not by the rules: "ann ran out of time"
    corrected_by: str = ""
    corrected_at: Time = 0
    was: Side | None = None  # the winner as it was played, if it has been corrected

    @property
    def in_league(self) -> bool:
        return "/" in self.id

    @property
    def names(self) -> tuple[str, str]:
        """The players as they were called at the time."""
        return self.players[0].partition(_LEFT)[0], self.players[1].partition(_LEFT)[0]


class LeagueResult(Result, frozen=True, gc=False, tag="league"):
    """A league's end. It counts for nothing, as its battles have lines of their own."""


class _Correction(Value, frozen=True, tag="correction"):
    id: str
    winner: Side | None
    by: Name
    at: Time


class _Removal(Value, frozen=True, tag="removal"):
    name: Name
    at: Time


class _Heading(Value, frozen=True):
    pass


_Line = Result | LeagueResult | _Correction | _Removal
_LINE: msgspec.json.Decoder[_Line] = msgspec.json.Decoder(_Line)
RESULTS = Format("woth-results", _Heading)
_HEADING = RESULTS.dumps(_Heading(), pretty=False)


def _decoded(text: bytes) -> _Line | None:
    try:
        return _LINE.decode(text)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None


class _Texts(dict[str, str]):
    """One string for each text, fit to show, however many games it is in."""

    def __missing__(self, text: str) -> str:
        self[text] = one_line(text)
        return self[text]


class Results:
    def __init__(self, path: Path, organisers: Organisers) -> None:
        self.path, self.organisers = path, organisers
        self._forget()

    def _forget(self) -> None:
        self._games: dict[str, Result] = {}
        self._leagues: dict[str, Result] = {}
        self._names, self._endings = _Texts(), _Texts()
        self._damaged: list[int] = []
        self._removals: Counter[str] = Counter()
        self._amendments = 0
        self._stamp: files.Stamp | None = None
        self._read_to, self._lines, self._last = 0, 0, b""

    # Reading

    def all(self) -> dict[str, Result]:
        """Games and leagues' battles, by id, in the order in which they were recorded. Only what is new is read."""
        self._catch_up()
        return self._games

    def leagues(self) -> dict[str, Result]:
        """The leagues that have ended, likewise."""
        self._catch_up()
        return self._leagues

    def removals(self, name: str) -> int:
        """How often a name has been freed, which tells its present holder from earlier ones."""
        self._catch_up()
        return self._removals[fold(name)]

    def amendments(self) -> int:
        """A number that rises with each correction and each removal."""
        self._catch_up()
        return self._amendments

    def damaged(self) -> list[int]:
        """The numbers of the lines that cannot be read, and are passed over."""
        self._catch_up()
        return self._damaged

    def _catch_up(self) -> None:
        if self._stamp and files.stamp(self.path) == self._stamp:
            return
        with files.reading_folder(self.path), self.path.open("rb") as file:
            status = os.fstat(file.fileno())
            if not self._only_grown(file, status):
                self._forget()
            self._read_on(file)
            self._stamp = status.st_ino, status.st_mtime_ns, status.st_size
            return
        self._forget()

    def _only_grown(self, file: BinaryIO, status: os.stat_result) -> bool:
        """As against edited, or replaced by a backup."""
        if not self._stamp or status.st_ino != self._stamp[0] or status.st_size <= self._stamp[2]:
            return False
        file.seek(self._read_to - len(self._last))
        return self._last.endswith(b"\n") and file.read(len(self._last)) == self._last

    def _read_on(self, file: BinaryIO) -> None:
        file.seek(self._read_to)
        for text in file:
            if not self._lines:
                if text != _HEADING and _HEADING.startswith(text):  # cut short, with nothing after it
                    return
                self._check_heading(text)
            elif isinstance(line := _decoded(text), Result):
                self._take(line)
            elif line:
                self._amend(line)
            elif not text.endswith(b"\n"):  # it is being written, or was torn by a crash
                return
            elif text.strip():
                self._damaged.append(self._lines + 1)
            self._read_to += len(text)
            self._lines += 1
            self._last = text

    def _check_heading(self, text: bytes) -> None:
        try:
            RESULTS.from_raw(parse(text.decode("utf-8-sig", "replace"), self.path), self.path)
        except Damaged as error:
            raise Damaged(f"{self.path}: the first line should be {_HEADING.decode().strip()}") from error

    def _take(self, result: Result) -> None:
        first, second = result.players
        force_setattr(result, "players", (self._names[first], self._names[second]))
        force_setattr(result, "game", sys.intern(result.game))
        if result.ending:
            force_setattr(result, "ending", self._endings[result.ending])
        self._kept_with(result).setdefault(result.id, result)

    def _amend(self, line: _Correction | _Removal) -> None:
        self._amendments += 1
        if isinstance(line, _Removal):
            self._removals[fold(line.name)] += 1
            self._rename(fold(line.name))
        elif old := self._games.get(line.id):
            by, was = self._names[line.by], old.was if old.corrected_by else old.winner
            self._games[line.id] = replace(old, winner=line.winner, corrected_by=by, corrected_at=line.at, was=was)

    def _kept_with(self, result: Result) -> dict[str, Result]:
        return self._leagues if type(result) is LeagueResult else self._games

    def _rename(self, folded: str) -> None:
        """Part a name from all that has been recorded under it."""
        for name in [name for name in self._names.values() if fold(name) == folded]:
            new = self._names[next(former(name, n) for n in count(1) if former(name, n) not in self._names)]
            self._names.pop(name, None)
            for found in (self._games, self._leagues):
                for old in [old for old in found.values() if name in old.players or name == old.corrected_by]:
                    first, second, by = (new if each == name else each for each in (*old.players, old.corrected_by))
                    found[old.id] = replace(old, players=(first, second), corrected_by=by)

    # Writing

    def add(self, *results: Result) -> None:
        """One that is there already is passed over, so this may be repeated after a crash."""
        with files.locked(self.path):
            self._catch_up()
            self._append(*(result for result in results if result.id not in self._kept_with(result)))

    def correct(self, key: str, winner: int | None, by: str) -> None:
        """Give a game to a side, or with None make it a draw. How it was played stays on record."""
        self.organisers.require(by, "correct a result")
        if winner not in (0, 1, None):
            raise UserError("A game is won by one of its two players, or drawn.")
        with files.locked(self.path):
            if (result := self.all().get(key)) is None:
                raise UserError("That game has not finished, so it has no result to correct.")
            if result.winner != winner:
                self._append(_Correction(key, None if winner is None else int(winner), by, int(time.time())))

    def release(self, name: str) -> None:
        """Whoever has this name from now on starts with no results. Its opponents keep theirs."""
        with files.locked(self.path):
            self._catch_up()
            self._append(_Removal(name, int(time.time())))

    def _append(self, *lines: _Line) -> None:
        """The lock is held, and the file has been read to its end."""
        # One that could not be read back, from an edited save, would be added again and again.
        data = b"".join(text + b"\n" for text in map(msgspec.json.encode, lines) if _decoded(text))
        if not data:
            return
        try:
            if self._stamp and self._stamp[2] == self._read_to and self._last.endswith(b"\n"):
                with self.path.open("ab") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                bells.ring(self.path)
            else:  # it is new, or has a torn end to drop
                whole = self.path.read_bytes()[: self._read_to] if self._read_to else _HEADING
                files.write_atomic(self.path, whole.removesuffix(b"\n") + b"\n" + data)
        except OSError as error:
            raise FileError(f"Cannot write {self.path}: {files.reason(error)}") from error
