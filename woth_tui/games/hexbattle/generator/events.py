"""What happens while a scenario is made."""

from typing import Annotated

from msgspec import Meta

from woth_tui.engine.events import Event
from woth_tui.engine.values import Face, Name, Side
from woth_tui.games.hexbattle.generator.model import Allowance, Sector, TroopKey
from woth_tui.games.hexbattle.generator.tables import Tradable
from woth_tui.games.hexbattle.rules.troops import Ground
from woth_tui.geometry.hexes import Hex


class SectorRolled(Event, frozen=True, tag="sector-rolled"):
    sector: Sector


class SectorContested(Event, frozen=True, tag="sector-contested"):
    sector: Sector
    die: Face


class TerrainPlaced(Event, frozen=True, tag="terrain-placed"):
    side: Side
    cell: Hex
    kind: Ground


class AllowanceSet(Event, frozen=True, tag="allowance-set"):
    dice: Annotated[tuple[Face, ...], Meta(max_length=1)]
    units: Allowance


class DwarvesWon(Event, frozen=True, tag="dwarves-won"):
    side: Side


class Traded(Event, frozen=True, tag="traded"):
    side: Side
    kind: Tradable


class MarkerPlaced(Event, frozen=True, tag="marker-placed"):
    side: Side
    cell: Hex


class Recruited(Event, frozen=True, tag="recruited"):
    side: Side
    troop: TroopKey


class CouncilChosen(Event, frozen=True, tag="council-chosen"):
    side: Side
    name: Name


class UnitPlaced(Event, frozen=True, tag="unit-placed"):
    side: Side
    cell: Hex
    troop: TroopKey


class CreaturePlaced(Event, frozen=True, tag="creature-placed"):
    side: Side
    cell: Hex
    name: Name


class FirstTurnChosen(Event, frozen=True, tag="first-turn-chosen"):
    side: Side
    first: Side
