"""The fixtures that are waiting to be played."""

import time
from dataclasses import dataclass

from woth_tui.club.seasons.season import Terms, running
from woth_tui.club.seasons.state import Fixture, State
from woth_tui.errors import FileError
from woth_tui.lobby.challenges import CHALLENGE, SCENARIO, Challenge
from woth_tui.lobby.server_home import ServerHome


@dataclass(frozen=True)
class Due:
    key: str
    label: str  # "Winter Cup, round 2"
    players: tuple[str, str]
    left: float  # seconds
    terms: Terms
    organiser: str
    offered: Challenge | None

    @property
    def game(self) -> str:
        return self.terms.game

    @property
    def title(self) -> str:
        return self.terms.title

    def rival(self, name: str) -> str:
        return self.players[1 - self.players.index(name)]

    def challenge(self, name: str) -> Challenge:
        """What this player would offer, but for their own force."""
        return Challenge(
            name,
            self.game,
            int(time.time()),
            dict(self.terms.options),
            self.rival(name),
            side=self.players.index(name),
            timing=self.terms.timing,
            fixture=self.label,
            owner=self.organiser if SCENARIO in self.terms.options else None,  # or a player could put their own in
        )


def due_fixtures(server_home: ServerHome, player: str | None = None) -> list[Due]:
    """Those that are open and have not begun, or one player's, the soonest first."""
    found = []
    for season_id, season in running(server_home).items():
        if player is None or player in season.players:
            state = State(season_id, season, server_home.results)
            theirs = (fixture for fixture in state.open if player is None or player in state.named(fixture))
            found += [due for fixture in theirs if (due := as_due(server_home, state, fixture))]
    return sorted(found, key=lambda due: due.left // 60)


def as_due(server_home: ServerHome, state: State, fixture: Fixture) -> Due | None:
    """None if it cannot be offered or accepted now."""
    left = (fixture.deadline or 0) - server_home.uptime.now()
    if not fixture.open or state.season.cancelled or left <= 0 or server_home.games.holds(fixture.key):
        return None
    if any(name in state.left for name in state.named(fixture)):
        return None
    label = f"{state.terms.name}, {state.stage(fixture)}"
    organiser, offer = state.season.acts[0].by, offer_of(server_home, fixture.key)
    return Due(fixture.key, label, state.named(fixture), left, state.terms, organiser, offer)


def offer_of(server_home: ServerHome, key: str) -> Challenge | None:
    try:
        return CHALLENGE.load(server_home.challenge_path(key))
    except FileError:
        return None
