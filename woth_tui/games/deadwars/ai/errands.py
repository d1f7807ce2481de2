"""A mission's orders, as the active figure weighs them."""

from collections.abc import Iterator

from woth_tui.games.deadwars.ai.estimates import firepower, sample
from woth_tui.games.deadwars.ai.weights import Weights
from woth_tui.games.deadwars.rules.danger import can_attack
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.mission import FACTS
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.state import Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import spread
from woth_tui.scenarios.ai.tactics import Orders

GUNNER = 0.6  # a figure whose gun is at least this share of its melee hunts by shooting


class Errands:
    def __init__(self, orders: Orders, pos: Position, rules: Rules, weights: Weights) -> None:
        self.orders, self.pos, self.weights = orders, pos, weights
        self.who, kit = pos.acting.figure, profile(rules, pos.actor)
        self.own = orders.errands.get(self.who, [])
        self.stride, self.gun = FACTS.stride(pos, rules, self.who), kit.gun
        self.shyness = 1 + weights.shy * orders.guarded.get(self.who, 0)
        power, wanted = firepower(rules, kit), {errand.cells for errand, _ in self.own}
        hunted = [pos.figures[who].cell for who in orders.hunted] if power.guns >= GUNNER * power.melee else []
        self.quarries = [cell for cell in hunted if spread(1 << cell) in wanted]
        self.here = self._progress(pos.actor.cell)

    def worth(self, who: int) -> float:
        """What the mission adds to a figure's value."""
        hunted, guarded = self.orders.hunted.get(who, 0), self.orders.guarded.get(who, 0)
        return self.weights.hunted * hunted + self.weights.guarded * guarded

    def finishes(self, cell: int) -> bool:
        """The weightiest errands, to escape or deliver, are done on arriving: before any danger can tell."""
        arrives = any(errand.weight > 1 and errand.cells >> cell & 1 for errand, _ in self.own)
        return arrives and cell != self.pos.actor.cell

    def _in_sights(self, cell: int) -> list[int]:
        return [quarry for quarry in self.quarries if can_attack(self.pos, self.gun, cell, quarry)]

    def _progress(self, cell: int) -> float:
        """A gun that bears on its quarry is as good as beside it."""
        return max(self.orders.cell_value(self.who, each, self.stride) for each in (cell, *self._in_sights(cell)))

    def cell_value(self, cell: int) -> float:
        value = self.weights.errand * (self._progress(cell) - self.here)
        if self.orders.hazards >> cell & 1 and not self.finishes(cell):
            value -= self.weights.hazard * (1 + self.orders.guarded.get(self.who, 0))
        return value

    def cells(self, bands: list[int]) -> Iterator[tuple[int, int]]:
        """More cells worth weighing, each with the number of moves that it takes."""
        table, hazards = ground(self.pos.terrain), self.orders.hazards
        wary = self.who in self.orders.guarded or hazards >> self.pos.actor.cell & 1
        for moves, band in enumerate(bands, 1):
            found: list[int] = list(sample(band & ~hazards, 6)) if wary else []
            for errand, steps in self.own:
                if there := band & errand.cells:
                    there = there & ~hazards or there
                    found += sample(there & table.hard or there, 2)
                elif band:
                    found.append(min(cells_of(band & ~hazards or band), key=steps.__getitem__))
            if self.quarries and moves <= 2:
                aimed = bits(cell for cell in sample(band & ~hazards, 16) if self._in_sights(cell))
                found += sample(aimed & table.hard or aimed, 2)
            yield from ((cell, moves) for cell in found)
