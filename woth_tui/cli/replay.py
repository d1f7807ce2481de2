"""`woth replay`."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext

import click

from woth_tui.cli import shared
from woth_tui.cli.play import complete_save, open_save
from woth_tui.cli.simulate import progress_bar
from woth_tui.errors import UserError
from woth_tui.game.view import plain
from woth_tui.match import report
from woth_tui.match.alternative import reason
from woth_tui.match.replay import CHANGED, Replay
from woth_tui.match.review import Review
from woth_tui.match.summary import find_save
from woth_tui.storage.home import Home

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


@click.command()
@click.argument("name", metavar="NAME|FILE", shell_complete=complete_save)
@click.option("--plain", "as_text", is_flag=True, help="Print the log and the review as text.")
@click.option("--dice", is_flag=True, help="Print only each side's throws, against a fair die's.")
@shared.ascii_option
@click.pass_obj
def command(home: Home, name: str, as_text: bool, dice: bool) -> None:
    """Step through a saved game, with a review of luck against skill."""
    match = open_save(find_save(home, name))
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
