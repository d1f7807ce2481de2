"""Following a match: playing out its beats, running the computer, and knowing who must act."""

from collections import deque
from collections.abc import Callable, Collection
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.timer import Timer

from woth_tui.engine.questions import Answer, Choice
from woth_tui.errors import StaleAnswer, UserError
from woth_tui.game.view import Ask, Beat, Card, Line, Mark, Plan, Threat, Told
from woth_tui.games.caches import clear_caches
from woth_tui.match.follow import Follower
from woth_tui.match.match import Match
from woth_tui.ui.battle import motion
from woth_tui.ui.battle.battlefield import Battlefield
from woth_tui.ui.battle.log import Log
from woth_tui.ui.battle.picker import Picker
from woth_tui.ui.battle.result import BOARD
from woth_tui.ui.battle.sidebar import Prompt
from woth_tui.ui.keymap import actions_for
from woth_tui.ui.page import Page
from woth_tui.ui.settings import BEAT_SECONDS
from woth_tui.ui.watching import Watch

T = TypeVar("T")
ONE_KEY = 0.04  # seconds in which all the answers that the opponent gives with one key are saved
RECAP_LINES = 5


class Recap(NamedTuple):
    """The opponent's last turn."""

    beats: list[Beat]
    lines: list[Line]
    marks: dict[int, Mark]
    fresh: bool  # the player has not moved since


class MatchView(Page[Any]):
    """`mine` are the sides played here: by default every human seat, and none for a spectator.

    `on_end` is called with the screen when the game is over and all has been shown; by default the result opens.
    The screen dismisses with None, with TO_MENU, or with a rematch.
    """

    FRAMED = False
    AUTO_FOCUS = ""

    def __init__(
        self,
        match: Match,
        on_end: Callable[[Any], object] | None = None,
        mine: Collection[int] | None = None,
        viewer: str = "",
    ) -> None:
        super().__init__()
        self.match, self.game, self.when_over, self.viewer = match, match.game, on_end, viewer
        people = [side for side, seat in enumerate(match.record.seats) if seat.kind == "human"]
        self.mine = people if mine is None else list(mine)
        self.you = self.mine[0] if len(self.mine) == 1 else None
        unseen = match.record.seen[self.you] if match.remote and self.you is not None else None
        self.follower = Follower(match, 0 if unseen is None and match.unplayed else unseen)
        self.beats: deque[Beat] = deque()
        self.repeats = 0  # how many of those beats are being shown again, and so are in the log already
        self.gathered = 0  # the question up to which beats have been taken
        self.frames: deque[motion.Frame] = deque()
        self.pos = self.follower.pos
        self.picker: Picker | None = None
        self.cursor: int | None = None
        self.told: Told | None = None  # the beat being shown
        self.card: Card | None = None  # play waits while it is read
        self.page = 0
        self.recap = Recap([], [], {}, False)
        self._threats: Callable[[], list[Threat]] = list
        self.plan: Plan | None = None  # what is left of a shortcut
        self.taken_back: tuple[int, Answer] = 0, None  # the question that an undo led to, and its old answer
        self.note = ""  # a word to the player, until their next key
        self.hints: list[Any] = []
        self.thinking = self.hurry = self.over = self.waited = self.show_threats = False
        self.pointing = False  # the player has put the cursor where it is, and not the screen
        self.pause: Timer | None = None
        self.ticker: Timer | None = None
        self._record_drawn: object = None
        self.story = Log(self.follower, spectator=not self.mine)

    def body(self) -> ComposeResult:
        self.field = Battlefield(self.game, self.match.play.rules, self.you)
        self.field.log_lines = self.story.lines
        yield self.field

    def on_mount(self) -> None:
        self.app.tell_skipped()
        self.story.retell()
        if self.mine and not self.match.play.result and not self.follower.has_fought(self.mine):
            self.card = self.briefing()
        if self.match.remote and self.match.file:
            Watch(self, self.poll, wait=ONE_KEY).follow([self.match.file.path])
        self.catch_up()

    def on_unmount(self) -> None:
        clear_caches()

    @property
    def busy(self) -> bool:
        """Is the screen playing something out, or waiting for the computer?"""
        return bool(self.thinking or self.pause or (self.beats and not self.card))

    @property
    def asked(self) -> bool:
        """Is it for someone here to answer now?"""
        match = self.match
        waiting = not self.busy and not self.card and match.play.question is not None
        return waiting and not match.computer and match.player in self.mine

    @property
    def offered_a_draw(self) -> bool:
        return self.you is not None and self.match.record.draw_offer == 1 - self.you

    @property
    def actions(self) -> dict[str, str]:
        return actions_for(self.app.settings.keys)

    def tell(self, beat: Beat) -> Told:
        return self.game.tell(beat.event, beat.pos, self.match.play.rules)

    def poll(self) -> None:
        """Any change made here, even on another screen, may already have taken up the opponent's."""
        self.attempt(self.match.refresh)
        if self.match.number != self.gathered:
            self.catch_up()
        elif self.match.record is not self._record_drawn:
            self.overhear()
            self.draw()

    def overhear(self) -> None:
        if self.story.overhear():
            self.recap = self.recap._replace(fresh=False)  # or on a small screen it would hide the remark

    # Cards

    def briefing(self) -> Card | None:
        return self.game.presenter.briefing(self.pos, self.match.play.rules, self.you)

    def report(self) -> Card | None:
        """Something to read when playback ends, before the question."""
        return None

    def open_card(self, card: Card) -> None:
        self.card, self.page = card, 0
        self.stop_motion()
        self.draw()

    @property
    def on_last_page(self) -> bool:
        return self.card is None or self.page >= len(self.field.pages(self.pos, self.card)) - 1

    def close_card(self) -> None:
        self.card = None
        self.app.spend_key()
        if self.picker or self.pause:
            self.draw()
        else:
            self.advance()

    def _give_notice(self, first: Told) -> None:
        """With any notices that follow it at once."""
        lines = [first.line]
        while self.beats and (told := self.tell(self.beats[0])).notice:
            self.pos = self.beats.popleft().pos
            self.story.add(told.line)
            lines += [(), told.line]
        self.app.new_question(after_playback=True)
        self.open_card(Card("News", lines))

    # Playing out

    def catch_up(self) -> None:
        """Take whatever is new in the match, and go on showing it."""
        self._gather()
        if not self.pause:
            self.advance()

    def _gather(self) -> None:
        if (news := self.follower.news()) is None:
            self.beats.clear()
            self.repeats = 0
            self.story.retell()
        self.beats += news or ()
        self.gathered = self.match.number
        self.picker, self.hints = None, []

    def show_again(self) -> None:
        self.beats += self.recap.beats
        self.repeats, self.picker, self.hints = len(self.beats), None, []
        self.advance()

    def advance(self) -> None:
        """Show beats until one deserves a pause; when there are none left, see who must act."""
        match = self.match
        played_out = self.pause is not None and not self.hurry
        self.pause = None
        self.stop_motion()
        while not self.card and self._show_beats() and self._answer_for_player():
            self._gather()
        if self.card:
            self.draw()
        if self.pause or self.card:
            return
        self.pos = match.play.pos
        self.story.finish_entries()
        if match.computer and not self.thinking and (match.player in self.mine or not match.remote):
            self.thinking = True
            self.app.in_background(match.thinker(), partial(self.thought, match.number), self)
        elif not match.computer:
            self._come_to_rest(played_out)
        self.overhear()
        self.draw()
        if match.play.result and not self.over and self.is_active:
            self.over = True
            if self.waited and match.remote:
                self.app.ring()
            self.finish()

    def _show_beats(self) -> bool:
        """Says whether all are shown. The last before a question of the player's holds nothing up."""
        match, pace = self.match, self.app.settings.pace
        while self.beats:
            beat, again = self.beats.popleft(), self.repeats > 0
            self.pos, self.told = beat.pos, self.tell(beat)
            if again:
                self.repeats -= 1
            else:
                self.story.add(self.told.line)
            if self.told.notice and self.mine and not again:
                self._give_notice(self.told)
                return False
            seconds = BEAT_SECONDS["fast" if again and pace == "instant" else pace]
            if self.hurry or not self.is_current or not seconds or self.told.minor:
                continue
            self._start_motion(motion.frames(beat, self.told), min(seconds * 0.7, motion.LONGEST))
            if self.beats or again or self.plan or match.computer or match.play.result:
                self.pause = self.set_timer(seconds, self.advance)
                self.draw()
                return False
        return True

    def _start_motion(self, frames: list[motion.Frame], seconds: float) -> None:
        self.stop_motion()
        self.frames += frames
        if frames:
            self.ticker = self.set_interval(seconds / len(frames), self._next_frame)

    def _next_frame(self) -> None:
        if self.frames:
            self.frames.popleft()
        if not self.frames:
            self.stop_motion()
        self.draw()

    def stop_motion(self) -> None:
        self.frames.clear()
        if self.ticker:
            self.ticker.stop()
        self.ticker = None

    def _answer_for_player(self) -> bool:
        """Give the next answer of a shortcut, or one that is not worth asking for. Says whether there was one."""
        match, number = self.match, self.match.number
        if not self.asked or not isinstance(match.play.question, Choice) or number == self.taken_back[0]:
            return False
        if self.offered_a_draw:  # playing on would decline it unseen
            self.plan = None
            return False
        answer = self.plan(match.play) if self.plan else None
        if answer is None:
            self.plan, answer = None, self.game.presenter.routine(match.play)
        if answer is None or answer is Ask.THE_PLAYER:
            return False
        self.attempt(lambda: match.choose(answer, number))
        return match.number != number

    def _come_to_rest(self, played_out: bool) -> None:
        match = self.match
        self.told, self.hurry = None, False
        self._take_stock()
        self.card, self.page = self.report(), 0
        if self.is_active and not match.record.entered:  # the dice of one roll may be typed all at once
            self.app.new_question(after_playback=played_out)
        if self.asked:
            self.ask()
        self.waited = not self.asked and not self.card

    def _take_stock(self) -> None:
        """What has happened, and what may happen next, as they concern whoever is looking."""
        match, presenter, rules = self.match, self.game.presenter, self.match.play.rules
        side = self.you
        if side is None:
            side = match.player if match.play.question else 0
        beats, fresh = self.follower.last_turn_against(side)
        if beats != self.recap.beats:
            lines = presenter.recap(beats, rules, side)[:RECAP_LINES] if beats else []
            self.recap = Recap(beats, lines, motion.traces([self.tell(beat) for beat in beats]), fresh)
        self.recap = self.recap._replace(fresh=fresh)
        self._threats = cache(partial(presenter.threats, match.play.pos, rules, side)) if match.play.question else list

    @property
    def threats(self) -> list[Threat]:
        """Worked out only if they are looked at."""
        return self._threats()

    def on_screen_resume(self) -> None:
        if not self.busy and self.match.play.result and not self.over:
            self.catch_up()
        if self.picker:
            self.picker.give_up_keys(self.actions)  # the settings may have changed
        self.draw()

    def on_battlefield_resized(self) -> None:
        self.draw()

    def thought(self, number: int, answer: Answer) -> None:
        self.thinking = False
        if number == self.match.number and self.match.computer:
            self.attempt(lambda: self.match.choose(answer, number))
        self.catch_up()

    def ask(self) -> None:
        if isinstance(self.match.play.question, Choice):
            number, answer = self.taken_back
            first = answer if number == self.match.number else None
            self.picker = Picker(self.game, self.match.play, self.cursor, self.actions, first)
            self.cursor, self.pointing = self.picker.cursor, False
        if self.waited and self.match.remote:
            self.app.ring()

    def finish(self) -> None:
        if self.when_over:
            self.when_over(self)
            return
        ending = f"{self.game.id}-ending"
        self.app.open(ending if self.app.routes(ending) else "result", self.match, then=self.result_left)

    def result_left(self, outcome: object) -> None:
        self.app.exit_message = ""
        if outcome != BOARD:
            self.dismiss(outcome)

    def attempt(self, change: Callable[[], T]) -> T | None:
        try:
            return change()
        except StaleAnswer:
            self.note, self.plan = "The game had moved on, so that answer was not taken.", None
        except UserError as error:
            self.note, self.plan = self.app.home.without_paths(str(error)), None
        return None

    def send(self, change: Callable[[int], object]) -> None:
        number = self.match.number
        self.attempt(lambda: change(number))
        if self.match.number == number and not self.match.computer:  # handing over leaves the question as it was
            self.overhear()
            self.draw()
        else:
            self.catch_up()

    # Drawing

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def marks(self) -> dict[int, Mark]:
        if self.busy:
            return self.told.marks if self.told else {}
        traces = self.recap.marks if self.recap.fresh else {}
        if not self.picker:
            return traces
        marks = self.picker.shown_marks()
        for cell, trace in traces.items():  # a trace shows through a tint
            under = marks.get(cell)
            marks[cell] = trace if under is None else Mark(under.tone, under.glyph, trace.tone)
        for place, hint in enumerate(self.hints, 1):
            if (hinted := self.picker.entry_for(hint.answer).offer.cell) is not None:
                marks[hinted] = Mark("target", str(place))
        return marks

    def shading(self) -> int:
        """The reach of the enemy under the cursor, or with the threats key, of them all."""
        reach = 0
        for threat in self.threats if (self.pointing or self.show_threats) and not self.busy else ():
            if threat.cell == self.cursor:
                return threat.reach
            reach |= threat.reach if self.show_threats else 0
        return reach

    def draw(self) -> None:
        self._record_drawn = self.match.record
        if self.card:
            self.field.show_board(self.pos, self.card.marks)
        elif self.frames:
            frame = self.frames[0]
            self.field.show_board(frame.pos, frame.marks, walker=frame.walker)
        else:
            self.field.show_board(self.pos, self.marks(), None if self.busy else self.cursor, self.shading())
        if self.card:
            self.field.show_card(self.pos, self.card, self.page, self.prompt())
        else:
            self.field.show_words(self.pos, self.prompt())
        saved = self.match.file and self.match.file.path.parent == self.app.home.saves and not self.app.home.remote
        if self.match.trouble or (saved and not self.over):
            self.app.exit_message = self.match.trouble or "Your game is saved. Carry on with: woth resume"
