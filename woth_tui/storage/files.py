"""Reading and writing bytes so that a crash, a full disk or an odd name loses nothing."""

import codecs
import os
import re
import shutil
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from woth_tui.errors import Damaged, FileError
from woth_tui.storage import bells
from woth_tui.text import clean, fold

SIZE_LIMIT = 1 << 20
PRIVATE = 0o600
Stamp = tuple[int, int, int]
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_text(path: Path, limit: int = SIZE_LIMIT) -> str:
    return decode_text(read_bytes(path, limit), str(path))


def read_bytes(path: Path, limit: int = SIZE_LIMIT) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise FileError(f"{path}: not an ordinary file")
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > limit:
                raise Damaged(f"{path}: too large; the limit is {limit >> 20} MiB")
            return file.read(size)
    except FileNotFoundError as error:
        raise Damaged(f"{path}: {reason(error)}") from error
    except OSError as error:
        raise FileError(f"{path}: {reason(error)}") from error


def decode_text(data: bytes, source: str) -> str:
    """UTF-8, or UTF-16 or UTF-32 as editors save them, with any line ending."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data[:2].count(0) == 1:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        row = data.count(b"\n", 0, error.start) + 1
        raise Damaged(f"{source}: line {row} is not UTF-8 or UTF-16 text; save the file as UTF-8") from error
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def stamp(path: Path) -> Stamp | None:
    """What tells one version of a file from another. A rename keeps it."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def previous_copy(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def write_atomic(path: Path, data: bytes, keep_previous: bool = False, private: bool = False) -> None:
    """At every moment the path holds either the whole old file or the whole new one.

    A link is written through. A file keeps its mode, and a new one has the umask's; `private` is for secrets.
    """
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        old_mode = _mode(path)
        mode = PRIVATE if private else old_mode
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode or 0o666)) as file:
            if mode is not None:
                with suppress(OSError):  # a file system without modes
                    scratch.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if keep_previous and old_mode is not None:
            _keep_previous(target, previous_copy(path))
        rename(scratch, target)
    except OSError as error:
        with suppress(OSError):
            scratch.unlink()
        raise FileError(f"Cannot write {path}: {reason(error)}") from error
    bells.ring(path)


def _mode(path: Path) -> int | None:
    """The permissions of the file that is about to be replaced, if there is one."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise FileError(f"Cannot write {path}: not an ordinary file")
    return stat.S_IMODE(mode)


def _keep_previous(path: Path, copy: Path) -> None:
    copy.unlink(missing_ok=True)
    try:
        copy.hardlink_to(path)
    except OSError:  # a file system without links
        shutil.copy(path, copy)


def rename(path: Path, target: Path) -> None:
    """Rename a file or folder so that a power cut does not undo it. Raises OSError."""
    path.replace(target)
    for folder in {path.parent, target.parent}:
        with suppress(OSError):  # Windows, and some file systems, cannot sync a folder
            handle = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)


def move(path: Path, target: Path) -> None:
    """Rename a file with its previous copy, never onto another file."""
    try:
        if target.exists() and not target.samefile(path):
            raise FileError(f"'{target.stem}' already exists.")
        rename(path, target)
        with suppress(FileNotFoundError):
            rename(previous_copy(path), previous_copy(target))
    except OSError as error:
        raise FileError(f"Cannot rename {path}: {reason(error)}") from error


def remove(path: Path) -> None:
    """Delete a file with its previous copy."""
    try:
        path.unlink(missing_ok=True)
        previous_copy(path).unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"Cannot delete {path}: {reason(error)}") from error
    bells.ring(path)


def restore_previous(path: Path) -> None:
    """Put the previous copy in a damaged file's place. The damaged one is kept beside it."""
    try:
        data, private = previous_copy(path).read_bytes(), _mode(previous_copy(path)) == PRIVATE
        if path.exists():
            shutil.copy(path, unused(path.parent, path.name, ".damaged"))
    except OSError as error:
        raise FileError(f"Cannot restore {path}: {reason(error)}") from error
    write_atomic(path, data, private=private)


@contextmanager
def locked(path: Path, patience: float = 10) -> Iterator[None]:
    """Hold a file against other programs. The lock dies with its process, and is not re-entrant."""
    from filelock import FileLock, Timeout  # slow to import, and the menu does not need it

    lock = FileLock(path.parent / ".locks" / path.name, timeout=patience)
    try:
        Path(lock.lock_file).parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(poll_interval=0.005)
    except Timeout as error:
        raise FileError(f"Cannot write {path}: another program is holding it") from error
    except OSError:
        pass  # a folder that takes no lock takes no write either, and the write will say so
    try:
        yield
    finally:
        lock.release()


def file_stem(name: str) -> str:
    """A name made safe as one path component on any system."""
    kept = (c if c in " ._-'+(),&!" or unicodedata.category(c)[0] in "LNM" else "-" for c in clean(name))
    stem = " ".join("".join(kept).split()).encode()[:160].decode(errors="ignore").strip(" .-") or "unnamed"
    return f"_{stem}" if _DEVICES.match(stem) else stem


@contextmanager
def reading_folder(folder: Path) -> Iterator[None]:
    """A folder that does not exist yet is empty; one that cannot be read is an error."""
    try:
        yield
    except FileNotFoundError:
        pass
    except OSError as error:
        barrier = next(filter(os.path.lexists, (folder, *folder.parents)), folder)
        raise FileError(f"{barrier}: {reason(error)}") from error


def entries(folder: Path) -> list[Path]:
    """All that is not hidden."""
    with reading_folder(folder):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    return []


def listing(folder: Path, suffix: str) -> list[Path]:
    return [path for path in entries(folder) if path.suffix.lower() == suffix]


def named(folder: Path, name: str, suffix: str = ".json") -> Path:
    """The file for a name: one that exists in any letter case, or else the one to create."""
    stem = file_stem(name)
    alike = [path for path in listing(folder, suffix) if fold(path.stem) == fold(stem)]
    exact = folder / (stem + suffix)
    return alike[0] if alike and exact not in alike else exact


def unused(folder: Path, name: str, suffix: str = ".json") -> Path:
    """A path that no file has yet: `name`, or else `name-2`, `name-3`..."""
    stem, taken = file_stem(name), set[str]()
    with suppress(FileError):  # then the write will say what is wrong with the folder
        taken = {fold(path.stem) for path in listing(folder, suffix)}
    paths = (folder / f"{stem}{'' if number == 1 else f'-{number}'}{suffix}" for number in count(1))
    return next(path for path in paths if fold(path.stem) not in taken and not os.path.lexists(path))
