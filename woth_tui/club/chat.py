"""The lobby's chat: the latest lines, in one file."""

import math
import time
from typing import Annotated

from msgspec import Meta

from woth_tui.engine.values import Name, Value
from woth_tui.errors import Damaged, UserError
from woth_tui.lobby.players import Time
from woth_tui.lobby.server_home import ServerHome
from woth_tui.storage import files
from woth_tui.storage.formats import Format
from woth_tui.text import one_line, plural

KEPT = 100  # lines
LONGEST = 200  # characters
BURST, BURST_SECONDS = 5, 20  # one player's lines within that time, from all their connections


class Said(Value, frozen=True):
    number: Annotated[int, Meta(ge=1)]  # counts up, so that a reader can tell what is new
    by: Name
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST)]
    when: Time


class Log(Value, frozen=True):
    lines: tuple[Said, ...] = ()


CHAT = Format("woth-chat", Log)


class Chat:
    def __init__(self, server_home: ServerHome) -> None:
        self.server_home, self.path = server_home, server_home.root / "chat.json"

    def lines(self) -> tuple[Said, ...]:
        """The oldest first. A damaged file counts as empty, and the next line replaces it."""
        try:
            return CHAT.load(self.path).lines
        except Damaged:
            return ()

    def say(self, name: str, text: str) -> None:
        if not (text := one_line(text)):
            raise UserError("There is nothing to say.")
        if len(text) > LONGEST:
            raise UserError(f"That is {len(text)} characters, and the limit is {LONGEST}.")
        with files.locked(self.path):
            lines, now = self.lines(), time.time()
            recent = [said.when for said in lines if said.by == name and 0 <= now - said.when < BURST_SECONDS]
            if len(recent) >= BURST:
                wait = math.ceil(recent[-BURST] + BURST_SECONDS - now)
                raise UserError(f"Wait {plural(wait, 'second')}: the limit is {BURST} lines in {BURST_SECONDS}.")
            said = Said(lines[-1].number + 1 if lines else 1, name, text, int(now))
            files.write_atomic(self.path, CHAT.dumps(Log((*lines, said)[-KEPT:]), pretty=False))

    def muted(self, name: str) -> bool:
        """Has this player asked not to hear of chat and open challenges outside the lobby?"""
        return (self.server_home.home(name).root / "muted").exists()

    def mute(self, name: str, wanted: bool = True) -> None:
        path = self.server_home.home(name).root / "muted"
        if wanted:
            files.write_atomic(path, b"")
        else:
            files.remove(path)
