"""The register of players. A name belongs to the first key that used it, or is kept for someone who is invited."""

import time
import unicodedata
from base64 import b64decode, b64encode
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.engine.values import Name, Value
from woth_tui.errors import TooNew, UserError
from woth_tui.storage import files
from woth_tui.storage.formats import Format
from woth_tui.storage.reading import Reading
from woth_tui.text import fold, pick

LONGEST_NAME = 20
Time = Annotated[int, Meta(ge=0, le=10**10)]  # seconds since 1970
# An OpenSSH public key without its comment. Empty for a player whom a stock sshd vouches for.
PublicKey = Annotated[str, Meta(pattern=r"^([!-~]+ ([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?)?$")]


class Player(Value, frozen=True):
    name: Name  # as it was first typed
    key: PublicKey
    joined: Time
    invited: bool = False  # then the key is admitted under this name, whatever the list of keys says


PLAYER = Format("woth-player", Player, version=2, migrations={1: lambda raw: raw})


def fingerprint(key: str) -> str:
    """As `ssh-keygen -l` shows it."""
    return "SHA256:" + b64encode(sha256(b64decode(key.partition(" ")[2])).digest()).decode().rstrip("=")


def checked_name(typed: str) -> str:
    name = unicodedata.normalize("NFKC", typed)
    fitting = all(c in "._-" or unicodedata.category(c)[0] in "LNM" for c in name)
    if not (fitting and name[:1].isalnum() and len(name) <= LONGEST_NAME):
        raise UserError(
            f"A player's name is 1 to {LONGEST_NAME} letters, digits, dots, dashes or underscores, "
            "and starts with a letter or a digit."
        )
    return name


def folder_name(name: str) -> str:
    """One path component, which two names share only if they are one player's."""
    return fold(checked_name(name))


class Players:
    """A file for each, so that a damaged one shuts out one player and frees no name."""

    def __init__(self, folder: Path, most: int) -> None:
        self.folder, self.most = folder, most
        self.invitations = folder.with_name("invitations")
        self._names = Reading(lambda: tuple(player.name for player in self.readable()), folder, wary=True)

    def path(self, name: str) -> Path:
        return self.folder / f"{folder_name(name)}.json"

    def invitation_path(self, name: str) -> Path:
        return self.invitations / self.path(name).name

    def paths(self) -> list[Path]:
        return files.listing(self.folder, ".json")

    def get(self, name: str) -> Player | None:
        return PLAYER.load(path) if (path := self.path(name)).exists() else None

    def find(self, typed: str) -> str:
        """The registered name that was meant, as its file has it."""
        return pick(typed, (path.stem for path in self.paths()), "player")

    def names(self) -> tuple[str, ...]:
        """Everyone's, as first typed. The files are read again only when the folder has changed."""
        return self._names()

    def readable(self) -> list[Player]:
        return [player for path in self.paths() if isinstance(player := self.read(path), Player)]

    @staticmethod
    def read(path: Path) -> Player | UserError:
        try:
            return PLAYER.load(path)
        except UserError as error:
            return error

    def check(self, name: str, key: str | None) -> Player | None:
        """The player, or None for a free name; raises if this key may not have it. No key is the host's word."""
        player = self.get(name)
        if player and key not in (None, player.key):
            raise UserError(
                f"The name {player.name} belongs to another key. Pick another name, "
                "or ask the host to replace the key if it was yours."
            )
        if player is None:
            if key is not None and self.invitation_path(name).exists():
                raise UserError(f"The name {name} is kept for someone who has been invited. Pick another name.")
            self.check_room()
        return player

    def check_room(self) -> None:
        if len(self.paths()) >= self.most:
            raise UserError(f"This server has all the players it takes ({self.most}).")

    def register(self, name: str, key: str | None) -> Player:
        if player := self.check(name, key):
            return player
        with files.locked(self.folder):
            return self.check(name, key) or self.add(name, key or "")

    def add(self, name: str, key: str, invited: bool = False) -> Player:
        """For a caller who holds the folder's lock, and has seen that the name is free. It spends any invitation."""
        player = self._write(Player(checked_name(name), key, int(time.time()), invited))
        files.remove(self.invitation_path(name))
        return player

    def replace_key(self, typed: str, key: str) -> Player:
        """This also mends a damaged file."""
        with files.locked(self.folder):
            name = self.find(typed)
            if isinstance(old := self.read(self.path(name)), TooNew):
                raise old
            return self._write(
                replace(old, key=key) if isinstance(old, Player) else Player(name, key, int(time.time()))
            )

    def _write(self, player: Player) -> Player:
        files.write_atomic(self.path(player.name), PLAYER.dumps(player))
        return player
