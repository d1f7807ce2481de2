"""`woth content`, for house rules, and `woth rules`."""

import click

from woth_tui.cli import shared
from woth_tui.game.referee import as_written
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.storage import files
from woth_tui.storage.home import Home
from woth_tui.storage.rulebook import MISSIONS, book

FITTED = "evaluation.toml"  # the computer's weights are no starting point for a house rule
CAMPAIGN_FOLDERS = ("campaign", "expeditions")  # their files begin with a game's id


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List your house rules, or copy out a game's tables to start some."""
    if context.invoked_subcommand:
        return
    content = context.obj.content
    folders = (*(find_game(game_id).folder for game_id in GAMES), *CAMPAIGN_FOLDERS)
    found = [path for folder in folders for path in content.house_files(folder)]
    if content.problems and not found:
        context.exit(1)  # they are told as the program ends
    click.echo("\n".join(map(str, found)) or f"No house rules in {content.house}. Start with: woth content copy GAME")


@command.command()
@shared.game_argument
@click.option("--expedition", is_flag=True, help="Copy its expedition's tables and its campaigns' traits instead.")
@click.pass_obj
def copy(home: Home, game_id: str, expedition: bool) -> None:
    """Copy a game's tables to your content folder, where edits override them. Nothing is overwritten."""
    folders, prefix = (CAMPAIGN_FOLDERS, game_id) if expedition else ((find_game(game_id).folder,), "")
    sources = (path for folder in folders for path in files.listing(home.content.root / folder, ".toml"))
    for source in (path for path in sources if path.name.startswith(prefix)):
        target = home.root / "content" / source.parent.name / source.name
        if target.exists():
            click.echo(f"kept your {target}")
        elif source.name != FITTED:
            files.write_atomic(target, source.read_bytes())
            click.echo(f"wrote {target}")
    trial = "woth campaign simulate" if expedition else "woth simulate --compare"
    click.echo(f"Edit them, deleting whatever you leave alone; then try 'woth check FILE' and '{trial}'.")


@click.command()
@shared.game_argument
@click.option("--options", "list_options", is_flag=True, help="List the game's --option keys and values instead.")
@shared.options_option
@click.pass_obj
def rules(home: Home, game_id: str, list_options: bool, given: dict[str, str]) -> None:
    """Print a game's rulebook, and then that of missions. It follows --option rules=as-written."""
    game = find_game(game_id)
    settled = game.settle(game.referee.rules(home.content), (home, home), given) if given else {}
    if list_options:
        options = game.referee.options(game.referee.rules(home.content), home)
        rows = [
            (option.key, ", ".join(option.choices) + (", or a file" if option.open else ""), option.help)
            for option in options
        ]
        shared.print_table(("Key", "Values (the default first)", "Meaning"), rows)
    else:
        click.echo(f"{book(home.content, game.folder, as_written(settled))}\n{book(home.content, MISSIONS)}", nl=False)
