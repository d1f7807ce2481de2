"""`woth play` and `woth resume`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from woth_tui.ai import SEATS
from woth_tui.cli import shared
from woth_tui.errors import FileError, UserError
from woth_tui.games.catalogue import find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.savefile import can_go_back
from woth_tui.match.summary import find_save, latest, list_saves, new_save
from woth_tui.storage.files import restore_previous
from woth_tui.storage.home import Home


def complete_save(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    with suppress(FileError):
        return [save.name for save in list_saves(Home.default().saves) if save.name.startswith(typed)]
    return []


def _go(match: Match, home: Home, mode: str | None, resumed: bool) -> None:
    if mode:
        shared.play_lines(match, home, mode, resumed)
    else:
        shared.open_screen(home, "battle", match)


@click.command()
@shared.game_argument
@shared.seat_option("p1", "human", SEATS)
@shared.seat_option("p2", "normal", SEATS)
@click.option("--seed", type=shared.SEED, metavar="N", help="The same seed gives the same table and dice.")
@shared.options_option
@click.option("--save", "name", metavar="NAME", help="Name the autosave.")
@shared.scenario_option
@click.option("--dice", type=click.Choice(["auto", "manual"]), default="auto", help="manual: type in real dice.")
@shared.mode_options
@click.pass_obj
def play(
    home: Home,
    game_id: str,
    p1: Any,
    p2: Any,
    seed: int | None,
    given: dict[str, str],
    name: str | None,
    scenario: str | None,
    dice: str,
    plain: bool,
    as_json: bool,
) -> None:
    """Start a game. GAME is woth, deadwars or hex.

    It is saved after every answer; carry on later with 'woth resume'.
    """
    given = shared.with_scenario(home, game_id, given, scenario)
    match = Match.new(find_game(game_id), home, (Seat(p1), Seat(p2)), given, seed, manual_dice=dice == "manual")
    mode = shared.line_mode(plain, as_json)
    if name is None:
        match.keep_in(home)
    else:
        match.keep(new_save(home, name))
    _go(match, home, mode, resumed=False)


def open_save(path: Path) -> Match:
    """Open a save, offering its previous copy if it is damaged."""
    try:
        return Match.open(path)
    except FileError as error:
        if not can_go_back(path, error):
            raise
        if not (sys.stdin.isatty() and click.confirm(f"{error}\nGo back to the previous good copy?", err=True)):
            raise FileError(f'{error}. A previous good copy exists: woth saves restore "{path}"') from error
    restore_previous(path)
    return Match.open(path)


@click.command()
@click.argument("name", required=False, shell_complete=complete_save)
@shared.mode_options
@click.pass_obj
def resume(home: Home, name: str | None, plain: bool, as_json: bool) -> None:
    """Carry on with a saved game: NAME, a file, or else the latest unfinished one."""
    if name is not None:
        path = find_save(home, name)
    elif save := latest(home.saves) or next(iter(list_saves(home.saves)), None):
        path = save.path
    else:
        raise UserError("there is no saved game. Start one with: woth play woth")
    match = open_save(path)
    _go(match, home, shared.line_mode(plain, as_json), resumed=True)
