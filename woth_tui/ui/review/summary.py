"""A game's review on one page: the graph, luck against skill, and the moments that mattered."""

from textual.app import ComposeResult
from textual.binding import Binding

from woth_tui.game.view import SIDES, Line, Span, fitted, heading, line
from woth_tui.match import report
from woth_tui.match.judge import Swing
from woth_tui.match.review import MOMENTS, Review
from woth_tui.text import cut, fit, percent, plural
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.page import Page
from woth_tui.ui.review.graph import axis, graph
from woth_tui.ui.typeset import width_of, wrap, wrap_all
from woth_tui.ui.widgets.sheet import Sheet

NAME = 20
SCALE = 5  # columns for the graph's labels


def numbered(review: Review) -> dict[int, Swing]:
    """The moments by their keys: the lucky rolls from 1, and the costly choices after them."""
    return dict([*enumerate(review.luckiest(), 1), *enumerate(review.costliest(), MOMENTS + 1)])


def progress(review: Review) -> str:
    """How far the work has come, in a few words; empty once it is done."""
    if review.done:
        return ""
    return f"{'refining' if review.ready else 'reviewing'} {percent(review.reached / review.size)}"


def dice_page(review: Review) -> Reader:
    return Reader("Each side's dice, against a fair die", "\n".join(report.fair_dice(review.replay)))


class ReviewScreen(Page[Swing | int]):
    """Dismisses with a moment to look at, or an entry clicked on the graph. Call `draw` as the review grows."""

    BINDINGS = [
        Binding("down,j,tab", "move(1)", "pick", key_display="arrows/1-6"),
        Binding("up,k,shift+tab", "move(-1)"),
        Binding("enter,space", "look", "see it"),
        Binding("c", "costly", "each costly choice"),
        Binding("d", "dice", "dice"),
        *(Binding(str(number), f"look({number})") for number in range(1, 2 * MOMENTS + 1)),
        Binding("q,escape,r", "back", "back"),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review, self.replay, self.picked = review, review.replay, 0
        self.heading = f"{self.replay.game.title}: luck and skill"
        self.sheet = Sheet(id="page")
        self.words: dict[Swing, Line] = {}

    @property
    def busy(self) -> bool:
        return not self.review.done

    def body(self) -> ComposeResult:
        yield self.sheet

    def on_resize(self, event: object) -> None:
        self.call_after_refresh(self.draw)

    def number(self) -> int | None:
        numbers = list(numbered(self.review))
        return numbers[self.picked % len(numbers)] if numbers else None

    def action_move(self, step: int) -> None:
        self.picked += step
        self.draw()

    def action_look(self, number: int | None = None) -> None:
        if swing := numbered(self.review).get(number or self.number() or 0):
            self.dismiss(swing)

    def action_costly(self) -> None:
        if costly := self.review.costly():
            self.dismiss(costly[0])

    def action_dice(self) -> None:
        self.app.push_screen(dice_page(self.review))

    def on_sheet_clicked(self, event: Sheet.Clicked) -> None:
        if event.name == "entry":
            self.dismiss(int(event.value))

    def draw(self) -> None:
        review, (width, height) = self.review, self.sheet.size
        if width < SCALE + 2:
            return
        if not review.swings:
            waiting = "Reviewing..." if review.size else report.UNJUDGED
            self.sheet.show([(), *wrap(line(waiting), width)])
            return
        gap: list[Line] = [()] if height >= 30 else []
        table, moments = self.table(), self.moments(width, gap)
        words = wrap_all([report.verdict(review), line(Span(self.caveat(), "dim"))], width)
        rows = [*table, *gap, *words, *gap, *moments]
        room = min(height - len(rows) - 2 - 2 * len(gap), 15)
        if room >= 3:
            rows = [*gap, *self.chart(width, room - 1 + room % 2), *gap, *rows]
        self.sheet.show(rows if len(rows) <= height else [*table, *moments, *words])

    def caveat(self) -> str:
        review = self.review
        if not review.ready:
            return f"Still {progress(review)}: these figures cover only the start."
        if not review.done:
            return f"A first pass, {progress(review)}: the costly choices may yet change."
        return report.ESTIMATES + ("" if self.replay.whole else " They cover only the part that replays.")

    def chart(self, width: int, height: int) -> list[Line]:
        labels = {0: "100%", height // 2: "50%", height - 1: "0%"}
        swing = numbered(self.review).get(self.number() or 0)
        rows = graph(self.review, width - SCALE, height)
        word = self.replay.statuses[0].turn_word.lower()[:SCALE]
        return [
            heading(f"{cut(self.replay.names[0], 24)}'s chance of winning", width, "p1"),
            *(line(Span(f"{labels.get(y, ''):>4} ", "dim"), row) for y, row in enumerate(rows)),
            line(Span(fit(word, SCALE), "dim"), axis(self.review, width - SCALE, swing.entry if swing else None)),
        ]

    def table(self) -> list[Line]:
        review = self.review
        rows = [line(Span(f"{'':{NAME}} dice choices", "dim"))]
        for side, name in enumerate(self.replay.names):
            dice, choices = report.points(review.dice(side)), report.points(review.choices(side))
            count = sum(swing.side == side for swing in review.costly())
            note = Span(f"  {plural(count, 'costly choice')}" if count else "", "dim")
            rows.append(line(Span(fit(name, NAME), SIDES[side]), Span(f"{dice:>5}{choices:>8}", "bold"), note))
        return rows

    def words_for(self, swing: Swing) -> Line:
        """Kept, since the page is drawn again each time that the review grows."""
        if swing not in self.words:
            self.words[swing] = report.moment(self.replay, swing)
        return self.words[swing]

    def moments(self, width: int, gap: list[Line]) -> list[Line]:
        lists: tuple[list[Line], list[Line]] = [], []
        for number, swing in numbered(self.review).items():
            picked = number == self.number()
            key = Span(f"{'>' if picked else ' '}{number} ", "chosen" if picked else "key")
            row = line(key, " ", self.words_for(swing))
            row = row if width_of(row) <= width else line(fitted(row, width - 3), Span("...", "dim"))
            lists[number > MOMENTS].append(tuple(Span(text, f"{tone} @key={number}") for text, tone in row))
        nothing = [line(Span("    none", "dim"))]
        return [
            *(heading("Luckiest rolls", width), *(lists[0] or nothing)),
            *(*gap, heading(report.costliest_title(self.review), width), *(lists[1] or nothing)),
        ]
