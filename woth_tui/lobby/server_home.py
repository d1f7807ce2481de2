"""A server's folder, and what its host can do there."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from woth_tui.campaign.roster import ROSTER
from woth_tui.errors import FileError, UserError
from woth_tui.lobby import presence
from woth_tui.lobby.challenges import Challenge, read_challenges
from woth_tui.lobby.games import Games
from woth_tui.lobby.leagues import Leagues
from woth_tui.lobby.limits import Limits
from woth_tui.lobby.organisers import Organisers
from woth_tui.lobby.players import Players, folder_name
from woth_tui.lobby.results import Result, Results, former, has_left
from woth_tui.lobby.shared import Folder, Shared, surplus
from woth_tui.lobby.uptime import Uptime
from woth_tui.storage import files
from woth_tui.storage.formats import read_raw
from woth_tui.storage.home import Home
from woth_tui.storage.published import Club
from woth_tui.text import fold

LATEST = 30  # of everyone's finished games, to list


class ServerHome:
    """It lies inside the host's own home, whose house rules hold for everyone."""

    def __init__(self, host: Home, limits: Limits | None = None) -> None:
        self.host, self.limits = host, limits or Limits()
        self.root = host.root / "server"
        self.players = Players(self.root / "players", self.limits.players)
        self.club = Club(host.root, self.root / "homes", self._registered)
        self.organisers = Organisers(self.root / "organisers.json")
        self.results = Results(self.root / "results.jsonl", self.organisers)
        self.uptime = Uptime(self.root / "uptime.json")
        self.games = Games(self.root / "games", self.uptime)
        self.leagues = Leagues(self.root / "leagues", host)

    def prepare(self) -> None:
        """The folder holds the seeds of games in play, so it is the host's alone to read."""
        try:
            self.root.mkdir(0o700, parents=True, exist_ok=True)
            if self.root.stat().st_mode & 0o077:  # restored from a copy, or made by hand
                self.root.chmod(0o700)
        except OSError as error:
            raise FileError(f"Cannot make {self.root}: {files.reason(error)}") from error

    def home(self, name: str) -> Home:
        root, quota = self.root / "homes" / folder_name(name), int(self.limits.storage_mib * 2**20)
        return Home(root, content=self.host.content, remote=True, quota=quota, club=self.club)

    def _registered(self, folder: str) -> str:
        """The name of the player whose home this is, as they typed it."""
        with suppress(UserError):
            if player := self.players.get(folder):
                return player.name
        return ""

    def locked(self) -> AbstractContextManager[None]:
        """Held to make or take a challenge. A game in play has a lock of its own."""
        return files.locked(self.root / "lobby")

    def present(self, name: str) -> AbstractContextManager[None]:
        return presence.present(self.root / "online", name)

    def online(self) -> Counter[str]:
        return presence.online(self.root / "online")

    def is_on(self, name: str) -> bool:
        return presence.is_on(self.root / "online", name)

    def check_door(self, name: str, online: Counter[str]) -> None:
        """Refuse one connection too many."""
        if online[name] >= self.limits.per_player:
            raise UserError(
                f"{name} has too many connections: the limit is {self.limits.per_player}. "
                "Close one. A dropped line is let go within a minute."
            )
        if online.total() >= self.limits.connections:
            raise UserError(f"The server is full: the limit is {self.limits.connections} connections. Try again soon.")

    def challenge_path(self, challenge_id: str) -> Path:
        return self.root / "challenges" / f"{files.file_stem(challenge_id)}.json"

    def challenges(self) -> dict[str, Challenge]:
        """A game takes its challenge's id, so one left by a crash just after it was accepted is seen to be spent."""
        found = read_challenges(self.root / "challenges")
        return {key: challenge for key, challenge in found.items() if not self.folder_of(key).holds(key)}

    def knows(self, key: str) -> bool:
        """Has a challenge, a game or a result this id?"""
        recorded = key in self.results.all() or key in self.results.leagues()
        return recorded or self.challenge_path(key).exists() or self.folder_of(key).holds(key)

    def folder_of(self, key: str) -> Folder:
        return self.leagues if self.leagues.holds(key) else self.games

    def going(self, player: str | None = None) -> list[Shared]:
        """The games and leagues in play, or one player's."""
        return [game for game in self._unrecorded(player) if not game.over]

    def shared(self, player: str | None = None) -> list[Shared]:
        """Those in play and the latest that have finished, or one player's, the latest move first."""
        found = {game.id: game for game in self._unrecorded(player)}
        for folder, results in self._recorded():
            theirs = (r for r in results if player is None or player in r.players)
            for r in islice(theirs, self.limits.finished if player else LATEST):
                if folder.holds(r.id):
                    league = folder is self.leagues
                    ending = f"corrected by {r.corrected_by}" if r.corrected_by else r.ending
                    found[r.id] = Shared(
                        r.id, r.game, r.players, "finished", r.ended, (), r.winner, league, ending=ending
                    )
        return sorted(found.values(), key=lambda game: -game.moved)

    def _unrecorded(self, player: str | None) -> list[Shared]:
        """A club may keep thousands of finished saves, and the record says all that a list needs of those."""
        results = self.results
        return [*self.games.list(player, but=results.all()), *self.leagues.list(player, but=results.leagues())]

    def _recorded(self) -> Iterator[tuple[Folder, Iterator[Result]]]:
        """Each folder, with the results of what it has held, the latest first."""
        yield self.games, (result for result in reversed(self.results.all().values()) if not result.in_league)
        yield self.leagues, reversed(self.results.leagues().values())

    def vacated(self, key: str) -> list[int]:
        """The sides of a game or league whose players have been removed. Its save still has their names."""
        result = self.results.all().get(key) or self.results.leagues().get(key)
        return [side for side in (0, 1) if result and has_left(result.players[side])]

    def save_of(self, result: Result) -> Path:
        """It may have been pruned."""
        league, _, number = result.id.rpartition("/")
        return self.leagues.battle_path(league, number) if league else self.games.path(result.id)

    def settle(self) -> None:
        """Record every game and league's battle that has finished. It may be called at any time, by any program."""
        fresh: list[Result] = []
        for game in self._unrecorded(None):
            if game.league:
                found = self.leagues.results(game, but=self.results.all())
            elif game.over:
                found = [Result(game.id, game.game, game.players, game.winner, game.moved, game.ending)]
            else:
                continue
            fresh += (self._credited(result, game) for result in found)
        if fresh:
            self.results.add(*sorted(fresh, key=lambda result: result.ended))

    def _credited(self, result: Result, game: Shared) -> Result:
        """1.0.0 kept no word of a removal, but a name that is free, or was registered later, has changed hands."""

        def holder(name: str) -> str:
            with suppress(UserError):
                player = self.players.get(name)
                if (player is None or player.joined > result.ended) and _from_version_1(game):
                    return former(name)
            return name

        return replace(result, players=(holder(result.players[0]), holder(result.players[1])))

    def prune(self) -> None:
        """Delete old finished games and leagues, once they are in the record."""
        self.settle()
        for folder, results in self._recorded():
            for key in surplus(((r.id, r.players) for r in results), self.limits.finished) & folder.keys():
                folder.delete(key)

    def remove_player(self, typed: str) -> Path | None:
        """Free a name, leaving nothing to whoever takes it next. Returns where the player's files were put.

        The name is freed last, so a removal that is cut short can be done again.
        """
        with self.locked(), files.locked(self.players.folder):
            name = self.players.find(typed)
            for key, challenge in self.challenges().items():
                if name in (fold(challenge.by), fold(challenge.to or "")):
                    files.remove(self.challenge_path(key))
            self._resign_everything(name)
            self.settle()
            self.results.release(name)
            home, kept = self.home(name).root, None
            if home.exists():
                kept = self.root / "removed" / f"{name}-{time.time_ns()}"
                kept.parent.mkdir(exist_ok=True)
                files.rename(home, kept)
            if self.organisers.include(name):
                self.organisers.appoint(name, False)
            files.remove(self.players.path(name))
            return kept

    def _resign_everything(self, folded: str) -> None:
        for _ in range(3):  # an opponent's move at the same moment makes a resignation stale
            for game in self.going():
                if folded in (seats := [fold(seat) for seat in game.players]):
                    with suppress(UserError):  # or it has just ended, or is damaged
                        self.folder_of(game.id).forfeit(game.id, seats.index(folded), "left the server", lambda _: None)


def _from_version_1(game: Shared) -> bool:
    """Did it end under 1.0.0?"""
    return game.over and read_raw(game.sources[0], ROSTER.limit).get("version") == 1
