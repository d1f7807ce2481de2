"""A game as players see it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from woth_tui.engine.events import Ended, Event, RolledOff
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Answer
from woth_tui.game.account import Account, Course, previewed
from woth_tui.game.referee import P, R
from woth_tui.game.view import Beat, Card, Line, Offer, Panel, Preview, Shortcut, Threat, Tile, Told
from woth_tui.geometry.layout import Size


class Presenter(ABC, Generic[P, R]):
    """All that is drawn comes from the position alone, so that playback and replay can draw it."""

    # The position

    @abstractmethod
    def tiles(self, pos: P, rules: R, counter: Size) -> dict[int, Tile]:
        """A tile for every cell, with counters of this size, which is that of one of the grid's scales."""

    def summary(self, pos: P, rules: R, room: Size) -> list[Line]:
        """The panel beside the board, in no more than this room: from 24 columns by 5 rows upward."""
        return []

    def panels(self, pos: P, rules: R) -> list[Panel]:
        """Full cards, for the info key. Lines of up to 40 columns do not wrap."""
        return []

    @abstractmethod
    def describe(self, pos: P, rules: R, cell: int) -> list[str]:
        """What is in a cell: first in a few words, then in sentences that explain it."""

    @abstractmethod
    def look(self, pos: P, rules: R) -> list[str]:
        """The whole position in sentences, with distances and directions, for a screen reader."""

    @abstractmethod
    def public(self, pos: P, rules: R) -> dict[str, Any]:
        """The `position` object of the line protocol. Its keys are a promise: add, but never change."""

    def threats(self, pos: P, rules: R, side: int) -> list[Threat]:
        """What each of a side's enemies could do next, the worst first."""
        return []

    # A mission, for a game that has them

    def briefing(self, pos: P, rules: R, you: int | None) -> Card | None:
        """What wins and what loses, said to one side, or with None to both."""
        return None

    def progress(self, pos: P, rules: R, room: Size) -> list[Line]:
        """How the objectives stand. Its height stays the same through a battle."""
        return []

    def standings(self, pos: P, rules: R) -> list[Line]:
        """The same in whole sentences."""
        return []

    def ending(self, pos: P, rules: R) -> list[Line]:
        """Which objectives were met, once the battle is over."""
        return []

    # The question

    @abstractmethod
    def offers(self, play: Play[P, R]) -> list[Offer]:
        """One for each option of the pending choice."""

    def offer(self, play: Play[P, R], answer: Answer) -> Offer:
        return next(offer for offer in self.offers(play) if offer.answer == answer)

    def preview(self, play: Play[P, R], answer: Answer) -> Preview:
        return Preview()

    @abstractmethod
    def topic(self, play: Play[P, R]) -> str:
        """The heading in rulebook.md that explains the pending question."""

    def refusal(self, play: Play[P, R], typed: str) -> str:
        """Why a cell's name, or some folded words, are not an option; empty if there is no more to say."""
        return ""

    def auto_label(self, play: Play[P, R]) -> str:
        """What `auto` would do now, in two or three words."""
        return "choose for me"

    def unfinished(self, play: Play[P, R]) -> bool:
        """Is this question, or roll, part of the deed under way? A hint follows an answer to the end of that."""
        return False

    def account(self, course: Course[P, R]) -> Account:
        """The facts about where an answer leads. A hint says those that set it apart from its rivals."""
        return Account(list(previewed(self.preview(*course.choices[-1]))))

    # Less clerking. These are for the screen, which gives several answers at once; the questions do not change.

    def leads(self, play: Play[P, R]) -> bool:
        """Does this choice pick who is to act? Then the screen shows the best one's own question at once."""
        return False

    def routine(self, play: Play[P, R]) -> Answer | None:
        """The answer to a choice that is not worth putting to a player."""
        return None

    def shortcuts(self, play: Play[P, R], selected: Answer | None) -> list[Shortcut]:
        return []

    # Events

    @abstractmethod
    def words(self, event: Event, pos: P, rules: R) -> Told:
        """Tell one of the game's own events. `pos` may be any later position, so read only names from it."""

    def recap(self, beats: Sequence[Beat], rules: R, side: int) -> list[Line]:
        """The opponent's turn in a few lines, the worst news for this side first, each saying who did what to whom."""
        own = (beat for beat in reversed(beats) if not isinstance(beat.event, RolledOff | Ended))
        return [told.line for beat in own if not (told := self.words(beat.event, beat.pos, rules)).minor]

    def verdict(self, ended: Ended, names: tuple[str, str]) -> str:
        winner = "No winner" if ended.winner is None else f"Victory to {names[ended.winner]}"
        return f"{winner}: {ended.reason}."

    def story(self, events: Sequence[Event], pos: P, rules: R) -> list[tuple[str, str, str]]:
        """The game in at most ten figures, for the result screen: what, p1's, p2's."""
        return []
