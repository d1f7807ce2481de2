"""A season drawn in text: a round robin's table, and a knockout's bracket."""

from collections.abc import Container
from dataclasses import dataclass

from rich.cells import cell_len

from woth_tui.club.seasons.state import State, Tie
from woth_tui.club.seasons.table import DRAW, FORFEIT, LOSS, WIN, Place, champion, mark, table
from woth_tui.game.view import Line, Span, fitted, line
from woth_tui.text import fit, shortened
from woth_tui.ui.typeset import width_of

MARKS = {WIN: "good bold", DRAW: "warn", LOSS: "bad", FORFEIT: "dim"}
CORRECTED = Span("*", "warn")
NARROWEST, WIDEST = 11, 26  # a bracket's columns


@dataclass(frozen=True)
class Picture:
    heading: Line  # stays in view over the rows
    rows: list[Line]
    spots: dict[tuple[int, int], tuple[int, int]]  # for a round and a player, the column and row to bring into view


def _name_tone(state: State, player: int, me: str, lit: Container[int], out: bool = False) -> str:
    name = state.names[player]
    if player in lit:
        return "chosen"
    if name in state.left:
        return "dim"
    return "key" if name == me else "dim" if out else ""


class TableDrawer:
    """Beside the sums it has every result, in a grid, or if there is no room for that each player's latest."""

    def __init__(self, state: State, me: str, lit: Container[int], width: int) -> None:
        self.state, self.me, self.lit = state, me, lit
        self.places = table(state)
        self.winner = champion(state)
        self.name_width = max(min(max(map(cell_len, state.names)) + 1, width - 34), 8)
        self.cell = 4 if state.terms.twice else 3
        self.games: dict[tuple[int, int], list[Span]] = {}
        self.corrected = set[tuple[int, int]]()
        for fixture in state.fixtures.values():
            for pair in (fixture.players, fixture.players[::-1]):
                got = mark(fixture, pair[0]) if fixture.outcome else "·"
                self.games.setdefault(pair, []).append(Span(got, MARKS.get(got, "dim")))
                if fixture.outcome and fixture.outcome.by:
                    self.corrected.add(pair)
        room = width - self.name_width - 27
        self.grid = self.cell * len(self.places) <= room
        self.latest = max(min(room // 2, 5), 0)
        self.room = room - (self.cell * len(self.places) if self.grid else 2 * self.latest)

    def draw(self) -> Picture:
        sums = "".join(f"{letter:>3}" for letter in "PWDLF")
        columns = "".join(f"{n + 1:<{self.cell}}" for n in range(len(self.places)))
        results = columns if self.grid else "Latest" if self.latest >= 3 else ""
        heading = line(Span(f"{'':{self.name_width + 4}}{sums}  Pts   {results}", "dim"))
        spots = {
            (number, place.player): (0, y)
            for number in range(len(self.state.rounds))
            for y, place in enumerate(self.places)
        }
        return Picture(heading, [self.row(n, place) for n, place in enumerate(self.places)], spots)

    def row(self, number: int, place: Place) -> Line:
        name = shortened(self.state.names[place.player], self.name_width)
        counts = [len(place.marks), *(place.marks.count(letter) for letter in MARKS)]
        return line(
            Span(f"{number + 1:>2}  ", "key" if place.player == self.winner else "dim"),
            fitted(line(Span(name, _name_tone(self.state, place.player, self.me, self.lit))), self.name_width),
            *(Span(f"{count:>3}", "" if count else "dim") for count in counts),
            Span(f"{place.points:>5}", "title"),
            "   ",
            self.results(place),
            self.remark(place),
        )

    def results(self, place: Place) -> Line:
        if not self.grid:
            latest = place.marks[-self.latest :] if self.latest else []
            return fitted(line(*(Span(f"{got} ", MARKS[got]) for got in latest)), 2 * self.latest)
        cells = []
        for rival in self.places:
            pair = place.player, rival.player
            games = self.games.get(pair, [Span("╲", "seam")])
            cells.append(fitted(line(*games, CORRECTED if pair in self.corrected else ""), self.cell))
        return line(*cells)

    def remark(self, place: Place) -> Span:
        words, tone = "", "dim"
        if place.player == self.winner:
            words, tone = "champion", "key"
        elif self.state.names[place.player] in self.state.left:
            words = "has left"
        if place.ahead_by and place.points and (self.state.over or place.ahead_by != "lot"):
            words = f"{words} by {place.ahead_by}".strip()
        return Span(f" {words}" if words and len(words) < self.room else "", tone)


class BracketDrawer:
    """A column for each round. Each name lies on a line, which ends in the games that it won in that tie."""

    def __init__(self, state: State, me: str, lit: Container[int], lit_round: int, size: tuple[int, int]) -> None:
        self.state, self.me, self.lit, self.lit_round = state, me, lit, lit_round
        places, columns = 2 * len(state.ties[0]), len(state.ties) + 1
        self.step = 2 if 2 * places <= size[1] else 1  # rows to each place in the first round
        wanted = max(max(map(cell_len, state.names)) + 9, 16)
        self.width = max(min((size[0] - 3) // columns, wanted, WIDEST), NARROWEST)
        self.rows: list[Line] = [line("   ")] * (self.step * (places - 1) + 1)
        self.spots: dict[tuple[int, int], tuple[int, int]] = {}

    def draw(self) -> Picture:
        state = self.state
        ys = list(range(0, len(self.rows), self.step))
        for y, player in zip(ys, (player for tie in state.ties[0] for player in tie.players), strict=True):
            self.rows[y] = line(Span("   " if player is None else f"{player + 1:>2} ", "dim"))
        for number, ties in enumerate(state.ties):
            ys = [self.draw_tie(number, tie, ys[2 * n], ys[2 * n + 1]) for n, tie in enumerate(ties)]
        if (winner := champion(state)) is not None:
            self.put(len(state.ties), ys[0], line(" ", Span(f" {state.names[winner]} ", "p1-counter")))
        else:
            self.put(len(state.ties), ys[0], line(Span(" nobody" if state.over else " ?", "dim")))
        names = [*map(state.round_name, range(len(state.ties))), "champion"]
        short = (name if len(name) < self.width else name.partition("-")[0] for name in names)
        heading = line(Span("    " + "".join(fit(name.capitalize(), self.width) for name in short), "dim"))
        return Picture(heading, self.rows, self.spots)

    def put(self, column: int, y: int, spans: Line) -> None:
        self.rows[y] = line(fitted(self.rows[y], 3 + column * self.width), spans)

    def draw_tie(self, number: int, tie: Tie, top: int, bottom: int) -> int:
        """Returns the row on which its winner goes on."""
        middle = (top + bottom) // 2
        won = [tie.winner is not None and tie.winner == player for player in tie.players]
        for y in range(top, bottom + 1):
            on_path = (won[0] and y <= middle) or (won[1] and y >= middle)
            if y in (top, bottom):
                start = self.entry(number, tie, tie.players[y == bottom], y)
                joint = "┘" if y == bottom else "┬" if y == middle else "┐"
            else:
                start, joint = line(" " * (self.width - 1)), "├" if y == middle else "│"
            self.put(number, y, line(start, Span(joint, "good" if on_path else "seam")))
        return middle

    def entry(self, number: int, tie: Tie, player: int | None, y: int) -> Line:
        width = self.width - 1
        if player is None:
            words = " bye " if number == 0 else " nobody " if tie.decided else ""
            return line(Span(words, "dim"), Span("─" * (width - len(words)), "seam"))
        self.spots[number, player] = 3 + number * self.width, y
        through, score = tie.winner == player, line()
        if outcomes := [fixture.outcome for fixture in tie.fixtures if fixture.outcome]:
            corrected = CORRECTED if any(outcome.by for outcome in outcomes) else ""
            score = line(Span(f" {tie.wins(player)}", "title" if through else "dim"), corrected)
        lit = self.lit if number == self.lit_round else ()
        tone = _name_tone(self.state, player, self.me, lit, out=tie.decided and not through)
        name = line(" ", Span(shortened(self.state.names[player], width - width_of(score) - 1), tone))
        rule = (" " + "─" * width)[: width - width_of(name) - width_of(score)]
        return line(name, Span(rule, "good" if through else "seam"), score)


def draw(state: State, me: str, size: tuple[int, int], lit: Container[int] = (), lit_round: int = 0) -> Picture:
    """`lit` are the players of the fixture that is pointed at."""
    if state.knockout:
        return BracketDrawer(state, me, lit, lit_round, size).draw()
    return TableDrawer(state, me, lit, size[0]).draw()
