"""Invitations: a name kept for whoever brings its one-time code.

Each change is made under the register's lock. An invitation is spent by the one write that registers its player, so a
file that a crash leaves behind admits nobody.
"""

import hmac
import secrets
import time
import unicodedata
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from woth_tui.engine.values import Name, Value
from woth_tui.errors import UserError
from woth_tui.lobby.players import Player, Time, checked_name, folder_name
from woth_tui.lobby.server_home import ServerHome
from woth_tui.storage import files
from woth_tui.storage.formats import Format
from woth_tui.text import pick

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, in which no two look alike
GROUPS, GROUP = 4, 4  # 80 bits: too many to search for, so a plain hash is enough
CODE_LENGTH = GROUPS * GROUP
_LOOKALIKES = str.maketrans("OIL", "011")


class Invitation(Value, frozen=True):
    name: Name
    digest: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
    expires: Time  # by the calendar, not the server's own time: a code that is lying about must not outlive its date

    @property
    def expired(self) -> bool:
        return time.time() >= self.expires


INVITATION = Format("woth-invitation", Invitation)


class WrongCode(UserError):
    """The invitation stands, and another try may do."""


def plain_code(typed: str) -> str:
    """Without its case, spaces and dashes, or whatever else a chat program has made of those."""
    letters = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    return "".join(c for c in letters if c.isalnum())


def _digest(name: str, code: str) -> str:
    return sha256(f"{folder_name(name)} {plain_code(code)}".encode()).hexdigest()


class Invitations:
    """One that has expired still keeps its name, or a stranger could take an organiser's."""

    def __init__(self, server_home: ServerHome) -> None:
        self.players, self.organisers = server_home.players, server_home.organisers

    def paths(self) -> list[Path]:
        """Those that are not spent."""
        found = files.listing(self.players.invitations, ".json")
        return [path for path in found if not (self.players.folder / path.name).exists()]

    def keeps(self, name: str) -> bool:
        return self.players.invitation_path(name).exists() and not self.players.path(name).exists()

    def find(self, typed: str) -> str:
        """The name that was meant, of a player or of someone invited."""
        return pick(typed, (path.stem for path in (*self.players.paths(), *self.paths())), "player")

    def waiting(self, name: str) -> Invitation | None:
        """Raises if there is one that cannot be taken up."""
        if not self.keeps(name):
            return None
        invitation = INVITATION.load(self.players.invitation_path(name))
        if invitation.expired:
            raise UserError(f"The invitation for {invitation.name} has expired. Ask the host for a new one.")
        self.players.check_room()
        return invitation

    def invite(self, typed: str, seconds: float) -> tuple[Invitation, str]:
        """Returns the code too, which is kept nowhere. It takes the place of any earlier one for that name."""
        name = checked_name(typed)
        code = "-".join("".join(secrets.choice(ALPHABET) for _ in range(GROUP)) for _ in range(GROUPS))
        invitation = Invitation(name, _digest(name, code), round(time.time() + seconds))
        with files.locked(self.players.folder):
            if self.players.path(name).exists():
                raise UserError(
                    f"{name} is already a player. Invite another name, or for a lost key see 'woth serve replace-key'."
                )
            files.write_atomic(self.players.invitation_path(name), INVITATION.dumps(invitation), private=True)
        return invitation, code

    def accept(self, name: str, code: str, key: str) -> Player:
        """Register a key that the client has proved it holds."""
        with files.locked(self.players.folder):
            if player := self.players.get(name):
                if player.key == key:  # from another of their own windows
                    return player
                raise UserError(f"The invitation for {player.name} has been used by another key. Tell the host.")
            if not (invitation := self.waiting(name)):
                raise UserError("The host has withdrawn this invitation.")
            if not hmac.compare_digest(_digest(name, code), invitation.digest):
                raise WrongCode("That is not the code.")
            return self.players.add(invitation.name, key, invited=True)

    def withdraw(self, name: str) -> bool:
        """Was one waiting? What is left of a spent one goes too, so that removing its player cannot revive it."""
        with files.locked(self.players.folder):
            kept = self.keeps(name)
            if kept and self.organisers.include(name):  # first, so that the name is never both free and an organiser's
                self.organisers.appoint(name, False)
            files.remove(self.players.invitation_path(name))
            return kept

    def appoint(self, typed: str) -> str:
        """Make an organiser of a player, or of someone invited. Returns their name."""
        with files.locked(self.players.folder):
            name = self.find(typed)
            name = (self.players.get(name) or INVITATION.load(self.players.invitation_path(name))).name
            self.organisers.appoint(name)
            return name
