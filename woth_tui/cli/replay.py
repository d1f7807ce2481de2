"""`woth replay`."""

import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import datetime
from pathlib import Path

import click

from woth_tui.cli import shared
from woth_tui.cli.play import complete_save, open_save
from woth_tui.cli.simulate import progress_bar
from woth_tui.errors import UserError
from woth_tui.game.view import plain
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match import report
from woth_tui.match.alternative import reason
from woth_tui.match.match import Match
from woth_tui.match.replay import CHANGED, Replay
from woth_tui.match.review import Review
from woth_tui.match.summary import find_save
from woth_tui.storage import files
from woth_tui.storage.home import Home
from woth_tui.text import fold, one_line

WORTH_NOTING = 0.05  # of luck
BATCH = 12


def log(review: Review) -> Iterator[str]:
    """The recorded log, with the chances at each new turn and a note on each lucky roll and costly choice."""
    replay, costly = review.replay, review.costly()
    for entry, end in enumerate(replay.beat_after):
        if entry == len(replay.plays):
            yield CHANGED
        yield from (plain(told.line) for told in replay.told[end - len(replay.history[entry].events) : end])
        for swing in review.swings[entry : entry + 1]:
            if abs(swing.luck) >= WORTH_NOTING:
                yield f"  Luck: {plain(report.lucky(replay, swing))}."
            if swing in costly or swing.cost >= WORTH_NOTING:
                yield f"  Choice: {plain(report.costly(replay, swing))}. {plain(report.instead(replay, swing))}."
                yield f"    Why: {reason(replay, swing)}."
            if entry in replay.turns:
                yield f"  Chances: {plain(report.chances(replay, swing.chance))}."


def summing_up(review: Review) -> Iterator[str]:
    replay = review.replay
    if review.swings:
        yield f"Review. {report.ESTIMATES}" + ("" if replay.whole else " They cover only the part that replays.")
        for side, name in enumerate(replay.names):
            yield f"{name}: dice {report.points(review.dice(side))}, choices {report.points(review.choices(side))}."
        yield plain(report.verdict(review))
        yield "Luckiest rolls:" if review.luckiest() else "No roll mattered."
        yield from (f"  {plain(report.moment(replay, swing))}" for swing in review.luckiest())
        yield f"{report.costliest_title(review)}:" if review.costliest() else "No choice cost anything."
        for swing in review.costliest():
            yield f"  {plain(report.moment(replay, swing))}"
            yield f"    Why: {reason(replay, swing)}."
    else:
        yield report.UNJUDGED


def work_out(review: Review) -> None:
    """Both passes, under a progress bar if there is a terminal to show one."""
    watched = sys.stderr.isatty() and review.size
    with progress_bar("Reviewing", 2 * review.size) if watched else nullcontext(lambda: None) as advance:
        while not review.done:
            review.take(swings := review.further(BATCH))
            for _ in swings:
                advance()


def list_club_games(context: click.Context, parameter: click.Parameter, wanted: bool) -> None:
    if not wanted or context.resilient_parsing:
        return
    server_home = ServerHome(context.obj)
    games = sorted((game for game in server_home.games.list() if game.over), key=lambda game: game.moved)
    if not games:
        raise UserError(f"There are no finished games in {server_home.root}. Give the server's WOTH_HOME.")
    shared.print_table(
        ("Id", "Ended", "Game", "Players", "Result"),
        (
            (g.id, f"{datetime.fromtimestamp(g.moved):%Y-%m-%d %H:%M}", g.title, " v ".join(g.players), g.outcome)
            for g in games
        ),
    )
    context.exit()


def find_game_file(home: Home, typed: str) -> Path:
    """A save, a file, or the id of a game on the server that this home hosts."""
    try:
        return find_save(home, typed)
    except UserError as error:
        server_home = ServerHome(home)
        if not os.path.isdir(server_home.games.folder):  # noqa: PTH112 - Path.is_dir raises if it is closed to us
            raise
        if key := {fold(key): key for key in server_home.games.keys()}.get(fold(typed)):  # noqa: SIM118
            return server_home.games.path(key)
        if typed in server_home.results.all():
            raise UserError(f"Game {one_line(typed)} is in the record, but its moves are no longer kept.") from None
        raise UserError(f"{error} For the ids of the server's finished games: woth replay --club") from None


def export(match: Match, path: Path, ascii_only: bool) -> None:
    from woth_tui.ui.review.asciicast import check_destination
    from woth_tui.ui.review.film import Film

    replay = Replay(match)
    check_destination(path)
    cast = Film(replay, ascii_only).shoot()
    files.write_atomic(path, data := cast.encoded())
    minutes, seconds = divmod(round(cast.seconds), 60)
    size = f"{cast.size.columns}x{cast.size.rows}, {len(data) >> 10} KiB"
    click.echo(f"Wrote {one_line(str(path))}: {minutes}:{seconds:02} long, {size}. Watch it with asciinema play.")


@click.command()
@click.argument("name", metavar="NAME|FILE", shell_complete=complete_save)
@click.option("--plain", "as_text", is_flag=True, help="Print the log and the review as text.")
@click.option("--dice", is_flag=True, help="Print only each side's throws, against a fair die's.")
@click.option("--export", "cast", metavar="FILE.cast", help="Write the whole game as an asciicast, to post.")
@click.option(
    "--club",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=list_club_games,
    help="List your server's finished games. An id can be given as NAME.",
)
@shared.ascii_option
@click.pass_obj
def command(home: Home, name: str, as_text: bool, dice: bool, cast: str | None) -> None:
    """Step through a saved game, with a review of luck against skill."""
    if cast is not None and (as_text or dice):
        raise click.UsageError("--export goes with neither --plain nor --dice.")
    match = open_save(find_game_file(home, name))
    if cast is not None:
        export(match, Path(os.path.expanduser(cast)), click.get_current_context().meta.get("ascii", False))  # noqa: PTH111
        return
    review = Review(Replay(match))
    if dice:
        click.echo("\n".join(report.fair_dice(review.replay)))
        return
    if not as_text:
        try:
            shared.need_terminal()
        except UserError:
            raise UserError("the full screen needs a terminal. For the log and review as text, add --plain") from None
        shared.open_screen(home, "replay", match)
    work_out(review)
    click.echo(f"{match.game.title}: {match.record.summary.players}.")
    for text in (*log(review), "", *summing_up(review)):
        click.echo(text)
