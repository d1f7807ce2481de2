"""A match played over again from its history, so that it can be stepped through and branched from."""

from collections import Counter
from functools import cached_property
from itertools import accumulate
from typing import Any

from woth_tui.engine.dice import fresh_seed
from woth_tui.engine.events import Ended
from woth_tui.engine.questions import Answer, Roll
from woth_tui.errors import UserError
from woth_tui.game import AnyPlay
from woth_tui.game.view import SIDES
from woth_tui.match.answers import read_dice
from woth_tui.match.match import Match
from woth_tui.match.record import MISFITS, Entry, Seat
from woth_tui.match.trial import replay_entry

CHANGED = "This version cannot replay the game beyond here, so only its log is shown. The save is untouched."


def _replayed(before: AnyPlay, entry: Entry[Any]) -> AnyPlay | None:
    """The game after an entry; None if today's rules refuse its answer, or make something else of it."""
    play = before.copy()
    try:
        replay_entry(play, entry)
    except (UserError, ValueError, *MISFITS):
        return None  # only the latest position of a save is tried out on loading, so the first may be nonsense
    if entry.by == "match" and entry.events and isinstance(ended := entry.events[-1], Ended):
        play.finish(ended.winner, ended.reason)
    return play if tuple(play.events) == entry.events else None


class Replay:
    """A *beat* is a count of the events told so far; an *entry* is an index into the history."""

    def __init__(self, match: Match) -> None:
        if match.remote and match.play.result is None:
            raise UserError("A game on a server cannot be replayed until it is over.")
        self.match, self.game, self.names = match, match.game, match.names
        self.rules, self.history = match.record.rules, list(match.record.history)
        self.told = [self.game.tell(event, match.play.pos, self.rules) for event in match.events]
        self.beat_after = list(accumulate(len(entry.events) for entry in self.history))
        self.entry_of = [0] + [index for index, entry in enumerate(self.history) for _ in entry.events]
        self.plays = [match.record.start.resume(self.rules)]  # after each entry, for as long as they replay
        for entry in self.history[1:]:
            if (play := _replayed(self.plays[-1], entry)) is None:
                break
            self.plays.append(play)
        self.statuses = [self.game.referee.status(play.pos, self.rules) for play in self.plays]

    @property
    def whole(self) -> bool:
        return len(self.plays) == len(self.history)

    def pos(self, entry: int) -> Any:
        """Where the replay has failed, the last position known; but the save itself has the final one."""
        if entry == self.entry_of[-1] and entry >= len(self.plays):
            return self.match.play.pos
        return self.plays[min(entry, len(self.plays) - 1)].pos

    def when(self, entry: int) -> str:
        """The turn in which an entry's question was asked."""
        status = self.statuses[min(max(entry - 1, 0), len(self.statuses) - 1)]
        return f"{status.turn_word} {status.turn}" if status.turn else "Set-up"

    @cached_property
    def stops(self) -> list[int]:
        """The beats worth stopping at."""
        return sorted({0, len(self.told), *(beat for beat, told in enumerate(self.told, 1) if not told.minor)})

    @cached_property
    def turns(self) -> list[int]:
        """The entries with which a new turn began."""
        return [n for n in range(1, len(self.plays)) if self.statuses[n].turn != self.statuses[n - 1].turn]

    @cached_property
    def turn_stops(self) -> list[int]:
        return sorted({0, len(self.told), *(self.beat_after[entry] for entry in self.turns)})

    def given(self, entry: int) -> Answer | None:
        """The answer that an entry chose; None if it is no choice, or lies beyond what replays."""
        if entry >= len(self.plays) or self.history[entry].by not in SIDES:
            return None
        return self.plays[entry - 1].answer_called(self.history[entry].answer)

    def rollers(self, entry: int) -> list[int | None]:
        """Who threw each die of an entry."""
        play = self.plays[entry - 1]
        count = play.question.count if isinstance(play.question, Roll) and self.history[entry].by == "dice" else 0
        return [play.step.roller(play, die) for die in range(count)]

    @cached_property
    def faces(self) -> tuple[list[int], list[int]]:
        """How often each side threw each face, on the kind of die that the players threw most."""
        thrown: Counter[tuple[int, int, int]] = Counter()
        kinds: Counter[int] = Counter()
        for entry, play in enumerate(self.plays[:-1], 1):
            if isinstance(play.question, Roll) and (rollers := self.rollers(entry)):
                for side, face in zip(rollers, read_dice(self.history[entry].answer), strict=True):
                    if side is not None:
                        thrown[play.question.sides, side, face] += 1
                        kinds[play.question.sides] += 1
        sides = max(kinds, key=kinds.__getitem__, default=6)
        first, second = ([thrown[sides, side, face] for face in range(1, sides + 1)] for side in (0, 1))
        return first, second

    def can_branch(self, entry: int) -> bool:
        return entry < len(self.plays) and self.plays[entry].question is not None

    def branch(self, entry: int, seats: tuple[Seat, Seat]) -> Match:
        """A new game from the position after an entry. Its dice are new too, so nobody knows what is coming."""
        if not self.can_branch(entry):
            raise UserError("There is nothing to play from here. Go back to an earlier point.")
        manual = self.match.record.manual_dice
        return Match.begin(self.game, self.plays[entry].copy(), seats, fresh_seed(), manual_dice=manual)
