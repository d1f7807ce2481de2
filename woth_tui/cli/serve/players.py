"""The host's commands for the register of players."""

from datetime import datetime
from typing import TYPE_CHECKING

import click

from woth_tui.cli.serve.shared import server_home_for
from woth_tui.cli.shared import print_table
from woth_tui.errors import UserError
from woth_tui.storage.home import Home

if TYPE_CHECKING:
    pass


@click.command("list")
@click.pass_obj
def list_players(home: Home) -> None:
    """List the players."""
    from woth_tui.lobby.players import Player, fingerprint

    server_home = server_home_for(home)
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


@click.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.pass_obj
def remove(home: Home, name: str, yes: bool) -> None:
    """Remove a player: free the name, resign their games and put their files aside."""
    server_home = server_home_for(home)
    name = server_home.players.find(name)
    if yes or click.confirm(f"Remove {name}, and resign their games?"):
        kept = server_home.remove_player(name)
        click.echo(f"Removed {name}." + (f" Their files are in {kept}" if kept else ""))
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
    click.echo("If the server has a list of keys, put this one on it too.")


COMMANDS = (list_players, remove, replace_key)
