"""`woth serve invite` and `woth serve organiser`."""

import json
import shlex
import socket
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_address
from typing import TYPE_CHECKING

import click

from woth_tui.cli.serve.shared import server_home_for
from woth_tui.errors import FileError, UserError
from woth_tui.lobby.limits import DAY
from woth_tui.storage.home import Home
from woth_tui.text import one_line, pick

if TYPE_CHECKING:
    from woth_tui.lobby.server_home import ServerHome


def local_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).strftime("%Y-%m-%d %H:%M")


def _last_address(server_home: "ServerHome") -> tuple[str, int]:
    """Where the server listens, or last did."""
    from woth_tui.storage.formats import read_raw

    with suppress(FileError):
        raw = read_raw(server_home.root / "address.json")
        if isinstance(host := raw.get("host"), str) and isinstance(port := raw.get("port"), int):
            with suppress(ValueError):
                if ip_address(host).is_unspecified:
                    host = ""
            return one_line(host) or socket.gethostname(), port
    return socket.gethostname(), 2222


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@click.command()
@click.argument("name")
@click.option("--days", type=float, default=7, show_default=True, metavar="N", help="Until the code expires.")
@click.option("--organiser", is_flag=True, help="Make them an organiser too.")
@click.option("--host", help="Your address, as the friend will reach it. By default, where the server last listened.")
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="Likewise, your port.")
@click.option("--withdraw", is_flag=True, help="Withdraw their invitation instead, and free the name.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.pass_obj
def invite(
    home: Home,
    name: str,
    days: float,
    organiser: bool,
    host: str | None,
    port: int | None,
    withdraw: bool,
    as_json: bool,
) -> None:
    """Invite a friend: print a one-time code, and the line to send them.

    They connect as NAME with any key of their own, and type the code once. Inviting them again replaces the code.
    """
    if not 0 < days <= 3650:
        raise click.UsageError("--days must be more than 0, and at most 3650.")
    if host is not None and (len(host.split()) != 1 or host != one_line(host)):
        raise click.UsageError("--host needs an address.")
    if withdraw and organiser:
        raise click.UsageError("Choose --withdraw or --organiser, not both.")
    server_home = server_home_for(home)
    from woth_tui.lobby.invitations import Invitations

    invitations = Invitations(server_home)
    if withdraw:
        if server_home.players.path(name).exists():
            raise UserError(f"{name} has already joined. To end their access, see 'woth serve remove'.")
        invitations.withdraw(name := pick(name, (path.stem for path in invitations.paths()), "invitation"))
        click.echo(json.dumps({"name": name, "withdrawn": True}) if as_json else f"Withdrew the invitation for {name}.")
        return

    server_home.prepare()
    again, was_organiser = invitations.keeps(name), server_home.organisers.include(name)
    invitation, code = invitations.invite(name, days * DAY)
    name = invitation.name
    if organiser:
        invitations.appoint(name)
    last_host, last_port = _last_address(server_home)
    command = f"ssh -p {port or last_port} {shlex.quote(f'{name}@{host or last_host}')}"
    line = f"Run {command} and type the code {code}"
    if as_json:
        expires = datetime.fromtimestamp(invitation.expires, UTC).isoformat()
        facts = {"name": name, "code": code, "command": command, "line": line, "expires": expires}
        click.echo(json.dumps(facts | {"organiser": organiser or was_organiser}))
        return
    role = " as an organiser" if organiser or was_organiser else ""
    click.echo(f"Invited {name}{role}, until {local_time(invitation.expires)}. Send them this line, in private:\n")
    click.echo(f"  {line}\n")
    click.echo("The code works once, and cannot be shown again." + (" The earlier one is void." if again else ""))
    if not host and _is_loopback(last_host):
        click.echo("Only this machine can reach that address. For others: woth serve --host 0.0.0.0")


@click.command("organiser")
@click.argument("name")
@click.option("--remove", is_flag=True, help="Make them an ordinary player again.")
@click.pass_obj
def name_organiser(home: Home, name: str, remove: bool) -> None:
    """Name an organiser, who can run seasons, correct results and post the notice.

    NAME is a player, or someone invited.
    """
    server_home = server_home_for(home)
    from woth_tui.lobby.invitations import Invitations

    if remove:
        server_home.organisers.appoint(name := pick(name, server_home.organisers.names(), "organiser"), False)
        click.echo(f"{name} is no longer an organiser.")
    else:
        click.echo(f"{Invitations(server_home).appoint(name)} is an organiser.")
