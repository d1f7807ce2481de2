"""What the lobby lists, in words: a row for each game, fixture and challenge, under headings."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from woth_tui.club.hall import Hall
from woth_tui.club.seasons import Due
from woth_tui.game.view import Line, Span, line
from woth_tui.lobby.challenges import Challenge
from woth_tui.lobby.limits import DAY, HOUR, MINUTE
from woth_tui.lobby.shared import Shared
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.text import fit, plural
from woth_tui.ui.lobby.preview_words import SIDE_NAMES

NEW = "new"
MOST_TO_WATCH, MOST_FINISHED_BY_OTHERS = 50, 5
TO_LOOK_AT = ("To watch", "Finished")
TONES = {"for you": "warn", "abandoned?": "warn", "draw offered": "warn", "to play": "warn", "you won": "good"}
SOON = 12 * HOUR  # time left that is worth a warning
NEWCOMER = "New to the games? The menu (q) has lessons, and the computer to play."


@dataclass(frozen=True)
class Row:
    key: str  # a fixture, its challenge and the game that it becomes have the same
    cells: tuple[str, str, str]  # what, who, and how it stands
    note: str
    enter: str  # what Enter does
    subject: Shared | Challenge | Due | None = None
    terms: tuple[str, ...] = ()  # what matters most comes first, as the rest may not fit
    pressing: bool = False  # I must act soon
    awaited: bool = False  # it is my offer, and the board opens when it is accepted


def span_of(seconds: float) -> str:
    size, unit = next(
        ((size, unit) for size, unit in ((DAY, "day"), (HOUR, "hour")) if seconds >= size), (MINUTE, "min")
    )
    return plural(max(round(seconds / size), 1), unit, "min" if size == MINUTE else "")


def ago(when: int) -> str:
    seconds = time.time() - when
    return "just now" if seconds < MINUTE else f"{span_of(seconds)} ago"


def time_left(seconds: float) -> str:
    """Rounded down, but for a little slack, so that three days do not become two as soon as they begin."""
    if (days := int((seconds + HOUR) // DAY)) > 1:
        return f"{days} days left"
    if (hours := int((seconds + MINUTE) // HOUR)) > 1:
        return f"{hours} hours left"
    return f"{int(seconds // MINUTE)} min left" if seconds >= MINUTE else "under 1 min left"


def called(subject: Shared | Challenge) -> str:
    return f"{subject.title} league" if subject.league else subject.title


def timed(timing: Timing) -> str:
    return "" if timing == UNTIMED else str(timing)


def sentence(*parts: str) -> str:
    text = "; ".join(filter(None, parts))
    return f"{text[0].upper()}{text[1:]}. " if text else ""


def column(text: str, width: int) -> str:
    """With a gap after it. A name that is cut says so, or it could pass for another."""
    return fit(text if cell_len(text) < width else f"{fit(text, width - 2)}…", width)


def table(rows: Sequence[Row], width: int, for_terms: int) -> list[Line]:
    """In columns no wider than their words need. Long names are cut to leave that much room for terms."""
    what, who, state = (max((cell_len(row.cells[n]) for row in rows), default=0) + 2 for n in range(3))
    state = min(state, 18)
    who = min(who, max(width - what - state - for_terms, 14))
    lines = []
    for row in rows:
        terms: list[str] = []
        for term in filter(None, row.terms):
            if cell_len("; ".join((*terms, term))) <= width - what - who - state:
                terms.append(term)
        lines.append(
            line(
                Span(fit(row.cells[0], what), "key" if row.subject is None else ""),
                column(row.cells[1], who),
                Span(column(row.cells[2], state) if terms else row.cells[2], TONES.get(row.cells[2], "dim")),
                Span(terms[0] if terms else "", "bad" if row.pressing else "dim"),
                Span("".join(f"; {term}" for term in terms[1:]), "dim"),
            )
        )
    return lines


def tabled(sections: dict[str, list[Row]], width: int) -> dict[str, list[Line]]:
    """What I may act on shares one set of columns, and what I may only look at has another, with more for names."""
    lines: dict[str, list[Line]] = {}
    for to_look_at, for_terms in ((False, 34), (True, 0)):
        group = {title: rows for title, rows in sections.items() if (title in TO_LOOK_AT) == to_look_at}
        made = iter(table([row for rows in group.values() for row in rows], width, for_terms))
        lines |= {title: [next(made) for _ in rows] for title, rows in group.items()}
    return lines


class Rows:
    def __init__(self, hall: Hall) -> None:
        self.hall, self.lobby, self.me = hall, hall.lobby, hall.lobby.name
        self.online = {person.name for person in hall.people()}
        self.now = self.lobby.server_home.uptime.now()

    def sections(self) -> dict[str, list[Row]]:
        """In the order of what a player is likeliest to have come for."""
        # In the order in which one becomes the next, so that none is missed on its way.
        fixtures, challenges, games = self.hall.fixtures(), self.hall.challenges(), self.hall.games()
        begun = {game.id for game in games}
        fixtures = [due for due in fixtures if due.key not in begun]
        fixtures.sort(key=lambda due: not (due.offered and due.offered.to == self.me))
        listed = begun | {due.key for due in fixtures}
        # By id, since an order that followed the latest move would shuffle under the cursor.
        going = sorted((game for game in games if not game.over), key=lambda game: game.id)
        mine = [game for game in going if game.side(self.me) is not None]
        theirs = [game for game in going if game.side(self.me) is None]
        theirs.sort(key=lambda game: not self.online.issuperset(game.players))
        over = [game for game in games if game.over]
        offers = sorted(challenges.items(), key=lambda item: (item[1].to != self.me, item[1].by == self.me))
        about = "Offer a game to one player, or to anyone."
        if all(game.side(self.me) is None for game in games):
            about += f" {NEWCOMER}"
        new = Row(NEW, ("New challenge", "", ""), about, "challenge")
        return {
            "Your move": [self.my_game(game) for game in mine if game.waits_for(self.me)],
            "Their move": [self.my_game(game) for game in mine if not game.waits_for(self.me)],
            "Fixtures": [self.fixture(due) for due in fixtures],
            "Challenges": [*(self.challenge(key, offer) for key, offer in offers if key not in listed), new],
            "To watch": [self.their_game(game) for game in theirs[:MOST_TO_WATCH]],
            "Finished": [
                *(self.finished(game) for game in over if game.side(self.me) is not None),
                *map(self.finished, [game for game in over if game.side(self.me) is None][:MOST_FINISHED_BY_OTHERS]),
            ],
        }

    def whereabouts(self, name: str) -> str:
        return f"{name} is {'on now' if name in self.online else 'away'}."

    def my_game(self, game: Shared) -> Row:
        rival, wait = game.opponent(self.me), self.lobby.claim_in(game)
        left = None if game.due is None else game.due - self.now
        clock = "" if left is None else time_left(left)
        if left is not None and game.timing.minutes and left > game.timing.minutes * MINUTE + HOUR:
            clock += " to meet"  # a live game's clocks start when both are at the table
        note = sentence(game.fixture, timed(game.timing), clock)
        note += f"The last move was {ago(game.moved)}. {self.whereabouts(rival)}"
        if wait == 0:
            note += " You may claim the game, or go on waiting."
        elif wait is not None and left is None and rival not in self.online:
            note += f" With no move for {span_of(wait)} more, you may claim it."
        cells = called(game), f"v {rival}", "abandoned?" if wait == 0 else game.progress
        terms = clock, game.fixture, timed(game.timing)
        pressing = left is not None and left < SOON and game.waits_for(self.me)
        return Row(game.id, cells, note, "play", game, terms, pressing)

    def their_game(self, game: Shared) -> Row:
        cells, terms = (called(game), " v ".join(game.players), game.progress), (game.fixture, timed(game.timing))
        return Row(
            game.id, cells, f"{cells[1]}. {sentence(*terms)}The last move was {ago(game.moved)}.", "watch", game, terms
        )

    def finished(self, game: Shared) -> Row:
        side = game.side(self.me)
        who, state = " v ".join(game.players), game.outcome
        note = f"{who}: {state} {ago(game.moved)}{f' ({game.ending})' if game.ending else ''}."
        if not game.league:
            note += " It can be replayed, and its dice checked."
        if side is not None:
            who = f"v {game.opponent(self.me)}"
            if game.winner is not None:
                state = "you won" if game.winner == side else "you lost"
        return Row(game.id, (called(game), who, state), note, "look", game, (game.ending,))

    def fixture(self, due: Due) -> Row:
        rival, offer = due.rival(self.me), due.offered
        mine = offer is not None and offer.by == self.me
        if offer is None:
            state, enter, advice = "to play", "offer it", "Offer it in time, or it is forfeit."
        elif mine:
            state, enter, advice = "offered", "withdraw", f"You win if {rival} has not accepted by then."
        else:
            state, enter, advice = "for you", "see terms", "Accept it in time, or you forfeit it."
        terms = time_left(due.left), due.label, timed(due.terms.timing)
        note = f"{sentence(due.label, terms[2], terms[0])}{advice} {self.whereabouts(rival)}"
        cells, pressing = (due.title, f"v {rival}", state), due.left < SOON and not mine
        return Row(due.key, cells, note, enter, due, terms, pressing, awaited=mine)

    def challenge(self, key: str, challenge: Challenge) -> Row:
        mine = challenge.by == self.me
        side = "" if challenge.league else SIDE_NAMES[challenge.side if mine else 1 - challenge.side]
        kind = "rematch" if challenge.rematch is not None else challenge.fixture
        terms = kind, timed(challenge.timing), side and f"you play {side}"
        if mine:
            note = "Wait here, and the board opens when it is accepted. It stands even if you leave the server."
            cells = called(challenge), f"to {challenge.to or 'anyone'}", "yours"
            return Row(key, cells, note, "see it", challenge, terms, awaited=True)
        note = f"{sentence(*terms)}Offered {ago(challenge.made)}. {self.whereabouts(challenge.by)}"
        cells = called(challenge), f"from {challenge.by}", "for you" if challenge.to else "open"
        return Row(key, cells, note, "see terms", challenge, terms)
