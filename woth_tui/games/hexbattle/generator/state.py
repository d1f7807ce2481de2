"""A scenario in the making: the position that the generator's steps work on."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.engine import play as engine
from woth_tui.engine.values import Name, Side, Value
from woth_tui.games.hexbattle.generator import armies, model
from woth_tui.games.hexbattle.generator.deployment import Deploying
from woth_tui.games.hexbattle.generator.model import Army, PlacedCreature, Scenario, Sector, Terrain, TroopKey, Unit
from woth_tui.games.hexbattle.generator.tables import Generator, ScenarioRules
from woth_tui.games.hexbattle.rules.council import EMPTY, Council
from woth_tui.games.hexbattle.rules.troops import TROOPS, WATER, People
from woth_tui.geometry.grid import bits
from woth_tui.geometry.hexes import BACK_ROWS, BOARD, HALVES, too_close
from woth_tui.scenarios.file import Seed

Phase = Literal["rolls", "rivers", "terrain", "armies", "placing"]
SIDE_NAMES = ("North", "South")


class Force(Value, frozen=True):
    hires: People = "human"  # the mercenaries it may have
    traded: bool = False
    marker: model.HexName | None = None
    council: Council | None = None  # None until it is chosen
    waiting: Annotated[tuple[TroopKey, ...], Meta(max_length=40)] = ()  # recruited, and not yet placed
    units: Annotated[tuple[Unit, ...], Meta(max_length=40)] = ()
    creatures: tuple[PlacedCreature, ...] = ()

    @property
    def size(self) -> int:
        return len(self.waiting) + len(self.units)

    @property
    def pieces(self) -> list[Unit | PlacedCreature]:
        return [*self.units, *self.creatures]

    @property
    def tally(self) -> armies.Tally:
        return armies.tally([*map(TROOPS.__getitem__, self.waiting), *(unit.troop for unit in self.units)])

    @property
    def creatures_waiting(self) -> list[str]:
        waiting = list(self.council.creatures if self.council else ())
        for creature in self.creatures:
            waiting.remove(creature.kind)
        return waiting


class Draft(Value, frozen=True, kw_only=True):
    seed: Seed  # of the computer's taste; the dice have their own
    victory_points: model.Points
    variants: tuple[model.Variant, ...] = ()
    trades: bool = True
    mercenaries: bool = True  # a die is to decide who hires whom
    own_councils: tuple[tuple[Council, ...], tuple[Council, ...]] = ((), ())  # on offer beside the doctrines
    phase: Phase = "rolls"
    active: Side | None = None
    sectors: Annotated[tuple[Sector, ...], Meta(max_length=6)] = ()
    terrain: tuple[Terrain, ...] = ()
    allowance: model.Allowance | None = None
    forces: tuple[Force, Force] = (Force(), Force())
    first: Side = 0
    name: Name | None = None  # given last of all

    def hexes(self, *kinds: str) -> int:
        """The hexes with one of these kinds of terrain, or with any."""
        index = BOARD.index
        return bits([index[terrain.hex] for terrain in self.terrain if not kinds or terrain.kind in kinds])

    def changing(self, side: int, **changes: object) -> "Draft":
        force = replace(self.forces[side], **changes)
        return replace(self, forces=(self.forces[0], force) if side else (force, self.forces[1]))

    def terms(self, side: int, table: Generator) -> armies.Terms:
        force = self.forces[side]
        allowance = (self.allowance or 0) - (1 if force.traded else 0)
        return armies.terms_of(table, allowance, force.hires, "mercenary-costs" in self.variants)

    def deploying(self, table: Generator) -> list[Deploying]:
        water, index = self.hexes(*WATER), BOARD.index
        units = [bits([index[unit.hex] for unit in force.units]) for force in self.forces]
        held = [units[side] | bits([c.cell for c in force.creatures]) for side, force in enumerate(self.forces)]
        sides = []
        for side, force in enumerate(self.forces):
            free = BACK_ROWS[side] & ~water & ~held[side] & ~too_close(held[1 - side], table.gap)
            sides.append(Deploying.of(units[side], len(force.waiting), len(force.creatures_waiting), free, table))
        return sides

    def scenario(self) -> Scenario:
        """The scenario so far, with its terrain and units in reading order."""
        north, south = (
            Army(tuple(sorted(f.units, key=lambda unit: unit.cell)), f.council or EMPTY, f.creatures, f.marker)
            for f in self.forces
        )
        return Scenario(
            name=self.name or "Unnamed",
            seed=self.seed,
            victory_points=self.victory_points,
            first_turn=HALVES[self.first],
            allowance=self.allowance,
            variants=self.variants,
            sectors=self.sectors,
            terrain=tuple(sorted(self.terrain, key=lambda terrain: terrain.cell)),
            armies=model.Armies(north, south),
        )


Play = engine.Play[Draft, ScenarioRules]
