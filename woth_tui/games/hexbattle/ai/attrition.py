"""The coming turns of fighting, played out in averages for the evaluation.

Blows on one unit are added up before its fate is reckoned, since a Break Test needs two losses in one turn.
"""

from functools import lru_cache
from math import comb

from woth_tui.games.hexbattle.rules.abilities.universal import bolster_reach
from woth_tui.games.hexbattle.rules.attacks import attack, break_test, can_shoot, melee_targets, steadied_by
from woth_tui.games.hexbattle.rules.moves import standard_move
from woth_tui.games.hexbattle.rules.state import Position, Stand, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import BEARING, FRONT
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import AROUND, DISTANCE, spread

GRAIN = 20  # mean losses are rounded to so many parts of a Strength, so that their odds can be cached
TYPICAL = 0.25  # the chance that a die wounds
MOST_CHARGES = 4  # for want of orders
WORTH_TRYING = 0.75  # of a charge that is possible


@lru_cache(maxsize=8192)
def at_least(losses: int, grains: int) -> float:
    """The chance of so many losses, from blows with this mean."""
    dice = max(round(grains / GRAIN / TYPICAL), 3)
    wound = grains / GRAIN / dice
    return 1 - sum(comb(dice, n) * wound**n * (1 - wound) ** (dice - n) for n in range(min(losses, dice + 1)))


class Attrition:
    def __init__(self, pos: Position, rules: Rules) -> None:
        self.pos, self.rules = pos, rules
        self.alive = [1.0] * len(pos.units)
        self.worn = [0.0] * len(pos.units)
        self.blows: dict[int, float] = {}  # this turn's mean losses, by target
        self.charged = 0.0
        self._fails: dict[int, float] = {}

    def fails(self, number: int) -> float:
        """The chance that a unit breaks if it is tested, with the best leader at hand to bolster it."""
        if (chance := self._fails.get(number)) is None:
            pos, unit = self.pos, self.pos.units[number]
            test, again = break_test(pos, self.rules, number), 0.0
            reach = bolster_reach(self.rules)
            for index, leader in enumerate(pos.leaders):
                spent = leader.attempted and leader.side != pos.active
                if leader.side != unit.side or leader.hex is None or spent:
                    continue
                near = leader.hex not in pos.layout.at and DISTANCE[leader.hex][unit.hex] <= reach
                if (near or leader.hex == unit.hex) and (second := break_test(pos, self.rules, number, index)):
                    again = max(again, second.chance)
            chance = 0.0 if test is None or steadied_by(unit) is not None else (1 - test.chance) * (1 - again)
            self._fails[number] = chance
        return chance

    def falls(self, number: int, mean: float, lost: int = 0) -> float:
        grains, strength = round(mean * GRAIN), self.pos.units[number].strength
        destroyed = at_least(strength, round((mean + self.worn[number]) * GRAIN))
        if self.worn[number]:  # what earlier turns would have destroyed has been counted
            destroyed -= at_least(strength, round(self.worn[number] * GRAIN))
        tested = at_least(self.rules.battle.test_after - lost, grains)
        return destroyed + max(tested - destroyed, 0) * self.fails(number)

    def best(self, me: Stand, targets: list[int], shooting: bool) -> tuple[float, int, float]:
        """The gain of an attack, its target and its mean losses."""
        pos, found = self.pos, (0.0, -1, 0.0)
        for target in targets:
            blow = attack(pos, self.rules, me, pos.stand(target), shooting)
            mean, before = blow.dice * blow.wounds * self.alive[me.unit], self.blows.get(target, 0)
            gain = self.falls(target, before + mean) - self.falls(target, before) + mean / 8
            found = max(found, (gain * self.alive[target], target, mean))
        return found

    def attack(self, me: Stand, targets: list[int], shooting: bool = False) -> None:
        if targets:
            self.land(*self.best(me, targets, shooting)[1:])

    def land(self, target: int, mean: float) -> None:
        if mean:
            self.blows[target] = self.blows.get(target, 0) + mean

    def whole_turn(self, side: int, charges: bool) -> None:
        pos, layout = self.pos, self.pos.layout
        free = []
        for number in layout.fielded[side]:
            me = pos.stand(number)
            if number in layout.foes:
                self.attack(me, melee_targets(pos, number))
            elif targets := can_shoot(pos, self.rules, me):
                self.attack(me, targets, shooting=True)
            elif charges and pos.units[number].strength > 2:
                free.append(number)
        for gain, target, mean in sorted(map(self.charge, free), reverse=True)[:MOST_CHARGES]:
            self.land(target, mean * WORTH_TRYING)
            self.charged += gain

    def charge(self, number: int) -> tuple[float, int, float]:
        """A free unit's best charge: at a flank if it can reach one."""
        pos, unit, found = self.pos, self.pos.units[number], (0.0, -1, 0.0)
        if stats(self.rules, unit).base.shots:
            return found
        reach = standard_move(pos, self.rules, number)
        for cell in cells_of(spread(reach) & pos.layout.held[1 - unit.side]):
            target, beside = pos.layout.at[cell], reach & AROUND[cell]
            if beside:
                spot = (beside & ~FRONT[cell][pos.units[target].facing] or beside).bit_length() - 1
                found = max(found, self.best(Stand(number, spot, BEARING[spot][cell] // 2), [target], False))
        return found

    def settle(self, lost_already: bool) -> dict[str, float]:
        """End a turn, and say what it did."""
        units = self.pos.units
        kills = wear = 0.0
        shaken = {n: 0.0 for n, unit in enumerate(units) if lost_already and unit.lost and unit.state == "field"}
        for number, mean in (shaken | self.blows).items():
            falls = self.falls(number, mean, units[number].lost if lost_already else 0)
            kills += self.alive[number] * falls
            self.alive[number] *= 1 - falls
            wear += self.alive[number] * mean / (units[number].strength + 1)
            self.worn[number] += mean
        found = {"kills": kills, "wear": wear, "charges": self.charged}
        self.blows, self.charged = {}, 0.0
        return found
