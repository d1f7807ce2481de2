"""What a player should hear of, whatever they are looking at."""

import re
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from woth_tui.club.chat import Said
from woth_tui.club.hall import Hall, sources
from woth_tui.club.notice import Notice
from woth_tui.club.seasons import Due
from woth_tui.club.seasons.season import load
from woth_tui.club.seasons.state import State
from woth_tui.errors import FileError
from woth_tui.lobby.challenges import Challenge
from woth_tui.lobby.shared import Shared
from woth_tui.storage.reading import Reading
from woth_tui.text import plural

LIST_SECONDS = 300  # between listings of all the games, which find one that began with no challenge seen
NOTICE = "notice"


class Item(NamedTuple):
    text: str
    about: str = ""  # the id of its game, challenge or fixture, or NOTICE
    calls: bool = True  # is it worth the bell?


def mentions(said: Said, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", said.text, re.IGNORECASE))


class News:
    """Each thing is told once. What stood when the player came in is not news."""

    def __init__(self, hall: Hall) -> None:
        self.hall, self.lobby, self.me = hall, hall.lobby, hall.lobby.name
        self.games: dict[str, Shared] = {}  # mine that are in play
        self.challenges: dict[str, Challenge] = {}
        self.fixtures: dict[str, Due] = {}
        self._readings: dict[str, Reading[Shared]] = {}
        self._notice: Notice | None = None
        self._listed: float | None = None
        self._visited = ""
        self._heard, self._open = 0, set[str]()  # the last line of chat, and the open challenges
        with suppress(FileError):  # the lobby says what is wrong
            self.fresh()
            self.chatter()

    def files(self) -> list[Path]:
        """With the folders of challenges and seasons, these are all that `fresh` depends on."""
        elsewhere = (game for game in self.games.values() if game.id != self.lobby.visiting)
        return [self.hall.board.path, *sources(elsewhere)]

    def fresh(self) -> list[Item]:
        """What has happened that concerns this player."""
        challenges, notice = self.hall.challenges(), self.hall.notice()
        fixtures = {due.key: due for due in self.hall.fixtures()}
        gone = (self.challenges.keys() | self.fixtures.keys()) - challenges.keys() - fixtures.keys()
        games = self._read_games(gone)

        items = [self._of_fixture(due) for key, due in fixtures.items() if key not in self.fixtures]
        items += [
            self._of_challenge(key, challenge)
            for key, challenge in challenges.items()
            if challenge.to == self.me and key not in self.challenges
        ]
        items += filter(None, map(self._of_game, games.values()))
        items += filter(None, map(self._of_gone, sorted(gone - games.keys())))
        if notice and notice != self._notice and notice.by != self.me:
            items.append(Item(f"Notice from {notice.by}: {notice.text}", NOTICE, calls=False))

        # A game on the screen speaks for itself, and a player who has just left one knows how it stood.
        seen, self._visited = (self._visited, self.lobby.visiting), self.lobby.visiting
        self.games = {key: game for key, game in games.items() if not game.over}
        self.challenges, self.fixtures, self._notice = challenges, fixtures, notice
        return [item for item in items if item.about not in seen]

    def chatter(self) -> str:
        """One sentence for all that has been said and offered to anyone since the last call, however much that is."""
        lines = self.hall.said()
        offers = {key: c for key, c in self.hall.challenges().items() if c.to is None and c.by != self.me}
        last = lines[-1].number if lines else 0
        heard = self._heard if self._heard <= last else 0  # or the chat has begun again
        new = [said for said in lines if said.number > heard and said.by != self.me]
        offered = [challenge for key, challenge in offers.items() if key not in self._open]
        self._heard, self._open = last, set(offers)
        # The last is told: a word for me, or else a game on offer, or else the latest word.
        texts = [f"{said.by}: {said.text}" for said in new if not mentions(said, self.me)]
        texts += [f"{challenge.by} offers {challenge.offer} to anyone." for challenge in offered]
        texts += [f"{said.by}: {said.text}" for said in new if mentions(said, self.me)]
        if not texts:
            return ""
        return f"[lobby +{len(texts) - 1}] {texts[-1]}" if texts[1:] else f"[lobby] {texts[0]}"

    def waiting(self) -> str:
        """What there is for this player to do, in a few words."""
        counts = {
            "move": sum(game.waits_for(self.me) for game in self.games.values()),
            "challenge": sum(c.to == self.me and key not in self.fixtures for key, c in self.challenges.items()),
            "fixture": len(self.fixtures),
        }
        return ", ".join(plural(count, what) for what, count in counts.items() if count)

    def _read_games(self, gone: set[str]) -> dict[str, Shared]:
        """Listing a club's games is slow, so a new one is looked for only under the id of what has just gone."""
        server_home, keys = self.lobby.server_home, gone | self.games.keys()
        if self.lobby.visiting not in ("", self._visited):
            keys.add(self.lobby.visiting)
        if self._listed is None or time.monotonic() > self._listed + LIST_SECONDS:
            keys |= {game.id for game in server_home.going(self.me)}
            self._listed = time.monotonic()
        games, readings = {}, {}
        for key in sorted(keys):
            if key == self.lobby.visiting == self._visited and key in self.games:
                games[key] = self.games[key]
                continue
            reading = self._readings.get(key) or Reading(partial(server_home.folder_of(key).read, key))
            with suppress(FileError):  # it never began
                if self.me in (game := reading()).players:
                    games[key], readings[key], reading.paths = game, reading, game.sources
        self._readings = readings
        return games

    def _of_fixture(self, due: Due) -> Item:
        return Item(f"You have a fixture against {due.rival(self.me)}: {due.label}.", due.key)

    def _of_challenge(self, key: str, challenge: Challenge) -> Item:
        if challenge.fixture:
            return Item(f"{challenge.by} is ready to play you: {challenge.fixture}.", key)
        return Item(f"{challenge.by} challenges you to {challenge.offer}.", key)

    def _of_game(self, game: Shared) -> Item | None:
        before, rival = self.games.get(game.id), game.opponent(self.me)
        against = f"{game.title}{' league' if game.league else ''} against {rival}"
        if game.over:
            won = "won" if game.winner == game.side(self.me) else "lost"
            verdict = f"{against} is a draw" if game.winner is None else f"You {won} {against}"
            return Item(f"{verdict}: {game.ending}." if game.ending else f"{verdict}.", game.id)
        if game.draw_offer == game.side(rival) and not (before and before.draw_offer == game.draw_offer):
            return Item(f"{rival} offers a draw in {game.title}.", game.id)
        if game.waits_for(self.me) and not (before and before.waits_for(self.me)):
            return Item(f"Your move in {against}.", game.id)
        if before is None and (offer := self.challenges.get(game.id)) and offer.by == self.me:
            return Item(f"{rival} has accepted. {game.title} has begun.", game.id)
        return None

    def _of_gone(self, key: str) -> Item | None:
        """A fixture, or a challenge between me and one other, that never became a game."""
        if due := self.fixtures.get(key):
            return Item(f"{due.label}: {self._verdict(due)}.", key)
        offer = self.challenges[key]
        if offer.to is None:
            return None
        whose = f"to {offer.to}" if offer.by == self.me else f"from {offer.by}"
        return Item(f"The challenge {whose} is off.", key, calls=False)

    def _verdict(self, due: Due) -> str:
        server_home, season_id, rival = self.lobby.server_home, due.key.partition("-")[0], due.rival(self.me)
        with suppress(FileError):
            state = State(season_id, load(server_home, season_id), server_home.results)
            if (fixture := state.fixtures.get(due.key)) and fixture.winner is not None:
                return f"you {'beat' if state.names[fixture.winner] == self.me else 'lost to'} {rival} without a game"
        return f"your fixture against {rival} has closed unplayed"
