"""A mission's orders, as the active figure weighs them."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil, exp, sqrt

from woth_tui.games.deadwars.ai.estimates import approach, arrives, firepower, sample
from woth_tui.games.deadwars.ai.weights import Weights
from woth_tui.games.deadwars.rules.danger import can_attack
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.knacks.habits import shelter
from woth_tui.games.deadwars.rules.mission import FACTS
from woth_tui.games.deadwars.rules.movement import pace, props
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.state import Activation, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import CONTACT, TABLE, gap2, spread
from woth_tui.scenarios.ai import tactics
from woth_tui.scenarios.ai.tactics import Orders
from woth_tui.scenarios.rules.objectives import Carry, Destroy, Escape, Hold, Objective
from woth_tui.scenarios.rules.state import cells_in
from woth_tui.text import fold

IN_PATH = 3  # steps
SAFE = 16  # the inches from the nearest enemy beyond which there is no more to gain by flight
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
        self.breaking = self._pursues(pos.actor.side, Destroy)
        self.holds = self._holds() if weights.place else ()
        self.pickups = self._pickups(pos.actor.side) if weights.getaway else 0
        self.spots = [(cells, value) for cells, value in self._spots() if value]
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

    def _pursues(self, side: int, kind: type[Objective]) -> bool:
        progress = self.pos.mission
        return progress is not None and any(isinstance(each, kind) for each in progress.goals(side).objectives)

    def _holds(self) -> tuple[int, ...]:
        """The places that either side has yet to hold. Like a shrine, each needs only one figure as a round ends."""
        progress = self.pos.mission
        assert progress is not None
        objectives = (*progress.goals(0).objectives, *progress.goals(1).objectives)
        places = [cells_in(TABLE, progress.plan, (each.place,)) for each in objectives if isinstance(each, Hold)]
        return tuple(dict.fromkeys(errand.cells for errand, _ in self.own if errand.cells in places))

    def _pickups(self, side: int) -> int:
        """The cells of the props that lie waiting for a side to carry them off."""
        progress = self.pos.mission
        assert progress is not None
        wanted = {fold(each.prop) for each in progress.goals(side).objectives if isinstance(each, Carry)}
        return bits(
            state.cell
            for prop, state in zip(progress.plan.props, progress.props, strict=True)
            if fold(prop.name) in wanted and state.carrier is None and not state.done
        )

    def _spots(self) -> Iterator[tuple[int, float]]:
        """Cells whose worth comes of this game's own rules, which the orders know nothing of."""
        pos, side, weights = self.pos, self.pos.actor.side, self.weights
        assert pos.mission is not None
        if lying := self._pickups(1 - side):  # nothing can be picked up from under a figure, even a fallen one
            yield lying, weights.squat
        enemies = [pos.figures[who].cell for who in pos.standing(1 - side)]
        beside_props = spread(pos.mission.blocked)
        if self.breaking:  # a figure in contact strikes no blows
            yield beside_props & spread(bits(enemies)), -weights.hinder
        if self._pursues(1 - side, Destroy):
            yield from ((CONTACT[cell], weights.hinder) for cell in enemies if beside_props >> cell & 1)

    def _keenness(self, gunner: float) -> float:
        """How much more than usual the figure cares for its weightiest errand, by what kind of errand that is."""
        if not self.own:
            return 1
        errand, weights = max((errand for errand, _ in self.own), key=lambda errand: errand.weight), self.weights
        if errand.weight > 1:
            return weights.dash
        if self.orders.guarded and errand.weight < 1:
            return weights.escort
        if self.breaking or self.pickups:
            return weights.wreck
        keenness = exp(-weights.gunner_hangs_back * gunner)
        if any(weight >= 1 for weight in self.orders.hunted.values()):
            return keenness * weights.chase
        return keenness * weights.hold if errand.cells in self.holds else keenness

    def gets_away(self, enemy: int) -> float:
        """The chance that an enemy's next activation ends its errand, which it does before any danger can tell."""
        theirs, figure = tactics.orders(self.pos, 1 - self.pos.actor.side), self.pos.figures[enemy]
        ways = [errand.cells for errand, _ in theirs.errands.get(enemy, ()) if errand.weight > 1] if theirs else []
        if not ways:
            return 0
        inches = min(approach(ground(self.pos.terrain), cells).inches[figure.cell] for cells in ways)
        moves = ceil(inches / pace(self.pos, self.rules, Activation(enemy, "sp")))
        return arrives(self.rules, profile(self.rules, figure), moves, 0, 1)

    def nearest(self, cells: int) -> int:
        """The one of some cells that is nearest to the figure's weightiest errand."""
        _, steps = max(self.own, key=lambda own: own[0].weight)
        return min(cells_of(cells), key=steps.__getitem__)

    def worth(self, who: int) -> float:
        """What the mission adds to a figure's value."""
        hunted, guarded = self.orders.hunted.get(who, 0), self.orders.guarded.get(who, 0)
        if hunted and self.weights.straggler:  # it is the last runners who decide an escape
            hunted = max(hunted, self.weights.straggler) if self._pursues(1 - self.pos.actor.side, Escape) else hunted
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
        for cells, worth in self.spots:
            if cells >> cell & 1:
                value += worth
        if self.weights.flee and not self.own and (guarded := self.orders.guarded.get(self.who)):
            gaps = [gap2(cell, self.pos.figures[who].cell) for who in self.pos.standing(1 - self.pos.actor.side)]
            value += self.weights.flee * guarded * (min(sqrt(min(gaps, default=0)), SAFE) - SAFE) / SAFE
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
            for cells, worth in self.spots:
                if there := band & (cells if worth > 0 else spread(props(self.pos)) & ~cells):
                    found += posts(there)
            if self.posts and moves <= 2:
                aimed = bits(cell for cell in sample(band & ~hazards, 16) if self._bears(cell))
                found += posts(aimed) if aimed else ()
            yield from ((cell, moves) for cell in found)
