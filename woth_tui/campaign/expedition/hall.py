"""The hall of fame: a small file for each finished campaign, which outlives its roster.

A file's name follows from the roster, so entering a campaign again changes nothing. Each has a spare copy beside it.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, json
from msgspec.structs import replace

from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.tables import Prose, Sentence
from woth_tui.campaign.expedition import codes
from woth_tui.campaign.journey import ending
from woth_tui.campaign.journey.ending import Part
from woth_tui.campaign.roster import Roster
from woth_tui.engine.values import Count, Key, Name, Value
from woth_tui.errors import Damaged, FileError
from woth_tui.games.catalogue import GAMES
from woth_tui.storage import files
from woth_tui.storage.formats import Format
from woth_tui.storage.home import Home
from woth_tui.text import pick

FATES_KEPT = 200


class Entry(Value, frozen=True, kw_only=True):
    """Of the player's side or, between two people, the winner's."""

    id: Key
    name: Name
    game: Key
    title: Name  # of its definition
    kind: Literal["story", "expedition", "league"]
    difficulty: Name
    finished: Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d$")]  # in UTC
    result: Literal["won", "lost", "drawn"]
    ending: Name
    force: Name
    battles: Count
    code: Sentence
    score: Annotated[int, Meta(ge=0, le=10**8)]
    parts: tuple[Part, ...]
    fates: tuple[Prose, ...]

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            pick(self.game, GAMES, "game")


HALL = Format("woth-hall", Entry)


class Hall(NamedTuple):
    entries: list[Entry]  # the best first
    notices: list[str]  # of files that are damaged, or cannot be written


def folder(home: Home) -> Path:
    return home.root / "hall"


def id_of(roster: Roster) -> str:
    known_by = roster.name, roster.seed, roster.definition.game, roster.definition.name, roster.attempt
    return sha256(json.encode(known_by)).hexdigest()[:16]


def _path(home: Home, key: str) -> Path:
    return folder(home) / f"{key}.json"


def told_apart(home: Home, roster: Roster) -> Roster:
    """A new campaign, distinct from any of the same name and seed that was finished and deleted."""
    attempts = (replace(roster, attempt=number) for number in count())
    return next(each for each in attempts if files.stamp(_path(home, id_of(each))) is None)


def entry_of(rules: Progression, roster: Roster, when: float) -> Entry:
    definition, winner = roster.definition, roster.winner
    side = winner or 0 if len(roster.people) == 2 else 0
    parts = ending.score(rules, roster, side)
    return Entry(
        id=id_of(roster),
        name=roster.name,
        game=definition.game,
        title=definition.name,
        kind="league" if definition.league else "expedition" if definition.expedition else "story",
        difficulty=roster.difficulty.name if len(roster.people) < 2 else "Two players",
        finished=datetime.fromtimestamp(when, UTC).date().isoformat(),
        result="drawn" if winner is None else "won" if winner == side else "lost",
        ending=ending.title(roster),
        force=roster.sides[side].name,
        battles=len(roster.log),
        code=codes.of(definition),
        score=ending.total(parts),
        parts=tuple(parts),
        fates=tuple(f"{f.text[:2000]} ({f.record}.)" for f in ending.fates(rules, roster, side)[:FATES_KEPT]),
    )


def _copy_of(path: Path) -> Entry | None:
    with suppress(FileError):
        return HALL.load(files.previous_copy(path))
    return None


def _put(path: Path, entry: Entry | None) -> str:
    """See that the file is sound: from its copy, or else from `entry`. Says what was wrong with it, if anything."""
    with files.locked(path.parent / "hall"):
        try:
            HALL.load(path)
        except Damaged as error:
            if (entry := _copy_of(path) or entry) is None:
                raise
            notice = ""
            if files.stamp(path):
                files.move(path, kept := files.unused(path.parent, path.name, ".damaged"))
                notice = f"{error}. It has been mended, and nothing is lost; the damaged file is kept as {kept.name}."
            for each in (files.previous_copy(path), path):
                files.write_atomic(each, HALL.dumps(entry))
            return notice
        except FileError:
            if files.stamp(path) is None:
                raise  # otherwise it is there, from a later release or out of reach, and is not ours to replace
    return ""


def keep(home: Home, entry: Entry) -> str:
    """However often it is called, and by however many programs, there is one entry."""
    return _put(_path(home, entry.id), entry)


def read(home: Home, finished: Iterable[Entry], mend: bool = True) -> Hall:
    """With those of `finished` that it lacks. Without `mend` nothing is written, so no notice is used up."""
    known, notices, fresh = dict[str, Entry](), list[str](), {entry.id: entry for entry in finished}
    try:
        paths = files.listing(folder(home), ".json")
    except FileError as error:
        return Hall(_ranked(fresh.values()), [str(error)])
    for path in dict.fromkeys((*paths, *(_path(home, key) for key in fresh))):
        try:
            entry: Entry | None = HALL.load(path)
        except FileError as error:
            entry = _copy_of(path) or fresh.get(path.stem)
            if not entry or not isinstance(error, Damaged):
                notices.append(f"{error}. The file is left as it is.")
            elif mend:
                try:
                    notices.append(_put(path, entry))
                except FileError as failure:
                    notices.append(str(failure))
        if entry:
            known.setdefault(entry.id, entry)
    return Hall(_ranked(known.values()), list(filter(None, notices)))


def _ranked(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (-entry.score, entry.finished, entry.name))


def check_entry(home: Home, path: Path) -> str:
    entry = HALL.load(path)
    return f"hall of fame entry, {entry.name}: {entry.result}, with a score of {entry.score}"
