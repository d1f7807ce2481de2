"""What an aftermath reports."""

from typing import Literal

from woth_tui.aftermath.forces import Id, Story
from woth_tui.engine.events import Event
from woth_tui.engine.values import Count, Face, Key, Modifier, Name, Side, Small

Tone = Literal["", "good", "bad", "warn", "dim"]


class Headed(Event, frozen=True, tag="heading"):
    text: str


class Narrated(Event, frozen=True, tag="narration"):
    text: Story


class Noted(Event, frozen=True, tag="note"):
    """Something happened to a fighter or, with no `who`, a whole force."""

    side: Side
    name: Name
    text: str
    tone: Tone = ""
    who: Id | None = None
    minor: bool = False
    both: bool = False  # it is the other side's news too


class Learned(Event, frozen=True, tag="experience"):
    side: Side
    name: Name
    gains: tuple[Modifier, ...]
    now: Count
    needed: Count | None  # for its next level


class Rolled(Event, frozen=True, tag="table-rolled"):
    side: Side
    name: Name
    who: Id
    why: str
    dice: tuple[Face, ...]
    modifiers: tuple[Modifier, ...]
    result: str
    text: str = ""
    tone: Tone = ""
    table: Key | None = None
    row: Small = 0  # the lowest total that gives it
