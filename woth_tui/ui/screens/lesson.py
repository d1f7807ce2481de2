"""The battle screen, with a coach."""

from functools import partial

from woth_tui.match.lesson import Lesson
from woth_tui.ui.dialogs import Confirm, Notice
from woth_tui.ui.screens.battle import BattleScreen


class LessonScreen(BattleScreen):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson.match)
        self.lesson: Lesson | None = lesson
        self.unread = [lesson.script.intro]

    def ask(self) -> None:
        super().ask()
        if self.lesson:
            was_over = self.lesson.over
            self.unread += self.lesson.due()
            self.call_later(self.coach, was_over)

    def coach(self, finished: bool, _: object = None) -> None:
        """Show the unread notes one by one. The lesson ends only once the last note's question has been answered."""
        if self.unread:
            self.app.push_screen(Notice(self.unread.pop(0), classes="aside"), partial(self.coach, finished))
        elif finished and self.lesson:
            question = Confirm(f"{self.lesson.script.outro}\n\nPlay this game on to its end?", classes="aside")
            self.lesson = None
            self.app.push_screen(question, self.play_on)

    def play_on(self, wanted: bool | None) -> None:
        if wanted:
            with self.app.reporting():
                self.match.keep_in(self.app.home)
        else:
            self.dismiss()
