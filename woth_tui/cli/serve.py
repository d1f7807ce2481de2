"""`woth serve`: hosting over SSH. What it needs is imported late, as `woth --help` imports this too."""

import logging
import os
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from woth_tui.cli.shared import F, print_table
from woth_tui.errors import UserError
from woth_tui.lobby.limits import Limits
from woth_tui.storage.files import read_bytes
from woth_tui.storage.home import Home
from woth_tui.text import plural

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


def _server_home(home: Home, **limits: Any) -> "ServerHome":
    if os.name != "posix":
        raise UserError("hosting needs Linux, macOS or another Unix. On Windows, use WSL.")
    from woth_tui.lobby.server_home import ServerHome

    return ServerHome(home, Limits(**limits))


@click.group(invoke_without_command=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 for all.")
@click.option("--port", type=click.IntRange(0, 65535), default=2222, show_default=True, help="0 picks a free one.")
@click.option(
    "--authorized-keys",
    "key_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Who may play, in OpenSSH's format. It is reread as it changes.",
)
@click.option("--open", "to_all", is_flag=True, help="Let any key register a name.")
@limit_options(*LIMIT_OPTIONS)
@click.pass_context
def command(
    context: click.Context, /, host: str, port: int, key_file: Path | None, to_all: bool, **limits: Any
) -> None:
    """Host games over SSH. Friends need only: ssh -p PORT name@host

    With neither --authorized-keys nor --open, only your own public keys are admitted.
    """
    if context.invoked_subcommand:
        return
    if key_file and to_all:
        raise click.UsageError("Choose --authorized-keys or --open, not both.")
    if not host.strip():
        raise click.UsageError("--host needs an address.")
    server_home = _server_home(context.obj, **limits)
    if key_file:
        from woth_tui.ssh.keys import LIST_LIMIT

        read_bytes(key_file, LIST_LIMIT)  # a list that cannot be read at the start is a slip in the command
    server_home.prepare()
    _serve(server_home, host, port, key_file, to_all)


def _serve(server_home: "ServerHome", host: str, port: int, key_file: Path | None, to_all: bool) -> None:
    import asyncio
    import resource

    from woth_tui.ssh import keys
    from woth_tui.ssh.child import ForkServer
    from woth_tui.ssh.server import Server

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("woth_tui").setLevel(logging.INFO)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # a connection takes three open files, and macOS starts with only 256
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 3 * server_home.limits.connections + 256), hard))
    guests = keys.Guests()
    if not to_all:
        guests = keys.Listed(key_file) if key_file else keys.Own(Path.home() / ".ssh")
    with closing(ForkServer(server_home)) as fork_server:
        asyncio.run(Server(server_home, guests, fork_server).run(host, port, click.echo))


@command.command("list")
@click.pass_obj
def list_players(home: Home) -> None:
    """List the players."""
    from woth_tui.lobby.players import Player, fingerprint

    server_home = _server_home(home)
    online, records = server_home.online(), [server_home.players.read(path) for path in server_home.players.paths()]
    rows = [
        (
            player.name,
            "on" if player.name in online else "",
            str(sum(not game.over for game in server_home.shared(player.name))),
            datetime.fromtimestamp(player.joined).strftime("%Y-%m-%d"),
            fingerprint(player.key) if player.key else "none",
        )
        for player in records
        if isinstance(player, Player)
    ]
    click.echo(f"Players in {server_home.root}" if records else f"No players yet in {server_home.root}")
    if rows:
        print_table(("Name", "Now", "Games", "Joined", "Key"), rows)
    for record in records:
        if isinstance(record, UserError):
            click.echo(f"Cannot be read: {record}. Mend it with 'woth serve replace-key'.")


@command.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.pass_obj
def remove(home: Home, name: str, yes: bool) -> None:
    """Remove a player: free the name, resign their games and put their files aside."""
    server_home = _server_home(home)
    name = server_home.players.find(name)
    if yes or click.confirm(f"Remove {name}, and resign their games?"):
        kept = server_home.remove_player(name)
        click.echo(f"Removed {name}." + (f" Their files are in {kept}" if kept else ""))
        click.echo("Their key can register again for as long as the server admits it.")


@command.command("replace-key")
@click.argument("name")
@click.argument("key", metavar="FILE|KEY")
@click.pass_obj
def replace_key(home: Home, name: str, key: str) -> None:
    """Give a player's name to a new public key, in place of a lost one."""
    server_home = _server_home(home)
    from woth_tui.lobby.players import fingerprint
    from woth_tui.ssh.keys import read_key

    player = server_home.players.replace_key(name, read_key(key))
    click.echo(f"{player.name} now belongs to {fingerprint(player.key)}.")
    click.echo("If the server has a list of keys, put this one on it too.")


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.pass_obj
def backup(home: Home, file: Path) -> None:
    """Copy the server's files into a .tgz, even while it runs."""
    server_home = _server_home(home)
    from woth_tui.ssh.backup import back_up

    click.echo(
        f"Copied {plural(back_up(server_home.root, file), 'file')} to {file}. Keep it private: it holds secrets."
    )


@command.command()
@click.argument("name", required=False)
@limit_options("connections", "per_player", "players", "storage_mib", "claim_days", "idle_minutes")
@click.pass_context
def enter(context: click.Context, /, name: str | None, **limits: Any) -> None:
    """Play as a remote player: the ForceCommand for a stock sshd."""
    server_home = _server_home(context.obj, **limits)
    from woth_tui.ssh import forced

    context.exit(forced.enter(server_home, name, lambda: str(click.prompt("Welcome. Choose your player name"))))
