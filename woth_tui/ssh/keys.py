"""The server's own key, and the lists of keys that it admits."""

import logging
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

import asyncssh

from woth_tui.errors import FileError, UserError
from woth_tui.storage import files
from woth_tui.text import plural

log = logging.getLogger(__name__)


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


def key_text(key: asyncssh.SSHKey) -> str:
    """The type and the key, without any comment."""
    return " ".join(key.export_public_key().decode(errors="replace").split()[:2])


def read_key(given: str) -> str:
    """A public key from its text, or from the file that the text names."""
    text = given if re.search(r"\sAAAA", given) else files.read_text(Path(given))
    try:
        return key_text(asyncssh.import_public_key(text.strip()))
    except ValueError as error:
        raise UserError("that is not a public key. Give a .pub file, or its line: ssh-ed25519 AAAA...") from error


def _expired(options: Mapping[str, object]) -> bool:
    """OpenSSH's `expiry-time="YYYYMMDD[HHMM[SS]][Z]"`, which asyncssh reads but does not apply."""
    stamps = options.get("expiry-time", [])
    try:
        for stamp in stamps if isinstance(stamps, list) else [""]:
            when = datetime.strptime(stamp.rstrip("Zz").ljust(14, "0"), "%Y%m%d%H%M%S")
            if when.replace(tzinfo=UTC if stamp[-1] in "Zz" else None).timestamp() <= datetime.now().timestamp():
                return True
    except ValueError:
        return True
    return False


class Guests:
    """Who may come in. This one admits anybody."""

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        return True

    def describe(self) -> str:
        return "Open to all: any key may register a name."


class Listed(Guests):
    """The keys in a file of OpenSSH's authorized_keys format, as it is at the moment of asking."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._texts: dict[Path, str] | None = None
        self._lines: list[asyncssh.SSHAuthorizedKeys] = []

    def sources(self) -> list[Path]:
        return [self.path]

    def lines(self) -> list[asyncssh.SSHAuthorizedKeys]:
        texts, problems = {}, []
        for path in self.sources():
            try:
                texts[path] = files.read_text(path)
            except FileError as error:
                problems.append(f"{error}; nobody is admitted by it")
        if texts != self._texts:
            self._texts, self._lines = texts, []
            for path, text in texts.items():
                problems += self._take(path, text)
            for problem in problems:
                log.warning("%s", problem)
        return self._lines

    def _take(self, path: Path, text: str) -> list[str]:
        """Line by line, so that one bad line shuts out nobody else."""
        problems = []
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            try:
                if line and not line.startswith("#"):
                    self._lines.append(asyncssh.import_authorized_keys(line))
            except ValueError:
                problems.append(f"{path}: line {number} is not a public key; skipped")
        return problems

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        matches = (line.validate(key, address, address) for line in self.lines())
        return any(options is not None and self.allows(options) for options in matches)

    def allows(self, options: Mapping[str, object]) -> bool:
        return not _expired(options)

    def describe(self) -> str:
        return f"Admitting the {plural(len(self.lines()), 'key')} in {self.path}, which is reread as it changes."


class Own(Listed):
    """The keys of the user who started the server. `path` is their .ssh folder."""

    def sources(self) -> list[Path]:
        logins = self.path / "authorized_keys"  # on a rented machine, this is where their keys are
        return files.listing(self.path, ".pub") + ([logins] if logins.exists() else [])

    def allows(self, options: Mapping[str, object]) -> bool:
        return "command" not in options and super().allows(options)  # a key tied to a command is some service's

    def describe(self) -> str:
        count = len(self.lines())
        found = f"{count} in {self.path}" if count else f"none yet in {self.path}; make one with ssh-keygen"
        return f"Admitting only your own public keys ({found}).\nFor friends, add --authorized-keys FILE or --open."
