"""What the rules report. Logs, statistics and campaigns read events; rules never do."""

from woth_tui.engine.values import Face, Side, Value


class Event(Value, frozen=True, tag_field="type"):
    """Each concrete event has an explicit `tag="..."`, which is stored in saves and shown to bots."""


class RolledOff(Event, frozen=True, tag="rolled-off"):
    prize: str
    dice: tuple[Face, Face]


class Ended(Event, frozen=True, tag="ended"):
    winner: Side | None
    reason: str
