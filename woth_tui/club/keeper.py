"""What a club needs done though nobody presses a key: recording results, calling time, and moving seasons on."""

import fcntl
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread

from woth_tui.club.notify import Notifier
from woth_tui.club.seasons import advance
from woth_tui.errors import UserError
from woth_tui.lobby.clocks import call_time, give_grace
from woth_tui.lobby.server_home import ServerHome

log = logging.getLogger(__name__)

ROUND_SECONDS = 2.0
Chore = Callable[[], object]


class Rounds:
    """Chores that are done again and again. One that fails stops no other, and its complaint is logged once."""

    def __init__(self, *chores: Chore) -> None:
        self.chores = chores
        self._complaints: dict[Chore, str] = {}

    def make(self) -> None:
        for chore in self.chores:
            try:
                chore()
                self._complaints.pop(chore, None)
            except Exception as error:
                if self._complaints.get(chore) != str(error):
                    self._complaints[chore] = str(error)
                    log.error("%s", error, exc_info=not isinstance(error, UserError))

    def keep_on(self, over: Event) -> None:
        while not over.wait(ROUND_SECONDS):
            self.make()


def _own(server_home: ServerHome) -> ServerHome:
    """A ServerHome remembers what it has read, so each thread has its own."""
    return ServerHome(server_home.host, server_home.limits)


def club_rounds(server_home: ServerHome) -> Rounds:
    home = _own(server_home)
    # Looking at who is on sweeps away those whose process was killed, which tells their opponents.
    return Rounds(partial(call_time, home), home.settle, partial(advance, home), home.online)


@contextmanager
def kept_by_server(server_home: ServerHome, program: Path | None = None) -> Iterator[None]:
    """Each on a thread of its own, so that neither a slow program nor a held lock can look like the server's death."""
    uptime, over = _own(server_home).uptime, Event()
    Rounds(partial(uptime.beat, starting=True), partial(give_grace, _own(server_home))).make()
    (club := club_rounds(server_home)).make()
    everything = [Rounds(uptime.beat), club]
    if program:
        everything.append(Rounds(Notifier(_own(server_home), program).tend))
    for rounds in everything:
        Thread(target=rounds.keep_on, args=[over], daemon=True).start()
    try:
        yield
    finally:
        over.set()


@contextmanager
def kept_by_players(server_home: ServerHome) -> Iterator[None]:
    """Under a stock sshd there is no server, so one player's program keeps the club, and the next waits to."""
    club, over = club_rounds(server_home), Event()
    log.addHandler(logging.NullHandler())  # standard error is the player's screen
    Rounds(server_home.uptime.run_on).make()
    club.make()

    def take_a_turn() -> None:
        with suppress(OSError), (server_home.root / ".keeper").open("wb") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            club.keep_on(over)

    Thread(target=take_a_turn, daemon=True).start()
    try:
        yield
    finally:
        over.set()
