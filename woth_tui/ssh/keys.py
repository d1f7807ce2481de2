"""The server's own key, and the lists of keys that it admits."""

import logging
import os
import time
from bisect import bisect_left
from pathlib import Path

import asyncssh

from woth_tui.errors import FileError, UserError
from woth_tui.ssh.keylist import Entry, KeyList, key_text, read_keys
from woth_tui.storage import files
from woth_tui.text import plural

log = logging.getLogger(__name__)

LIST_LIMIT = 16 << 20
MOST_PROBLEMS = 100  # logged for one reading of a file


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made once. A damaged one is never replaced, since every client would take a new one for an impostor's."""
    with files.locked(path):
        if not path.exists():
            files.write_atomic(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), private=True)
    try:
        return asyncssh.import_private_key(files.read_text(path))
    except ValueError as error:
        raise FileError(
            f"{path}: not a private key. Restore it from a backup, or delete it to make another."
        ) from error


def read_key(given: str) -> str:
    """One public key from its text, or from the file that the text names."""
    typed = "AAAA" in given and not os.path.exists(given)  # noqa: PTH110 - Path raises if the name is too long
    found = read_keys(os.fsencode(given) if typed else files.read_bytes(Path(given)))
    keys = {entry.key for entry in found.entries}
    if found.problems:
        cause = f"line {found.problems[0].number}: {found.problems[0].text.removesuffix('; skipped')}"
    elif len(keys) != 1:
        cause = f"it holds {plural(len(keys), 'key')}"
    elif any(entry.options.names for entry in found.entries):
        cause = "options belong in the list of keys"
    else:
        return keys.pop()
    raise UserError(f"that is not a public key ({cause}). Give a .pub file, or its line: ssh-ed25519 AAAA...")


class Guests:
    """Who may come in. This one admits anybody."""

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        return True

    def objections(self, key: asyncssh.SSHKey, address: str) -> list[str]:
        """For the host's log: why each line that holds a refused key does not admit it."""
        return []

    def stamp(self) -> object:
        """Cheap, and differs whenever `admits` may have another answer."""
        return None

    def describe(self) -> str:
        return "Open to all: any key may register a name."


class Listed(Guests):
    """The keys in a file of OpenSSH's authorized_keys format, as it is at the moment of asking."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._contents: dict[Path, bytes | str] = {}  # or why it cannot be read
        self._lists: dict[Path, KeyList] = {}
        self._expiries: list[float] = []

    def sources(self) -> list[Path]:
        return [self.path]

    def lists(self) -> dict[Path, KeyList]:
        contents = {path: _contents(path) for path in self.sources()}
        if contents != self._contents:
            self._lists = {
                path: self._lists[path] if data == self._contents.get(path) else self._take(path, data)
                for path, data in contents.items()
            }
            self._contents = contents
            self._expiries = sorted(entry.options.expires for found in self._lists.values() for entry in found.entries)
        return self._lists

    def stamp(self) -> object:
        expired = bisect_left(self._expiries, int(time.time()))
        return expired, [files.stamp(path) for path in dict.fromkeys((self.path, *self._contents))]

    def _take(self, path: Path, data: bytes | str) -> KeyList:
        if isinstance(data, str):
            log.warning("%s; nobody is admitted by it", data)
            return KeyList([])
        found = read_keys(data)
        for number, problem in found.problems[:MOST_PROBLEMS]:
            log.warning("%s: line %d: %s", path, number, problem)
        if len(found.problems) > MOST_PROBLEMS:
            log.warning("%s: and %d more problems", path, len(found.problems) - MOST_PROBLEMS)
        return found

    def entries(self) -> list[Entry]:
        return [entry for found in self.lists().values() for entry in found.entries]

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        text = key_text(key)
        return any(entry.key == text and not self.objection(entry, address) for entry in self.entries())

    def objection(self, entry: Entry, address: str) -> str:
        return entry.options.objection(address)

    def objections(self, key: asyncssh.SSHKey, address: str) -> list[str]:
        text, said = key_text(key), []
        body = text.split()[1]
        for path, found in self.lists().items():
            holding = {number: line for number, line in found.lines if body in line}
            causes = {number: "it is in a comment" for number, line in holding.items() if text in line}
            causes |= {number: problem for number, problem in found.problems if number in holding}
            causes |= {entry.line: self.objection(entry, address) for entry in found.entries if entry.key == text}
            said += [f"{path}: line {number}: {cause}" for number, cause in causes.items()]
        return said

    def describe(self) -> str:
        return f"Admitting the {plural(len(self.entries()), 'key')} in {self.path}, which is reread as it changes."


def _contents(path: Path) -> bytes | str:
    try:
        return files.read_bytes(path, LIST_LIMIT)
    except FileError as error:
        return str(error)


class Own(Listed):
    """The keys of the user who started the server. `path` is their .ssh folder."""

    def sources(self) -> list[Path]:
        logins = self.path / "authorized_keys"  # on a rented machine, this is where their keys are
        try:
            return files.listing(self.path, ".pub") + ([logins] if logins.exists() else [])
        except (FileError, OSError):
            return [logins]  # reading it will fail too, and log why

    def objection(self, entry: Entry, address: str) -> str:
        if "command" in entry.options.names or not entry.options.terminal:
            return "a key with a command or no terminal is taken for a service's"
        return super().objection(entry, address)

    def describe(self) -> str:
        count = len(self.entries())
        found = f"{count} in {self.path}" if count else f"none yet in {self.path}; make one with ssh-keygen"
        return f"Admitting only your own public keys ({found})."
