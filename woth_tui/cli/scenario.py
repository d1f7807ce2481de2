"""`woth scenario`: generate, list, show, edit and export scenarios."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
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
from woth_tui.game.referee import Request
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.games.hexbattle.generator import model
from woth_tui.games.hexbattle.generator.game import GAME
from woth_tui.games.hexbattle.generator.generate import generate, new_seed
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.generator.view.account import account
from woth_tui.games.scenarios import all_scenarios, game_of, referee_of
from woth_tui.scenarios.file import SEED_LIMIT, Scenario
from woth_tui.scenarios.library import FIRST_GAME
from woth_tui.scenarios.referee import CLASSIC, GENERATED
from woth_tui.scenarios.sheet.exports import EXPORTS, SUFFIXES, as_text, check_target
from woth_tui.storage import files
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item
from woth_tui.text import one_line, plural, some

SEATS = ("human", "normal", "random")
name_argument = click.argument("name", metavar="NAME|FILE")
force_option = click.option("--force", "-f", is_flag=True, help="Replace a file that exists, without asking.")
vp_option = click.option("--vp", metavar="5|6", help="For hex, victory points: 5 for 11 units a side, 6 for 13 to 18.")


@click.group("scenario")
def command() -> None:
    """Generate, edit and print scenarios: a map, two forces and perhaps a mission."""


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


def _generator(home: Home, game_id: str, given: dict[str, str]) -> Callable[[int], Scenario]:
    """What makes a scenario from a seed. Raises UserError for a bad option."""
    game, referee = find_game(game_id), referee_of(game_id)
    if game_id == FIRST_GAME and not {"mission", "mission-side"} & set(given):
        tables = scenario_rules(home.content)
        with suppress(UserError):  # the battle's own options, below, name all that may have been meant
            own = GAME.settle(tables, (home, home), given)
            return lambda seed: generate(tables, seed, own)
    options = game.settle(referee.rules(home.content), (home, home), given)
    rules = game.rules_for(home.content, options)
    if options["scenario"] != GENERATED:
        raise UserError("the option 'scenario' names one to play; leave it out to generate one.")
    return lambda seed: referee.generate(
        rules, Request(options, seed if abs(seed) <= SEED_LIMIT else seed % SEED_LIMIT, (home, home))
    )


def _shown(home: Home, scenario: Scenario, large: bool = False) -> str:
    if isinstance(scenario, model.Scenario) and scenario.mission is None:
        return account(scenario, scenario_rules(home.content), large)
    return as_text(game_of(scenario), home, scenario, large, cards=False)


@command.command("generate")
@click.option(
    "--game", "game_id", type=click.Choice(list(GAMES), case_sensitive=False), default=FIRST_GAME, show_default=True
)
@click.option("--seed", type=SEED, help="A seed always gives the same scenario. With --count, the first of a run.")
@vp_option
@options_option
@click.option("--count", type=click.IntRange(1, 100_000), help="How many to make.")
@click.option("-o", "output", type=click.Path(path_type=Path), help="A file; with --count, a folder; - to print JSON.")
@force_option
@click.pass_obj
def generate_command(
    home: Home,
    game_id: str,
    seed: int | None,
    vp: str | None,
    given: dict[str, str],
    count: int | None,
    output: Path | None,
    force: bool,
) -> None:
    """Let the computer make a scenario. Without -o it is saved in the library and shown.

    Add --option mission=KIND for hold, slay, carry, escape, survive, destroy or random. For hex there are also
    mercenaries=random|north-dwarves|north-goblins|none, and true or false for trades, contested-terrain and
    mercenary-costs.
    """
    make, library = _generator(home, game_id, _with_vp(given, vp)), all_scenarios(home)
    first = new_seed() if seed is None else seed
    seeds = range(first, first + (count or 1))
    if output is None:
        for each in seeds:
            item = library.keep(make(each))
            assert item.value
            if count is None:
                click.echo(_shown(home, item.value))
            click.echo(f"Saved '{item.name}' as {one_line(str(item.path))}")
    elif str(output) == "-":
        for each in seeds:
            click.echo(library.form.dumps(make(each), pretty=count is None), nl=False)
    else:
        if count and output.exists() and not output.is_dir():
            raise UserError(f"{output} is a file; with --count, -o names a folder.")
        paths = [output / f"scenario-{each}.json" for each in seeds] if count or output.is_dir() else [output]
        _may_write(paths, force)
        for each, path in zip(_counting(seeds), paths, strict=True):
            files.write_atomic(path, library.form.dumps(make(each)))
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
    """Make a hex scenario step by step; p1 is North. It saves as you go; 'woth resume' takes it up again."""
    from woth_tui.match.match import Match
    from woth_tui.match.record import Seat

    mode = line_mode(plain, as_json)
    match = Match.new(GAME, home, (Seat(p1), Seat(p2)), _with_vp(given, vp), seed, manual_dice=dice == "manual")
    match.keep_in(home)
    if mode:
        play_lines(match, home, mode, resumed=False)
    else:
        open_screen(home, "battle", match)


def _row(home: Home, item: Item[Scenario]) -> list[str]:
    where = item.problem or ("ready-made" if item.shipped else str(item.path))
    if (scenario := item.value) is None:
        return [item.name, "", "", "", "", where]
    referee = referee_of(scenario.game_id)
    figures = referee.director.facts.figures(referee.start_of(home, scenario))
    counts = [sum(figure.side == side for figure in figures) for side in (0, 1)]
    points = ""
    if isinstance(scenario, model.Scenario) and scenario.mission is None:
        points, counts = str(scenario.victory_points), [len(army.units) for army in scenario.armies]
    kinds = CLASSIC
    if plan := scenario.mission:
        tasks = (str(each.__struct_config__.tag) for each in (*plan.p1.objectives, *plan.p2.objectives))
        kinds = ", ".join(dict.fromkeys(tasks)) or "fight"
    return [item.name, points, f"{counts[0]} v {counts[1]}", scenario.game_id, kinds, where]


@command.command("list")
@click.option("--game", "game_id", type=click.Choice(list(GAMES), case_sensitive=False), help="Only this game's.")
@click.pass_obj
def list_command(home: Home, game_id: str | None) -> None:
    """List your scenarios and the ready-made ones."""
    items = (item for item in all_scenarios(home).items() if not item.value or game_id in (None, item.value.game_id))
    print_table(("Name", "Points", "Units", "Game", "Mission", "File"), [_row(home, item) for item in items])


@command.command()
@name_argument
@click.option("--large", is_flag=True, help="Draw the map larger.")
@click.pass_obj
def show(home: Home, name: str, large: bool) -> None:
    """Print a scenario's map, forces and mission."""
    click.echo(_shown(home, all_scenarios(home).get(name), large), nl=False)


@command.command()
@name_argument
@ascii_option
@click.pass_obj
def edit(home: Home, name: str) -> None:
    """Open a scenario in the editor."""
    item = all_scenarios(home).find(name)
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
    """Write a sheet to play from, as text or printable SVG; or the scenario itself, as JSON."""
    scenario = all_scenarios(home).get(name)
    form = form or next((kind for kind, end in SUFFIXES.items() if output and output.suffix.lower() == end), "text")
    text = EXPORTS[form](game_of(scenario), home, scenario)
    if output is None or str(output) == "-":
        click.echo(text if form == "text" else text.encode(), nl=False)  # the others are UTF-8 in any locale
        return
    path = output / (files.file_stem(scenario.name) + SUFFIXES[form]) if output.is_dir() else output
    _may_write([path], force)
    files.write_atomic(path, text.encode())
    click.echo(one_line(f"Wrote {path}"))
