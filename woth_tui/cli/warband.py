"""`woth warband`: list Dead Wars warbands, or print one as a roster."""

import click

from woth_tui.cli.shared import ascii_option, open_screen, print_table
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.view.cards import STAT_HEADS, item_notes, kit_line, stat_cells
from woth_tui.storage.home import Home


@click.group()
def command() -> None:
    """List, print and build Dead Wars warbands."""


@command.command("list")
@click.pass_obj
def list_(home: Home) -> None:
    """List your warbands, then the ready-made ones."""
    rules, rows = warbands.rules_of(home), []
    for item in warbands.library(home).items():
        about = warbands.makeup(rules, item.value) if item.value else home.without_paths(item.problem)
        rows.append((item.name, "ready-made" if item.shipped else "yours", about))
    print_table(("Warband", "Whose", "Figures"), rows)


@command.command()
@click.argument("name", metavar="NAME|FILE")
@click.option("--json", "as_json", is_flag=True, help="Print the warband's file, to share or to edit.")
@click.pass_obj
def show(home: Home, name: str, as_json: bool) -> None:
    """Print a warband as a roster."""
    rules, warband = warbands.rules_of(home), warbands.library(home).get(name)
    if as_json:
        click.echo(warbands.WARBAND.dumps(warband).decode(), nl=False)
        return
    click.echo(f"{warband.name}: {warbands.makeup(rules, warband)}")
    click.echo(f"{warband.about}\n" if warband.about else "")
    kits = [profile(rules, fighter) for fighter in warband.figures]
    rows = [
        (fighter.name, kit.race.name, *stat_cells(kit), str(kit.points), kit_line(kit))
        for fighter, kit in zip(warband.figures, kits, strict=True)
    ]
    print_table(("Name", "Race", *STAT_HEADS, "Points", "Items"), rows)
    if notes := dict.fromkeys(f"{i.name}. {note}" for kit in kits for i in kit.items for note in item_notes(rules, i)):
        click.echo("\n".join(("", *notes)))


@command.command()
@ascii_option
@click.pass_obj
def build(home: Home) -> None:
    """Open the warband builder."""
    open_screen(home, "warbands")
