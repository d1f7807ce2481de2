"""Following a match: playing out its beats, running the computer, and knowing who must act."""

from collections import deque
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.timer import Timer

from woth_tui.engine.dice import seal
from woth_tui.engine.questions import Answer, Choice
from woth_tui.errors import StaleAnswer, UserError
from woth_tui.game.view import Mark, Span, Told, line
from woth_tui.games.caches import clear_caches
from woth_tui.match.follow import Beat, Follower
from woth_tui.match.match import Match
from woth_tui.storage.rulebook import sections
from woth_tui.ui.battle.battlefield import Battlefield, Prompt
from woth_tui.ui.battle.picker import Picker
from woth_tui.ui.battle.result import BOARD
from woth_tui.ui.keymap import actions_for
from woth_tui.ui.page import Page
from woth_tui.ui.settings import BEAT_SECONDS

T = TypeVar("T")
POLL = 0.1  # seconds between looks at a save that somebody else may write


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
        self.mine = (
            [n for n, seat in enumerate(match.record.seats) if seat.kind == "human"] if mine is None else list(mine)
        )
        away = match.remote and len(self.mine) == 1
        unseen = match.record.seen[self.mine[0]] if away else None
        self.follower = Follower(match, 0 if unseen is None and match.unplayed else unseen)
        self.beats: deque[Beat] = deque()
        self.pos = self.follower.pos
        self.picker: Picker | None = None
        self.cursor: int | None = None
        self.told: Told | None = None  # the beat being shown
        self.note = ""  # a word to the player, until their next key
        self.hints: list[Any] = []
        self.thinking = self.hurry = self.over = self.waited = False
        self.pause: Timer | None = None
        self.heard = 0  # chat lines already in the log

    def body(self) -> ComposeResult:
        self.rulebook = sections(self.app.home.content, self.game.folder)
        self.field = Battlefield(self.game, self.match.play.rules)
        yield self.field

    def on_mount(self) -> None:
        self.app.tell_skipped()
        self.retell()
        if self.match.remote:
            self.set_interval(POLL, self.poll)
        self.catch_up()

    def on_unmount(self) -> None:
        clear_caches()

    @property
    def busy(self) -> bool:
        """Is the screen playing something out, or waiting for the computer?"""
        return bool(self.beats or self.pause or self.thinking)

    @property
    def asked(self) -> bool:
        """Is it for someone here to answer now?"""
        match = self.match
        return not self.busy and match.play.question is not None and not match.computer and match.player in self.mine

    @property
    def actions(self) -> dict[str, str]:
        return actions_for(self.app.settings.keys)

    def retell(self) -> None:
        play = self.match.play
        self.heard = 0
        self.field.log_lines = []
        if self.match.remote:
            self.field.log_lines.append(line(Span(f"Dice seed hash: {seal(int(self.match.record.seed))}", "dim")))
        self.field.log_lines += [self.game.tell(e, play.pos, play.rules).line for e in self.follower.seen]

    def poll(self) -> None:
        number = self.match.number
        if self.attempt(self.match.refresh) and self.match.number == number:
            self.overhear()
            self.draw()
        elif self.match.number != number:
            self.overhear()
            self.catch_up()

    def overhear(self) -> None:
        chat = self.match.record.chat
        for remark in (remark for remark in chat if remark.number > self.heard):
            self.field.log_lines.append(line(Span(f"<{remark.who}> ", "key"), remark.text))
        self.heard = chat[-1].number if chat else 0

    def catch_up(self) -> None:
        """Take whatever is new in the match, and go on showing it."""
        if (news := self.follower.news()) is None:
            self.beats.clear()
            self.retell()
        self.beats += news or ()
        self.picker, self.hints = None, []
        if not self.pause:
            self.advance()

    def advance(self) -> None:
        """Show beats until one deserves a pause; when there are none left, see who must act."""
        match = self.match
        played_out = self.pause is not None and not self.hurry
        self.pause = None
        seconds = 0 if self.hurry or not self.is_current else BEAT_SECONDS[self.app.settings.pace]
        while self.beats:
            beat = self.beats.popleft()
            self.pos, self.told = beat.pos, self.game.tell(beat.event, beat.pos, match.play.rules)
            self.field.log_lines.append(self.told.line)
            if seconds and not self.told.minor and (self.beats or match.computer or match.play.result):
                self.pause = self.set_timer(seconds, self.advance)
                self.draw()
                return
        self.pos = match.play.pos
        self.overhear()
        if match.computer and not self.thinking and (match.player in self.mine or not match.remote):
            self.thinking = True
            self.app.in_background(match.thinker(), partial(self.thought, match.number), self)
        elif not match.computer:
            self.told, self.hurry = None, False
            if self.is_active and not match.record.entered:  # the dice of one roll may be typed all at once
                self.app.new_question(after_playback=played_out)
            if self.asked:
                self.ask()
            self.waited = not self.asked
        self.draw()
        if match.play.result and not self.over and self.is_active:
            self.over = True
            if self.waited and match.remote:
                self.app.ring()
            self.finish()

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
        if number == self.match.number:
            self.attempt(lambda: self.match.choose(answer, number))
        self.catch_up()

    def ask(self) -> None:
        if isinstance(self.match.play.question, Choice):
            self.picker = Picker(self.game, self.match.play, self.cursor, self.actions)
            self.cursor = self.picker.cursor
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
            self.note = "The game had moved on, so that answer was not taken."
        except UserError as error:
            self.note = self.app.home.without_paths(str(error))
        return None

    def send(self, change: Callable[[int], object]) -> None:
        number = self.match.number
        self.attempt(lambda: change(number))
        if self.match.number == number and not self.match.computer:  # handing over leaves the question as it was
            self.draw()
        else:
            self.catch_up()

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def draw(self) -> None:
        if self.picker:
            marks = self.picker.shown_marks()
            for place, hint in enumerate(self.hints, 1):
                if (cell := self.picker.by_answer[hint.answer].cell) is not None:
                    marks[cell] = Mark("path", str(place))
        else:
            marks = self.told.marks if self.told else {}
        self.field.show(self.pos, self.prompt(), marks, None if self.busy else self.cursor)
        saved = self.match.file and self.match.file.path.parent == self.app.home.saves and not self.app.home.remote
        if self.match.trouble or (saved and not self.over):
            self.app.exit_message = self.match.trouble or "Your game is saved. Carry on with: woth resume"
