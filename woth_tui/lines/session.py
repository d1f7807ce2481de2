"""The loop that both kinds of line play share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TextIO

from woth_tui.engine.events import Event
from woth_tui.errors import FileError, IllegalAnswer, StaleAnswer, UserError
from woth_tui.game.view import plain
from woth_tui.match.match import TRIES_AGAIN, Match
from woth_tui.storage.home import Home
from woth_tui.text import fold, one_line

LINE_LIMIT = 1000
Sequel = Callable[[Match], Match | None]


def read_lines(source: TextIO) -> Iterator[str]:
    """Lines until the input ends. The tail of an overlong one is dropped, not taken for another."""
    with suppress(OSError):  # the terminal has gone
        while text := source.readline(LINE_LIMIT):
            tail = text
            while len(tail) == LINE_LIMIT and not tail.endswith("\n"):
                tail = source.readline(LINE_LIMIT)
            yield one_line(text)


class Session(ABC):
    """`sequel` is called with each match that ends, and may give the next one to play."""

    def __init__(self, match: Match, home: Home, out: TextIO, sequel: Sequel | None = None) -> None:
        self.match, self.home, self.out, self.sequel = match, home, out, sequel
        self.told = 0  # how much of the history has been reported

    @property
    def contested(self) -> bool:
        return self.match.game.referee.contested(self.match.play.pos)

    def run(self, source: TextIO, resumed: bool = False) -> None:
        self.told = len(self.match.record.history) if resumed else 0
        self.begin(resumed)
        self.opening()
        self.carry_on()
        lines = read_lines(source)
        while self.match.play.question is not None:
            text = next(lines, "quit")
            if fold(text) == "quit":
                self.insist_on_saving()
                self.leave()
                return
            try:
                if self.aside(text):
                    continue
                self.act(text)
            except StaleAnswer as error:
                self.carry_on(str(error))
            except UserError as error:
                self.refuse(self.home.without_paths(str(error)))
            else:
                self.carry_on()

    def insist_on_saving(self) -> None:
        """A chain of matches depends on each being stored. A lone game only warns that it was not."""
        if self.match.trouble:
            self.match.retry_save()
        if self.match.trouble and self.sequel:
            raise FileError(self.home.without_paths(self.match.trouble.removesuffix(TRIES_AGAIN)))

    def act(self, text: str) -> None:
        match = self.match
        match fold(text):
            case "undo" | "back" if not self.contested and not match.can_undo():
                raise IllegalAnswer("Nothing to undo: what is done on the road stays done.")
            case "undo" | "back":
                match.undo(match.number)
                self.told = len(match.record.history)
            case "auto":
                match.hand_over(match.number)
            case "resign" | "withdraw" if not self.contested:
                raise IllegalAnswer("No battle is being fought. Choose one of the options, or quit.")
            case "withdraw" if not match.withdrawal:
                raise IllegalAnswer("There is no withdrawing from this. To give up, resign.")
            case "resign" | "withdraw":
                match.resign(match.player)
            case _:
                match.answer(text, match.number)

    def carry_on(self, problem: str = "") -> None:
        """Play on to the next question for a person, and report. An outcome that cannot be stored is no result."""
        try:
            self.play_on()
        except UserError as error:
            self.fail(self.home.without_paths(str(error)))
            raise
        self.report(problem)

    def play_on(self) -> None:
        while True:
            self.match.run_computer()
            match = self.match
            for entry in match.record.history[self.told :]:
                for event in entry.events:
                    self.happened(event, plain(match.game.tell(event, match.play.pos, match.play.rules).line))
            self.told = len(match.record.history)
            if match.play.result is None:
                break
            self.ended(match.game.referee.save_result(self.home, match.play.pos))
            if self.sequel is None or (following := self.sequel(match)) is None:
                self.insist_on_saving()
                break
            self.match, self.told = following, 0
            self.opening()

    def say(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.out, flush=True)

    @abstractmethod
    def happened(self, event: Event, text: str) -> None: ...

    @abstractmethod
    def report(self, problem: str) -> None:
        """Show the pending question, or the end."""

    @abstractmethod
    def refuse(self, problem: str) -> None: ...

    def aside(self, text: str) -> bool:
        """Handle a line that is not a move; say whether it was one."""
        return False

    def begin(self, resumed: bool) -> None:  # noqa: B027 - optional, as are the next four
        pass

    def opening(self) -> None:  # noqa: B027
        """Each match of a chain is about to be played."""

    def ended(self, kept: str) -> None:  # noqa: B027
        pass

    def fail(self, problem: str) -> None:  # noqa: B027
        pass

    def leave(self) -> None:  # noqa: B027
        pass
