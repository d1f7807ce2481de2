"""`woth check`: is a file of ours valid, and if not, what is wrong and where?"""

from collections.abc import Callable
from pathlib import Path

import click

from woth_tui.cli.main import complain
from woth_tui.errors import FileError, UserError
from woth_tui.game import AnyGame
from woth_tui.games import GAMES, WORKSHOPS, find_game
from woth_tui.match.match import Match
from woth_tui.match.summary import SAVE
from woth_tui.storage.formats import Raw, format_of, read_raw
from woth_tui.storage.home import Home
from woth_tui.text import fold, one_line


def _save(home: Home, path: Path) -> str:
    summary = Match.open(path).record.summary
    return f"save of {summary.title}, {summary.progress}"


def _settings(home: Home, path: Path) -> str:
    from woth_tui.ui.settings import SETTINGS

    SETTINGS.load(path)
    return "settings"


def _council(home: Home, path: Path) -> str:
    from woth_tui.scenarios.councils import shelf

    return f"war council, {shelf(home).read(path).name}"


CHECKS: dict[str, Callable[[Home, Path], str]] = {
    "woth-save": _save,
    "woth-settings": _settings,
    "woth-council": _council,
}


def _house_rules(home: Home, path: Path, raw: Raw) -> str:
    """The game is the one whose folder holds the file, or else the one whose tables it names."""
    games = [find_game(game_id) for game_id in (*GAMES, *WORKSHOPS)]

    def claim(game: AnyGame) -> tuple[bool, int]:
        tables = set(map(fold, home.content.shipped_tables(game.folder)))
        return path.parent.name == game.folder, len(tables & set(map(fold, raw)))

    owner = max(games, key=claim)
    if claim(owner) == (False, 0):
        raise FileError(f"{path}: not a woth-tui file: it has no 'format', and names no table of any game")
    for game in games:
        if set(game.rules_type.__struct_fields__) & set(home.content.shipped_tables(owner.folder)) - {"evaluation"}:
            home.content.check(owner.folder, game.rules_type, path) if game is owner or game.id in WORKSHOPS else None
    return f"house rules for {owner.title}"


def check_file(home: Home, path: Path) -> str:
    raw = read_raw(path, SAVE.limit if path.suffix.lower() != ".toml" else 1 << 20)
    if (kind := format_of(raw)) in CHECKS:
        return CHECKS[kind](home, path)
    if path.suffix.lower() == ".toml" and not kind:
        return _house_rules(home, path, raw)
    raise FileError(f"{path}: not a woth-tui file: 'format' should be one of {', '.join(CHECKS)}")


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.pass_context
def command(context: click.Context, paths: tuple[Path, ...]) -> None:
    """Check saves, warbands, councils, scenarios, campaigns, settings and house rules."""
    failed = False
    for path in paths:
        try:
            click.echo(one_line(f"{path}: valid {check_file(context.obj, path)}"))
        except UserError as error:
            complain(error)
            failed = True
    context.exit(int(failed))
