"""Watching a match: what has happened, a beat at a time, whoever made the moves."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from woth_tui.engine.events import Event
from woth_tui.errors import IllegalAnswer
from woth_tui.game.view import SIDES, Beat
from woth_tui.match.match import Match
from woth_tui.match.record import MISFITS, Entry
from woth_tui.match.trial import replay_entry


class Order(NamedTuple):
    """What a standing order was asked, and what it answered."""

    question: str
    answer: str


class Seen(NamedTuple):
    entry: Entry[Any]
    beats: list[Beat]
    turn: int  # in which its question was asked
    active: int | None  # and whose turn that was
    order: Order | None = None


class Follower:
    def __init__(self, match: Match, since: int | None = None) -> None:
        """`since` is how much of the history counts as seen; by default, all."""
        self.match = match
        self._seen: list[Seen] = []
        self._play = match.record.start.resume(match.record.rules)
        whole = len(match.record.history)
        self._replay(whole if since is None else since)
        if len(self._seen) == whole:
            self._play = match.play.copy()

    @property
    def seen(self) -> list[Event]:
        return [event for seen in self._seen for event in seen.entry.events]

    @property
    def entries(self) -> Sequence[Seen]:
        return self._seen

    @property
    def pos(self) -> Any:
        return self._play.pos

    def news(self) -> list[Beat] | None:
        """The new beats; or None if history was taken back, after which `seen` is all of it."""
        history, count = self.match.record.history, len(self._seen)
        if not count or history[count - 1 : count] == [self._seen[-1].entry]:
            beats: list[Beat] | None = self._replay(len(history))
        else:
            beats = None
            self._take_back()
        self._play = self.match.play.copy()
        return beats

    def has_fought(self, sides: Collection[int]) -> bool:
        """Has one of these sides chosen anything since set-up?"""
        own = (seen for seen in self._seen if seen.turn and not seen.entry.ordered)
        return any(seen.entry.by == SIDES[side] for seen in own for side in sides)

    def last_turn_against(self, side: int) -> tuple[list[Beat], bool]:
        """All that happened between a side's moves, the last time that its opponent had a turn; and whether the side
        has yet to move since. A reaction in the opponent's turn is no move."""
        beats: list[Beat] = []
        fresh, theirs = True, False
        for seen in reversed(self._seen):
            if not seen.turn:
                break
            if seen.entry.by == SIDES[side] and seen.active != 1 - side:
                if theirs:
                    break
                beats, fresh = [], False
            else:
                beats[:0] = seen.beats
                theirs = theirs or seen.active == 1 - side
        return (beats, fresh) if theirs else ([], False)

    def _take_back(self) -> None:
        history = self.match.record.history
        if history == [seen.entry for seen in self._seen[: len(history)]]:
            del self._seen[len(history) :]
        else:  # another program has undone something, and played on
            self._seen, self._play = [], self.match.record.start.resume(self.match.record.rules)
            self._replay(len(history))

    def _replay(self, until: int) -> list[Beat]:
        referee, beats, in_step = self.match.game.referee, [], True
        for entry in self.match.record.history[len(self._seen) : until]:
            before, order = self._play.pos, None
            try:
                status = referee.status(before, self._play.rules)
                if in_step:
                    order = self._order(entry) if entry.ordered else None
                    replay_entry(self._play, entry)
            except (IllegalAnswer, *MISFITS):  # the rules have changed since; the recorded events still read
                self._play, in_step = self.match.play.copy(), False
                before = self._play.pos
                status = referee.status(before, self._play.rules)
            self._play.events.clear()
            caused = [Beat(event, before, self._play.pos) for event in entry.events]
            self._seen.append(Seen(entry, caused, status.turn if in_step else 0, status.active, order))
            beats += caused
        return beats

    def _order(self, entry: Entry[Any]) -> Order:
        play = self._play
        return Order(
            play.step.prompt(play), self.match.game.presenter.offer(play, play.answer_called(entry.answer)).label
        )
