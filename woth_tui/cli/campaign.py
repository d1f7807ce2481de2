"""`woth campaign`."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import click

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import MOST
from woth_tui.ai import COMPUTERS, SEATS
from woth_tui.ai.simulate import scored
from woth_tui.campaign import course, export, folders, library, pages, simulate, store
from woth_tui.campaign.course import Terms
from woth_tui.campaign.definition import Definition
from woth_tui.campaign.journey import chronicle
from woth_tui.campaign.lineplay import Chain
from woth_tui.campaign.route import route
from woth_tui.campaign.store import Campaign
from woth_tui.cli import shared
from woth_tui.cli.shared import complain
from woth_tui.cli.simulate import jobs_option, progress_bar
from woth_tui.engine.dice import fresh_seed
from woth_tui.errors import FileError, UserError
from woth_tui.game.view import Line, line, plain
from woth_tui.games.catalogue import GAMES
from woth_tui.match.record import Seat
from woth_tui.storage.files import write_atomic
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick

LEAGUE_SIMULATED = 5  # battles
name_argument = click.argument("name", required=False)
seed_option = click.option(
    "--seed", type=shared.SEED, metavar="N", help="The same seed gives the same forces and dice."
)
difficulty_option = click.option(
    "--difficulty", default="normal", show_default=True, metavar="LEVEL", help="easy, normal, hard or brutal."
)


def open_campaign(home: Home, name: str | None) -> Campaign:
    """By name, or else the one played last, if possible one that is unfinished."""
    if name is None:
        if not (found := store.list_campaigns(home)):
            raise UserError("there is no campaign yet. See 'woth campaign list', then 'woth campaign new'.")
        unfinished = [each for each in found if not each.campaign or each.campaign.roster.stage != "over"]
        folder = (unfinished or found)[0].folder
    else:
        folder = folders.find_folder(home, name)
    try:
        return Campaign(home, folder)
    except FileError as error:
        if folders.can_restore(home, folder):
            raise FileError(f'{error}. A previous good copy exists: woth campaign restore "{folder.name}"') from error
        raise


def echo_lines(lines: list[Line]) -> None:
    click.echo("\n".join(map(plain, lines)).strip("\n"))


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Fight battle after battle with fighters who grow, get maimed and die.

    NAME is a campaign under way; without it, the one played last.
    """
    if not context.invoked_subcommand:
        context.invoke(list_command)


@command.command("list")
@click.pass_obj
def list_command(home: Home) -> None:
    """List your campaigns, and those that you can start."""
    under_way, definitions = store.list_campaigns(home), library.items(home)
    if rosters := [each.campaign.roster for each in under_way if each.campaign]:
        click.echo("Yours (woth campaign play NAME):")
        rows = [(r.name, GAMES[r.definition.game].title, r.difficulty.name, r.progress) for r in rosters]
        shared.print_table(("Name", "Game", "Difficulty", "Progress"), rows)
        click.echo()
    click.echo("To start (woth campaign new DEFINITION):")
    shared.print_table(
        ("Definition", "Title", "Game", "Length"),
        [(item.path.stem, d.name, GAMES[d.game].title, library.extent(d)) for item in definitions if (d := item.value)],
    )
    click.echo(f"Your own definitions go in {library.folder(home)}")
    for problem in filter(None, [*(each.problem for each in under_way), *(item.problem for item in definitions)]):
        click.echo(f"Cannot be opened: {problem}")


@command.command()
@click.argument("definition")
@click.option("--name", default="", metavar="NAME", help="What to call the campaign.")
@difficulty_option
@click.option("--p2", type=click.Choice(SEATS, case_sensitive=False), help="For a league: who plays the other side.")
@click.option("--p1-name", default="", metavar="NAME", help="What to call your side.")
@click.option("--p2-name", default="", metavar="NAME", help="What to call the other side.")
@click.option("--p1-origin", default="", metavar="NAME", help="For a league: your faction, warband or doctrine.")
@click.option("--p2-origin", default="", metavar="NAME", help="For a league: the other side's.")
@click.option("--battles", type=click.IntRange(1, MOST), metavar="N", help="For a league: stop after so many.")
@seed_option
@click.pass_obj
def new(home: Home, /, definition: str, name: str, difficulty: str, p2: Any, seed: int | None, **sides: Any) -> None:
    """Start a campaign. DEFINITION is a name from 'woth campaign list', a game, or a TOML file."""
    terms = Terms(
        name,
        difficulty,
        (Seat("human"), Seat(p2) if p2 else None),
        (sides["p1_name"], sides["p2_name"]),
        (sides["p1_origin"], sides["p2_origin"]),
        sides["battles"] or 0,
    )
    campaign = Campaign.create(home, library.find(home, definition), terms, seed)
    click.echo(f'Started {campaign.roster.name}. Play it with: woth campaign play "{campaign.folder.name}"')


@command.command()
@name_argument
@click.option("--restart", is_flag=True, help="If the battle's save is damaged beyond repair, start that battle again.")
@shared.mode_options
@click.pass_obj
def play(home: Home, name: str | None, restart: bool, plain: bool, as_json: bool) -> None:
    """Carry on with a campaign. You can leave at any question."""
    campaign = open_campaign(home, name)
    mode = shared.line_mode(plain, as_json)
    if restart:
        campaign.match(restart=True)
    if mode is None:
        shared.open_screen(home, "campaign", campaign)
        return
    chain = Chain(campaign)
    try:
        match = chain.first()
    except store.MustRestart as error:
        if not (sys.stdin.isatty() and click.confirm(f"{error}\n{store.RESTART}", err=True)):
            raise FileError(f"{error} To start it again, with the same dice, add --restart.") from error
        campaign.match(restart=True)
        match = chain.first()
    if campaign.notice:
        complain(campaign.notice)
    resumed = any(
        entry.by in ("p1", "p2") and match.record.seats[entry.by == "p2"].kind == "human"
        for entry in match.record.history
    )
    shared.play_lines(match, home, mode, resumed, chain.after)


PAGES = ("briefing", "map", "roster", "chronicle", "graveyard")


@command.command()
@name_argument
@click.option(
    "--page", "wanted", multiple=True, type=click.Choice(PAGES, case_sensitive=False), help="May be repeated."
)
@click.option("--fighter", metavar="NAME", help="Show one fighter's card and history.")
@click.pass_obj
def show(home: Home, name: str | None, wanted: tuple[str, ...], fighter: str | None) -> None:
    """Print where a campaign stands: by default its briefing, map and rosters."""
    campaign = open_campaign(home, name)
    roster, rules = campaign.roster, campaign.rules
    if fighter is not None:
        known = {f.name: (f, min(n, 1)) for n, force in reversed(list(enumerate(roster.met))) for f in force.fighters}
        known = {grave.fighter.name: (grave.fighter, 0) for grave in roster.graves} | known
        who, side = known[pick(fighter, known, "fighter")]
        echo_lines(cards.card(rules, who, side) + cards.history(who))
        return
    texts = {
        "briefing": [line(pages.title(roster)), *pages.briefing(rules, roster)],
        "map": route(roster),
        "roster": [spans for side, force in enumerate(roster.sides) for spans in cards.listing(rules, force, side)],
        "chronicle": chronicle.chronicle(roster),
        "graveyard": chronicle.graveyard(rules, roster),
    }
    click.echo(f"{roster.name}: {GAMES[rules.game].title}, {roster.difficulty.name}, {roster.progress}")
    for page in wanted or PAGES[:3]:
        click.echo(f"\n== {page.title()} ==")
        echo_lines(texts[page])


@command.command("export")
@name_argument
@click.option("--output", "-o", type=click.Path(path_type=Path), metavar="FILE", help="Write to a file.")
@click.option("--force", is_flag=True, help="Write over the file if it exists.")
@click.pass_obj
def export_command(home: Home, name: str | None, output: Path | None, force: bool) -> None:
    """Print the chronicle, rosters and graveyard as Markdown."""
    campaign = open_campaign(home, name)
    text = export.markdown(campaign.rules, campaign.roster)
    if output is None:
        click.echo(text, nl=False)
    elif output.exists() and not (force and output.is_file()):
        advice = " Add --force to write over it." if output.is_file() else ""
        raise UserError(f"{output} already exists.{advice}")
    else:
        write_atomic(output, text.encode())
        click.echo(f"Wrote {output}")


@command.command()
@click.argument("name")
@click.argument("fighter")
@click.argument("new_name")
@click.pass_obj
def rename(home: Home, name: str, fighter: str, new_name: str) -> None:
    """Give one of your fighters, or your whole force, another name."""
    campaign = open_campaign(home, name)
    forces = [campaign.roster.sides[side] for side in reversed(campaign.roster.people)]
    known: dict[str, tuple[str, str | None]] = {force.name: (force.key, None) for force in forces}
    known |= {each.name: (force.key, each.id) for force in forces for each in force.fighters}
    old = pick(fighter, known, "fighter")
    campaign.rename(*known[old], new_name)
    click.echo(f"Renamed {old}.")


@command.command()
@name_argument
@click.option("--against", metavar="NAME|rival", help="Another campaign's force, or this one's rival; else strangers.")
@shared.seat_option("p1", "human", SEATS)
@shared.seat_option("p2", "normal", SEATS)
@seed_option
@shared.mode_options
@click.pass_obj
def field(
    home: Home, name: str | None, against: str | None, p1: Any, p2: Any, seed: int | None, plain: bool, as_json: bool
) -> None:
    """Field a campaign's force in a one-off battle, which changes no roster."""
    campaign, rival = open_campaign(home, name), None
    if against is not None and fold(against) == "rival":
        rival = campaign.roster.sides[1]
    elif against is not None:
        other = open_campaign(home, against)
        if other.rules.game != campaign.rules.game:
            raise UserError(f"{other.roster.name} is a campaign of another game.")
        rival = other.roster.sides[0]
    mode, match = shared.line_mode(plain, as_json), campaign.skirmish(0, (Seat(p1), Seat(p2)), rival, seed)
    match.keep_in(home)
    if mode:
        shared.play_lines(match, home, mode, False)
    else:
        shared.open_screen(home, "battle", match)


@command.command()
@click.argument("name")
@click.pass_obj
def retire(home: Home, name: str) -> None:
    """End a league where it stands."""
    campaign = open_campaign(home, name)
    campaign.retire()
    click.echo(pages.story(campaign.roster))


@command.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.pass_obj
def delete(home: Home, name: str, yes: bool) -> None:
    """Delete a campaign for good."""
    folder = folders.find_folder(home, name)
    if folder.resolve().parent != folders.rosters(home).resolve():
        raise UserError(f"{folder} is not in {folders.rosters(home)}.")
    if yes or click.confirm(f"Delete {folder.name}, with its roster and chronicle?"):
        folders.delete(folder)
        click.echo(f"Deleted {folder.name}.")


@command.command()
@click.argument("name")
@click.pass_obj
def restore(home: Home, name: str) -> None:
    """Go back to a damaged roster's previous good copy. The damaged file is kept beside it."""
    folders.restore(home, folder := folders.find_folder(home, name))
    click.echo(f"Restored {folder.name}.")


def _figures(definition: Definition, played: list[simulate.Career]) -> dict[str, Any]:
    winners = Counter(career.winner for career in played)
    results = Counter(battle for career in played for battle in career.battles)
    figures: dict[str, Any] = {
        "campaigns": len(played),
        "p1_wins": winners[0],
        "p2_wins": winners[1],
        "draws": winners[None],
        "mean_battles": results.total() / len(played),
        "mean_p1_dead": sum(career.dead for career in played) / len(played),
        "endings": {key: sum(career.ending == key for career in played) for key in definition.endings},
        "battles": {
            key: {"fought": sum(results[key, winner] for winner in (0, 1, None)), "p1_wins": results[key, 0]}
            for key in definition.battles
        },
    }
    if definition.league:
        points, count = simulate.first_winner_points(played, len(played[0].battles))
        figures["first_winner_in_last_battle"] = {"points": points, "battles": count}
    return figures


@command.command("simulate")
@click.argument("definition")
@click.option(
    "--games",
    "--campaigns",
    "count",
    type=click.IntRange(1, 10**6),
    default=20,
    show_default=True,
    help="How many to play.",
)
@shared.seat_option("p1", "normal", COMPUTERS)
@difficulty_option
@click.option(
    "--battles", type=click.IntRange(1, MOST), metavar="N", help=f"Of a league.  [default: {LEAGUE_SIMULATED}]"
)
@seed_option
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.pass_obj
def simulate_command(
    home: Home,
    definition: str,
    count: int,
    p1: Any,
    difficulty: str,
    battles: int | None,
    seed: int | None,
    jobs: int,
    as_json: bool,
) -> None:
    """Let the computer play a definition to its end many times, and report how it went."""
    written = library.find(home, definition)
    seed = fresh_seed() % 10**9 if seed is None else seed
    terms = Terms("", difficulty, (Seat(p1), None), length=battles or (LEAGUE_SIMULATED if written.league else 0))
    course.found(home, written, terms, seed)  # refuse bad terms before any bar is drawn
    played = []
    with progress_bar(written.name, count) as advance:
        for career in simulate.careers(home, written, terms, count, seed, jobs):
            played.append(career)
            advance()
    figures = _figures(written, played)
    if as_json:
        click.echo(json.dumps(figures | {"seed": seed}))
        return
    click.echo(f"{written.name}, seed {seed}: {p1} scored {scored(figures['p1_wins'] + figures['draws'] / 2, count)}.")
    click.echo(
        f"A campaign averaged {figures['mean_battles']:.1f} battles, and buried {figures['mean_p1_dead']:.1f} of p1's."
    )
    if (last := figures.get("first_winner_in_last_battle")) and last["battles"]:
        click.echo(
            f"In battle {terms.length}, the first battle's winner scored {scored(last['points'], last['battles'])}."
        )
    rows = [
        (key, str(n["fought"]), f"{n['p1_wins'] / n['fought']:.0%}" if n["fought"] else "")
        for key, n in figures["battles"].items()
    ]
    shared.print_table(
        ("Battle or ending", "Reached", "Won"), rows + [(key, str(n), "") for key, n in figures["endings"].items()]
    )
