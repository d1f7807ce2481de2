"""`woth serve`: hosting over SSH. What it needs is imported late, as `woth --help` imports this too."""

import logging
import shutil
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from woth_tui.cli.serve import players, record
from woth_tui.cli.serve.shared import LIMIT_OPTIONS, limit_options, server_home_for
from woth_tui.storage.files import read_bytes
from woth_tui.storage.home import Home
from woth_tui.text import plural

if TYPE_CHECKING:
    from woth_tui.lobby.server_home import ServerHome


def _a_program(context: click.Context, parameter: click.Parameter, name: str | None) -> Path | None:
    if name is None:
        return None
    if found := shutil.which(name) or shutil.which(f"./{name}"):
        return Path(found).absolute()
    if Path(name).is_file():
        raise click.BadParameter(f"{name!r} cannot be run. Try chmod +x.")
    raise click.BadParameter(f"{name!r} was not found. Give one program, with no arguments.")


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
@click.option(
    "--notify",
    metavar="PROGRAM",
    callback=_a_program,
    help="Run this, with JSON on its input, when something waits for a player who is away.",
)
@limit_options(*LIMIT_OPTIONS)
@click.pass_context
def command(
    context: click.Context,
    /,
    host: str,
    port: int,
    key_file: Path | None,
    to_all: bool,
    notify: Path | None,
    **limits: Any,
) -> None:
    """Host games over SSH. Friends need only: ssh -p PORT name@host

    With neither --authorized-keys nor --open, only your own public keys are admitted, and those you invite.
    """
    if context.invoked_subcommand:
        return
    if key_file and to_all:
        raise click.UsageError("Choose --authorized-keys or --open, not both.")
    if not host.strip():
        raise click.UsageError("--host needs an address.")
    server_home = server_home_for(context.obj, **limits)
    if key_file:
        from woth_tui.ssh.keys import LIST_LIMIT

        read_bytes(key_file, LIST_LIMIT)  # a list that cannot be read at the start is a slip in the command
    server_home.prepare()
    _serve(server_home, host, port, key_file, to_all, notify)


def _serve(
    server_home: "ServerHome", host: str, port: int, key_file: Path | None, to_all: bool, notify: Path | None
) -> None:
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
        asyncio.run(Server(server_home, guests, fork_server).run(host, port, click.echo, notify))


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.pass_obj
def backup(home: Home, file: Path) -> None:
    """Copy the server's files into a .tgz, even while it runs."""
    server_home = server_home_for(home)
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
    server_home = server_home_for(context.obj, **limits)
    from woth_tui.ssh import forced

    context.exit(forced.enter(server_home, name, lambda: str(click.prompt("Welcome. Choose your player name"))))


for subcommand in (*players.COMMANDS, *record.COMMANDS):
    command.add_command(subcommand)
