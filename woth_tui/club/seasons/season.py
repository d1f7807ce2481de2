"""A season's file: its terms, its players, and all that has been decided other than by play."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from woth_tui.engine.values import Key, Name, Value
from woth_tui.errors import FileError
from woth_tui.games.catalogue import GAMES
from woth_tui.lobby.players import Time, folder_name
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.storage import files
from woth_tui.storage.formats import Format

FEWEST, MOST = 3, 32  # players
LONGEST = 60  # days, for a round or for an extension
Kind = Literal["round robin", "knockout"]
Verdict = Literal["p1", "p2", "draw", "neither"]  # who won; neither, if both forfeit
Cause = Literal["played", "unanswered", "unoffered", "left", "stalled", "unfinished", "organiser"]
Deadline = Annotated[int, Meta(ge=0, le=10**11)]  # in the server's own time
WON_BY: tuple[Verdict, Verdict] = ("p1", "p2")


class Terms(Value, frozen=True):
    name: Name
    game: Key
    kind: Kind = "round robin"
    options: dict[str, str] = {}  # those that both sides share
    timing: Timing = UNTIMED
    days: Annotated[int, Meta(ge=1, le=LONGEST)] = 7  # for each round
    twice: bool = False  # each pairing is played again with sides swapped

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            raise ValueError(f"unknown game '{self.game}'")

    @property
    def title(self) -> str:
        return GAMES[self.game].title


class Ruling(Value, frozen=True):
    verdict: Verdict
    cause: Cause
    by: str = ""  # the organiser, if one decided it


class Act(Value, frozen=True):
    """Something that an organiser did, for all to see."""

    by: Name
    when: Time
    what: str


class Season(Value, frozen=True):
    terms: Terms
    players: Annotated[tuple[Name, ...], Meta(min_length=FEWEST, max_length=MOST)]  # in the order drawn by lot
    acts: Annotated[tuple[Act, ...], Meta(min_length=1)]  # the first is its start
    removals: dict[Name, int] = {}  # how often a name had been freed by the start; once more, and its player has left
    deadlines: dict[str, Deadline] = {}  # by a fixture's id, once it has opened
    rulings: dict[str, Ruling] = {}  # by a fixture's id; one stands in place of any result in the record
    cancelled: bool = False
    closed: bool = False  # nothing is left to play, so only the seasons screen need read further

    def __post_init__(self) -> None:
        if len(set(map(folder_name, self.players))) < len(self.players):
            raise ValueError("a player is entered twice")


SEASON = Format("woth-season", Season)


def seasons_folder(server_home: ServerHome) -> Path:
    return server_home.root / "seasons"


def season_path(server_home: ServerHome, season_id: str) -> Path:
    return seasons_folder(server_home) / f"{files.file_stem(season_id)}.json"


def load(server_home: ServerHome, season_id: str) -> Season:
    path = season_path(server_home, season_id)
    return _load(path, files.stamp(path))


def save(server_home: ServerHome, season_id: str, season: Season) -> None:
    """The caller holds the lobby's lock."""
    files.write_atomic(season_path(server_home, season_id), SEASON.dumps(season, pretty=False))


def season_ids(server_home: ServerHome) -> list[str]:
    return [path.stem for path in files.listing(seasons_folder(server_home), ".json")]


def running(server_home: ServerHome) -> dict[str, Season]:
    """Those that are not closed, by id. A damaged one stops no other, and the seasons screen reports it."""
    found = {}
    for path in files.listing(seasons_folder(server_home), ".json"):
        with suppress(FileError):
            if not _is_closed(path, stamp := files.stamp(path)):
                found[path.stem] = _load(path, stamp)
    return found


@lru_cache(64)
def _load(path: Path, stamp: files.Stamp | None) -> Season:
    return SEASON.load(path)


class _Head(Struct):
    closed: bool = False


@lru_cache(1024)
def _is_closed(path: Path, stamp: files.Stamp | None) -> bool:
    """Far quicker than loading it, as a club's old seasons mount up."""
    try:
        return msgspec.json.decode(files.read_bytes(path), type=_Head).closed
    except (msgspec.MsgspecError, RecursionError):
        return False
