"""Where the computer puts its units: each hex and facing is scored for the fight it brings and the risks it runs."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf

from woth_tui.games.hexbattle.ai.wariness import Wariness, bold
from woth_tui.games.hexbattle.ai.weights import LIKING, WEIGHTS, Weights, appraise, best_blow, march_distances
from woth_tui.games.hexbattle.rules.abilities.base import NEAR
from woth_tui.games.hexbattle.rules.attacks import can_shoot, flankers, side_struck
from woth_tui.games.hexbattle.rules.habits.catalogue import habits, pinned
from woth_tui.games.hexbattle.rules.moves import allowance, standard_move
from woth_tui.games.hexbattle.rules.orders import Advance
from woth_tui.games.hexbattle.rules.state import Position, Stand, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import BEARING, FRONT, NORTH, SOUTH, in_arc, within
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import AROUND
from woth_tui.scenarios.ai import tactics

# By bearing: the one or two facings that have it in their front arc.
TOWARD = tuple(tuple(dict.fromkeys((bearing // 2, (bearing + 1) // 2 % 6))) for bearing in range(12))


def prize(orders: tactics.Orders | None, enemy: int) -> float:
    """How many times its usual worth a blow on an enemy has."""
    return 1 + WEIGHTS.hunt * orders.hunted.get(enemy, 0) if orders else 1


class Facings(dict[int, tuple[int, ...]]):
    """By hex, the facings worth trying: toward the enemies beside it, or else the nearest. Filled in as asked for."""

    def __init__(self, enemy: int, far: tuple[int, ...], forward: int) -> None:
        self.enemy, self.far, self.forward = enemy, far, forward

    def __missing__(self, cell: int) -> tuple[int, ...]:
        if touching := AROUND[cell] & self.enemy:
            found = tuple({f for enemy in cells_of(touching) for f in TOWARD[BEARING[cell][enemy]]})
        elif self.far[cell] > 5 or not self.enemy:
            found = (self.forward,)
        else:
            distance = 0
            while not (nearest := within(cell, distance) & self.enemy):
                distance += 1
            found = TOWARD[BEARING[cell][next(cells_of(nearest))]]
        self[cell] = found
        return found


facings_toward = lru_cache(maxsize=8)(Facings)  # the enemy stands still for a whole turn


class MoveScorer:
    """The field as one side sees it."""

    weights: Weights = WEIGHTS

    def __init__(self, pos: Position, rules: Rules, side: int) -> None:
        self.pos, self.rules, self.side = pos, rules, side
        layout = pos.layout
        self.enemy = layout.held[1 - side]
        self.forward = NORTH if side else SOUTH
        self.orders = tactics.orders(pos, side)
        self.scoring = self.orders is None or self.orders.scoring
        self.marker = pos.armies[1 - side].marker if self.scoring else None
        self.far = march_distances(self.enemy, pos.impassable)
        self.pace = WEIGHTS.approach * (1 + WEIGHTS.haste * pos.round)
        self.facings = facings_toward(self.enemy, self.far, self.forward)
        self.reaches = {n: standard_move(pos, rules, n) for n in layout.fielded[1 - side] if not pinned(pos, n)}
        self.threat = self.twice = 0  # where an enemy could stand next turn, and where two could
        for reach in self.reaches.values():
            self.twice |= self.threat & reach
            self.threat |= reach
        self.backing = 0  # behind an engaged friend, where a Support ability can use it
        if any(LIKING[key].from_behind for leader in pos.leaders if leader.side == side for key in leader.abilities):
            for friend in (pos.units[n] for n in layout.fielded[side] if n in layout.foes):
                self.backing |= within(friend.hex, NEAR) & in_arc(friend.hex, friend.facing, "rear")
        any_habits = layout.perked and any(map(habits, pos.units))
        self.wariness = Wariness(pos, rules, side) if any_habits else None
        self._best: dict[tuple[int, int], dict[int, float]] = {}
        self._now: dict[int, float] = {}
        self._fights: dict[tuple[int, int, int], float] = {}
        self._busy: dict[int, float] = {}

    def best(self, number: int, cells: int) -> dict[int, float]:
        """Each hex's score, at its best facing."""
        if (number, cells) not in self._best:
            facings = self.facings
            self._best[number, cells] = self.rate(number, [(cell, facings[cell]) for cell in cells_of(cells)])
        return self._best[number, cells]

    def score(self, number: int, cell: int, facing: int) -> float:
        return self.rate(number, [(cell, (facing,))])[cell]

    def rate(self, number: int, places: Iterable[tuple[int, tuple[int, ...]]]) -> dict[int, float]:
        """The score of each of some hexes, at the best of the facings that come with it."""
        pos, w, pace, enemy, threat = self.pos, WEIGHTS, self.pace, self.enemy, self.threat
        unit, layout, grounds = pos.units[number], pos.layout, pos.field.ground
        base, frailty = stats(self.rules, unit).base, 8 / (unit.strength + 2)
        friends, faced = layout.held[self.side] & ~(1 << unit.hex), layout.fronts[1 - self.side]
        found = {}
        for cell, facings in places:
            far, beside, ground, most = self.far[cell], AROUND[cell], grounds.get(cell), -inf
            if base.shots:  # shooters hang back at their range
                approach = -pace * abs(far - base.range + 0.6)
            elif unit.strength > 2 or not self.scoring:
                approach = -pace * far
            else:  # a unit that is nearly gone is a point to keep from the enemy
                approach = pace * min(far, 4)
            for facing in facings:
                value, front = approach, FRONT[cell][facing]
                if self.orders:
                    value = self.on_mission(self.orders, Stand(number, cell, facing), value)
                if self.wariness:
                    value += self.wariness.score(Stand(number, cell, facing))
                if ground == "ford":
                    value -= w.ford
                elif ground and far < 5 and ground in ("hill", "rampart"):
                    value += w.hill
                if cell == self.marker:
                    value += w.marker
                if facing == self.forward:
                    value += w.forward
                sides = beside ^ front
                if shoulders := (sides & friends).bit_count():
                    value += w.shoulder if shoulders == 1 else 2 * w.shoulder
                if sides & threat:
                    value -= w.exposed * frailty * (1.5 if beside & self.twice else 1)
                if front & enemy or faced >> cell & 1:
                    key = (number, cell, front & enemy)
                    if key not in self._fights:
                        self._fights[key] = self.fight(Stand(number, cell, facing))
                    value += self._fights[key]
                else:
                    if beside & threat:
                        value -= w.charged * frailty * (2 if beside & self.twice else 1)
                    if self.backing >> cell & 1:
                        value += w.backing
                    if base.shots and within(cell, base.range) & enemy:
                        value += w.shot * self.best_shot(Stand(number, cell, facing))
                if value > most:
                    most = value
            found[cell] = most
        return found

    def best_shot(self, me: Stand) -> float:
        pos = self.pos
        targets = can_shoot(pos, self.rules, me)
        return max([self.worth(me, pos.stand(n), True) for n in targets]) if targets else 0

    def on_mission(self, orders: tactics.Orders, me: Stand, approach: float) -> float:
        """What a hex is worth to the mission. A unit with a part in that cares less for closing with the enemy."""
        w, number, cell = self.weights, me.unit, me.hex
        urgency = max((errand.weight for errand, _ in orders.errands.get(number, ())), default=0)
        guarded = orders.guarded.get(number, 0)
        if guarded and bold(self.pos.units[number]):
            guarded = 0
        value = 0 if guarded else approach * max(1 - urgency, 0.2)
        value += w.errand * orders.cell_value(number, cell, allowance(self.pos, self.rules, number))
        if orders.hazards >> cell & 1:
            value -= w.hazard * (1 + guarded)
        shy = w.guard * guarded + w.halted * max(urgency - 1, 0)
        if FRONT[cell][me.facing] & self.enemy or self.pos.layout.fronts[1 - self.side] >> cell & 1:
            value -= shy + 2 * w.guard * guarded
        elif AROUND[cell] & self.threat:
            value -= shy / 3 + w.guard * guarded / 2
        if guarded and not urgency:
            value += w.guard * guarded * min(self.far[cell], 6) / 4
        return value

    def worth(self, by: Stand, at: Stand, shooting: bool = False) -> float:
        """Of one of this side's attacks."""
        value = appraise(self.pos, self.rules, by, at, shooting)[0]
        return value * prize(self.orders, at.unit) if self.orders else value

    def fight(self, me: Stand) -> float:
        pos, rules, w = self.pos, self.rules, WEIGHTS
        front = FRONT[me.hex][me.facing]
        strike = value = 0.0
        for cell in cells_of(AROUND[me.hex] & self.enemy):
            foe = pos.stand(pos.layout.at[cell])
            ahead = front >> cell & 1
            if not ahead and not FRONT[cell][foe.facing] >> me.hex & 1:
                continue
            if ahead or not front & self.enemy:
                strike = max(strike, self.worth(me, foe))
            enemy, reply = pos.units[foe.unit], appraise(pos, rules, foe, me)[0]
            if pos.layout.foes.get(foe.unit) in (None, [me.unit]):
                value += (w.silence if stats(rules, enemy).base.shots else 0) - w.struck * reply
            else:
                value -= w.shared * reply
                if side_struck(enemy, foe, me.hex) != "front" and not flankers(pos, foe):
                    if foe.unit not in self._busy:
                        self._busy[foe.unit] = best_blow(pos, rules, foe.unit, False)
                    value += w.pin * self._busy[foe.unit]
        return value + w.strike * strike

    def now(self, number: int) -> float:
        if number not in self._now:
            unit = self.pos.units[number]
            self._now[number] = self.score(number, unit.hex, unit.facing)
        return self._now[number]

    def gain(self, number: int) -> float:
        """What the best Standard Move would add."""
        return max(self.best(number, standard_move(self.pos, self.rules, number)).values()) - self.now(number)

    def line_gains(self, advances: Sequence[Advance]) -> dict[Advance, float]:
        steps = {step for advance in advances for step in zip(*advance, strict=True)}
        gains = {(n, cell): self.score(n, cell, self.pos.units[n].facing) - self.now(n) for n, cell in steps}
        return {advance: sum(gains[step] for step in zip(*advance, strict=True)) for advance in advances}
