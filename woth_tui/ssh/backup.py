"""Copying a server's folder while it is in use, which tar takes for a failure."""

import os
import tarfile
from contextlib import nullcontext, suppress
from io import BytesIO
from pathlib import Path

from woth_tui.campaign.folders import FILE as ROSTER
from woth_tui.errors import FileError, UserError
from woth_tui.storage import files

PLACES = {"seasons": 0, "results.jsonl": 1}  # the rest go by name, so challenges come before games


def back_up(root: Path, target: Path) -> int:
    """Returns the number of files. An earlier backup is replaced only by a whole one."""
    if not root.is_dir():
        raise UserError(f"there is no server's folder at {root}. Set WOTH_HOME as the server has it.")
    if Path(os.path.realpath(target)).is_relative_to(root.resolve()):
        raise UserError(f"put the backup outside {root}.")
    packed = BytesIO()
    try:
        with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=6, dereference=True) as archive:
            _add_folder(archive, root, root)
            count = sum(member.isfile() for member in archive.getmembers())
    except OSError as error:
        raise FileError(f"Cannot copy {error.filename or root}: {files.reason(error)}") from error
    files.write_atomic(target, packed.getvalue(), private=True)
    return count


def _add_folder(archive: tarfile.TarFile, folder: Path, root: Path) -> None:
    """In an order that loses no game, and never has one both in play and in the record."""
    roster = folder / ROSTER
    in_campaign = folder.parent.name in ("leagues", "campaigns") and roster.exists()
    with files.locked(roster) if in_campaign else nullcontext():  # or it could move on from the battle that is copied
        archive.add(folder, str(folder.relative_to(root.parent)), recursive=False)
        for path in sorted(folder.iterdir(), key=lambda path: (PLACES.get(path.name, len(PLACES)), path)):
            if path.name.startswith(".") or path in (root / "online", root / "tables"):  # locks, and who is on
                continue
            with suppress(FileNotFoundError):  # deleted since it was listed
                if path.is_dir():
                    _add_folder(archive, path, root)
                elif path.is_file():
                    _add_file(archive, path, str(path.relative_to(root.parent)))


def _add_file(archive: tarfile.TarFile, path: Path, name: str) -> None:
    with path.open("rb") as file:  # once open, it stays whole even if it is replaced
        member = archive.gettarinfo(arcname=name, fileobj=file)
        data = file.read()
    member.size = len(data)  # a log may have grown
    archive.addfile(member, BytesIO(data))
