"""What the `serve` commands share: the limits, and the server's folder."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from woth_tui.cli.shared import F
from woth_tui.errors import UserError
from woth_tui.lobby.limits import Limits
from woth_tui.storage.home import Home

if TYPE_CHECKING:
    from woth_tui.lobby.server_home import ServerHome

LIMIT_OPTIONS = {
    "connections": ("--max-connections", "Connections in all."),
    "per_player": ("--max-per-player", "Connections for each player."),
    "players": ("--max-players", "Names that may be registered."),
    "storage_mib": ("--storage-mib", "Storage for each player."),
    "claim_days": ("--claim-days", "Days without a move before a game can be claimed."),
    "login_seconds": ("--login-seconds", "Time to log in."),
    "idle_minutes": ("--idle-minutes", "Time without a key before hanging up."),
}


def _a_number(context: click.Context, parameter: click.Parameter, value: float) -> float:
    if value != value:  # no range refuses nan
        raise click.BadParameter("that is not a number.")
    return value


def limit_options(*fields: str) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for field in reversed(fields):
            flag, text = LIMIT_OPTIONS[field]
            whole = Limits.__annotations__[field] is int
            kind = click.IntRange(1, 10**6) if whole else click.FloatRange(0, 10**6, min_open=True)
            default = getattr(Limits(), field)
            function = click.option(
                flag, field, type=kind, default=default, show_default=True, metavar="N", callback=_a_number, help=text
            )(function)
        return function

    return decorate


def server_home_for(home: Home, **limits: Any) -> "ServerHome":
    if os.name != "posix":
        raise UserError("hosting needs Linux, macOS or another Unix. On Windows, use WSL.")
    from woth_tui.lobby.server_home import ServerHome

    return ServerHome(home, Limits(**limits))
