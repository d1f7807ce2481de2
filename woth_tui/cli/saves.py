"""`woth saves`."""

import click

from woth_tui.cli.play import complete_save
from woth_tui.cli.shared import print_table
from woth_tui.errors import Damaged, UserError
from woth_tui.match.savefile import SaveFile, has_good_copy
from woth_tui.match.summary import delete_save, find_save, list_saves, rename_save
from woth_tui.storage import files
from woth_tui.storage.home import Home

name_argument = click.argument("name", shell_complete=complete_save)


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List saved games; or rename, delete or restore one."""
    if context.invoked_subcommand:
        return
    folder = context.obj.saves
    saves = list_saves(folder)
    click.echo(f"Saves in {folder}" if saves else f"No saves yet in {folder}")
    if rows := [(save.name, s.title, s.players, s.progress, s.date) for save in saves if (s := save.summary)]:
        print_table(("Name", "Game", "Players", "Turn", "Saved"), rows)
    for save in saves:
        if save.problem:
            offer = f'. A previous good copy exists: woth saves restore "{save.name}"'
            click.echo(f"Cannot be opened: {save.problem}{offer if save.damaged and has_good_copy(save.path) else ''}")


@command.command()
@name_argument
@click.argument("new_name")
@click.pass_obj
def rename(home: Home, name: str, new_name: str) -> None:
    """Give a save another name."""
    click.echo(f"Renamed to {rename_save(find_save(home, name), new_name).stem}.")


@command.command()
@name_argument
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.pass_obj
def delete(home: Home, name: str, yes: bool) -> None:
    """Delete a save for good."""
    path = find_save(home, name)
    if path.resolve().parent != home.saves.resolve():
        raise UserError(f"{path} is not in {home.saves}.")
    if yes or click.confirm(f"Delete {path.stem}?"):
        delete_save(path)
        click.echo(f"Deleted {path.stem}.")


@command.command()
@name_argument
@click.pass_obj
def restore(home: Home, name: str) -> None:
    """Go back to a damaged save's previous good copy. The damaged file is kept beside it."""
    path = find_save(home, name)
    try:
        SaveFile(path).read()
    except Damaged:
        if not has_good_copy(path):
            raise UserError(f"{path} has no previous good copy.") from None
        files.restore_previous(path)
        click.echo(f"Restored {path.stem}.")
    else:
        raise UserError(f"{path} is not damaged.")
