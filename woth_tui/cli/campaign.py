"""`woth campaign`."""

import json
import sys
from pathlib import Path
from typing import Any

import click
import msgspec

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import MOST, Force
from woth_tui.aftermath.progression import Progression
from woth_tui.ai import SEATS
from woth_tui.campaign import export, folders, library, pages, store
from woth_tui.campaign.course import Terms
from woth_tui.campaign.expedition import codes, plaques
from woth_tui.campaign.journey import chronicle, roads
from woth_tui.campaign.lineplay import Chain
from woth_tui.campaign.roster import Roster
from woth_tui.campaign.route import route
from woth_tui.campaign.store import Campaign
from woth_tui.cli import shared
from woth_tui.cli.campaign_terms import (
    code_options,
    difficulty_option,
    land_of,
    origin_of,
    seed_option,
    simulate_command,
)
from woth_tui.cli.shared import complain
from woth_tui.errors import FileError, UserError
from woth_tui.game.view import Line, line, plain
from woth_tui.games.catalogue import GAMES
from woth_tui.match.record import Seat
from woth_tui.storage.files import write_atomic
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick

name_argument = click.argument("name", required=False)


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
@click.option("--p1-origin", default="", metavar="NAME", help="For a league or an expedition: what you start as.")
@click.option("--p2-origin", default="", metavar="NAME", help="For a league: the other side's.")
@click.option("--battles", type=click.IntRange(1, MOST), metavar="N", help="For a league: stop after so many.")
@code_options
@seed_option
@click.option("--plain", is_flag=True, help="Play at once, in lines of text.")
@click.option("--json", "as_json", is_flag=True, help="Play at once, in the JSON line protocol.")
@click.pass_obj
def new(home: Home, /, definition: str, name: str, difficulty: str, p2: Any, seed: int | None, **more: Any) -> None:
    """Start a campaign. DEFINITION is a name from 'woth campaign list', a game, or a TOML file."""
    mode = shared.line_mode(more["plain"], more["as_json"]) if more["plain"] or more["as_json"] else None
    written = library.find(home, definition)
    terms = Terms(
        name,
        difficulty,
        (Seat("human"), Seat(p2) if p2 else None),
        (more["p1_name"], more["p2_name"]),
        (origin_of(home, written, more["p1_origin"]), more["p2_origin"]),
        more["battles"] or 0,
        land=land_of(written, more["code"], more["today"]),
    )
    campaign = Campaign.create(home, written, terms, seed)
    where = f", in the land {code}" if (code := codes.of(campaign.roster.definition)) else ""
    how = f'{"If you leave, carry on" if mode else "Play it"} with: woth campaign play "{campaign.folder.name}"'
    click.echo(f"Started {campaign.roster.name}{where}. {how}", err=mode == "json")
    if mode:
        play_in_lines(campaign, mode)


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
    else:
        play_in_lines(campaign, mode)


def play_in_lines(campaign: Campaign, mode: str) -> None:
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
    shared.play_lines(match, campaign.home, mode, resumed, chain.after)


PAGES = ("briefing", "map", "roster", "chronicle", "graveyard")


def _roads(rules: Progression, roster: Roster) -> list[Line]:
    lines = []
    for number, road in enumerate(roads.open_roads(rules, roster) if roster.stage == "road" else (), 1):
        lines += [line(f"Road {number}: {road.name}. {road.teaser}".strip()), *(line(f"  {f}") for f in road.facts)]
    return lines


def _rosters(rules: Progression, roster: Roster) -> list[Line]:
    """On the road, nobody stands opposite."""
    forces = roster.sides[:1] if roster.stage in ("road", "stop") else roster.sides
    return [spans for side, force in enumerate(forces) if force.fighters for spans in cards.listing(rules, force, side)]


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
        known = {gone.name: (gone, 0) for gone in roster.parted} | known
        who, side = known[pick(fighter, known, "fighter")]
        echo_lines(cards.card(rules, who, side) + cards.history(who))
        return
    texts = {
        "briefing": [line(pages.title(roster)), *pages.briefing(rules, roster), *_roads(rules, roster)],
        "map": route(roster),
        "roster": _rosters(rules, roster),
        "chronicle": chronicle.chronicle(roster),
        "graveyard": chronicle.graveyard(rules, roster),
    }
    click.echo(f"{roster.name}: {GAMES[rules.game].title}, {roster.difficulty.name}, {roster.progress}")
    if code := codes.of(roster.definition):
        click.echo(f"Land: {code}")
    for page in wanted or PAGES[:3]:
        click.echo(f"\n== {page.title()} ==")
        echo_lines(texts[page])


@command.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with each score's parts and each fate.")
@click.pass_obj
def hall(home: Home, as_json: bool) -> None:
    """List every campaign that you have finished, the best first, and what is still locked."""
    entries, notices = store.hall_of_fame(home)
    for notice in notices:
        complain(notice)
    locked = plaques.still_locked(home, entries)
    if as_json:
        click.echo(json.dumps({"campaigns": msgspec.to_builtins(entries), "locked": locked}))
        return
    if entries:
        rows = [
            (str(e.score), e.name, GAMES[e.game].title, e.difficulty, e.result, e.finished, e.code) for e in entries
        ]
        shared.print_table(("Score", "Name", "Game", "Difficulty", "Result", "Date", "Land"), rows)
    else:
        click.echo(plaques.EMPTY)
    if locked:
        click.echo("\n".join(("", *locked)))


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


def _rival(roster: Roster) -> Force:
    """The one at hand or, between battles, the nemesis; failing those, any that still has a leader."""
    plan, between = roster.definition.nemesis, roster.stage in ("road", "stop", "over")
    rivals = [roster.forces[plan.force]] if plan and between else []
    rivals += [roster.sides[1], *(force for force in roster.forces.values() if force is not roster.force)]
    return next((force for force in rivals if force.ranked("leader")), roster.sides[1])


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
        rival = _rival(campaign.roster)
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
        store.delete(home, folder)
        click.echo(f"Deleted {folder.name}.")


@command.command()
@click.argument("name")
@click.pass_obj
def restore(home: Home, name: str) -> None:
    """Go back to a damaged roster's previous good copy. The damaged file is kept beside it."""
    folders.restore(home, folder := folders.find_folder(home, name))
    click.echo(f"Restored {folder.name}.")


command.add_command(simulate_command)
