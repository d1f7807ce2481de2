"""The host's commands for the register of players."""

from collections import Counter
from datetime import datetime
from typing import TYPE_CHECKING

import click

from woth_tui.cli.serve.invite import invite, local_time, name_organiser
from woth_tui.cli.serve.shared import server_home_for
from woth_tui.cli.shared import print_table
from woth_tui.errors import UserError
from woth_tui.storage.home import Home
from woth_tui.text import fold

if TYPE_CHECKING:
    from woth_tui.lobby.server_home import ServerHome


@click.command("list")
@click.pass_obj
def list_players(home: Home) -> None:
    """List the players, the organisers and the invitations."""
    server_home = server_home_for(home)
    try:
        organisers = set(map(fold, server_home.organisers.names()))
    except UserError as error:
        organisers = set()
        click.echo(f"Cannot be read: {error}. Delete it, and name the organisers again.")
    _list_players(server_home, organisers)
    _list_invitations(server_home, organisers)


def _role(name: str, organisers: set[str]) -> str:
    return "organiser" if fold(name) in organisers else ""


def _list_players(server_home: "ServerHome", organisers: set[str]) -> None:
    from woth_tui.lobby.players import Player, fingerprint

    online, records = server_home.online(), [server_home.players.read(path) for path in server_home.players.paths()]
    games = Counter(name for game in server_home.going() for name in game.players)
    rows = [
        (
            player.name,
            "on" if player.name in online else "",
            str(games[player.name]),
            datetime.fromtimestamp(player.joined).strftime("%Y-%m-%d"),
            fingerprint(player.key) if player.key else "none",
            ", ".join(filter(None, (_role(player.name, organisers), "by invitation" if player.invited else ""))),
        )
        for player in records
        if isinstance(player, Player)
    ]
    click.echo(f"Players in {server_home.root}" if records else f"No players yet in {server_home.root}")
    if rows:
        print_table(("Name", "Now", "Games", "Joined", "Key", "Notes"), rows)
    for record in records:
        if isinstance(record, UserError):
            click.echo(f"Cannot be read: {record}. Mend it with 'woth serve replace-key'.")


def _list_invitations(server_home: "ServerHome", organisers: set[str]) -> None:
    from woth_tui.lobby.invitations import INVITATION, Invitations

    rows, problems = [], []
    for path in Invitations(server_home).paths():
        try:
            invitation = INVITATION.load(path)
        except UserError as error:
            problems.append(f"Cannot be read: {error}. Invite them again.")
        else:
            state = "expired" if invitation.expired else "pending"
            rows.append((invitation.name, state, local_time(invitation.expires), _role(invitation.name, organisers)))
    if rows:
        click.echo("\nInvitations")
        print_table(("Name", "Now", "Until", "Notes"), rows)
    for problem in problems:
        click.echo(problem)


@click.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.pass_obj
def remove(home: Home, name: str, yes: bool) -> None:
    """Remove a player: free the name, resign their games and put their files aside. Or withdraw an invitation."""
    server_home = server_home_for(home)
    from woth_tui.lobby.invitations import Invitations
    from woth_tui.lobby.players import Player

    invitations = Invitations(server_home)
    name = invitations.find(name)
    if invitations.withdraw(name):
        click.echo(f"Withdrew the invitation for {name}.")
    elif yes or click.confirm(f"Remove {name}, and resign their games?"):
        player = server_home.players.read(server_home.players.path(name))
        kept = server_home.remove_player(name)
        click.echo(f"Removed {name}." + (f" Their files are in {kept}" if kept else ""))
        if isinstance(player, Player) and player.invited:
            click.echo("Their key is no longer admitted, unless it is on your list or the server is --open.")
        else:
            click.echo("Their key can register again for as long as the server admits it.")


@click.command("replace-key")
@click.argument("name")
@click.argument("key", metavar="FILE|KEY")
@click.pass_obj
def replace_key(home: Home, name: str, key: str) -> None:
    """Give a player's name to a new public key, in place of a lost one."""
    server_home = server_home_for(home)
    from woth_tui.lobby.players import fingerprint
    from woth_tui.ssh.keys import read_key

    player = server_home.players.replace_key(name, read_key(key))
    click.echo(f"{player.name} now belongs to {fingerprint(player.key)}.")
    if not player.invited:
        click.echo("If the server has a list of keys, put this one on it too.")


COMMANDS = (invite, name_organiser, list_players, remove, replace_key)
