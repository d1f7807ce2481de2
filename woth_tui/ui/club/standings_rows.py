"""The rows of the standings and of a player's page, fitted to a width."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from woth_tui.club.standings import Rating, Ratings, Standing, Tally, outcome
from woth_tui.game.view import Line, Span, fitted, line
from woth_tui.games.catalogue import GAMES
from woth_tui.lobby.results import Result
from woth_tui.ui.typeset import width_of

TONES = {"W": "good", "D": "", "L": "blood"}
VERBS = {"W": "won", "D": "drew", "L": "lost"}
COUNTS = {"played": "P", "won": "W", "drawn": "D", "lost": "L", "points": "Pts"}
GAP = 2
ENOUGH = 14  # of a name; a longer one is cut before a column is left out


class Column(NamedTuple):
    heading: str
    cells: Sequence[Line]
    left: bool = False
    short: str = ""  # a heading for when room is short
    extra: int = 0  # the highest is the first to be left out; 0 always stays


def _cell(cell: Line, size: int, left: bool) -> Line:
    if width_of(cell) > size:
        return line(fitted(cell, size - 1), Span("…", "dim"))
    return fitted(cell, size) if left else line(" " * (size - width_of(cell)), cell)


def lay_out(columns: Sequence[Column], width: int) -> list[Line]:
    """The headings, and then the rows. To fit, it shortens headings, then cuts long names, and then drops extras."""
    natural = [max(map(width_of, column.cells), default=0) for column in columns]

    def widths(headings: dict[int, str]) -> dict[int, int]:
        return {n: max(len(heading), natural[n]) for n, heading in headings.items()}

    def excess(headings: dict[int, str]) -> int:
        return sum(widths(headings).values()) + GAP * (len(headings) - 1) - width

    headings = {n: column.heading for n, column in enumerate(columns)}
    if excess(headings) > 0:
        headings = {n: column.short or column.heading for n, column in enumerate(columns)}
    for extra in sorted({column.extra for column in columns} - {0}, reverse=True):
        if excess(headings) > max(*natural, ENOUGH) - ENOUGH:
            headings = {n: heading for n, heading in headings.items() if columns[n].extra != extra}
    sizes = widths(headings)
    widest = max(sizes, key=lambda n: sizes[n])
    sizes[widest] = max(sizes[widest] - max(excess(headings), 0), 1)

    def row(cells: Sequence[Line]) -> Line:
        parts: list[Line | str] = []
        for (n, size), cell in zip(sizes.items(), cells, strict=True):
            parts += [_cell(cell, size, columns[n].left), " " * GAP]
        return line(*parts[:-1])

    top = row([line(Span(heading, "dim")) for heading in headings.values()])
    return [top, *map(row, zip(*(columns[n].cells for n in sizes), strict=True))]


def title_of(game: str) -> str:
    return GAMES[game].title if game in GAMES else "Another game"


def short_title(game: str) -> str:
    """Its first words, as far as they are a name: Dead Wars, and Hex."""
    return " ".join(word for word in title_of(game).split() if word[0].isupper())


def in_words(tally: Tally) -> str:
    return f"{tally.won} won, {tally.drawn} drawn, {tally.lost} lost"


def _counts(tallies: Sequence[Tally]) -> list[Column]:
    def cells(count: str) -> list[Line]:
        return [line(Span(str(getattr(tally, count)), "title" if count == "points" else "")) for tally in tallies]

    return [Column(count.title(), cells(count), short=short) for count, short in COUNTS.items()]


def _form(tallies: Sequence[Tally]) -> Column:
    cells = [line(*(Span(letter, TONES[letter]) for letter in tally.form)) for tally in tallies]
    return Column("Form ", cells, left=True, extra=1)


def _rating(ratings: Ratings | None, game: str, name: str) -> Line:
    """There are no ratings while they are being worked out."""
    rating: Rating | None = ratings.get((game, name)) if ratings else None
    if rating is None:
        return line(Span("   - " if ratings else " ... ", "dim"))
    return line(Span(str(rating), "dim" if rating.provisional else ""))


def table_rows(rows: Sequence[Standing], game: str | None, ratings: Ratings | None, me: str, width: int) -> list[Line]:
    names = [line(Span(row.name, "key"), Span(" (you)", "dim")) if row.name == me else line(row.name) for row in rows]
    tallies = [row.tally for row in rows]
    places = Column("#", [line(Span(str(row.place), "key" if row.name == me else "dim")) for row in rows])
    if game:
        rated = [Column("Rating ", [_rating(ratings, game, row.name) for row in rows])]
    else:
        rated = [Column(f"{short_title(g)} ", [_rating(ratings, g, row.name) for row in rows], extra=2) for g in GAMES]
    return lay_out([places, Column("Player", names, left=True), *_counts(tallies), *rated, _form(tallies)], width)


def summary_rows(standings: dict[str | None, Standing], ratings: Ratings | None, width: int) -> list[Line]:
    """One player's row from each table that has one; None is that of all games."""
    tallies = [row.tally for row in standings.values()]
    games = [line(short_title(game)) if game else line(Span("All games", "title")) for game in standings]
    rated = [_rating(ratings, game, row.name) if game else () for game, row in standings.items()]
    places = Column("Place", [line(str(row.place)) for row in standings.values()], short="#", extra=2)
    return lay_out(
        [Column("", games, left=True), places, *_counts(tallies), Column("Rating ", rated), _form(tallies)], width
    )


def rival_rows(rivals: dict[str, Tally], me: str, width: int) -> list[Line]:
    names = [line(Span(name, "key" if name == me else "")) for name in rivals]
    _, won, drawn, lost, _ = _counts(list(rivals.values()))
    return lay_out([Column("Head to head", names, left=True), won, drawn, lost], width)


def game_rows(results: Sequence[Result], name: str, heading: str, width: int) -> list[Line]:
    sides = [result.players.index(name) for result in results]
    letters = list(map(outcome, results, sides))
    verdicts = [
        line(Span(VERBS[letter], TONES[letter]), Span("*" if result.corrected_by else "", "warn"))
        for letter, result in zip(letters, results, strict=True)
    ]
    rivals = [line(f"v {result.players[1 - side]}") for result, side in zip(results, sides, strict=True)]
    dates = [line(Span(day(result.ended, "%d %b"), "dim")) for result in results]
    games = [line(short_title(result.game)) for result in results]
    notes = [
        line(Span("corrected", "warn") if r.corrected_by else Span("league" if r.in_league else "", "dim"))
        for r in results
    ]
    columns = [
        Column("", dates, left=True, extra=1),
        Column("", verdicts, left=True),
        Column("", rivals, left=True),
        Column("", games, left=True),
        Column("", notes, left=True, extra=2),
    ]
    return [line(Span(heading, "dim")), *lay_out(columns, width)[1:]]


def day(when: int, form: str = "%d %b %Y") -> str:
    return time.strftime(form, time.localtime(when))


def game_note(result: Result) -> Line:
    """How it ended, and who has corrected that."""

    def ending(winner: int | None) -> str:
        return "a draw" if winner is None else f"a win for {result.players[winner]}"

    if result.corrected_by:
        said = f"Corrected by {result.corrected_by} on {day(result.corrected_at)} to {ending(result.winner)}."
        return line(Span(said, "warn"), Span(f" As played, it was {ending(result.was)}.", "dim"))
    what = f"{title_of(result.game)}, a league's battle" if result.in_league else title_of(result.game)
    why = f" ({result.ending})" if result.ending else ""
    return line(Span(f"{what}, {day(result.ended)}: {ending(result.winner)}{why}.", "dim"))
