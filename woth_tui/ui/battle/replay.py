"""Stepping through a game, forward and back, while its review is worked out."""

from bisect import bisect_left, bisect_right
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from woth_tui.game.view import Line, Mark, Span, line
from woth_tui.match import report
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.replay import CHANGED, Replay
from woth_tui.match.review import MOMENTS, Review, Swing
from woth_tui.text import cut, percent
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.battle.battlefield import Battlefield, panel_rows
from woth_tui.ui.battle.graph import axis, graph
from woth_tui.ui.battle.review import ReviewScreen, numbered
from woth_tui.ui.battle.sidebar import Prompt
from woth_tui.ui.dialogs import Pick
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.page import Page
from woth_tui.ui.typeset import apart, key_item, wrap_all
from woth_tui.ui.widgets.sheet import Sheet

BATCH = 12  # entries judged between two looks at whether the screen is still open
WORTH_NOTING = 0.02


class ReplayScreen(Page[str]):
    """Dismisses with None, or with TO_MENU if a game played on from here asked for that."""

    FRAMED = False
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("right,l,space,enter,full_stop", "step(1)"),
        Binding("left,h,backspace,comma", "step(-1)"),
        Binding("down,j,pagedown", "turn(1)"),
        Binding("up,k,pageup", "turn(-1)"),
        Binding("home,g", "start"),
        Binding("end,G", "end"),
        *(Binding(str(number), f"moment({number})") for number in range(1, 2 * MOMENTS + 1)),
        Binding("r", "review"),
        Binding("p", "play_on"),
        Binding("L", "log"),
        Binding("i", "cards"),
        Binding("M", "mission"),
        Binding("z", "zoom"),
        Binding("question_mark,f1", "help"),
    ]
    HELP_TEXT = """right, l, space   the next beat
left, h           the beat before
down, j / up, k   the next turn / the turn before
home, g / end, G  the start / the end
1, 2, 3           the luckiest rolls
4, 5, 6           the costliest choices, with the better move
r                 the review: luck against skill, and each side's dice
p                 play on from here, as a new game with new dice
L, i, M           the whole log; every figure's card; the mission's briefing

The graph is the first side's chance of winning, a draw counting half. Click on it to go there.

A roll's luck is that chance after it, less its average over all that could have been thrown. A roll that both sides \
make, or neither, counts half to each. A choice's cost is how far it falls short of the best answer that the \
computer finds. All of these are estimates, and a point or two means little."""

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.replay = Replay(match)
        self.review = Review(self.replay)
        self.field = Battlefield(match.game, self.replay.rules)
        self.beat = 0
        self.choice: Swing | None = None  # a costly choice that is shown, with the position it was made in
        self.note = ""

    @property
    def busy(self) -> bool:
        return not self.review.done

    @property
    def entry(self) -> int:
        """The entry after which the game is shown."""
        return self.choice.entry - 1 if self.choice else self.replay.entry_of[self.beat]

    def body(self) -> ComposeResult:
        yield self.field

    def on_mount(self) -> None:
        self.judged([])

    def judged(self, swings: list[Swing]) -> None:
        self.review.swings += swings
        if not self.review.done:
            self.app.in_background(partial(self.review.further, BATCH), self.judged, self)
        self.draw()
        if isinstance(top := self.app.screen, ReviewScreen):
            top.draw()

    # Moving about

    def go(self, beat: int, choice: Swing | None = None) -> None:
        self.beat, self.choice, self.note = beat, choice, ""
        self.draw()

    def go_among(self, stops: list[int], way: int) -> None:
        index = bisect_right(stops, self.beat) if way > 0 else bisect_left(stops, self.beat) - 1
        self.go(stops[min(max(index, 0), len(stops) - 1)])

    def action_step(self, way: int) -> None:
        self.go_among(self.replay.stops, way)

    def action_turn(self, way: int) -> None:
        self.go_among(self.replay.turn_stops, way)

    def action_start(self) -> None:
        self.go(0)

    def action_end(self) -> None:
        self.go(len(self.replay.told))

    def action_moment(self, number: int) -> None:
        if swing := numbered(self.review).get(number):
            self.look_at(swing)
        else:
            self.note = "The review has no such moment." if self.review.done else "The review is not that far yet."
            self.draw()

    def look_at(self, place: Swing | int | None) -> None:
        beat_after = self.replay.beat_after
        if isinstance(place, int):
            self.go(beat_after[place])
        elif place and place.better is not None:
            self.go(beat_after[place.entry - 1], place)
        elif place:
            self.go(min(beat_after[place.entry - 1] + 1, len(self.replay.told)))

    def on_sheet_clicked(self, event: Sheet.Clicked) -> None:
        if event.name == "entry":
            self.look_at(int(event.value))

    # Other screens

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self.review), self.look_at)

    def action_zoom(self) -> None:
        self.note = self.field.zoom()

    def action_log(self) -> None:
        self.app.push_screen(Reader("The whole log", [told.line for told in self.replay.told]))

    def action_cards(self) -> None:
        panels = self.replay.game.presenter.panels(self.replay.pos(self.entry), self.replay.rules)
        self.app.push_screen(Reader("Cards", panel_rows(panels, self.size.width - 3)))

    def action_mission(self) -> None:
        if card := self.replay.game.presenter.briefing(self.replay.pos(self.entry), self.replay.rules, None):
            self.app.push_screen(Reader(card.title, wrap_all(card.lines, self.size.width - 3)))

    def action_help(self) -> None:
        self.app.push_screen(Reader("Replay and review", self.HELP_TEXT))

    def action_play_on(self) -> None:
        replay, entry = self.replay, self.entry
        if not replay.can_branch(entry):
            self.note = "There is nothing to play from here. Go back a little."
            self.draw()
            return
        kinds, human = [seat.kind for seat in replay.match.record.seats], Seat("human")
        rival = Seat(next((kind for kind in kinds if kind != "human"), "hard"))
        rows = [f"As {cut(name, 24)}, against {rival.kind}" for name in replay.names] + ["Both sides, at this keyboard"]
        seats = [(human, rival), (rival, human), (human, human)]
        at = self.choice.side or 0 if self.choice else int(kinds[1] == "human" != kinds[0])
        question = Pick("Play on from here, with new dice", rows, at)
        self.app.ask(question, lambda n: self.app.open_match(replay.branch(entry, seats[n]), self.played_on))

    def played_on(self, outcome: object) -> None:
        if outcome == TO_MENU:
            self.dismiss(TO_MENU)

    # Drawing

    def on_battlefield_resized(self) -> None:
        self.draw()

    def draw(self) -> None:
        replay, field = self.replay, self.field
        details, marks = self.costly(self.choice) if self.choice else self.happening()
        details += [line(Span(self.note, "warn"))] if self.note else []
        keys = [key_item("right", "beat"), key_item("down", "turn"), key_item("r", "review"), key_item("p", "play on")]
        keys += [key_item("?", "help"), key_item("q", "back")]
        more = [key_item("1", "2 3 lucky rolls"), key_item("4", "5 6 costly choices"), key_item("L", "whole log")]
        field.log_lines = [told.line for told in replay.told[: max(self.beat - (not self.choice), 0)]]
        field.show_board(replay.pos(self.entry), marks)
        field.show_words(
            replay.pos(self.entry), Prompt(self.chart(), warnings=details, keys=[*keys[:-1], *more, keys[-1]])
        )

    def chart(self) -> list[Line]:
        review, width, entry = self.review, self.field.side_size.columns, self.entry
        if not review.size or width < 10:
            return [line(Span(f"Beat {self.beat} of {len(self.replay.told)}", "dim"))]
        chance = percent(review.swings[entry].chance) if entry < len(review.swings) else "?"
        right = "estimate" if review.done else f"{len(review.swings) * 100 // review.size}% done"
        name = Span(cut(self.replay.names[0], width - len(chance) - len(right) - 7), "p1")
        head = apart(line(name, Span(f" wins {chance}", "bold")), line(Span(right, "dim")), width)
        height = 1 if self.choice or self.size.height < 22 else 3
        if self.field.roomy:
            height = 7
        return [head, *graph(review, width, height), axis(review, width, entry)]

    def happening(self) -> tuple[list[Line], dict[int, Mark]]:
        """The beat, and what the review makes of the answers that led to it."""
        replay, entry = self.replay, self.entry
        if not self.beat:
            return [line("The start. Step on with the arrow keys.")], {}
        told = replay.told[self.beat - 1]
        if entry >= len(replay.plays):
            return [told.line, line(Span(CHANGED, "warn"))], {}
        lines = [told.line]
        since = replay.entry_of[replay.stops[bisect_left(replay.stops, self.beat) - 1]]
        for swing in self.review.swings[since + 1 : entry + 1]:
            if abs(swing.luck) >= WORTH_NOTING:
                lines.append(line(Span("Luck ", "dim"), report.lucky(replay, swing)))
            elif swing.cost >= WORTH_NOTING:
                better = f"; better: {report.answers(replay, swing)[1].label}"
                lines.append(line(Span("Choice ", "dim"), report.costly(replay, swing), Span(better, "dim")))
        return lines, told.marks

    def costly(self, swing: Swing) -> tuple[list[Line], dict[int, Mark]]:
        replay = self.replay
        given, better = report.answers(replay, swing)
        preview = replay.game.presenter.preview(replay.plays[swing.entry - 1], better.answer)
        marks = {cell: mark for cell, mark in preview.marks.items() if mark.tone == "actor"}
        for offer, mark in ((given, Mark("danger", "x")), (better, Mark("target", "!"))):
            if offer.cell is not None:
                marks[offer.cell] = mark
        return [
            line(Span(report.asked(replay, swing), "title")),
            line(Span("x ", "bad"), f"{given.label}: ", report.costly(replay, swing)),
            line(Span("! ", "warn"), "Better: ", Span(better.label, "bold")),
            line(Span(report.reason(replay, swing), "dim")),
        ], marks
