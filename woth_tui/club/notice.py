"""The organiser's notice, which heads the lobby."""

import time
from typing import Annotated

from msgspec import Meta

from woth_tui.engine.values import Name, Value
from woth_tui.errors import Damaged, UserError
from woth_tui.lobby.players import Time
from woth_tui.lobby.server_home import ServerHome
from woth_tui.storage import files
from woth_tui.storage.formats import Format
from woth_tui.text import one_line

LONGEST = 140  # characters, which is two rows of a small window


class Notice(Value, frozen=True):
    by: Name
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST)]
    posted: Time


NOTICE = Format("woth-notice", Notice)


class NoticeBoard:
    def __init__(self, server_home: ServerHome) -> None:
        self.organisers, self.path = server_home.organisers, server_home.root / "notice.json"

    def read(self) -> Notice | None:
        """A damaged file counts as no notice, and the next one replaces it."""
        try:
            return NOTICE.load(self.path)
        except Damaged:
            return None

    def post(self, name: str, text: str) -> None:
        """In place of the one before. With no text, take that down."""
        self.organisers.require(name, "change the notice")
        if len(text := one_line(text)) > LONGEST:
            raise UserError(f"That is {len(text)} characters, and the limit is {LONGEST}.")
        if text:
            files.write_atomic(self.path, NOTICE.dumps(Notice(name, text, int(time.time()))))
        else:
            files.remove(self.path)
