"""Keeping a game's clock in step with its play."""

from collections.abc import Sequence
from typing import Any

from woth_tui.game import AnyGame, AnyPlay
from woth_tui.match.record import AnyRecord, Entry
from woth_tui.match.table.clock import limited


def unwound(record: AnyRecord) -> bool:
    """Is it still to be given the clock that its timing calls for?"""
    return limited(record.timing) and record.clock is None and record.now.result is None


def out_of_time(record: AnyRecord, now: float) -> tuple[int, str] | None:
    """The side that has lost on time, and how."""
    clock = record.clock
    if clock is None or clock.due is None or now < clock.due or record.now.result:
        return None
    return clock.loser, "ran out of time" if clock.started or clock.came[clock.loser] else "did not come to the table"


def press(
    game: AnyGame, record: AnyRecord, play: AnyPlay, asked: int | None, new: Sequence[Entry[Any]], now: float | None
) -> None:
    """After the `new` entries, or after an undo. Away from its server there is no `now`, and no time passes."""
    clock = record.clock
    if clock is None or clock.side is None:
        return
    if asked != clock.side:
        record.undo = []  # or passing the game to and fro would earn time
    if new:
        beats = sum(not game.tell(event, play.pos, play.rules).minor for entry in new for event in entry.events)
        record.clock = clock.moved(record.timing, asked, clock.since if now is None else now, beats, not record.undo)
    else:
        record.clock = clock.undone()
