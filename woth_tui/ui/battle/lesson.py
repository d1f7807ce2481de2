"""The battle screen, with a coach."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from woth_tui.match.lesson import Lesson
from woth_tui.storage import files
from woth_tui.ui.battle.screen import BattleScreen
from woth_tui.ui.dialogs import SMALLEST, Confirm, Dialog, Notice

T = TypeVar("T")


class LessonScreen(BattleScreen):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson.match)
        self.lesson: Lesson | None = lesson

    def show_card(self, card: Dialog[T], then: Callable[[T | None], None]) -> None:
        self.app.push_screen(card, then)
        card.call_next(self.place_card)

    def place_card(self) -> None:
        """Over the board, clear of the question, its options and the keys, and in the half without the cursor."""
        card, field = self.app.screen, self.field
        if not card.has_class("aside"):
            return
        low = False
        if field.board and self.cursor is not None:
            low = field.board.offset_of(self.cursor)[1] > field.left.size.height // 2
        card.styles.align = "left", "top" if low else "bottom"
        for box in card.query("#box"):
            box.styles.max_width = max(field.left.size.width, SMALLEST[0])
            box.styles.margin = 0, 0, field.keys.size.height, 0

    def on_battlefield_resized(self) -> None:
        self.call_after_refresh(self.place_card)

    def ask(self) -> None:
        super().ask()
        if self.lesson:
            was_over = self.lesson.over
            self.lesson.unread += self.lesson.due(self.picker.play.step.tag if self.picker else "")
            self.call_later(self.coach, was_over)

    def coach(self, finished: bool) -> None:
        """Show the unread notes one by one, and then the last word if the lesson is over."""
        if self.lesson and self.lesson.unread:
            self.show_card(Notice(self.lesson.unread[0], classes="aside"), partial(self.noted, finished))
        elif finished and self.lesson:
            question = Confirm(f"{self.lesson.script.outro}\n\nPlay this game on to its end?", classes="aside")
            self.show_card(question, self.play_on)

    def noted(self, finished: bool, _: object) -> None:
        if self.lesson and self.lesson.unread:
            self.lesson.mark_read()
        self.coach(finished)

    def play_on(self, wanted: bool | None) -> None:
        lesson, self.lesson = self.lesson, None
        assert lesson
        with self.app.reporting():
            lesson.end()
            if wanted and not self.match.file:
                self.match.keep_in(self.app.home)
            elif not wanted:
                if self.match.file:
                    files.remove(self.match.file.path)
                self.app.exit_message = ""
                self.dismiss()
