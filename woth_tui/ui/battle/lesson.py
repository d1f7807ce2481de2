"""The battle screen, with a coach."""

from functools import partial

from woth_tui.match.lesson import Lesson
from woth_tui.storage import files
from woth_tui.ui.battle.screen import BattleScreen
from woth_tui.ui.dialogs import Confirm, Notice


class LessonScreen(BattleScreen):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson.match)
        self.lesson: Lesson | None = lesson

    def ask(self) -> None:
        super().ask()
        if self.lesson:
            was_over = self.lesson.over
            self.lesson.unread += self.lesson.due(self.picker.play.step.tag if self.picker else "")
            self.call_later(self.coach, was_over)

    def coach(self, finished: bool) -> None:
        """Show the unread notes one by one, and then the last word if the lesson is over."""
        if self.lesson and self.lesson.unread:
            self.app.push_screen(Notice(self.lesson.unread[0], classes="aside"), partial(self.noted, finished))
        elif finished and self.lesson:
            question = Confirm(f"{self.lesson.script.outro}\n\nPlay this game on to its end?", classes="aside")
            self.app.push_screen(question, self.play_on)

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
