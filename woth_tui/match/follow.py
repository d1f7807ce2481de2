"""Watching a match: what has happened since last time, a beat at a time, whoever made the moves."""

from dataclasses import dataclass
from typing import Any

from woth_tui.engine.events import Event
from woth_tui.errors import IllegalAnswer
from woth_tui.match.match import Match
from woth_tui.match.trial import replay_entry


@dataclass(frozen=True)
class Beat:
    """One event, and the position once the answer that caused it had been resolved."""

    event: Event
    pos: Any


class Follower:
    def __init__(self, match: Match, since: int | None = None) -> None:
        """`since` is how much of the history counts as seen; by default, all."""
        self.match = match
        history = match.record.history
        if since is None or since >= len(history):
            self._seen, self._play = list(history), match.play.copy()
        else:
            self._seen, self._play = [], match.record.start.resume(match.record.rules)
            self._replay(since)

    @property
    def seen(self) -> list[Event]:
        return [event for entry in self._seen for event in entry.events]

    @property
    def pos(self) -> Any:
        return self._play.pos

    def news(self) -> list[Beat] | None:
        """The new beats; or None if history was taken back, after which `seen` is all of it."""
        history, count = self.match.record.history, len(self._seen)
        beats = self._replay(len(history)) if history[count - 1 : count] == self._seen[-1:] or not count else None
        self._seen, self._play = list(history), self.match.play.copy()
        return beats

    def _replay(self, until: int) -> list[Beat]:
        beats, in_step = [], True
        for entry in self.match.record.history[len(self._seen) : until]:
            try:
                if in_step:
                    replay_entry(self._play, entry)
            except IllegalAnswer:  # the rules have changed since; the recorded events still read
                self._play, in_step = self.match.play.copy(), False
            beats += [Beat(event, self._play.pos) for event in entry.events]
            self._seen.append(entry)
        return beats
