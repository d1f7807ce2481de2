"""Stepping through a game, forward and back, while its review is worked out."""

from bisect import bisect_left, bisect_right
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from woth_tui.game.view import Line, Mark, Span, line
from woth_tui.match import report
from woth_tui.match.alternative import reason
from woth_tui.match.judge import Swing
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.replay import CHANGED, Replay
from woth_tui.match.review import COSTLY, MOMENTS, Review
from woth_tui.text import cut, percent
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.battle.battlefield import Battlefield, panel_rows
from woth_tui.ui.battle.sidebar import Prompt
from woth_tui.ui.dialogs import Pick
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.page import Page
from woth_tui.ui.review.choice import Comparison
from woth_tui.ui.review.graph import axis, graph
from woth_tui.ui.review.summary import ReviewScreen, dice_page, numbered, progress
from woth_tui.ui.typeset import apart, key_item, wrap_all
from woth_tui.ui.widgets.sheet import Sheet

BATCH = 12  # entries judged between two looks at whether the screen is still open
WORTH_NOTING = 0.02  # of luck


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
        Binding("c", "costly(1)"),
        Binding("C", "costly(-1)"),
        Binding("tab", "flip(1)"),
        Binding("shift+tab", "flip(-1)"),
        Binding("t", "try_again"),
        Binding("d", "dice"),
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
4, 5, 6           the costliest choices
c, C              the next costly choice, or the one before
tab               the board after the choice played, and after the better one
t                 try that choice again, as a new game with new dice
r                 the review: luck against skill
d                 each side's dice, against a fair die
p                 play on from here, as a new game with new dice
L, i, M           the whole log; every figure's card; the mission's briefing

The graph is the first side's chance of winning, a draw counting half. Click on it to go there.

At a costly choice, x marks what was played, ! what was better, and = what they share. Against the computer, only \
your own choices are gone over.

A roll's luck is that chance after it, less its average over all that could have been thrown. A roll that both sides \
make, or neither, counts half to each. Choices with no dice between them are judged together. A side's total is how \
they did beside the computer's usual ones, and a choice's cost is how far it falls short of the best that it finds. \
All of these are estimates, and a point or two means little."""

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.replay = Replay(match)
        self.review = Review(self.replay)
        self.field = Battlefield(match.game, self.replay.rules)
        self.beat = 0
        self.choice: Comparison | None = None
        self.note = ""

    @property
    def busy(self) -> bool:
        return not self.review.done or (self.choice is not None and not self.choice.reason)

    @property
    def entry(self) -> int:
        """The entry after which the game is shown."""
        return self.choice.swing.entry - 1 if self.choice else self.replay.entry_of[self.beat]

    def body(self) -> ComposeResult:
        yield self.field

    def on_mount(self) -> None:
        self.judged([])

    def judged(self, swings: list[Swing]) -> None:
        self.review.take(swings)
        if not self.review.done:
            self.app.in_background(partial(self.review.further, BATCH), self.judged, self)
        self.draw()
        if isinstance(top := self.app.screen, ReviewScreen):
            top.draw()

    # Moving about

    def go(self, beat: int, choice: Comparison | None = None) -> None:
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
            self.say("The review has no such moment." if self.review.done else "The review is not that far yet.")

    def action_costly(self, way: int) -> None:
        """On from where the replay stands, and round again from the other end."""
        costly = self.review.costly()[::way]
        here = self.choice.swing.entry if self.choice else self.entry + 0.5
        if costly:
            self.look_at(next((swing for swing in costly if (swing.entry - here) * way > 0), costly[0]))
        else:
            self.say("No choice cost anything." if self.review.done else "No costly choice has been found yet.")

    def action_flip(self, way: int) -> None:
        if self.choice:
            self.choice.flip(way)
            self.draw()

    def say(self, note: str) -> None:
        self.note = note
        self.draw()

    def compare(self, swing: Swing) -> None:
        choice = Comparison(self.replay, swing)

        def explained(why: str) -> None:
            choice.reason = why
            self.draw()

        self.go(self.replay.beat_after[swing.entry - 1], choice)
        self.app.in_background(partial(reason, self.replay, swing), explained, self)

    def look_at(self, place: Swing | int | None) -> None:
        beat_after = self.replay.beat_after
        if isinstance(place, int):
            self.go(beat_after[place])
        elif place and place.better is not None:
            self.compare(place)
        elif place:
            self.go(min(beat_after[place.entry - 1] + 1, len(self.replay.told)))

    def on_sheet_clicked(self, event: Sheet.Clicked) -> None:
        if event.name == "entry":
            self.look_at(int(event.value))

    # Other screens

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self.review), self.look_at)

    def action_dice(self) -> None:
        self.app.push_screen(dice_page(self.review))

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

    def seats_for(self, side: int) -> tuple[Seat, Seat]:
        """The player on one side, against the level that played this game."""
        kinds = [seat.kind for seat in self.replay.match.record.seats]
        rival = Seat(next((kind for kind in (kinds[1 - side], kinds[side]) if kind != "human"), "hard"))
        return (rival, Seat("human")) if side else (Seat("human"), rival)

    def play(self, entry: int, seats: tuple[Seat, Seat]) -> None:
        self.app.open_match(self.replay.branch(entry, seats), self.played_on)

    def action_try_again(self) -> None:
        if self.choice:
            self.play(self.entry, self.seats_for(self.choice.swing.side or 0))
        else:
            self.say("Go to a costly choice first, with c. Or play on from here, with p.")

    def action_play_on(self) -> None:
        replay, entry = self.replay, self.entry
        if not replay.can_branch(entry):
            self.say("There is nothing to play from here. Go back a little.")
            return
        seats = [self.seats_for(0), self.seats_for(1), (Seat("human"), Seat("human"))]
        rows = [f"As {cut(name, 24)}, against {seats[side][1 - side].kind}" for side, name in enumerate(replay.names)]
        at = self.choice.swing.side if self.choice else self.review.pupil
        question = Pick("Play on from here, with new dice", [*rows, "Both sides, at this keyboard"], at or 0)
        self.app.ask(question, lambda n: self.play(entry, seats[n]))

    def played_on(self, outcome: object) -> None:
        if outcome == TO_MENU:
            self.dismiss(TO_MENU)

    # Drawing

    def on_battlefield_resized(self) -> None:
        self.draw()

    def draw(self) -> None:
        replay, field, choice = self.replay, self.field, self.choice
        if choice:
            pos, marks, details = choice.pos, choice.marks(), [choice.title(self.review), *choice.words()]
        else:
            pos, (details, marks) = replay.pos(self.entry), self.happening()
        details += [line(Span(self.note, "warn"))] if self.note else []
        field.log_lines = [told.line for told in replay.told[: max(self.beat - (not choice), 0)]]
        field.show_board(pos, marks)
        field.show_words(pos, Prompt(self.chart(), warnings=details, keys=self.keys()))

    def keys(self) -> list[Line]:
        """The most needed first."""
        if self.choice:
            keys = [
                ("t", "try it"),
                ("c", "next"),
                ("tab", "see each"),
                ("r", "review"),
                ("?", "help"),
                ("C", "previous"),
            ]
        else:
            keys = [("right", "beat"), ("c", "choices"), ("r", "review"), ("?", "help"), ("down", "turn")]
            keys += [("p", "play on"), ("1", "2 3 lucky rolls"), ("4", "5 6 costliest"), ("L", "whole log")]
        return [key_item(*key) for key in (*keys, ("q", "back"))]

    def chart(self) -> list[Line]:
        review, width, entry = self.review, self.field.side_size.columns, self.entry
        if not review.size or width < 10:
            return [line(Span(f"Beat {self.beat} of {len(self.replay.told)}", "dim"))]
        chance = percent(review.swings[entry].chance) if entry < len(review.swings) else "?"
        right = "estimate" if review.done else ""
        work = [line(Span(f"{'First pass; ' if review.ready else 'Still '}{progress(review)}", "warn"))]
        name = Span(cut(self.replay.names[0], width - len(chance) - len(right) - 7), "p1")
        head = apart(line(name, Span(f" wins {chance}", "bold")), line(Span(right, "dim")), width)
        if self.choice and not self.field.roomy:  # its reason needs the rows
            return [] if review.done else work
        height = 1 if self.size.height < 22 else 3
        if self.field.roomy:
            height = 7
        return [head, *graph(review, width, height), axis(review, width, entry), *([] if review.done else work)]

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
            elif swing.cost >= COSTLY:
                what = report.instead(replay, swing)
                lines.append(line(Span("Choice ", "dim"), report.costly(replay, swing), ": ", what))
        return lines, told.marks
