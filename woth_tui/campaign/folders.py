"""The folders that campaigns are kept in: making, finding, restoring and deleting them."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from woth_tui.campaign.checks import load_roster
from woth_tui.campaign.expedition import hall
from woth_tui.campaign.roster import ROSTER, Roster
from woth_tui.errors import Damaged, FileError, UserError
from woth_tui.storage import files
from woth_tui.storage.home import Home
from woth_tui.text import NAME_LIMIT, fold, one_line, pick

FILE = "roster.json"


def missing(path: Path) -> bool:
    """Certainly not there, as against out of reach."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def rosters(home: Home) -> Path:
    return home.root / "rosters"


def _has_roster(folder: Path) -> bool:
    return not (missing(folder / FILE) and missing(files.previous_copy(folder / FILE)))


def _is_leftover(folder: Path) -> bool:
    return not _has_roster(folder) and folder.is_dir()


def _hidden(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}-{time.time_ns()}")


def by_recency(home: Home) -> list[Path]:
    """The most recently played first."""

    def age(folder: Path) -> int:
        with suppress(OSError):
            return -folder.stat().st_mtime_ns
        return 0

    return sorted(filter(_has_roster, files.entries(rosters(home))), key=age)


def find_folder(home: Home, typed: str) -> Path:
    folders = {one_line(folder.name): folder for folder in by_recency(home)}
    for name, folder in folders.items():
        if fold(name) in (fold(typed), fold(files.file_stem(typed))):
            return folder
    if (path := home.typed_path(typed)) and path.name == FILE:
        return path.parent
    return folders[pick(typed, folders, "campaign")]


def can_restore(home: Home, folder: Path) -> bool:
    """Is the roster damaged, and its previous copy sound? Only its own content makes it damaged."""
    try:
        load_roster(home, folder / FILE)
    except FileError as error:
        with suppress(FileError):
            return isinstance(error, Damaged) and bool(load_roster(home, files.previous_copy(folder / FILE)))
    return False


def restore(home: Home, folder: Path) -> None:
    with files.locked(folder / FILE):
        if not can_restore(home, folder):
            raise UserError(f"{folder / FILE} is not damaged, or has no previous good copy.")
        files.restore_previous(folder / FILE)


def delete(folder: Path) -> None:
    """It vanishes in one step, so that a program which has it open never finds half of it."""
    try:
        files.rename(folder, hidden := _hidden(folder))
        if hidden.is_symlink():
            hidden.unlink()
        else:
            shutil.rmtree(hidden)
    except OSError as error:
        raise FileError(f"Cannot delete {folder}: {files.reason(error)}") from error


def create(home: Home, roster: Roster, keep_name: bool) -> Path:
    """A name that is taken is numbered or, with `keep_name`, refused."""
    parent = rosters(home)
    home.check_room()
    with files.locked(parent / "naming"):
        taken = {fold(folder.name) for folder in files.entries(parent) if not _is_leftover(folder)}
        names = (roster.name, *(f"{roster.name[: NAME_LIMIT - 5]} {n}" for n in range(2, len(taken) + 2)))
        name = next(name for name in names if fold(files.file_stem(name)) not in taken)
        if name != roster.name and keep_name:
            raise UserError(f"There is already a campaign called '{roster.name}'. Play it, or pick another name.")
        folder = parent / files.file_stem(name)
        if files.listing(folder, ".json"):  # saves whose roster has gone
            files.move(folder, _hidden(folder))
        files.write_atomic(folder / FILE, ROSTER.dumps(hall.told_apart(home, replace(roster, name=name))))
    return folder
