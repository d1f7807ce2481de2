"""Running the host's program when something waits for a player who is away."""

import logging
import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from woth_tui.club.seasons import due_fixtures
from woth_tui.engine.values import Value
from woth_tui.errors import FileError
from woth_tui.lobby.server_home import ServerHome
from woth_tui.storage import files
from woth_tui.storage.formats import Format

log = logging.getLogger(__name__)

TIME_LIMIT = 10.0  # seconds


class Call(msgspec.Struct, frozen=True):
    """What the program is given."""

    event: Literal["move", "challenge", "fixture"]
    player: str
    opponent: str
    game: str
    id: str
    text: str
    seconds_left: int | None = None


class Sent(Value, frozen=True):
    calls: tuple[str, ...] = ()


SENT = Format("woth-notified", Sent, limit=16 << 20)


def calls(server_home: ServerHome) -> Iterator[tuple[str, Call]]:
    """All that waits for somebody, each with words that tell it from what has waited before."""
    now = server_home.uptime.now()
    for game in server_home.going():
        left = None if game.due is None else max(0, round(game.due - now))
        for side in game.waiting:
            player, rival = game.players[side], game.players[1 - side]
            text = f"Your move in {game.title}{' league' * game.league} against {rival}."
            yield f"move {game.id} {side} {game.moved}", Call("move", player, rival, game.game, game.id, text, left)
    fixtures = {due.key: due for due in due_fixtures(server_home)}
    for key, offer in server_home.challenges().items():
        if offer.to:
            text = f"{offer.by} challenges you to {offer.offer}{f' ({offer.fixture})' if offer.fixture else ''}."
            left = round(fixtures[key].left) if key in fixtures else None
            yield f"challenge {key} {offer.made}", Call("challenge", offer.to, offer.by, offer.game, key, text, left)
    for due in fixtures.values():
        if not due.offered:  # or else one player has done their part, and the other is told of the offer
            for player, rival in (due.players, due.players[::-1]):
                text, left = f"You have a fixture against {rival}: {due.label}.", round(due.left)
                yield f"fixture {due.key} {player}", Call("fixture", player, rival, due.game, due.key, text, left)


def run(program: Path, call: Call, limit: float = TIME_LIMIT) -> None:
    """Whatever goes wrong is logged, and that is all. What the program prints goes to the server's log."""
    try:
        # In a session of its own, so that whatever it starts can be ended with it.
        process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=2, start_new_session=True)
    except OSError as error:
        log.warning("%s cannot be run: %s", program, files.reason(error))
        return
    try:
        process.communicate(msgspec.json.encode(call) + b"\n", timeout=limit)
    except subprocess.TimeoutExpired:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        log.warning("%s was stopped after %g seconds, telling %s of a %s", program, limit, call.player, call.event)
        return
    if process.returncode:
        log.warning(
            "%s failed with status %d, telling %s of a %s", program, process.returncode, call.player, call.event
        )


class Notifier:
    """Each thing is told once, even across a restart. A kill between telling and noting it may tell it twice."""

    def __init__(self, server_home: ServerHome, program: Path, limit: float = TIME_LIMIT) -> None:
        self.server_home, self.program, self.limit = server_home, program, limit
        self.path = server_home.root / "notified.json"
        self.sent: set[str] = set()
        with suppress(FileError):
            self.sent = set(SENT.load(self.path).calls)

    def tend(self) -> None:
        waiting = dict(calls(self.server_home))
        self.sent &= waiting.keys()
        online = self.server_home.online() if waiting.keys() - self.sent else ()
        for mark, call in waiting.items():
            if mark not in self.sent and call.player not in online:
                self.sent.add(mark)
                run(self.program, call, self.limit)
                files.write_atomic(self.path, SENT.dumps(Sent(tuple(sorted(self.sent)))))
