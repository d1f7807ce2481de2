"""One SSH connection: who it is, and what it may open. asyncssh refuses forwarding unless told otherwise."""

import logging
import time
from collections import Counter
from itertools import count

import asyncssh

from woth_tui.errors import FileError, UserError
from woth_tui.lobby.players import checked_name
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ssh.child import ForkServer
from woth_tui.ssh.flow import Wire
from woth_tui.ssh.keylist import key_text
from woth_tui.ssh.keys import Guests
from woth_tui.ssh.session import Session
from woth_tui.text import one_line

log = logging.getLogger(__name__)

MOST_KEYS = 20  # that a client may try
MOST_SESSIONS = 10  # on one connection, as with sshd
MOST_WAITING = 100  # connections that have no game on, which are mostly logging in
_serials = count()


class Connections(set["Connection"]):
    """All that a server has open."""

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
        self._offer: tuple[str, asyncssh.SSHKey] | None = None  # the last name and key that would do
        self._tries = 0
        self.doubted = False  # it failed the last check of its welcome
        self._told: set[str] = set()

    def __str__(self) -> str:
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

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Nothing is registered here, since the client has yet to prove that it holds the key."""
        self._tries += 1
        if self._tries > MOST_KEYS:
            self.drop(f"Too many keys tried: the limit is {MOST_KEYS}. Choose one with ssh -i.")
            return False
        try:
            self._check(username, key)
        except UserError as error:
            if str(error) not in self._told:  # the client goes on to its next key, if it has one
                self._told.add(str(error))
                log.info("%s was refused as %r: %s", self, one_line(username)[:40], error)
                self._log_objections(key)
                self.ssh.send_auth_banner(f"woth: {error}\n")
            return False
        self._offer = username, key
        return True

    def _log_objections(self, key: asyncssh.SSHKey) -> None:
        if not self.guests.admits(key, self.address):
            for objection in self.guests.objections(key, self.address):
                log.info("the key of %s is not admitted by %s", self, objection)

    def _check(self, username: str, key: asyncssh.SSHKey, register: bool = False) -> str:
        """The player's name as it is registered. Raises if this key may not play under it."""
        if not self.guests.admits(key, self.address):
            raise UserError(f"The key {key.get_fingerprint()} is not on this server's list. Ask the host to add it.")
        players = self.server_home.players
        try:
            player = (players.register if register else players.check)(checked_name(username), key_text(key))
        except FileError as error:
            log.error("%s", error)
            raise UserError("The server cannot read or write its record of that name. Tell the host.") from error
        return player.name if player else ""

    def auth_completed(self) -> None:
        assert self._offer is not None and self._offer[0] == self.ssh.get_extra_info("username")
        try:
            self.name = self._check(*self._offer, register=True)
        except UserError as error:  # another key took the name a moment ago
            self.drop(str(error))

    def admit(self) -> str:
        """The player's name, so long as the host has not since removed them or their key."""
        assert self._offer is not None
        try:
            if self._check(*self._offer):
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
        limit = self.server_home.limits.login_seconds
        if not self.playing and time.monotonic() - self.idle_since > limit:
            self.drop(f"Too slow to log in and start playing: the limit is {limit:g} seconds.")

    def check_welcome(self) -> None:
        """It takes two failures running, since a list is empty or missing for a moment as an editor saves it."""
        doubted, self.doubted = self.doubted, False
        try:
            if self.playing:
                self.admit()
        except UserError as error:
            self.doubted = True
            if doubted and self._offer:
                self._log_objections(self._offer[1])
                self.end(str(error))

    def end(self, message: str) -> None:
        for session in list(self.sessions):
            if session.child:
                session.end(message)
