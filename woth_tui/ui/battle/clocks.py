"""Clocks in words, and when those words next change."""

from math import ceil

from woth_tui.game.view import SIDES, Line, Span, fitted, line
from woth_tui.lobby.limits import DAY, HOUR, MINUTE
from woth_tui.match.table.clock import Clock
from woth_tui.match.table.timing import Timing
from woth_tui.text import shortened

WIDEST = 20  # columns for one name and its clock


def low_mark(timing: Timing) -> int:
    """The seconds left at which a player is warned."""
    return min(timing.minutes * MINUTE // 10, MINUTE) if timing.minutes else 3 * HOUR


def step(seconds: float, live: bool) -> int:
    """The least time that a reading shows."""
    return 1 if live else HOUR if seconds > DAY else MINUTE


def reading(seconds: float, live: bool) -> str:
    """Rounded up, so that it shows nothing left only when that is so."""
    size = step(seconds, live)
    whole = ceil(seconds / size) * size
    if live:
        return f"{whole // MINUTE}:{whole % MINUTE:02}"
    parts = (whole // DAY, "d"), (whole % DAY // HOUR, "h"), (whole % HOUR // MINUTE, "m")
    return " ".join(f"{count}{unit}" for count, unit in parts if count) or "0m"


def clock_row(clock: Clock, timing: Timing, names: tuple[str, str], now: float, width: int) -> Line:
    """`>` marks the one that is running, and `!` one that is low."""

    def face(side: int, room: int) -> Line:
        left, running = clock.reading(side, now), clock.started and side == clock.side
        low = left <= low_mark(timing)
        time = f" {reading(left, bool(timing.minutes))}{'!' * low}"
        name = shortened(names[side], max(room - len(time) - 1, 2))
        tone = "bad" if low else "bold" if running else "dim"
        return line(Span(">" if running else " ", "key"), Span(name, SIDES[side]), Span(time, tone))

    half = min(width // 2, WIDEST)
    return line(fitted(face(0, half - 1), half), face(1, half))
