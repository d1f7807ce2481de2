"""The terms that a campaign is started on, as options; and `woth campaign simulate`, which plays them out."""

import json
from collections import Counter
from typing import Any

import click

from woth_tui.aftermath.forces import MOST
from woth_tui.ai import COMPUTERS
from woth_tui.ai.simulate import scored
from woth_tui.campaign import course, library, simulate
from woth_tui.campaign.course import Terms
from woth_tui.campaign.definition import Definition
from woth_tui.campaign.expedition import codes, land
from woth_tui.campaign.expedition.checks import check_before_starting
from woth_tui.cli import shared
from woth_tui.cli.simulate import jobs_option, progress_bar
from woth_tui.engine.dice import fresh_seed
from woth_tui.errors import UserError
from woth_tui.match.record import Seat
from woth_tui.storage.home import Home
from woth_tui.text import fold

LEAGUE_SIMULATED = 5  # battles
ROLES, ENDINGS = ("battle", "lair", "nemesis", "end"), ("won", "lost", "broken")  # of every expedition
seed_option = click.option(
    "--seed", type=shared.SEED, metavar="N", help="The same seed gives the same forces and dice."
)
difficulty_option = click.option(
    "--difficulty",
    default="normal",
    show_default=True,
    metavar="LEVEL",
    help="easy, normal, hard or brutal; or doomed, which winning an expedition opens.",
)


def code_options(command: shared.F) -> shared.F:
    """Adds `code` and `today`; pass them to `land_of`."""
    today = click.option("--today", is_flag=True, help="For an expedition: the land of the day, by the date in UTC.")
    return click.option("--code", metavar="CODE", help="For an expedition: the land with this code.")(today(command))


def land_of(definition: Definition, code: str | None, today: bool) -> int | None:
    if code is not None and today:
        raise click.UsageError("Choose --code or --today, not both.")
    if (code is not None or today) and not definition.unrolled:
        raise UserError(f"{definition.name} is no expedition; --code and --today are for {definition.game}-expedition.")
    if code is not None:
        return codes.read(definition.game, code)
    return codes.land_of_the_day(definition.game) if today else None


def origin_of(home: Home, definition: Definition, typed: str) -> str:
    """An expedition's origin may be given by its name, as well as by its key."""
    origins = land.content_of(home, definition.game).origins if typed and definition.unrolled else {}
    by_name = {fold(origin.name or key): key for key, origin in origins.items()}
    return typed if fold(typed) in origins else by_name.get(fold(typed), typed)


def _figures(definition: Definition, played: list[simulate.Career]) -> dict[str, Any]:
    winners = Counter(career.winner for career in played)
    results = Counter(battle for career in played for battle in career.battles)
    battles = ROLES if definition.expedition else tuple(definition.battles)
    endings = ENDINGS if definition.unrolled else tuple(definition.endings)
    figures: dict[str, Any] = {
        "campaigns": len(played),
        "p1_wins": winners[0],
        "p2_wins": winners[1],
        "draws": winners[None],
        "mean_battles": results.total() / len(played),
        "mean_p1_dead": sum(career.dead for career in played) / len(played),
        "endings": {key: sum(career.ending == key for career in played) for key in endings},
        "battles": {
            key: {"fought": sum(results[key, winner] for winner in (0, 1, None)), "p1_wins": results[key, 0]}
            for key in battles
        },
    }
    if definition.league:
        points, count = simulate.first_winner_points(played, len(played[0].battles))
        figures["first_winner_in_last_battle"] = {"points": points, "battles": count}
    return figures


@click.command("simulate")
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
@click.option("--p1-origin", "origin", default="", metavar="NAME", help="What p1 starts as, even if that is locked.")
@code_options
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
    origin: str,
    code: str | None,
    today: bool,
    seed: int | None,
    jobs: int,
    as_json: bool,
) -> None:
    """Let the computer play a definition to its end many times, and report how it went."""
    written = library.find(home, definition)
    seed = fresh_seed() % 10**9 if seed is None else seed
    check_before_starting(home, written)
    origins, length = (origin_of(home, written, origin), ""), battles or (LEAGUE_SIMULATED if written.league else 0)
    terms = Terms("", difficulty, (Seat(p1), None), origins=origins, length=length, land=land_of(written, code, today))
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
