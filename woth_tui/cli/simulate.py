"""`woth simulate`."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from woth_tui.ai import COMPUTERS
from woth_tui.ai.simulate import Tally, interval, scored, simulate
from woth_tui.cli import shared
from woth_tui.engine.dice import fresh_seed
from woth_tui.game import AnyGame
from woth_tui.game.referee import as_written
from woth_tui.games.catalogue import find_game
from woth_tui.games.scenarios import referee_of
from woth_tui.scenarios.referee import CLASSIC, GENERATED, MISSIONS
from woth_tui.scenarios.rules.state import situation
from woth_tui.scenarios.rules.steps import orders
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home
from woth_tui.text import one_line, plural


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), default=cores, help="Processes.  [default: all cores]"
)


@contextmanager
def progress_bar(what: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar on stderr, and the call that moves it on. It has no thread, since workers are forked under it."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False, redirect_stdout=False) as bar:
        task, every = bar.add_task(what, total=total), max(total // 100, 1)

        def advance() -> None:
            bar.advance(task)
            if bar.tasks[0].completed % every == 0:
                bar.refresh()

        yield advance


def report(tally: Tally, seats: tuple[str, str]) -> str:
    games = tally.games
    return (
        f"p1 ({seats[0]}) won {tally.p1_wins}, p2 ({seats[1]}) won {tally.p2_wins}, and {tally.draws} were drawn.\n"
        f"p1 scored {scored(tally.p1_points, games)}; a draw is half.\n"
        f"Whoever went first scored {scored(tally.first_player_wins + tally.draws / 2, games)}.\n"
        f"A game averaged {tally.turns / games:.1f} turns and {tally.decisions / games:.0f} decisions. "
        f"It all took {tally.seconds:.1f} s."
    )


def mission_of(game: AnyGame, home: Home, options: Mapping[str, str]) -> list[str]:
    """What the games are fought for; nothing for classic ones on fresh tables."""
    if (name := options.get("scenario", GENERATED)) == GENERATED:
        kind = options.get("mission", CLASSIC)
        return [] if kind == CLASSIC else [f"Mission: {kind}, for {options['mission-side']}. {MISSIONS[kind]}"]
    referee = referee_of(game.id)
    scenario = referee.library(home).get(name)
    if (plan := scenario.mission) is None:
        return [f"Scenario: {scenario.name}."]
    now = situation(referee.start_of(home, scenario))
    tasks = (f"{side}: {orders(goals, now) or 'Stop the enemy'}." for side, goals in (("p1", plan.p1), ("p2", plan.p2)))
    return [f"Scenario: {scenario.name}, in {plural(plan.turns, 'turn')}.", *tasks]


@click.command()
@shared.game_argument
@click.option("--games", type=click.IntRange(1, 10**7), default=100, show_default=True, help="How many to play.")
@shared.seat_option("p1", "normal", COMPUTERS)
@shared.seat_option("p2", "normal", COMPUTERS)
@click.option("--seed", type=shared.SEED, metavar="N", help="The same seed gives the same results, at any --jobs.")
@shared.options_option
@shared.scenario_option
@jobs_option
@click.option("--compare", is_flag=True, help="Also play the same seeds without your house rules.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.pass_obj
def command(
    home: Home,
    game_id: str,
    games: int,
    p1: str,
    p2: str,
    seed: int | None,
    given: dict[str, str],
    scenario: str | None,
    jobs: int,
    compare: bool,
    as_json: bool,
) -> None:
    """Let the computer play itself, on a fresh table each game or on one scenario, and report the scores."""
    game, seed = find_game(game_id), fresh_seed() % 10**9 if seed is None else seed
    given = shared.with_scenario(home, game_id, given, scenario)
    homes = [home, Home(home.root, content=Content())][: 1 + compare]
    # A bad option is refused before any bar is drawn.
    options, *_ = [game.settle(game.referee.rules(each.content), (each, each), given) for each in homes]
    mission = mission_of(game, home, options)
    with progress_bar(game.title, games * len(homes)) as advance:
        tallies = [simulate(game, each, given, (p1, p2), games, seed, jobs, advance) for each in homes]
    if as_json:
        objects = [
            asdict(t)
            | {"mission": " ".join(mission) or None}
            | {"seed": seed, "p1_score": t.p1_points / games, "p1_interval": interval(t.p1_points / games, games)}
            for t in tallies
        ]
        click.echo(json.dumps(objects[0] | ({"without_house_rules": objects[1]} if compare else {})))
        return
    house = ", ".join(path.name for path in home.content.house_files(game.folder))
    title = f"{game.title}, as written" if as_written(options) else game.title
    click.echo(f"{title}, seed {seed}" + (f", with house rules ({house}):" if house else ":"))
    for sentence in mission:
        click.echo(one_line(sentence))
    click.echo(report(tallies[0], (p1, p2)))
    if compare:
        change = (tallies[0].p1_points - tallies[1].p1_points) / games
        click.echo(f"\nWithout house rules:\n{report(tallies[1], (p1, p2))}")
        click.echo(f"\nThe house rules moved p1's score by {change * 100:+.1f} points.")
    elif house:
        click.echo("Add --compare to see the same seeds without the house rules.")
