"""`woth replay`."""

import sys
from collections.abc import Iterator

import click

from woth_tui.cli import shared
from woth_tui.cli.play import complete_save, open_save
from woth_tui.cli.simulate import progress_bar
from woth_tui.errors import UserError
from woth_tui.game.view import plain
from woth_tui.match import report
from woth_tui.match.replay import CHANGED, Replay
from woth_tui.match.review import Review
from woth_tui.match.summary import find_save
from woth_tui.storage.home import Home
from woth_tui.text import plural

WORTH_NOTING = 0.05


def log(review: Review) -> Iterator[str]:
    """The recorded log, with the chances at each new turn and a note on each big swing."""
    replay = review.replay
    for entry, end in enumerate(replay.beat_after):
        if entry == len(replay.plays):
            yield CHANGED
        yield from (plain(told.line) for told in replay.told[end - len(replay.history[entry].events) : end])
        for swing in review.swings[entry : entry + 1]:
            if abs(swing.luck) >= WORTH_NOTING:
                yield f"  Luck: {plain(report.lucky(replay, swing))}."
            if swing.cost >= WORTH_NOTING:
                given, better = report.answers(replay, swing)
                yield f"  Choice: {plain(report.costly(replay, swing))}. {given.label}; better: {better.label}."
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
        yield "Costliest choices:" if review.costliest() else "No choice cost anything."
        for swing in review.costliest():
            yield f"  {plain(report.moment(replay, swing))}"
            yield f"    Why: {report.reason(replay, swing)}."
    else:
        yield report.UNJUDGED
    for name, counts in zip(replay.names, replay.faces, strict=True):
        if any(counts):
            faces = ", ".join(f"{count} x {face}" for face, count in enumerate(counts, 1))
            yield f"{name} threw {plural(sum(counts), 'die', 'dice')}: {faces}."
            fair = f"a fair die averages {(len(counts) + 1) / 2}, and is as uneven: {report.evenness(counts)}"
            yield f"  They average {report.average(counts)}; {fair}."


@click.command()
@click.argument("name", metavar="NAME|FILE", shell_complete=complete_save)
@click.option("--plain", "as_text", is_flag=True, help="Print the log and the review as text.")
@shared.ascii_option
@click.pass_obj
def command(home: Home, name: str, as_text: bool) -> None:
    """Step through a saved game, with a review of luck against skill."""
    match = open_save(find_save(home, name))
    review = Review(Replay(match))
    if not as_text:
        try:
            shared.need_terminal()
        except UserError:
            raise UserError("the full screen needs a terminal. For the log and review as text, add --plain") from None
        shared.open_screen(home, "replay", match)
    if sys.stderr.isatty() and review.size:
        with progress_bar("Reviewing", review.size) as advance:
            while not review.done:
                review.swings += review.further(1)
                advance()
    review.swings += review.further(review.size)
    click.echo(f"{match.game.title}: {match.record.summary.players}.")
    for text in (*log(review), "", *summing_up(review)):
        click.echo(text)
