"""Coming in through a stock sshd, which has already checked the key and runs us as its forced command."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread, main_thread

from woth_tui.club.keeper import kept_by_players
from woth_tui.errors import FileError, UserError
from woth_tui.lobby.limits import MINUTE
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ssh import NO_COMMANDS, NO_TERMINAL, too_idle
from woth_tui.ssh.visit import visit
from woth_tui.storage import files
from woth_tui.ui.app import WothApp

NAME_TRIES = 5


def login_key() -> str:
    """The key that sshd accepted, from the file that `ExposeAuthInfo yes` has it write."""
    if record := os.environ.get("SSH_USER_AUTH"):
        for line in files.read_text(Path(record)).splitlines():
            method, *key = line.split()
            if method == "publickey":
                return " ".join(key[:2])
    raise UserError("cannot tell who you are. The host must set 'ExposeAuthInfo yes', or give each key a name.")


def _name_by_key(server_home: ServerHome, ask: Callable[[], str]) -> str:
    key = login_key()
    if known := [player for player in server_home.players.readable() if player.key == key]:
        return min(known, key=lambda player: player.joined).name
    for _ in range(NAME_TRIES):
        try:
            return server_home.players.register(ask().strip(), key).name
        except FileError:
            raise
        except UserError as error:
            print(error, file=sys.stderr)
    raise UserError("no name was chosen.")


@contextmanager
def idle_limit(minutes: float) -> Iterator[None]:
    """Stops the app by the signal on which it keeps its drafts and gives the terminal back, and then says why."""
    start, over, idle = time.monotonic(), Event(), Event()

    def watch() -> None:
        while (left := max(start, WothApp.last_input) + minutes * MINUTE - time.monotonic()) > 0:
            if over.wait(left):
                return
        idle.set()
        signal.pthread_kill(main_thread().ident or 0, signal.SIGTERM)

    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # until the app takes it over
    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()
        signal.signal(signal.SIGTERM, before)
        if idle.is_set():
            print(file=sys.stderr)  # the cursor may be after a prompt
            raise UserError(too_idle(minutes))


def enter(server_home: ServerHome, name: str | None, ask: Callable[[], str]) -> int:
    """`name` is the host's word for who this is. Without it the key decides, and a new key is asked for a name."""
    if "SSH_ORIGINAL_COMMAND" in os.environ:
        raise UserError(NO_COMMANDS)
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise UserError(NO_TERMINAL)
    try:
        server_home.prepare()
        with idle_limit(server_home.limits.idle_minutes):
            name = server_home.players.register(name, None).name if name else _name_by_key(server_home, ask)
            WothApp.last_input = time.monotonic()
            server_home.check_door(name, server_home.online())
            with kept_by_players(server_home):
                return visit(server_home, name)
    except (FileError, OSError) as error:  # its words would name the host's folders
        raise UserError("the server cannot read or write its files. Tell the host.") from error
    finally:
        server_home.host.content.problems.clear()  # as would these
