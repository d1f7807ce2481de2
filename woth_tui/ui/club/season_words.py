"""A season in words: how it stands, each fixture's row, and its rules."""

from dataclasses import dataclass

from woth_tui.club.seasons.deadlines import overtime, patience
from woth_tui.club.seasons.due import Due, as_due
from woth_tui.club.seasons.season import Act
from woth_tui.club.seasons.state import Fixture, State
from woth_tui.club.seasons.table import DRAW, POINTS, TIE_BREAKS, WIN, champion
from woth_tui.game.view import Line, Span, line
from woth_tui.lobby.lobby import Lobby
from woth_tui.text import one_line, plural
from woth_tui.ui.lobby.rows import ago, span_of

CAUSES = {
    "played": ("", "Decided at the table."),
    "unanswered": (" by forfeit", "{winner} offered it, and {loser} did not accept by the deadline."),
    "unoffered": ("", "Neither player offered it by the deadline."),
    "left": (" by forfeit", "A player who leaves the server forfeits what is left."),
    "stalled": (" by forfeit", "It ran far past its deadline, and {loser} had stopped moving."),
    "unfinished": (": out of time", "It ran far past its deadline, with both still moving."),
    "organiser": ("", "{by}, an organiser, decided this."),
}


@dataclass(frozen=True)
class Told:
    """A fixture as one player sees it."""

    state: Line
    note: str
    enter: str = ""  # what Enter does, if anything
    due: Due | None = None  # if it is theirs to offer or accept


def current_round(state: State) -> int:
    """The latest that has opened."""
    return max((fixture.round for fixture in state.open or state.fixtures.values() if fixture.deadline), default=0)


def status(state: State, now: float) -> Span:
    if state.season.cancelled:
        return Span("cancelled", "dim")
    if state.finished:
        winner = champion(state)
        return Span("over, with no champion", "dim") if winner is None else Span(f"won by {state.names[winner]}", "key")
    number = current_round(state)
    words = state.round_name(number) + ("" if state.knockout else f" of {len(state.rounds)}")
    left = [f.deadline - now for f in state.open if f.round == number and f.deadline and f.deadline > now]
    return Span(f"{words}, {span_of(min(left))} left" if left else words, "good")


def summary(state: State) -> str:
    terms = state.terms
    twice = ", twice each" if terms.twice else ""
    return f"{terms.title}, {terms.kind} of {len(state.names)}{twice}, {terms.timing}"


def tie_breaks(state: State) -> str:
    if state.knockout:
        return "A level tie has a decider. If that is drawn, the lower number goes through."
    return f"Win {POINTS[WIN]}, draw {POINTS[DRAW]}, F forfeit. Ties: {', '.join(TIE_BREAKS)}."


def act_line(act: Act) -> Line:
    return line(Span(f"{act.by} {one_line(act.what)}", "warn"), Span(f", {ago(act.when)}.", "dim"))


def tell(lobby: Lobby, state: State, fixture: Fixture) -> Told:
    server_home, names = lobby.server_home, state.named(fixture)
    mine = lobby.name in names and lobby.name not in state.left
    begun = server_home.games.holds(fixture.key)
    left = (fixture.deadline or 0) - server_home.uptime.now()
    if fixture.outcome:
        return _decided(state, fixture, begun)
    if state.season.cancelled:
        return Told(line(Span("cancelled", "dim")), "The season was cancelled.", "look" if begun else "")
    if begun:
        stop = span_of(left + overtime(state))
        words = Span("under way", "good") if left > 0 else Span(f"overtime, {stop} left", "warn")
        return Told(line(words), f"If it is still going in {stop}, it is adjudged.", "play" if mine else "watch")
    if fixture.deadline is None:
        return Told(line(Span("to come", "dim")), "It opens when the round before is played, or reaches its deadline.")
    if not (due := as_due(server_home, state, fixture)):
        return Told(line(Span("time is up", "dim")), "It is about to be forfeited.")
    clock = Span(f"{span_of(left)} left", "dim")
    if due.offered is None:
        note = "Either player offers it, and the other accepts. If neither offers it in time, both forfeit."
        words, enter = Span("to play", "warn" if mine else ""), "offer it"
    else:
        by = due.offered.by
        note = f"{by} has offered it, and wins by forfeit unless {due.rival(by)} accepts in time."
        words, enter = Span("offered", "warn" if mine and by != lobby.name else ""), "accept"
        if by == lobby.name:
            enter = "withdraw"
    return Told(line(words, Span(", ", "dim"), clock), note, enter if mine else "", due if mine else None)


def _decided(state: State, fixture: Fixture, kept: bool) -> Told:
    assert fixture.outcome
    outcome, winner, loser = fixture.outcome, "", ""
    words = "drawn" if outcome.verdict == "draw" else "both forfeit"
    if fixture.winner is not None:
        winner, loser = state.named(fixture)[:: 1 if outcome.verdict == "p1" else -1]
        words = f"{winner} won"
    how, note = CAUSES[outcome.cause]
    note, by = note.format(winner=winner, loser=loser, by=one_line(outcome.by)), line()
    if result := state.results.get(fixture.key):
        played = result.was if result.corrected_by else result.winner
        if outcome.cause != "played":
            note += f" As played, {'it was drawn' if played is None else f'{result.names[played]} won'}."
    elif kept:
        note += " The game may be finished, but no longer counts here."
    if outcome.by:
        by = line(Span(f" * {'corrected' if result else 'awarded'} by {one_line(outcome.by)}", "warn"))
    if state.knockout:
        for tie in state.ties[fixture.round]:
            if tie.by_lot and fixture in tie.fixtures and tie.winner is not None:
                note += f" The tie was level, so {state.names[tie.winner]} goes through by lot."
    return Told(line(words, Span(how, "dim"), by), note, "look" if kept else "")


def rules(state: State) -> list[list[Line]]:
    """In sections, each with its heading."""
    terms, days = state.terms, plural(state.terms.days, "day")
    options = ", ".join(one_line(f"{key} {value}") for key, value in terms.options.items())
    if state.knockout:
        order = [
            "Places and byes were drawn by lot; the bracket shows each player's number. A tie opens once both its "
            f"players are known, and has {days}.",
            "A level tie has one decider, with sides swapped from its first game. If that is drawn too, the lower "
            "number goes through. If both forfeit, both are out.",
            "A correction that changes who goes through sets aside the later games of whoever had gone through, and "
            "all that followed from them. The new pairings are then played.",
        ]
    else:
        order = [
            f"A round has {days}. The next opens then, or as soon as every game is decided.",
            f"A win is {POINTS[WIN]} points and a draw {POINTS[DRAW]}. Players who are level are parted by their "
            "points against each other, then by fewer forfeits, then by more wins, then by lots drawn at the start.",
        ]
    playing = [
        "Either player presses Enter on a fixture, picks a force, and so offers it. The other accepts.",
        "At the deadline, one who offered and was not answered wins by forfeit. If neither offered, both forfeit. "
        "Time while the server is down is not counted.",
        f"A game under way then has {span_of(overtime(state))} more. After that it is lost by a player who has kept "
        f"it waiting for {span_of(patience(state))}, and is otherwise drawn.",
    ]
    sections = {
        "What the organisers have done": [act_line(act) for act in reversed(state.season.acts)],
        "Terms": [line(f"{summary(state)}."), line(f"Options: {options or 'the usual'}.")],
        "Playing a fixture": [*map(line, playing)],
        "The bracket" if state.knockout else "The table": [*map(line, order)],
    }
    return [[(), line(Span(title, "title")), *rows] for title, rows in sections.items()]
