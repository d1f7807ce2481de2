"""What a game says of an answer, so that hints and reviews can tell it from its rivals."""

from collections.abc import Hashable, Iterator
from typing import Generic, NamedTuple

from msgspec import Struct

from woth_tui.engine.events import Event
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Answer
from woth_tui.game.referee import P, R
from woth_tui.game.view import Line, Preview, plain


class Course(Struct, Generic[P, R], frozen=True):
    """An answer, followed through the rest of its split choice or activation."""

    choices: list[tuple[Play[P, R], Answer]]  # the answer itself, and those that the search would go on with
    end: Play[P, R]
    events: list[Event]

    @property
    def start(self) -> Play[P, R]:
        return self.choices[0][0]

    @property
    def side(self) -> int:
        return self.start.choice.player


class Fact(NamedTuple):
    """One true thing about a course. Rival answers are compared by their facts of the same `kind` and `subject`."""

    kind: str  # a reason has at most one fact of a kind
    words: str
    worth: float = 0  # to the player, roughly, 1 being a figure. An answer without this fact counts as 0.
    subject: Hashable = None
    tone: int = 0  # 1 if it sounds like praise and -1 like blame; with 0, that depends on the rival
    amount: str = ""
    turned: str = ""  # words of the opposite tone, for when it falls the other way beside a rival's amount


class Account(NamedTuple):
    facts: list[Fact]
    plan: str = ""  # how the answer is carried on: the cell after the figure
    actors: tuple[int, ...] = ()  # the figures that it leaves somewhere, for a mission to speak of
    targets: tuple[int, ...] = ()  # and the enemies that it attacks


def pro(kind: str, words: str, worth: float = 0, subject: Hashable = None) -> Fact:
    return Fact(kind, words, worth, subject, tone=1)


def con(kind: str, words: str, worth: float = 0, subject: Hashable = None) -> Fact:
    return Fact(kind, words, worth, subject, tone=-1)


def gain(kind: str, words: tuple[str, str, str], worth: float, subject: Hashable = None) -> Fact:
    """An amount of something good, between the words before and after it. Beside more, it is `only` so much."""
    before, amount, after = words
    return Fact(kind, "".join(words), worth, subject, 1, amount, turned=f"{before}only {amount}{after}")


def harm(kind: str, words: tuple[str, str, str], worth: float, subject: Hashable = None) -> Fact:
    """Likewise of something bad."""
    return gain(kind, words, worth, subject)._replace(tone=-1)


def phrase(words: str | Line) -> str:
    """A sentence or a line of a preview, as part of a longer sentence."""
    return " ".join((words if isinstance(words, str) else plain(words)).split()).rstrip(".:")


def previewed(preview: Preview, worth: float = 0) -> Iterator[Fact]:
    """For an answer whose preview tells what it is for."""
    if said := next(filter(None, map(phrase, preview.lines)), preview.brief):
        yield Fact("effect", said, worth)
    if preview.warning:
        yield con("warning", phrase(preview.warning), -0.2)
