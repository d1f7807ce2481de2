"""The battle screen, with a coach beside the board."""

import re

from woth_tui.engine.questions import Answer, Choice
from woth_tui.game.view import Card, Line, Span, line
from woth_tui.match.lesson import Lesson
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.ui.battle.picker import Picker
from woth_tui.ui.battle.screen import BattleScreen
from woth_tui.ui.battle.sidebar import Prompt
from woth_tui.ui.keymap import keys_for
from woth_tui.ui.typeset import key_item


class LessonScreen(BattleScreen):
    """One try at one stage. It may also dismiss with the `Lesson` that follows."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson.match)
        self.lesson = lesson
        self.following: Lesson | None = None
        self.judged = False

    def coaching(self, text: str) -> Line:
        """`[e]` is shown as that key, and `[undo]` as whichever the player has for that action."""
        bound, parts = keys_for(self.app.settings.keys), re.split(r"\[([\w-]+)\]", text)
        spans = [Span(part, "bold") for part in parts]
        spans[1::2] = [Span(next(iter(bound.get(key, ())), key), "key") for key in parts[1::2]]
        return line(*spans)

    @property
    def stage_title(self) -> str:
        return f"{self.lesson.number + 1} of {len(self.lesson.stages)}: {self.lesson.stage.title}"

    def briefing(self) -> Card | None:
        card = super().briefing()
        return card and Card(self.stage_title, card.lines, card.marks)

    def prompt(self) -> Prompt:
        prompt, lesson, title = super().prompt(), self.lesson, line(Span(self.stage_title, "key"))
        if self.busy or self.card:
            return prompt
        if self.match.play.result:
            word = Span("Well done.", "good") if lesson.won else Span("Not this time.", "bad")
            prompt.lines, prompt.details = [title, line(word), self.coaching(lesson.verdict), (), *self.ways_on()], []
        elif self.picker and (note := lesson.note(self.picker.play.step.tag)):
            prompt.lines.insert(0, self.coaching(note))
        return prompt

    def ways_on(self) -> list[Line]:
        if self.lesson.won:
            return [key_item("enter", "a real fight" if self.lesson.last else "the next stage")]
        skip = keys_for(self.app.settings.keys)["switch"]
        return [key_item("enter", "try again"), *(key_item(key, "skip this stage") for key in skip[:1])]

    def ask(self) -> None:
        """The best answer is neither listed first nor selected, so that the learner has something to decide."""
        play = self.match.play
        if not isinstance(play.question, Choice) or self.match.number == self.taken_back[0]:
            super().ask()
            return
        first = next(iter(play.question.options))
        self.picker = picker = Picker(self.game, play, self.cursor, self.actions, first)
        picker.listed.sort(key=picker.entries.index)
        own = [entry for entry in picker.listed if entry.play is picker.play]
        picker.select(next((entry for entry in own if not entry.offer.minor), picker.listed[0]))
        self.cursor, self.pointing = picker.cursor, False

    def _answer_for_player(self) -> bool:
        if self.lesson.insists and not self.plan:
            return False
        return super()._answer_for_player()

    def thought(self, number: int, answer: Answer) -> None:
        super().thought(number, self.lesson.enemy_answer(answer))

    def _gather(self) -> None:
        """The save moves on as soon as a stage is judged, so that leaving at any moment loses nothing."""
        if self.match.play.result and not self.judged:
            self.judged = True
            self.following = self.lesson.follow_with(self.lesson.number + 1 if self.lesson.won else self.lesson.number)
            if self.following is None:
                self.match.file, self.app.exit_message = None, ""
        super()._gather()

    def finish(self) -> None:
        """The verdict stays beside the board, where the learner can see how it came about."""

    def action_choose(self) -> None:
        if self.judged:
            self.go_on(self.following)
        else:
            super().action_choose()

    def action_switch(self) -> None:
        if self.following and not self.lesson.won:
            self.go_on(self.following.follow_with(self.lesson.number + 1))
        else:
            super().action_switch()

    def go_on(self, following: Lesson | None) -> None:
        if following:
            self.dismiss(following)
            return
        with self.app.reporting():
            fight = Match.new(self.game, self.app.home, (Seat("human"), Seat("easy")))
            fight.set_up()
            self.dismiss(fight)
