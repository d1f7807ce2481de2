"""The club as one player finds it. Each part is read again only when its own files have changed."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from woth_tui.club.chat import Chat, Said
from woth_tui.club.notice import Notice, NoticeBoard
from woth_tui.club.seasons import Due, due_fixtures, seasons_folder
from woth_tui.errors import FileError
from woth_tui.lobby import presence
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.server_home import ServerHome
from woth_tui.lobby.shared import Shared
from woth_tui.storage.reading import Reading
from woth_tui.text import fold

T = TypeVar("T")


class Person(NamedTuple):
    name: str
    organiser: bool
    playing: bool  # has one of their own shared games on the screen


def _or_else(read: Callable[[], T], nothing: T) -> T:
    """For what no game depends on, so that a file that cannot be read keeps nobody out of the lobby."""
    try:
        return read()
    except FileError:
        return nothing


def _organisers(server_home: ServerHome) -> tuple[str, ...]:
    return _or_else(server_home.organisers.names, ())


def sources(games: Iterable[Shared]) -> list[Path]:
    """The files that change when any of these is played on."""
    return [path for game in games if not game.over for path in game.sources]


def arrives_in_lobby(lobby: Lobby) -> bool:
    """Everyone does once the server has an organiser, and so is a club. Elsewhere, those with something waiting."""
    server_home = lobby.server_home
    return bool(_organisers(server_home) or lobby.has_business() or due_fixtures(server_home, lobby.name))


class Hall:
    def __init__(self, lobby: Lobby) -> None:
        self.lobby, server_home = lobby, lobby.server_home
        self.chat, self.board = Chat(server_home), NoticeBoard(server_home)
        self.challenges_folder, self.seasons_folder = server_home.root / "challenges", seasons_folder(server_home)
        self.games_folders = server_home.games.folder, server_home.leagues.folder
        self.online_folder = server_home.root / "online"
        self.playing_folder = self.online_folder / "playing"

        self.said: Reading[tuple[Said, ...]] = Reading(lambda: _or_else(self.chat.lines, ()), self.chat.path)
        self.notice: Reading[Notice | None] = Reading(lambda: _or_else(self.board.read, None), self.board.path)
        self.challenges = Reading(lobby.challenges, self.challenges_folder)
        self.people = Reading(self._people, self.online_folder, self.playing_folder, server_home.organisers.path)
        self._mine = Reading(lobby.my_games, server_home.results.path)  # for the finished ones
        self._games_paths = (*self.games_folders, server_home.results.path)  # a correction changes no save
        self._games = Reading(self._read_games, *self._games_paths)
        self._fixtures = Reading(self._read_fixtures, self.seasons_folder, self.challenges_folder)

    def games(self) -> list[Shared]:
        """All in play, and my own and everyone's latest that have finished, the latest move first."""
        found = self._games()
        self._games.paths = (*self._games_paths, *sources(game for game in found if game.league))
        return found

    def _read_games(self) -> list[Shared]:
        everyones = self.lobby.server_home.shared()
        found = {game.id: game for game in (*(game for game in self._mine() if game.over), *everyones)}
        return sorted(found.values(), key=lambda game: -game.moved)

    def fixtures(self) -> list[Due]:
        """Mine that are open and have not begun, the soonest first."""
        then, found = self._fixtures()
        passed = self.lobby.server_home.uptime.now() - then
        return [replace(due, left=due.left - passed) for due in found]

    def _read_fixtures(self) -> tuple[float, list[Due]]:
        server_home = self.lobby.server_home
        return server_home.uptime.now(), due_fixtures(server_home, self.lobby.name)

    def _people(self) -> list[Person]:
        """Who is on: I, then the organisers, then the rest."""
        server_home, me = self.lobby.server_home, self.lobby.name
        organisers = set(map(fold, _organisers(server_home)))
        playing = presence.online(self.playing_folder)
        people = (Person(name, fold(name) in organisers, name in playing) for name in {me, *server_home.online()})
        return sorted(people, key=lambda person: (person.name != me, not person.organiser, fold(person.name)))

    def playing(self) -> AbstractContextManager[None]:
        """Others see me as playing while this is held."""
        return presence.present(self.playing_folder, self.lobby.name)
