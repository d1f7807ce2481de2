"""One SSH connection: who it is, and what it may open. asyncssh refuses forwarding unless told otherwise."""

import logging
import time
from collections import Counter
from itertools import count

import asyncssh

from woth_tui.errors import UserError
from woth_tui.lobby.invitations import Invitations
from woth_tui.lobby.players import checked_name
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ssh.child import ForkServer
from woth_tui.ssh.door import Guesses, Invitee, discreetly, without_codes
from woth_tui.ssh.flow import Wire
from woth_tui.ssh.keylist import key_text
from woth_tui.ssh.keys import Guests
from woth_tui.ssh.session import Session
from woth_tui.storage import files
from woth_tui.text import one_line

log = logging.getLogger(__name__)

MOST_KEYS = 20  # that a client may try
MOST_SESSIONS = 10  # on one connection, as with sshd
MOST_WAITING = 100  # connections that have no game on, which are mostly logging in
MOST_REGULARS = 10_000
CODE_PATIENCE = 4  # times the limit on logging in, for someone who must find a code and type it
RECHECK_SECONDS = 60  # even if no stamp has changed: a file's mode is not in its stamp, and its time may be coarse
NO_KEY = "No SSH key yet? Run ssh-keygen -t ed25519, then connect again."
_serials = count()


class Connections(set["Connection"]):
    """All that a server has open, and what it remembers of earlier ones."""

    def __init__(self) -> None:
        super().__init__()
        self.guesses = Guesses()
        self.regulars: set[tuple[str, str]] = set()  # each name that has logged in, with its address

    def playing(self) -> Counter[str]:
        return Counter(c.name for c in self for _ in range(c.playing))

    def arrive(self, connection: "Connection") -> None:
        """In a crowd, the address with most connections waiting loses its oldest, so it cannot shut others out."""
        waiting = [other for other in self if not other.playing]
        if len(waiting) >= MOST_WAITING:
            crowd = Counter(other.address for other in waiting)
            oldest = min(waiting, key=lambda other: (-crowd[other.address], other.idle_since))
            oldest.drop("Too many are logging in at once. Try again.")
        self.add(connection)


class Connection(asyncssh.SSHServer):
    def __init__(self, server_home: ServerHome, guests: Guests, fork_server: ForkServer, everyone: Connections) -> None:
        self.server_home, self.guests, self.fork_server = server_home, guests, fork_server
        self.everyone = everyone
        self.serial = next(_serials)
        self.sessions: set[Session] = set()
        self.idle_since = time.monotonic()  # when it last had no game on
        self.name = ""  # once it has logged in
        self.invitee: Invitee | None = (
            None  # if it logged in to an invitation; it has no right to the name until joined
        )
        self._invitations = Invitations(server_home)
        self._offer: tuple[str, asyncssh.SSHKey] | None = None  # the last name and key that would do
        self._tries = 0
        self.doubted = False  # it failed the last check of its welcome
        self._welcomed: object = None  # the stamps at the last check that it passed
        self._told: set[str] = set()

    def __str__(self) -> str:
        if self.invitee and not self.invitee.joined:
            return f"someone at {self.address}, asking for {self.name}'s invitation,"
        return f"{self.name or 'someone'} at {self.address}"

    @property
    def playing(self) -> int:
        return sum(session.child is not None for session in self.sessions)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.ssh = conn
        self.address: str = (conn.get_extra_info("peername") or ("",))[0]
        self.wire = Wire(conn, self._regulate)
        self.everyone.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.everyone.discard(self)

    def _regulate(self) -> None:
        for session in self.sessions:
            session.regulate()

    def drop(self, message: str) -> None:
        log.info("%s was told: %s", self, message)
        self.everyone.discard(self)
        self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, message)

    # Logging in

    def begin_auth(self, username: str) -> bool:
        """A client with no key leaves without a word, so it must be told beforehand.

        Who is spared this does not depend on the register, which would show strangers the players' names.
        """
        if (username, self.address) not in self.everyone.regulars:
            self._tell(NO_KEY)
        return True

    def _tell(self, message: str) -> bool:
        """Once only, as the client goes on to its next key. Returns whether it was news."""
        if message in self._told:
            return False
        self._told.add(message)
        self.ssh.send_auth_banner(f"woth: {message}\n")
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Nothing is registered here, since the client has yet to prove that it holds the key."""
        self._tries += 1
        if self._tries > MOST_KEYS:
            self.drop(f"Too many keys tried: the limit is {MOST_KEYS}. Choose one with ssh -i.")
            return False
        try:
            if not self._invited(username):
                self._check(username, key)
        except UserError as error:
            if self._tell(str(error)):
                log.info("%s was refused as %r: %s", self, without_codes(one_line(username))[:40], error)
                self._log_objections(key)
            return False
        self._offer = username, key
        return True

    def _log_objections(self, key: asyncssh.SSHKey) -> None:
        if not self.guests.admits(key, self.address):
            for objection in self.guests.objections(key, self.address):
                log.info("the key of %s is not admitted by %s", self, objection)

    def _invited(self, username: str) -> str:
        """The name as the host typed it, if an invitation waits for it. Then any key will do, as far as the prompt."""
        with discreetly():
            invitation = self._invitations.waiting(username)
        return invitation.name if invitation else ""

    def _check(self, username: str, key: asyncssh.SSHKey, register: bool = False) -> str:
        """The player's name as it is registered. Raises if this key may not play under it."""
        players, name, text = self.server_home.players, checked_name(username), key_text(key)
        with discreetly():
            if (player := players.get(name)) and player.invited and player.key == text:
                return player.name
            if not self.guests.admits(key, self.address):
                raise UserError(
                    f"The key {key.get_fingerprint()} is not on this server's list. Ask the host to add it, "
                    "or to invite you. If you were invited, check the name before the @."
                )
            player = (players.register if register else players.check)(name, text)
        return player.name if player else ""

    def auth_completed(self) -> None:
        assert self._offer is not None and self._offer[0] == self.ssh.get_extra_info("username")
        username, key = self._offer
        try:
            if name := self._invited(username):
                self.invitee = Invitee(name, key_text(key), self.address, self._invitations, self.everyone.guesses)
            self.name = name or self._check(username, key, register=True)
        except UserError as error:  # another key took the name a moment ago
            self.drop(str(error))
            return
        if len(self.everyone.regulars) >= MOST_REGULARS:
            self.everyone.regulars.clear()
        self.everyone.regulars.add((username, self.address))

    def admit(self) -> str:
        """The player's name, so long as the host has not since removed them or their key."""
        assert self._offer is not None
        try:
            with discreetly():
                if self.server_home.players.get(self._offer[0]) and self._check(*self._offer):
                    return self.name
        except UserError as error:
            raise UserError(f"You can no longer play here. {error}") from error
        raise UserError("The host has removed this player.")

    def enter(self) -> str:
        """As `admit`, so long as there is room for one more session."""
        name = self.admit()
        self.server_home.check_door(name, self.everyone.playing())
        return name

    # Afterwards

    def session_requested(self) -> Session:
        if len(self.sessions) >= MOST_SESSIONS:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, "Too many sessions on one connection")
        self.sessions.add(session := Session(self))
        return session

    def check_time(self) -> None:
        for session in list(self.sessions):
            session.check_idle()
        limit = self.server_home.limits.login_seconds * (CODE_PATIENCE if self.invitee else 1)
        if not self.playing and time.monotonic() - self.idle_since > limit:
            self.drop(f"Too slow to log in and start playing: the limit is {limit:g} seconds.")

    def check_welcome(self) -> None:
        """It takes two failures running, since a list is empty or missing for a moment as an editor saves it."""
        doubted, self.doubted = self.doubted, False
        if not self.playing:
            return
        player = files.stamp(self.server_home.players.path(self.name))
        stamps = player, self.guests.stamp(), time.monotonic() // RECHECK_SECONDS
        if stamps == self._welcomed and not doubted:
            return
        try:
            self.admit()
            self._welcomed = stamps
        except UserError as error:
            self.doubted = True
            if doubted and self._offer:
                self._log_objections(self._offer[1])
                self.end(str(error))

    def end(self, message: str) -> None:
        for session in list(self.sessions):
            if session.child:
                session.end(message)
