"""A challenge: a game that one player has offered."""

from pathlib import Path

from woth_tui.engine.values import Key, Name, Side, Value
from woth_tui.errors import FileError
from woth_tui.games.catalogue import GAMES
from woth_tui.lobby.players import Time
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.storage import files
from woth_tui.storage.formats import Format


class Challenge(Value, frozen=True):
    by: Name
    game: Key
    made: Time
    options: dict[str, str] = {}  # the game's and the challenger's; whoever accepts gives the other side's
    to: Name | None = None  # anyone, if not given
    league: Name | None = None  # the name of its definition; one game, if not given
    side: Side = 0  # the challenger's
    timing: Timing = UNTIMED
    table: str = ""  # seeds the set-up, so that it can be shown; the dice have a secret seed of their own
    fixture: str = ""  # in a season, the words for it: "Winter Cup, round 2"

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            raise ValueError(f"unknown game '{self.game}'")

    @property
    def title(self) -> str:
        return GAMES[self.game].title

    @property
    def offer(self) -> str:
        return f"a {self.title} league" if self.league else self.title

    def open_to(self, name: str) -> bool:
        return name != self.by and self.to in (None, name)


CHALLENGE = Format("woth-challenge", Challenge, version=2, migrations={1: lambda raw: raw})


def read_challenges(folder: Path) -> dict[str, Challenge]:
    """By id, oldest first. One that is damaged, or goes as we read, is no longer on offer."""
    found = {}
    for path in files.listing(folder, ".json"):
        try:
            found[path.stem] = CHALLENGE.load(path)
        except FileError:
            continue
    return dict(sorted(found.items(), key=lambda item: item[1].made))
