"""What happens in a game of Dead Wars. Figures are indexes into the position's `figures`."""

from typing import Literal

from woth_tui.engine.events import Event
from woth_tui.engine.values import Count, Modifier, Side, Small
from woth_tui.games.deadwars.rules.state import Die, Edge, Who
from woth_tui.games.deadwars.rules.tables import Action, Save, Stat, TrickKey
from woth_tui.geometry.square import Cell

Source = Literal["shot", "melee", "blast", "reap", "hazard", "passed", "repaid"]  # of danger
Cause = Literal["danger", "deadly", "break-away", "trick"]  # of a lost life


class EdgePicked(Event, frozen=True, tag="edge-picked"):
    side: Side
    edge: Edge


class Deployed(Event, frozen=True, tag="deployed"):
    figure: Who
    cell: Cell


class ShrinePlaced(Event, frozen=True, tag="shrine-placed"):
    side: Side
    cell: Cell


class RoundBegan(Event, frozen=True, tag="round-began"):
    round: Small


class Drawn(Event, frozen=True, tag="drawn"):
    figure: Who
    cell: Cell
    danger: Count


class ActionRolled(Event, frozen=True, tag="action-rolled"):
    figure: Who
    cell: Cell
    action: Action
    base: Stat
    modifiers: tuple[Modifier, ...]
    needs: Stat
    dice: tuple[Die, ...]
    gods: Count  # how many of the dice were gods' dice
    ap: Count
    deadly: Count
    breaking_away: bool


class Rerolled(Event, frozen=True, tag="rerolled"):
    figure: Who
    dice: tuple[Die, ...]
    ap: Count
    deadly: Count


class Moved(Event, frozen=True, tag="moved"):
    figure: Who
    action: Action
    start: Cell
    end: Cell
    ap: Count


class Blocked(Event, frozen=True, tag="blocked"):
    figure: Who
    danger: Count
    left: Count
    ap: Count


class Healed(Event, frozen=True, tag="healed"):
    figure: Who
    by: Who
    cell: Cell
    lives: Count  # how many it now has


class Attacked(Event, frozen=True, tag="attacked"):
    figure: Who
    target: Who
    cells: tuple[Cell, Cell]
    source: Source
    weapon: str
    count: Count
    deadly: Count


class SaveRolled(Event, frozen=True, tag="save-rolled"):
    figure: Who
    by: Who
    cell: Cell
    kind: Literal["hard cover", "soft cover", "armour"]
    needs: Save
    modifiers: tuple[Modifier, ...]
    dice: tuple[Die, ...]
    saved: Count
    deadly: bool = False  # against Deadly attacks, not danger


class Endangered(Event, frozen=True, tag="endangered"):
    figure: Who
    by: Who | None
    cell: Cell
    source: Source
    danger: Count
    waiting: Count


class Wounded(Event, frozen=True, tag="wounded"):
    """`by` put the danger there or made the Deadly attack; it may be a friend, or nobody."""

    figure: Who
    by: Who | None
    cell: Cell
    cause: Cause
    lost: Count
    left: Count


class KnockedOut(Event, frozen=True, tag="knocked-out"):
    figure: Who
    by: Who | None
    cell: Cell
    cause: Cause


class StayedDown(Event, frozen=True, tag="stayed-down"):
    figure: Who
    cell: Cell
    die: Die


class GotUp(Event, frozen=True, tag="got-up"):
    figure: Who
    cell: Cell


class Died(Event, frozen=True, tag="died"):
    figure: Who
    by: Who | None  # who knocked it out
    cell: Cell


class ShrineHeld(Event, frozen=True, tag="shrine-held"):
    shrine: Small  # 0 is the centre; the others in the order they were placed
    cell: Cell
    side: Side
    figures: tuple[Who, ...]


class ShrineContested(Event, frozen=True, tag="shrine-contested"):
    shrine: Small
    cell: Cell
    figures: tuple[Who, ...]


class TrickUsed(Event, frozen=True, tag="trick-used"):
    figure: Who
    trick: TrickKey
    other: Who  # the figure itself, if nobody else is concerned
    cells: tuple[Cell, Cell]


class Sprung(Event, frozen=True, tag="sprung"):
    """A figure on Overwatch has seen an enemy move."""

    figure: Who
    target: Who
    cell: Cell


class Dragged(Event, frozen=True, tag="dragged"):
    figure: Who
    start: Cell
    end: Cell


class Raised(Event, frozen=True, tag="raised"):
    figure: Who
    by: Who
    cell: Cell
    lives: Count


class Devoured(Event, frozen=True, tag="devoured"):
    figure: Who
    by: Who
    cell: Cell
    lives: Count  # how many the eater now has


class Swapped(Event, frozen=True, tag="swapped"):
    figure: Who
    other: Who
    cells: tuple[Cell, Cell]  # where the figure was, and is
