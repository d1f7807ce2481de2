"""What a hex battle reports. Units and leaders are numbers in the position, where each has its lasting `id`."""

from typing import Literal

from woth_tui.engine.events import Event
from woth_tui.engine.values import Count, Face, Key, Modifier, Side, Small
from woth_tui.games.hexbattle.rules.state import LeaderNo, UnitNo
from woth_tui.geometry.arcs import Arc, Facing
from woth_tui.geometry.hexes import Hex

How = Literal["order", "creature", "lateral", "scout", "ambush", "flank", "swap", "relief", "push", "pushed", "blink"]
Cause = Literal["melee", "shooting", "break", "hazard"]
Faces = tuple[Face, ...]


class TurnBegan(Event, frozen=True, tag="turn-began"):
    round: Small
    side: Side


class RoundEnded(Event, frozen=True, tag="round-ended"):
    round: Small
    points: tuple[Count, Count]


class Moved(Event, frozen=True, tag="moved"):
    unit: UnitNo
    start: Hex | None  # None from off the field
    end: Hex
    how: How


class Turned(Event, frozen=True, tag="turned"):
    unit: UnitNo
    hex: Hex
    facing: Facing


class Advanced(Event, frozen=True, tag="advanced"):
    units: tuple[UnitNo, ...]
    ends: tuple[Hex, ...]
    side: Side


class LeaderMoved(Event, frozen=True, tag="leader-moved"):
    leader: LeaderNo
    start: Hex | None
    end: Hex
    joins: UnitNo | None
    displaced: bool = False


class Attempted(Event, frozen=True, tag="attempted"):
    """A leader tried an ability. One that needs no roll has no dice."""

    leader: LeaderNo
    ability: Key
    unit: UnitNo
    other: UnitNo | None
    arc: Arc | None
    cells: tuple[Hex, ...]
    passed: bool
    dice: Faces = ()
    leadership: int = 0
    modifiers: tuple[Modifier, ...] = ()


class Silenced(Event, frozen=True, tag="silenced"):
    """Narrow Frontage keeps this unit out of the fight."""

    unit: UnitNo
    hex: Hex


class Acted(Event, frozen=True, tag="acted"):
    """A unit's habit did something in these hexes."""

    unit: UnitNo
    hex: Hex
    habit: Key
    cells: tuple[Hex, ...]


class Recovered(Event, frozen=True, tag="recovered"):
    unit: UnitNo
    hex: Hex
    amount: Count
    reason: str


class Attacked(Event, frozen=True, tag="attacked"):
    """Dice to hit. A reroll is a second event, which names its reason and counts all the hits so far."""

    unit: UnitNo
    target: UnitNo
    cells: tuple[Hex, Hex]
    shooting: bool
    dice: Faces
    needs: Small
    hits: Count
    base: Small = 0
    modifiers: tuple[Modifier, ...] = ()
    advantage: str = ""
    reroll: str = ""


class Saved(Event, frozen=True, tag="saved"):
    unit: UnitNo
    hex: Hex
    dice: Faces
    needs: Small
    saves: Count
    modifiers: tuple[Modifier, ...] = ()
    reroll: str = ""


class Hurt(Event, frozen=True, tag="hurt"):
    unit: UnitNo
    by: UnitNo | None  # None for a hazard
    hex: Hex
    losses: Count
    left: Count


class Tested(Event, frozen=True, tag="tested"):
    """A Break Test. `leader` bolstered it, or, if there are no dice, rallied the unit."""

    unit: UnitNo
    hex: Hex
    passed: bool
    dice: Faces = ()
    leadership: int = 0
    modifiers: tuple[Modifier, ...] = ()
    leader: LeaderNo | None = None


class Destroyed(Event, frozen=True, tag="destroyed"):
    """`by` struck the last blow, or the last before the unit broke."""

    unit: UnitNo
    by: UnitNo | None
    hex: Hex
    cause: Cause


class Risked(Event, frozen=True, tag="risked"):
    """A joined leader's roll for his life; he dies on `needs` or less."""

    leader: LeaderNo
    by: UnitNo | None
    hex: Hex
    dice: Faces
    needs: Small
    died: bool
