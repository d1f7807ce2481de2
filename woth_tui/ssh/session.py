"""One SSH session: the client's terminal joined to a player's process, or a refusal."""

import logging
import re
import time
from collections.abc import Mapping
from typing import Protocol

import asyncssh

from woth_tui.errors import UserError
from woth_tui.lobby.invitations import WrongCode
from woth_tui.lobby.limits import MINUTE
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ssh import NO_COMMANDS, NO_TERMINAL, SAVED, too_idle
from woth_tui.ssh.child import Child, ForkServer, Ticket
from woth_tui.ssh.door import NO_CODE, Invitee, Prompt
from woth_tui.ssh.flow import Allowance, Wire

log = logging.getLogger(__name__)

# All that a client may tell the app: what its terminal can show.
TERMINAL_VARIABLES = ("COLORTERM", "NO_COLOR", "TERM_PROGRAM", "LANG", "LC_ALL", "LC_CTYPE")
_PLAIN_VALUE = re.compile(r"[\w.+@-]{1,64}", re.ASCII)
# Undoes what the app does to a terminal, for when it cannot do so itself: any half-sent sequence, synchronised output,
# the mouse, focus reports, in-band sizes, bracketed paste, the keyboard protocol, colour, the screen, wrap, the cursor.
RESTORE = (
    b"\x18\x1b[?2026l\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l\x1b[?1004l\x1b[?2048l\x1b[?2004l"
    b"\x1b[<u\x1b[0m\x1b[?1049l\x1b[?7h\x1b[?25h"
)


def window_size(columns: int, rows: int) -> tuple[int, int]:
    """A client that does not know its size sends 0. The app uses less than the most given here, and says so."""
    return min(columns or 80, 500), min(rows or 24, 200)


def terminal_environment(term: str, sent: Mapping[bytes, bytes]) -> dict[str, str]:
    values = {key: sent.get(key.encode(), b"").decode("latin-1") for key in TERMINAL_VARIABLES} | {"TERM": term}
    return {"TERM": "xterm"} | {key: value for key, value in values.items() if _PLAIN_VALUE.fullmatch(value)}


class Client(Protocol):
    """What a session needs of its connection."""

    server_home: ServerHome
    fork_server: ForkServer
    wire: Wire
    idle_since: float
    sessions: set["Session"]
    invitee: Invitee | None

    def enter(self) -> str: ...


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, connection: Client) -> None:
        self.connection, self.limits = connection, connection.server_home.limits
        self.child: Child | None = None
        self._prompt: Prompt | None = None  # while an invitation's code is asked for
        self._allowance = Allowance(self.limits.input_rate, self.limits.input_burst)
        self.last_key = time.monotonic()
        self._full = False  # the client's window is

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = chan

    # Every request is granted, so that a refusal can be given in words and with an exit status.

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return True

    def session_started(self) -> None:
        channel, invitee = self.channel, self.connection.invitee
        if channel.get_command() is not None or channel.get_subsystem() is not None:
            self.end(NO_COMMANDS)
        elif channel.get_terminal_type() is None:
            self.end(NO_TERMINAL)
        elif invitee and not invitee.joined:
            self._prompt = Prompt(self._show)
            self._prompt.ask(invitee.welcome())
        else:
            self._play()

    def _take_code(self, prompt: Prompt, invitee: Invitee, keys: bytes) -> None:
        try:
            for line in prompt.lines(keys):
                try:
                    invitee.offer(line)
                except WrongCode as error:
                    prompt.ask(str(error))
                else:
                    self._prompt = None
                    prompt.say(f"Thank you. From now on your key is all you need, {invitee.name}.")
                    self._play()
                    return
        except UserError as error:
            self.end(str(error))

    def _play(self) -> None:
        channel = self.channel
        try:
            name = self.connection.enter()
            environment = terminal_environment(channel.get_terminal_type() or "", channel.get_environment_bytes())
            size = window_size(*channel.get_terminal_size()[:2])
            self.child = Child(self.connection.fork_server, Ticket(name, environment), size, self._show, self._ended)
        except UserError as error:
            self.end(str(error))
        except OSError as error:
            log.error("cannot start a process: %s", error)
            self.end("The server is too busy to let you in. Try again soon.")
        else:
            self.last_key = time.monotonic()
            self.regulate()
            log.info("%s came in", self.connection)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.child:
            self.child.resize(*window_size(width, height))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._prompt and self.connection.invitee:
            self._take_code(self._prompt, self.connection.invitee, data)
            return
        if self.child is None:
            return
        self.last_key = time.monotonic()
        if self._allowance.spend(len(data)) or self.child.backlog > self.limits.input_burst:
            burst, rate = self.limits.input_burst >> 10, self.limits.input_rate >> 10
            self.end(f"Too much input: the limit is {burst} KiB at once, then {rate} KiB a second. {SAVED}")
        else:
            self.child.send(data)

    def eof_received(self) -> bool:
        if self._prompt:
            self._prompt.say("")
            self.end(NO_CODE)
        return True  # as with sshd, the screen goes on showing

    def pause_writing(self) -> None:
        self._full = True
        self.regulate()

    def resume_writing(self) -> None:
        self._full = False
        self.regulate()

    def regulate(self) -> None:
        """Take nothing from the process while the client is not reading."""
        if self.child:
            self.child.listen(not (self._full or self.connection.wire.full))

    def check_idle(self) -> None:
        minutes = self.limits.idle_minutes
        if self.child and time.monotonic() - self.last_key > minutes * MINUTE:
            self.end(too_idle(minutes))

    def _show(self, data: bytes) -> None:
        if not self.channel.is_closing():
            self.channel.write(data)

    def _ended(self, status: int | None) -> None:
        if status is None:
            self.end(f"Something went wrong, and the program stopped. {SAVED}")
        else:
            self._let_go()
            self.channel.exit(status)

    def end(self, message: str) -> None:
        """Close the session, and say why."""
        if not self.channel.is_closing():
            log.info("%s was told: %s", self.connection, message)
            if self.child:
                self.channel.write(RESTORE + f"woth: {message}\r\n".encode())
            else:
                newline = "\n" if self.channel.get_terminal_type() is None else "\r\n"
                self.channel.write_stderr(f"woth: {message}{newline}".encode())
            self.channel.exit(1)
        self._let_go()

    def _let_go(self) -> None:
        self._prompt = None
        if self.child:
            self.child.hang_up()
            self.child = None
            self.connection.idle_since = time.monotonic()
            log.info("%s left", self.connection)

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        self.connection.sessions.discard(self)
