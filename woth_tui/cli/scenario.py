"""`woth scenario`: generate, list, show, edit and export hex scenarios."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from woth_tui.cli.shared import (
    SEED,
    ascii_option,
    line_mode,
    mode_options,
    open_screen,
    options_option,
    play_lines,
    print_table,
    seat_option,
)
from woth_tui.errors import UserError
from woth_tui.games.hexbattle.generator.game import GAME
from woth_tui.games.hexbattle.generator.generate import generate, new_seed
from woth_tui.games.hexbattle.generator.library import ScenarioLibrary
from woth_tui.games.hexbattle.generator.model import SCENARIO, Scenario
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.generator.view.exports import EXPORTS, SUFFIXES, as_text, check_target
from woth_tui.storage import files
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item
from woth_tui.text import one_line, plural, some

SEATS = ("human", "normal", "random")
name_argument = click.argument("name", metavar="NAME|FILE")
force_option = click.option("--force", "-f", is_flag=True, help="Replace a file that exists, without asking.")
vp_option = click.option("--vp", metavar="5|6", help="Victory points: 5 for 11 units a side, 6 for 13 to 18.")


@click.group("scenario")
def command() -> None:
    """Generate, edit and print scenarios for hex battles."""


def _with_vp(given: dict[str, str], vp: str | None) -> dict[str, str]:
    if vp is not None and given.get("vp", vp) != vp:
        raise click.UsageError("--vp and --option vp= disagree.")
    return given if vp is None else {**given, "vp": vp}


def _may_write(paths: Sequence[Path], force: bool) -> None:
    """Ask before replacing anything, or refuse if there is nobody to ask."""
    if not (existing := [str(path) for path in paths if check_target(path)]) or force:
        return
    problem = one_line(f"{some(existing, 3)} already {'exists' if len(existing) == 1 else 'exist'}")
    if not (sys.stdin and sys.stdin.isatty()):
        raise UserError(f"{problem}. Add --force to replace.")
    if not click.confirm(f"{problem}. Replace?", err=True):
        raise UserError("nothing was written.")


def _counting(seeds: range) -> Iterator[int]:
    with click.progressbar(seeds, file=sys.stderr, hidden=len(seeds) < 200 or not sys.stderr.isatty()) as counted:
        yield from counted


@command.command("generate")
@click.option("--seed", type=SEED, help="A seed always gives the same scenario. With --count, the first of a run.")
@vp_option
@options_option
@click.option("--count", type=click.IntRange(1, 100_000), help="How many to make.")
@click.option("-o", "output", type=click.Path(path_type=Path), help="A file; with --count, a folder; - to print JSON.")
@force_option
@click.pass_obj
def generate_command(
    home: Home,
    seed: int | None,
    vp: str | None,
    given: dict[str, str],
    count: int | None,
    output: Path | None,
    force: bool,
) -> None:
    """Let the computer make a scenario. Without -o it is saved in the library and shown.

    Options: mercenaries=random|north-dwarves|north-goblins|none, and true or false for trades, contested-terrain and
    mercenary-costs.
    """
    rules = scenario_rules(home.content)
    options = GAME.settle(rules, (home, home), _with_vp(given, vp))
    first = new_seed() if seed is None else seed
    seeds = range(first, first + (count or 1))
    if output is None:
        library = ScenarioLibrary(home)
        for each in seeds:
            item = library.keep(generate(rules, each, options))
            assert item.value
            if count is None:
                click.echo(as_text(item.value, rules))
            click.echo(f"Saved '{item.name}' as {one_line(str(item.path))}")
    elif str(output) == "-":
        for each in seeds:
            click.echo(SCENARIO.dumps(generate(rules, each, options), pretty=count is None), nl=False)
    else:
        if count and output.exists() and not output.is_dir():
            raise UserError(f"{output} is a file; with --count, -o names a folder.")
        paths = [output / f"scenario-{each}.json" for each in seeds] if count or output.is_dir() else [output]
        _may_write(paths, force)
        for each, path in zip(_counting(seeds), paths, strict=True):
            files.write_atomic(path, SCENARIO.dumps(generate(rules, each, options)))
        click.echo(one_line(f"Wrote {plural(len(paths), 'scenario')} to {output}" if count else f"Wrote {paths[0]}"))


@command.command("steps")
@seat_option("p1", "human", SEATS)
@seat_option("p2", "normal", SEATS)
@click.option("--seed", type=SEED, help="Seeds the dice.")
@vp_option
@options_option
@click.option("--dice", type=click.Choice(("auto", "manual")), default="auto", help="With manual, you roll real dice.")
@mode_options
@click.pass_obj
def steps(
    home: Home,
    p1: Any,
    p2: Any,
    seed: int | None,
    vp: str | None,
    given: dict[str, str],
    dice: str,
    plain: bool,
    as_json: bool,
) -> None:
    """Make a scenario step by step; p1 is North. It saves as you go; 'woth resume' takes it up again."""
    from woth_tui.match.match import Match
    from woth_tui.match.record import Seat

    mode = line_mode(plain, as_json)
    match = Match.new(GAME, home, (Seat(p1), Seat(p2)), _with_vp(given, vp), seed, manual_dice=dice == "manual")
    match.keep_in(home)
    if mode:
        play_lines(match, home, mode, resumed=False)
    else:
        open_screen(home, "battle", match)


def _row(item: Item[Scenario]) -> list[str]:
    where = item.problem or ("ready-made" if item.shipped else str(item.path))
    if item.value is None:
        return [item.name, "", "", where]
    units = " v ".join(str(len(army.units)) for army in item.value.armies)
    return [item.name, str(item.value.victory_points), units, where]


@command.command("list")
@click.pass_obj
def list_command(home: Home) -> None:
    """List your scenarios and the ready-made ones."""
    print_table(("Name", "Points", "Units", "File"), [_row(item) for item in ScenarioLibrary(home).items()])


@command.command()
@name_argument
@click.option("--large", is_flag=True, help="Draw each hex's outline.")
@click.pass_obj
def show(home: Home, name: str, large: bool) -> None:
    """Print a scenario's map, armies and rolls."""
    click.echo(as_text(ScenarioLibrary(home).get(name), scenario_rules(home.content), large), nl=False)


@command.command()
@name_argument
@ascii_option
@click.pass_obj
def edit(home: Home, name: str) -> None:
    """Open a scenario in the editor."""
    item = ScenarioLibrary(home).find(name)
    if item.value is None:
        raise UserError(item.problem)
    open_screen(home, "scenario-editor", item)


@command.command()
@name_argument
@click.option(
    "--format",
    "form",
    type=click.Choice(list(EXPORTS), case_sensitive=False),
    help="By default, as the file's name ends; or else text.",
)
@click.option("-o", "output", type=click.Path(path_type=Path), help="The file to write. Without it, prints.")
@force_option
@click.pass_obj
def export(home: Home, name: str, form: str | None, output: Path | None, force: bool) -> None:
    """Write a scenario as text, as a printable SVG sheet, or as JSON."""
    scenario = ScenarioLibrary(home).get(name)
    form = form or next((kind for kind, end in SUFFIXES.items() if output and output.suffix.lower() == end), "text")
    text = EXPORTS[form](scenario, scenario_rules(home.content))
    if output is None or str(output) == "-":
        click.echo(text if form == "text" else text.encode(), nl=False)  # the others are UTF-8 in any locale
        return
    path = output / (files.file_stem(scenario.name) + SUFFIXES[form]) if output.is_dir() else output
    _may_write([path], force)
    files.write_atomic(path, text.encode())
    click.echo(one_line(f"Wrote {path}"))
