"""Two players' clocks, as a value. Every moment here is in the server's time, which stops while it is down."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.engine.values import Side, Value
from woth_tui.match.table.timing import Timing

Seconds = Annotated[float, Meta(ge=0, le=10**10)]
DAY = 24 * 60 * 60
NO_SHOW = DAY  # for each move, until the players of a live game have met
SETTLING = 20  # seconds that are free when they do, to look at the board
GRACE = 60  # seconds that are free after the server restarts, to connect again
BEAT, MOST_PLAYBACK = 0.6, 30  # seconds that are free for each thing that is played out, and at a stretch


class Clock(Value, frozen=True):
    left: tuple[Seconds, Seconds]  # as they stood at `since`
    side: Side | None  # who is asked; nobody, once the game is over
    since: Seconds  # from when they are charged, which is later than now while there is playback to watch
    started: bool = False  # a live game's wait until both players are at the table
    came: tuple[bool, bool] = (False, False)
    shown: Seconds = 0  # when the player who waits will have seen all that has happened
    grace: Seconds = 0  # until when neither player is charged, whatever is played meanwhile

    @classmethod
    def wound(cls, timing: Timing, side: int, now: float) -> "Clock":
        each = timing.minutes * 60 or timing.days * DAY
        return cls((each, each), side, now, started=not timing.minutes)

    @property
    def due(self) -> float | None:
        if self.side is None:
            return None
        return self.since + (self.left[self.side] if self.started else NO_SHOW)

    @property
    def loser(self) -> int:
        """If time runs out. One who has come to a live game does not lose it to one who never has."""
        assert self.side is not None
        return self.came.index(False) if not self.started and sum(self.came) == 1 else self.side

    def reading(self, side: int, now: float) -> float:
        running = self.started and side == self.side
        return max(self.left[side] - max(now - self.since, 0), 0) if running else self.left[side]

    def joined(self, side: int, together: bool, now: float) -> "Clock":
        """After a player has come to the table, where the other may be."""
        if self.started or self.side is None:
            return self
        if together:
            return replace(self, since=now + SETTLING, started=True, came=(True, True))
        if self.came[side]:
            return self
        return replace(self, since=now, came=(self.came[0] or side == 0, self.came[1] or side == 1))

    def resumed(self, now: float) -> "Clock":
        """After a restart, which has cut off both players."""
        left, grace = (self.reading(0, now), self.reading(1, now)), now + GRACE
        return replace(self, left=left, since=grace, grace=grace)

    def moved(self, timing: Timing, asked: int | None, now: float, beats: int, final: bool) -> "Clock":
        """After an answer that leaves `beats` to be watched. Only one that is `final`, past undoing, earns any time."""
        assert self.side is not None
        mover, passed = self.side, asked != self.side
        if asked is None:
            return replace(self, left=(self.reading(0, now), self.reading(1, now)), side=None)
        if not self.started:
            return replace(self.joined(mover, False, now), side=asked, since=now if passed else self.since)
        if not timing.minutes:
            return replace(self, side=asked, since=now) if passed else self
        left = [self.reading(0, now), self.reading(1, now)]
        own = now + min(beats * BEAT, MOST_PLAYBACK)
        shown = min(max(self.shown, now) + beats * BEAT, now + MOST_PLAYBACK)
        if passed:
            left[mover] += timing.increment
            return replace(self, left=(left[0], left[1]), side=asked, since=max(shown, self.grace), shown=own)
        return replace(self, left=(left[0], left[1]), since=max(own if final else now, self.grace), shown=shown)

    def undone(self) -> "Clock":
        """What is taken back is not played out."""
        return replace(self, shown=0)


def limited(timing: Timing) -> bool:
    return bool(timing.minutes or timing.days)
