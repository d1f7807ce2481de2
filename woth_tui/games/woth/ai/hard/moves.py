"""Where `hard` goes. Each reason for a move is a set of cells with a worth, so every cell in reach is weighed."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from woth_tui.games.woth.ai.forecast import striking_range
from woth_tui.games.woth.ai.habits import habit_cells, habit_value
from woth_tui.games.woth.ai.hard.outlook import Outlook, around
from woth_tui.games.woth.ai.matchups import MOST_FOUGHT
from woth_tui.games.woth.ai.moves import HAZARD, best_first
from woth_tui.games.woth.rules.hits import rush_range
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import BIT, CONTACT, TABLE, gap2, spread

Reasons = Iterator[tuple[int, float]]  # some cells, and what it is worth to end a move in one
SPOT, PLACE = 9, 21  # cells: few enough to be closed to the enemy, and few enough to make for the middle of
HALF_MOVES = 6  # how far off an errand still pulls
HIDING = 0.1  # for standing in terrain, with a perk that makes it cover
_middle = lru_cache(maxsize=256)(TABLE.middle)


class Move:
    """One figure's. `waiting` are the friends that have yet to Rush."""

    def __init__(self, outlook: Outlook, who: int, rushing: bool, waiting: Collection[int]) -> None:
        self.outlook, self.who, self.rushing, self.waiting = outlook, who, rushing, waiting
        self.pos, self.weights, self.figure = outlook.pos, outlook.weights, outlook.pos.figures[who]
        self.stride = self.inches(who)
        self.settled = bits(self.cell(each) for each in outlook.friends if each != who and each not in waiting)
        self.prey = self._prey()

    def cell(self, who: int) -> int:
        return self.pos.figures[who].cell

    def inches(self, who: int) -> int:
        return rush_range(self.pos, self.outlook.rules, who)

    def _prey(self) -> list[tuple[float, int]]:
        """The gain of each Scrap that is worth having, and the enemy's cell; the best first."""
        found = []
        for enemy in self.outlook.enemies:
            figure = self.pos.figures[enemy]
            helpers = min((CONTACT[figure.cell] & self.settled).bit_count(), MOST_FOUGHT)
            gain = self.outlook.attack(self.who, enemy, (0, helpers)) * self.weights.pile**helpers
            if gain > 0 and not figure.curled:
                found.append((gain, figure.cell))
        return sorted(found, reverse=True)

    def raids(self) -> Reasons:
        pos, weights, numbers = self.pos, self.weights, self.outlook.rules.numbers
        worth = weights.raid * numbers.raid_points
        if not pos.mission and 0 < numbers.target_score - pos.score[self.figure.side] <= numbers.raid_points:
            worth += weights.raid_finish
        others = 0
        for friend in self.waiting if self.outlook.raids else ():
            others |= striking_range(self.cell(friend), self.inches(friend))
        for piece in self.outlook.raids:
            touching = pos.terrain.touching[piece]
            shared = weights.raid_shared if others & pos.terrain.inside[piece] else 0
            yield touching & ~BIT[self.figure.cell], worth - shared * numbers.raid_points
            yield around(touching, self.stride) & ~touching, weights.raid_next * numbers.raid_points

    def fights(self) -> Reasons:
        attacks = self.figure.side == self.pos.active and not self.figure.sitting_out
        touched = stalked = 0
        for gain, cell in self.prey:
            contact, near = CONTACT[cell], striking_range(cell, self.stride)
            if attacks:
                yield contact & ~touched, gain
                yield contact & touched, gain * self.weights.second_fight
            yield near & ~stalked, gain * self.weights.stalk
            touched, stalked = touched | contact, stalked | near

    def dangers(self) -> Reasons:
        """The enemy's reply. One of them will be Enraged, and so Rush an inch further."""
        outlook, threatened = self.outlook, 0
        awake = [enemy for enemy in outlook.enemies if not self.pos.figures[enemy].discombobulated]
        for risk, enemy in sorted([(outlook.exchange(enemy, self.who), enemy) for enemy in awake], reverse=True):
            if risk > 0:
                reach = striking_range(self.cell(enemy), self.inches(enemy) + 1)
                yield reach & ~threatened, -risk * self.weights.danger
                yield reach & threatened, -risk * self.weights.more_danger
                threatened |= reach
        price = max(outlook.price(self.who), 0)
        if outlook.orders:
            yield outlook.orders.hazards, -2 * HAZARD - 0.4 * price
        if any(perk.stat == "hide" and perk.value > 0 for perk in self.figure.perks):
            yield self.pos.terrain.everything, HIDING * (1 + price)

    def errand(self) -> Reasons:
        if (errand := self.outlook.errands.get(self.who)) is None or self.pos.mission is None:
            return
        weights, goal, weight = self.weights, errand.cells, errand.weight
        yield goal, weight * (weights.arrive + (0 if goal & self.settled else weights.first))
        engaged = spread(bits(map(self.cell, self.outlook.enemies)))
        yield goal & ~engaged, weight * weights.clear * (1 + self.figure.blood)
        if goal.bit_count() <= SPOT:
            if goal.bit_count() > 1:
                yield BIT[_middle(goal)], weight * weights.centre
            for cell in cells_of(goal & ~spread(self.settled)):
                yield CONTACT[cell], weight * weights.deny
        for halves in range(1, HALF_MOVES + 1):
            yield around(goal, halves * self.stride // 2), weight * (weights.half_move if halves % 2 else weights.move)
        turns = self.pos.mission.plan.turns - self.pos.turn
        rushes_left = (turns if self.figure.side == self.pos.active else turns + 1) // 2
        yield around(goal, rushes_left * self.stride), weight * weights.in_time

    def regions(self, cells: int) -> dict[float, int]:
        """These cells, by their worth."""
        parts = [(cells, 0.0)]
        for reasons in (self.raids(), self.fights(), self.dangers(), self.errand()):
            for where, worth in reasons:
                if worth and (where := where & cells):
                    inside = [(part & where, so_far + worth) for part, so_far in parts if part & where]
                    parts = inside + [(rest, so_far) for part, so_far in parts if (rest := part & ~where)]
        found: dict[float, int] = {}
        for part, worth in parts:
            found[worth] = found.get(worth, 0) | part
        return found

    def bearing(self) -> tuple[int, int]:
        """What decides between cells of the same worth: a cell, and 1 to be near it or -1 to be far."""
        here, outlook = self.figure.cell, self.outlook

        def nearest(cells: int) -> int:
            return min(cells_of(cells), key=lambda cell: gap2(cell, here), default=here)

        enemies = bits(map(self.cell, outlook.enemies))
        if errand := outlook.errands.get(self.who):
            return _middle(errand.cells) if errand.cells.bit_count() <= PLACE else nearest(errand.cells), 1
        if outlook.guarded(self.who):
            return nearest(enemies), -1
        if outlook.raids:
            return nearest(bits(_middle(self.pos.terrain.inside[piece]) for piece in outlook.raids)), 1
        return self.prey[0][1] if self.prey else nearest(enemies), 1

    def best(self, reach: int, count: int) -> list[int]:
        """So many cells to end in, each for different reasons, the best first. Its own may be among them."""
        outlook, (mark, way) = self.outlook, self.bearing()
        regions = self.regions(reach | BIT[self.figure.cell])
        worths = sorted(regions, reverse=True)[: None if outlook.habits else count]
        cells = {min(cells_of(regions[worth]), key=lambda cell: way * gap2(cell, mark)): worth for worth in worths}
        if outlook.habits:  # they depend on the very cell
            more = bits(habit_cells(outlook, self.who, reach))
            cells |= {cell: worth for worth in worths for cell in cells_of(regions[worth] & more)}
            for cell in cells:
                cells[cell] += habit_value(outlook, self.who, cell, self.rushing, self.waiting)
        return best_first(cells)[:count]
