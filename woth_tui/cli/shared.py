"""Arguments and helpers that several commands use."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import click

from woth_tui.errors import UserError
from woth_tui.games.catalogue import GAMES
from woth_tui.storage.home import Home
from woth_tui.text import fold, one_line

if TYPE_CHECKING:
    from woth_tui.lines.session import Sequel
    from woth_tui.match.match import Match

F = TypeVar("F", bound=Callable[..., Any])


def complain(message: object) -> None:
    click.echo(f"woth: {one_line(str(message))}", err=True)


def seed(text: str) -> int:
    """Not an IntRange, which would print its 39-digit bounds in every help text."""
    if abs(number := int(click.INT(text))) > 2**128:
        raise click.BadParameter("it must fit in 128 bits.")
    return number


SEED = click.types.FuncParamType(seed)


def _pairs(context: click.Context, parameter: click.Parameter, texts: Sequence[str]) -> dict[str, str]:
    pairs = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not equals:
            raise click.BadParameter(f"'{text}' should be KEY=VALUE.")
        pairs[fold(key)] = value.strip()
    return pairs


game_argument = click.argument("game_id", metavar="GAME", type=click.Choice(list(GAMES), case_sensitive=False))
options_option = click.option(
    "--option",
    "given",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_pairs,
    help="A game option; may be repeated. 'woth rules GAME --options' lists them.",
)


scenario_option = click.option(
    "--scenario", metavar="FILE|NAME", help="The scenario to fight. 'woth scenario list' lists them."
)


def with_scenario(home: Home, game_id: str, given: dict[str, str], typed: str | None) -> dict[str, str]:
    """The options with --scenario among them. Raises UserError if that cannot be played in this game."""
    typed = given.get("scenario") if typed is None else typed
    if typed is None:
        return given
    from woth_tui.games.scenarios import all_scenarios, referee_of
    from woth_tui.scenarios.referee import CLASSIC, GENERATED

    if fold(typed) == GENERATED:
        return given | {"scenario": typed}
    if fold(given.get("mission", CLASSIC)) != CLASSIC:
        raise UserError("the option 'mission' is for a generated battle; a scenario brings its own mission.")
    try:
        referee_of(game_id).library(home).get(typed)
    except UserError:
        with suppress(UserError):
            other = all_scenarios(home).get(typed)
            wrong = f"'{other.name}' is a scenario for {other.game_id}, and not for {game_id}."
            raise click.ClickException(wrong) from None
        raise
    return given | {"scenario": typed}


def seat_option(side: str, default: str, seats: Sequence[str]) -> Callable[[F], F]:
    kinds = click.Choice(seats, case_sensitive=False)
    return click.option(f"--{side}", type=kinds, default=default, show_default=True, help=f"Who plays {side}.")


def _remember_ascii(context: click.Context, parameter: click.Parameter, value: bool) -> None:
    context.meta["ascii"] = value or context.meta.get("ascii", False)


ascii_option = click.option(
    "--ascii", is_flag=True, expose_value=False, callback=_remember_ascii, help="Draw the whole screen in ASCII."
)


def mode_options(command: F) -> F:
    """Adds `plain` and `as_json`; pass them to `line_mode`."""
    command = click.option("--json", "as_json", is_flag=True, help="Speak the JSON line protocol, for bots.")(command)
    command = click.option("--plain", is_flag=True, help="Play in lines of text; suits screen readers.")(command)
    return ascii_option(command)


def line_mode(plain: bool, as_json: bool) -> str | None:
    """`plain`, `json`, or None for the full screen, which is checked for before anything is saved."""
    if plain and as_json:
        raise click.UsageError("Choose --plain or --json, not both.")
    if plain or as_json:
        return "plain" if plain else "json"
    need_terminal()
    return None


def need_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise UserError(
            "the full screen needs a terminal (with ssh, add -t). To play without one: woth play GAME --plain"
        )


def open_screen(home: Home, route: str = "", *arguments: object) -> None:
    """Run the full-screen program, on one of `ui.routes` if given, with the menu behind it."""
    need_terminal()
    from woth_tui.ui.launch import launch

    context = click.get_current_context()
    context.exit(launch(home, route, *arguments, ascii_only=context.meta.get("ascii", False)))


def play_lines(match: "Match", home: Home, mode: str, resumed: bool, sequel: "Sequel | None" = None) -> None:
    from woth_tui.lines.plain import PlainSession
    from woth_tui.lines.protocol import JsonSession

    (JsonSession if mode == "json" else PlainSession)(match, home, sys.stdout, sequel).run(sys.stdin, resumed)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(one_line(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 1000).print(table)
