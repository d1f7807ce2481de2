"""A mission's orders, as the active figure weighs them."""

from collections.abc import Callable, Iterable, Iterator
from math import exp

from woth_tui.games.deadwars.ai.estimates import firepower, sample
from woth_tui.games.deadwars.ai.weights import Weights
from woth_tui.games.deadwars.rules.danger import can_attack
from woth_tui.games.deadwars.rules.knacks.habits import shelter
from woth_tui.games.deadwars.rules.mission import FACTS
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.state import Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import spread
from woth_tui.scenarios.ai.tactics import Orders

IN_PATH = 3  # steps
GUNNER = 0.6  # a figure whose gun is at least this share of its melee hunts by shooting


class Errands:
    def __init__(self, orders: Orders, pos: Position, rules: Rules, weights: Weights) -> None:
        self.orders, self.pos, self.rules, self.weights = orders, pos, rules, weights
        self.who, kit = pos.acting.figure, profile(rules, pos.actor)
        self.own = orders.errands.get(self.who, [])
        self.stride, self.gun = FACTS.stride(pos, rules, self.who), kit.gun
        self.shyness = 1 + weights.shy * orders.guarded.get(self.who, 0)
        power = firepower(rules, kit)
        self.posts = self._posts() if power.guns >= GUNNER * power.melee else []
        self.keenness = weights.errand * self._keenness(power.guns - power.melee)
        self.here = self._progress(pos.actor.cell)

    def _posts(self) -> list[int]:
        """A cell of each errand that is only a way of getting at an enemy: beside it, or in its path."""
        hunted = [(self.pos.figures[who].cell, weight) for who, weight in self.orders.hunted.items()]
        return [
            next(cell for cell, count in enumerate(steps) if not count)
            for errand, steps in self.own
            if errand.weight <= 1
            and any(errand.cells == spread(1 << at) or (weight >= 1 and steps[at] <= IN_PATH) for at, weight in hunted)
        ]

    def _keenness(self, gunner: float) -> float:
        """How much more than usual the figure cares for its weightiest errand, by what kind of errand that is."""
        if not self.own:
            return 1
        errand, weights = max((errand for errand, _ in self.own), key=lambda errand: errand.weight), self.weights
        if errand.weight > 1:
            return weights.dash
        if self.orders.guarded and errand.weight < 1:
            return weights.escort
        keenness = exp(-weights.gunner_hangs_back * gunner)
        if any(weight >= 1 for weight in self.orders.hunted.values()):
            return keenness * weights.chase
        friends = (self.pos.figures[who] for who in self.pos.standing(self.pos.actor.side) if who != self.who)
        return keenness * weights.relieved ** sum(errand.cells >> friend.cell & 1 for friend in friends)

    def nearest(self, cells: int) -> int:
        """The one of some cells that is nearest to the figure's weightiest errand."""
        _, steps = max(self.own, key=lambda own: own[0].weight)
        return min(cells_of(cells), key=steps.__getitem__)

    def worth(self, who: int) -> float:
        """What the mission adds to a figure's value."""
        hunted, guarded = self.orders.hunted.get(who, 0), self.orders.guarded.get(who, 0)
        return self.weights.hunted * hunted + self.weights.guarded * guarded

    def finishes(self, cell: int) -> bool:
        """The weightiest errands, to escape or deliver, are done on arriving: before any danger can tell."""
        arrives = any(errand.weight > 1 and errand.cells >> cell & 1 for errand, _ in self.own)
        return arrives and cell != self.pos.actor.cell

    def _bears(self, cell: int) -> bool:
        return any(
            can_attack(self.pos, self.gun, cell, self.pos.figures[who].cell)
            and not shelter(self.pos, self.rules, who, cell)
            for who in self.orders.hunted
        )

    def _progress(self, cell: int) -> float:
        """A gun that bears on its quarry is as good as at its post."""
        cells = (cell, *self.posts) if self.posts and self._bears(cell) else (cell,)
        return max(self.orders.cell_value(self.who, each, self.stride) for each in cells)

    def cell_value(self, cell: int) -> float:
        value = self.keenness * (self._progress(cell) - self.here)
        if self.orders.hazards >> cell & 1 and not self.finishes(cell):
            value -= self.weights.hazard * (1 + self.orders.guarded.get(self.who, 0))
        return value

    def cells(self, bands: list[int], posts: Callable[[int], Iterable[int]]) -> Iterator[tuple[int, int]]:
        """More cells worth weighing, each with the number of moves that it takes."""
        hazards = self.orders.hazards
        wary = self.who in self.orders.guarded or hazards >> self.pos.actor.cell & 1
        for moves, band in enumerate(bands, 1):
            found: list[int] = list(sample(band & ~hazards, 6)) if wary else []
            for errand, steps in self.own:
                if there := band & errand.cells:
                    there = there & ~hazards or there
                    found += posts(there)
                elif band:
                    found.append(min(cells_of(band & ~hazards or band), key=steps.__getitem__))
            if self.posts and moves <= 2:
                aimed = bits(cell for cell in sample(band & ~hazards, 16) if self._bears(cell))
                found += posts(aimed) if aimed else ()
            yield from ((cell, moves) for cell in found)
