"""Ending the games whose time has run out, whether or not anyone is there, and sparing those that a restart cut off."""

from contextlib import suppress

from woth_tui.errors import UserError
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table.acts import come_back
from woth_tui.match.table.clock import limited


def call_time(server_home: ServerHome) -> None:
    """Any program may call it at any time. It opens only a game that is due, or is new and has no deadline yet."""
    games, now = server_home.games, server_home.uptime.now()
    for game in games.list(but=server_home.results.all()):
        if not game.over and limited(game.timing) and (game.due is None or game.due <= now):
            with suppress(UserError):  # one that is damaged must not hold up the rest
                games.open(game.id)  # which looks at its clock


def give_grace(server_home: ServerHome) -> None:
    """A server calls it as it starts, once its time runs again."""
    games = server_home.games
    for game in games.list(but=server_home.results.all()):
        if not game.over and game.timing.minutes:
            with suppress(UserError):
                come_back(games.open(game.id))
