"""What the rules of W.O.T.H report. A `by` of None means the table itself, or the figure's own Blood."""

from typing import Literal

from woth_tui.engine.events import Event
from woth_tui.engine.values import Count, Face, Modifier, Side, Small
from woth_tui.games.woth.rules.state import PieceId, Who
from woth_tui.games.woth.rules.tables import Damage, Death, HabitKey, Overflow, Save, TrickKey
from woth_tui.geometry.square import Cell

Way = Literal["rush", "dodge", "thrown", "dragged"]


class SetUpRolled(Event, frozen=True, tag="set-up-rolled"):
    subject: str
    dice: tuple[Face, ...]
    result: str
    again: bool = False


class Placed(Event, frozen=True, tag="placed"):
    who: Who
    cell: Cell


class Posted(Event, frozen=True, tag="posted"):
    who: Who
    piece: PieceId


class TurnBegan(Event, frozen=True, tag="turn"):
    turn: Count
    side: Side


class Gained(Event, frozen=True, tag="gained"):
    who: Who
    blood: Small  # what it now has
    why: str


class Calmed(Event, frozen=True, tag="calmed"):
    who: Who
    blood: Small


class Lobbed(Event, frozen=True, tag="lobbed"):
    who: Who
    target: Who
    die: Face
    modifiers: tuple[Modifier, ...]
    hidden: bool
    hit: bool


class Moved(Event, frozen=True, tag="moved"):
    who: Who
    start: Cell
    end: Cell
    way: Way


class Collided(Event, frozen=True, tag="collided"):
    who: Who
    into: Who


class Scrapped(Event, frozen=True, tag="scrapped"):
    who: Who
    target: Who
    dice: tuple[Face, Face] | None  # none against a helpless figure
    modifiers: tuple[tuple[Modifier, ...], tuple[Modifier, ...]]
    winner: Who | None


class Saved(Event, frozen=True, tag="saved"):
    who: Who
    by: Who | None
    die: Face | None  # none for a helpless figure
    modifiers: tuple[Modifier, ...]
    result: Save


class Damaged(Event, frozen=True, tag="damaged"):
    who: Who
    by: Who | None
    dice: tuple[Face, ...]
    result: Damage


class Enraged(Event, frozen=True, tag="enraged"):
    who: Who
    die: Face


class Overflowed(Event, frozen=True, tag="too-much-blood"):
    who: Who
    die: Face
    why: str
    result: Overflow


class Switched(Event, frozen=True, tag="switched"):
    who: Who
    side: Side  # its new one


class Killed(Event, frozen=True, tag="killed"):
    who: Who
    by: Who | None
    how: Death
    scorer: Side
    points: Small


class LifeLost(Event, frozen=True, tag="life-lost"):
    who: Who
    by: Who | None
    left: Count  # to spare


class Unswayed(Event, frozen=True, tag="unswayed"):
    """It is Confused, but cannot change sides."""

    who: Who


class Raided(Event, frozen=True, tag="raided"):
    who: Who
    piece: PieceId
    scorer: Side
    points: Small


class EndBegan(Event, frozen=True, tag="end-began"):
    side: Side
    last_turn: Count


class Foretold(Event, frozen=True, tag="omen"):
    dice: tuple[Face, Face]


class Singled(Event, frozen=True, tag="singled-out"):
    """An end-of-turn event has drawn its victim."""

    who: Who
    die: Face
    among: Face


class Rockfall(Event, frozen=True, tag="rockfall"):
    piece: PieceId


class Tricked(Event, frozen=True, tag="trick"):
    who: Who
    trick: TrickKey
    target: Who  # itself, if the trick is aimed at nobody


class HabitActed(Event, frozen=True, tag="habit"):
    who: Who
    habit: HabitKey
    target: Who


class Unharmed(Event, frozen=True, tag="unharmed"):
    """It is hit while curled up, or safe in its shell."""

    who: Who
    by: Who | None
