"""The coming turns of fighting, played out in averages for the evaluation.

Blows on one unit are added up before its fate is reckoned, since a Break Test needs two losses in one turn.
"""

from functools import lru_cache

from woth_tui.games.hexbattle.ai import breaking
from woth_tui.games.hexbattle.ai.breaking import GRAIN, at_least
from woth_tui.games.hexbattle.ai.weights import appraise
from woth_tui.games.hexbattle.rules.attacks import melee_targets, shooting_targets
from woth_tui.games.hexbattle.rules.moves import standard_move
from woth_tui.games.hexbattle.rules.state import Position, Stand, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.turns import as_turn_starts
from woth_tui.geometry.arcs import BEARING, FRONT
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import AROUND, spread

MOST_CHARGES = 4  # for want of orders
WORTH_TRYING = 0.75  # of a charge that is possible

Options = list[tuple[int, float]]  # a unit's targets, each with the mean losses that it would cause


class Prospects:
    """What units could do from where they stand, which losses do not change. Each is worked out when first wanted."""

    def __init__(self, pos: Position, rules: Rules) -> None:
        self.pos, self.rules = pos, rules
        self._attacks: dict[int, Options] = {}
        self._charges: dict[int, Options] = {}
        self._reaches: dict[int, int] = {}
        self.fails: dict[int, float] = {}  # Break Tests

    def attacks(self, number: int) -> Options:
        """Its strikes if it is engaged, or else its shots."""
        if (found := self._attacks.get(number)) is None:
            pos, rules, shooting = self.pos, self.rules, number not in self.pos.layout.foes
            targets = shooting_targets(pos, rules, number) if shooting else melee_targets(pos, number)
            found = [(n, appraise(pos, rules, pos.stand(number), pos.stand(n), shooting)[1]) for n in targets]
            self._attacks[number] = found
        return found

    def reach(self, number: int) -> int:
        """Where it could charge to. Shooters make no charges."""
        if (found := self._reaches.get(number)) is None:
            shoots = stats(self.rules, self.pos.units[number]).base.shots
            found = self._reaches[number] = 0 if shoots else standard_move(self.pos, self.rules, number)
        return found

    def charges(self, number: int) -> Options:
        """At a flank if it can reach one."""
        if (found := self._charges.get(number)) is None:
            pos, rules, unit, reach = self.pos, self.rules, self.pos.units[number], self.reach(number)
            found = self._charges[number] = []
            for cell in cells_of(spread(reach) & pos.layout.held[1 - unit.side]):
                foe, beside = pos.stand(pos.layout.at[cell]), reach & AROUND[cell]
                spot = (beside & ~FRONT[cell][foe.facing] or beside).bit_length() - 1
                found.append((foe.unit, appraise(pos, rules, Stand(number, spot, BEARING[spot][cell] // 2), foe)[1]))
        return found


@lru_cache(maxsize=64)
def _slot(*_: object) -> list[Prospects]:
    return []


def prospects(pos: Position, rules: Rules) -> Prospects:
    """One serves all the positions that differ only in losses. Habits may mind anything about a unit."""
    units = pos.units if pos.layout.perked else tuple([unit.effects for unit in pos.units])
    leaders = [(leader.hex, leader.attempted and leader.side != pos.active) for leader in pos.leaders]
    slot = _slot(rules, pos.layout, pos.field, pos.mission, units, *leaders)
    if not slot:
        slot.append(Prospects(pos, rules))
    return slot[0]


@lru_cache(maxsize=16384)
def _fate(strength: int, to_test: int, grains: int, worn: int) -> tuple[float, float]:
    """The chances of being destroyed and of being tested. What earlier turns would have destroyed has been counted."""
    destroyed = at_least(strength, grains + worn) - (at_least(strength, worn) if worn else 0)
    return destroyed, max(at_least(to_test, grains) - destroyed, 0)


class Attrition:
    def __init__(self, pos: Position, rules: Rules) -> None:
        self.pos, self.rules = pos, rules
        self.alive = [1.0] * len(pos.units)
        self.worn = [0.0] * len(pos.units)
        self.blows: dict[int, float] = {}  # this turn's mean losses, by target
        self.charged = 0.0
        self.could = prospects(pos, rules)

    def begin_turn(self, side: int) -> None:
        pos = as_turn_starts(self.pos, side)
        if pos.units != self.pos.units:
            self.pos, self.could = pos, prospects(pos, self.rules)

    def fails(self, number: int) -> float:
        if (chance := self.could.fails.get(number)) is None:
            chance = self.could.fails[number] = breaking.fails(self.pos, self.rules, number)
        return chance

    def falls(self, number: int, mean: float, lost: int = 0) -> float:
        grains, strength = int(mean * GRAIN + 0.5), self.pos.units[number].strength
        destroyed, tested = _fate(strength, self.rules.battle.test_after - lost, grains, int(self.worn[number] * GRAIN))
        return destroyed + tested * self.fails(number) if tested else destroyed

    def best(self, number: int, options: Options) -> tuple[float, int, float]:
        """The gain of a unit's best attack, its target and its mean losses."""
        found, alive = (0.0, -1, 0.0), self.alive
        for target, full in options:
            mean, before = full * alive[number], self.blows.get(target, 0)
            gain = self.falls(target, before + mean) - (self.falls(target, before) if before else 0) + mean / 8
            if gain * alive[target] > found[0]:
                found = gain * alive[target], target, mean
        return found

    def attack(self, number: int, options: Options) -> None:
        if len(options) == 1:
            self.land(options[0][0], options[0][1] * self.alive[number])
        elif options:
            self.land(*self.best(number, options)[1:])

    def land(self, target: int, mean: float) -> None:
        if mean:
            self.blows[target] = self.blows.get(target, 0) + mean

    def whole_turn(self, side: int) -> None:
        pos, could, free = self.pos, self.could, []
        for number in pos.layout.fielded[side]:
            if options := could.attacks(number):
                self.attack(number, options)
            elif number not in pos.layout.foes and pos.units[number].strength > 2:
                free.append(number)
        charges = [self.best(number, options) for number in free if (options := could.charges(number))]
        for gain, target, mean in sorted(charges, reverse=True)[:MOST_CHARGES]:
            self.land(target, mean * WORTH_TRYING)
            self.charged += gain

    def settle(self, lost_already: bool) -> dict[str, float]:
        """End a turn, and say what it did."""
        units = self.pos.units
        kills = wear = 0.0
        shaken = {n: 0.0 for n in self.pos.layout.at.values() if units[n].lost} if lost_already else {}
        for number, mean in (shaken | self.blows).items():
            falls = self.falls(number, mean, units[number].lost if lost_already else 0)
            kills += self.alive[number] * falls
            self.alive[number] *= 1 - falls
            wear += self.alive[number] * mean / (units[number].strength + 1)
            self.worn[number] += mean
        found = {"kills": kills, "wear": wear, "charges": self.charged}
        self.blows, self.charged = {}, 0.0
        return found
