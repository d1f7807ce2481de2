"""What winning an expedition opens: the locked difficulties, and that game's locked origins."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from woth_tui.campaign.expedition.hall import Entry
from woth_tui.campaign.expedition.land import content_of
from woth_tui.campaign.games import CampaignTables
from woth_tui.games.catalogue import GAMES
from woth_tui.storage.home import Home


class Offer(NamedTuple):
    """A difficulty or an origin."""

    name: str
    about: str
    lock: str  # how to open it; empty if it is open

    @property
    def refusal(self) -> str:
        return f"{self.name} is locked. {self.lock}"


def games_won(entries: Iterable[Entry]) -> set[str]:
    return {entry.game for entry in entries if entry.kind == "expedition" and entry.result == "won"}


def difficulties(home: Home, won: Collection[str]) -> dict[str, Offer]:
    lock = "" if won else "Win any expedition to open it."
    levels = home.content.tables("campaign", CampaignTables).difficulties
    return {key: Offer(level.name, level.text, lock if level.locked else "") for key, level in levels.items()}


def origins(home: Home, game: str, won: Collection[str]) -> dict[str, Offer]:
    lock = "" if game in won else f"Win an expedition of {GAMES[game].title} to open it."
    known = content_of(home, game).origins
    return {key: Offer(each.name or key, each.about, lock if each.locked else "") for key, each in known.items()}
