"""Ending the games whose time has run out, whether or not anyone is there."""

from contextlib import suppress

from woth_tui.errors import UserError
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table.clock import limited


def call_time(server_home: ServerHome) -> None:
    """Any program may call it at any time. It opens only a game that is due, or is new and has no deadline yet."""
    games, now = server_home.games, server_home.uptime.now()
    for game in games.list(but=server_home.results.all()):
        if not game.over and limited(game.timing) and (game.due is None or game.due <= now):
            with suppress(UserError):  # one that is damaged must not hold up the rest
                games.open(game.id)  # which looks at its clock
