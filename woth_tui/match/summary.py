"""The list of saves. It reads only their summaries and imports no game, so it opens quickly."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from woth_tui.engine.values import Count, Name, Side
from woth_tui.errors import Damaged, FileError, UserError
from woth_tui.games.catalogue import GAMES, WORKSHOPS
from woth_tui.match.migrations import asking_to_seats
from woth_tui.match.table.clock import Seconds
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.storage import files
from woth_tui.storage.formats import Format, convert, parse
from woth_tui.storage.home import Home
from woth_tui.text import one_line, pick

SAVE: Format[Any] = Format("woth-save", dict, version=2, migrations={1: asking_to_seats}, limit=16 << 20)


class Summary(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    names: tuple[Name, Name]
    seats: tuple[str, str]  # a kind of seat, or a remote player's name
    turn: Count
    saved: Annotated[int, Meta(ge=0, le=10**10)]  # seconds since 1970
    waiting: Side | None = None  # whose choice is pending
    over: bool = False
    winner: Side | None = None
    timing: Timing = UNTIMED
    due: Seconds | None = None  # when time runs out, in the server's time
    since: Seconds | None = None  # and when the last move was made
    draw_offer: Side | None = None  # whose, if one stands
    fixture: str = ""
    ending: str = ""  # why it ended, if not by the rules

    @property
    def title(self) -> str:
        listing = GAMES.get(self.game) or WORKSHOPS.get(self.game)
        return listing.title if listing else self.game

    @property
    def players(self) -> str:
        return " v ".join(f"{name} ({seat})" for name, seat in zip(self.names, self.seats, strict=True))

    @property
    def progress(self) -> str:
        if not self.over:
            return f"turn {self.turn}" if self.turn else "set-up"
        return "finished" if self.winner is None else f"{self.names[self.winner]} won"

    @property
    def date(self) -> str:
        return datetime.fromtimestamp(self.saved).strftime("%Y-%m-%d %H:%M")


class _Head(Struct):
    format: str
    version: int
    summary: dict[str, Any]


_HEAD = msgspec.json.Decoder(_Head)


def read_summary(path: Path) -> Summary:
    text = files.read_text(path, SAVE.limit)
    try:
        head = _HEAD.decode(text)  # passes over the rest of the file without building it
        if head.format == SAVE.name and 1 <= head.version <= SAVE.version:  # all have the same summary
            return convert(head.summary, Summary, path)
    except (msgspec.MsgspecError, RecursionError):
        pass  # the full loader says what is wrong, or migrates it
    return convert(SAVE.current(parse(text, path), path).get("summary"), Summary, path)


@dataclass(frozen=True)
class Listed:
    """A file in the saves folder. One that cannot be read has a `problem` and no `summary`."""

    path: Path
    summary: Summary | None
    problem: str = ""
    damaged: bool = False

    @property
    def name(self) -> str:
        return one_line(self.path.stem)


def listed(path: Path) -> Listed:
    try:
        return Listed(path, read_summary(path))
    except FileError as error:
        return Listed(path, None, str(error), isinstance(error, Damaged))


def _newest_first(folder: Path) -> list[Path]:
    def age(path: Path) -> int:
        try:
            return -path.stat().st_mtime_ns
        except OSError:
            return 0

    return sorted(files.listing(folder, ".json"), key=age)


def list_saves(folder: Path) -> list[Listed]:
    return [listed(path) for path in _newest_first(folder)]


def latest(folder: Path) -> Listed | None:
    """The game to continue: the newest that is unfinished, or that is damaged and may be mended."""
    with suppress(FileError):  # the list of saves says why
        for save in map(listed, _newest_first(folder)):
            if not save.summary.over if save.summary else os.path.lexists(files.previous_copy(save.path)):
                return save
    return None


def find_save(home: Home, typed: str) -> Path:
    for name in (typed, typed.removesuffix(".json")):
        if Path(name).name == name and (path := files.named(home.saves, name)).exists():
            return path
    if given := home.typed_path(typed):
        return given
    saves = {one_line(path.stem): path for path in _newest_first(home.saves)}
    return saves[pick(typed, saves, "save")]


def new_save(home: Home, name: str) -> Path:
    """Where a save of this name goes, so long as it replaces nothing."""
    if not name.strip():
        raise UserError("A save needs a name.")
    if (path := files.named(home.saves, name.removesuffix(".json"))).exists():
        raise UserError(f"There is already a save called '{path.stem}'. Resume it, delete it, or pick another name.")
    return path


def delete_save(path: Path) -> None:
    with files.locked(path):  # or a move that is being saved would bring it back
        files.remove(path)


def rename_save(path: Path, name: str) -> Path:
    if not name.strip():
        raise UserError("It needs a name.")
    target = files.named(path.parent, name)
    if target == path:  # only the letter case may differ
        target = path.with_stem(files.file_stem(name))
    with files.locked(path):
        files.move(path, target)
    return target
