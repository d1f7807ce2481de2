"""`woth serve standings`."""

import csv
import io
import json
from typing import TYPE_CHECKING, Any

import click

from woth_tui.cli.serve.shared import server_home_for
from woth_tui.cli.shared import complain, print_table
from woth_tui.games.catalogue import GAMES
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick, some

if TYPE_CHECKING:
    from woth_tui.club.standings import Ratings, Standing

COUNTS = ("played", "won", "drawn", "lost", "points")
# Words that a spreadsheet takes for a value: true and false in its commoner languages, and what is not quite a number.
VALUES = {
    "true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "verdadeiro", "vero", "falso", "waar", "onwaar",
    "sant", "falskt", "sann", "usann", "sand", "falsk", "tosi", "epätosi", "prawda", "fałsz", "pravda", "nepravda",
    "igaz", "hamis", "истина", "ложь", "inf", "infinity", "nan",
}  # fmt: skip


def as_text(name: str) -> str:
    """Quotes do not stop a spreadsheet from reading `=A1`, `007` or `dec1` as a value; an apostrophe in front does.

    Any digit earns one, since dates and sums of money are spelt differently in each locale.
    """
    plain = name[:1].isalpha() and not any(c.isdigit() for c in name) and fold(name) not in VALUES
    return name if plain else f"'{name}"


def _counts(row: "Standing") -> dict[str, int]:
    return {count: getattr(row.tally, count) for count in COUNTS}


def _rating(rated: "Ratings", game: str, name: str) -> dict[str, Any]:
    return {"rating": rated[game, name].number, "provisional": rated[game, name].provisional}


def _json(rows: list["Standing"], by_game: dict[str, list["Standing"]], rated: "Ratings") -> list[dict[str, Any]]:
    players = {row.name: {"place": row.place, "name": row.name, **_counts(row), "games": {}} for row in rows}
    for game, table in by_game.items():
        for row in table:
            games: Any = players[row.name]["games"]
            games[game] = {"place": row.place, **_counts(row), **_rating(rated, game, row.name)}
    return list(players.values())


def _csv(rows: list["Standing"], games: list[str], rated: "Ratings") -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["place", "name", *COUNTS, *(f"{g}_{what}" for g in games for what in ("rating", "provisional"))])
    for row in rows:
        cells = [row.place, as_text(row.name), *_counts(row).values()]
        for game in games:
            rating = rated.get((game, row.name))
            cells += [rating.number, "yes" if rating.provisional else "no"] if rating else ["", ""]
        writer.writerow(cells)
    # Without the mark, Excel reads UTF-8 in the local code page.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _print(rows: list["Standing"], games: list[str], rated: "Ratings") -> None:
    from woth_tui.club.standings import DRAW_POINTS, PROVISIONAL, WIN_POINTS

    cells = [
        [
            str(row.place),
            row.name,
            *map(str, _counts(row).values()),
            *(str(rated.get((g, row.name), "")) for g in games),
        ]
        for row in rows
    ]
    print_table(["#", "Name", *map(str.title, COUNTS), *(GAMES[game].title for game in games)], cells)
    click.echo(f"A win is {WIN_POINTS} points, and a draw {DRAW_POINTS}.", nl=False)
    click.echo(f" A rating with ? rests on fewer than {PROVISIONAL} games.")


@click.command()
@click.option("--game", metavar="GAME", help=f"Count only one game: {', '.join(GAMES)}.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.pass_obj
def standings(home: Home, game: str | None, as_json: bool, as_csv: bool) -> None:
    """Print the standings, with a rating for each game."""
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv, not both.")
    game = None if game is None else pick(game, GAMES, "game")
    server_home = server_home_for(home)
    from woth_tui.club.standings import ratings, table

    server_home.settle()
    record = server_home.results
    results, games = list(record.all().values()), [game] if game else list(GAMES)
    if lines := record.damaged():
        complain(f"{record.path}: passed over what cannot be read, at line {some([*map(str, lines)], 10)}")
    rows, rated = table(results, game), ratings(results)
    if as_json:
        players = _json(rows, {each: table(results, each) for each in games}, rated)
        click.echo(json.dumps({"game": game, "players": players}, indent=2))
    elif as_csv:
        click.echo(_csv(rows, games, rated), nl=False)
    elif rows:
        _print(rows, games, rated)
    else:
        click.echo(f"No finished games{f' of {GAMES[game].title}' if game else ''} yet in {server_home.root}")


COMMANDS = (standings,)
