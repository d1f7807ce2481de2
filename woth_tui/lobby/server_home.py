"""A server's folder, and what its host can do there."""

import time
from collections import Counter
from contextlib import AbstractContextManager, suppress
from itertools import islice
from pathlib import Path

from woth_tui.errors import FileError, UserError
from woth_tui.lobby import presence
from woth_tui.lobby.challenges import Challenge, read_challenges
from woth_tui.lobby.games import Games
from woth_tui.lobby.leagues import Leagues
from woth_tui.lobby.limits import Limits
from woth_tui.lobby.organisers import Organisers
from woth_tui.lobby.players import Players, folder_name
from woth_tui.lobby.results import Result, Results
from woth_tui.lobby.shared import Folder, Shared, surplus
from woth_tui.lobby.uptime import Uptime
from woth_tui.storage import files
from woth_tui.storage.home import Home
from woth_tui.text import fold

LATEST = 30  # of everyone's finished games, to list


class ServerHome:
    """It lies inside the host's own home, whose house rules hold for everyone."""

    def __init__(self, host: Home, limits: Limits | None = None) -> None:
        self.host, self.limits = host, limits or Limits()
        self.root = host.root / "server"
        self.players = Players(self.root / "players", self.limits.players)
        self.organisers = Organisers(self.root / "organisers.json")
        self.results = Results(self.root / "results.jsonl")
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
        return Home(root, content=self.host.content, remote=True, quota=quota)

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
        return self.challenge_path(key).exists() or self.folder_of(key).holds(key) or key in self.results.all()

    def folder_of(self, key: str) -> Folder:
        return self.leagues if self.leagues.holds(key) else self.games

    def going(self, player: str | None = None) -> list[Shared]:
        """The games and leagues in play, or one player's."""
        return [game for game in self._unrecorded(player) if not game.over]

    def shared(self, player: str | None = None) -> list[Shared]:
        """Those in play and the latest that have finished, or one player's, the latest move first."""
        found = self._unrecorded(player)
        ids = {game.id for game in found}
        theirs = (r for r in reversed(self.results.all().values()) if player is None or player in r.players)
        kept = (r for r in theirs if r.id not in ids and self.games.holds(r.id))
        for result in islice(kept, self.limits.finished if player else LATEST):
            found.append(Shared(result.id, result.game, result.players, "finished", result.ended, (), result.winner))
        return sorted(found, key=lambda game: -game.moved)

    def _unrecorded(self, player: str | None) -> list[Shared]:
        """A club may keep thousands of finished saves, and the record says all that a list needs of those."""
        return [*self.games.list(player, but=self.results.all()), *self.leagues.list(player)]

    def settle(self) -> None:
        """Record every game that has finished. It may be called at any time, by any program."""
        fresh = sorted((g for g in self.games.list(but=self.results.all()) if g.over), key=lambda game: game.moved)
        if fresh:
            self.results.add(*(Result(g.id, g.game, g.players, g.winner, g.moved) for g in fresh))

    def prune(self) -> None:
        """Delete old finished games, once they are in the record."""
        self.settle()
        games = ((result.id, result.players) for result in reversed(self.results.all().values()))
        for key in surplus(games, self.limits.finished) & self.games.keys():
            self.games.delete(key)
        leagues = sorted((league for league in self.leagues.list() if league.over), key=lambda league: -league.moved)
        for key in surplus(((league.id, league.players) for league in leagues), self.limits.finished):
            self.leagues.delete(key)

    def remove_player(self, typed: str) -> Path | None:
        """Free a name, leaving nothing to whoever takes it next. Returns where the player's files were put."""
        with self.locked(), files.locked(self.players.folder):
            name = self.players.find(typed)
            for key, challenge in self.challenges().items():
                if name in (fold(challenge.by), fold(challenge.to or "")):
                    files.remove(self.challenge_path(key))
            for game in self.shared():
                if name in (seats := [fold(seat) for seat in game.players]) and not game.over:
                    with suppress(UserError):  # it has just ended, or is damaged
                        self.folder_of(game.id).forfeit(game.id, seats.index(name), "left the server", lambda _: None)
            home, kept = self.home(name).root, None
            if home.exists():
                kept = self.root / "removed" / f"{name}-{time.time_ns()}"
                kept.parent.mkdir(exist_ok=True)
                files.rename(home, kept)
            if self.organisers.include(name):
                self.organisers.appoint(name, False)
            files.remove(self.players.path(name))
            return kept
