"""What one side can expect from a turn's Lobs, Scraps and raids."""

from functools import lru_cache
from math import ceil, exp

from msgspec import Struct

from woth_tui.engine.values import Modifier
from woth_tui.games.woth.ai.matchups import MOST_FOUGHT, Attack, Rating
from woth_tui.games.woth.rules.state import Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.turn import Pairs
from woth_tui.geometry.square import BIT, CONTACT, spread, within

LEFT_OVER = 0.4  # the share of a side's attacks that are left once they have killed a Chief
NO_ATTACK = Attack()


class Fighter(Struct, gc=False):
    who: int
    cell: int
    rating: Rating


@lru_cache(maxsize=8192)
def striking_range(cell: int, inches: int) -> int:
    """The cells that a figure could be in contact with after a Rush."""
    return spread(within(cell, inches))


@lru_cache(maxsize=8192)
def best_lob(thrower: Rating, targets: frozenset[Rating], weather: Modifier | None) -> tuple[Attack, float, float]:
    """The Lob that gains most, and the best chances of killing a Grunt and a Chief."""
    best, kills = NO_ATTACK, [0.0, 0.0]
    for target in targets:
        lob = thrower.lob(target, weather)
        best = max(best, lob)
        kills[target.chief] = max(kills[target.chief], lob.kill)
    return best, kills[0], kills[1]


def at_least(count: int, rate: float) -> float:
    """The chance of so many kills or more, by the Poisson distribution."""
    fewer, term = 0.0, exp(-rate)
    for number in range(1, count + 1):
        fewer += term
        term = term * rate / number
    return 1 - fewer


class Forecast(Struct, gc=False):
    """A running sum of attacks. Each `add_` method returns the gain of those that it adds."""

    rules: Rules
    scraps_on: list[int]  # for each figure, the Scraps picked with it so far
    points: float = 0.0  # scored, if every figure does what gains most...
    risk: float = 0.0  # ...and given away
    grunt_kills: float = 0.0  # if all go for Grunts instead
    chief_kills: float = 0.0  # if all go for Chiefs
    raid_points: int = 0

    def add_lobs(self, throwers: list[Fighter], targets: frozenset[Rating], weather: Modifier | None) -> float:
        gain = 0.0
        for thrower in throwers:
            lob, grunt_kill, chief_kill = best_lob(thrower.rating, targets, weather)
            gain += lob.gain
            self.points += lob.points
            self.risk += lob.risk
            self.grunt_kills += grunt_kill
            self.chief_kills += chief_kill
        return gain

    def add_scraps(self, attackers: list[Fighter], targets: list[Fighter], rushing: bool, fought: Pairs = ()) -> float:
        gain = 0.0
        for attacker in attackers:
            reach = striking_range(attacker.cell, attacker.rating.inches) if rushing else CONTACT[attacker.cell]
            best = second = NO_ATTACK
            victim, kills = None, [0.0, 0.0]  # the best chances of killing a Grunt and a Chief
            for target in targets:
                if reach & BIT[target.cell] and (attacker.who, target.who) not in fought:
                    scrap = attacker.rating.scraps(target.rating)[self.scraps_on[target.who]]
                    if scrap.gain > best.gain:
                        best, second = scrap, best
                        victim = target.who
                    elif scrap.gain > second.gain:
                        second = scrap
                    if scrap.kill > kills[target.rating.chief]:
                        kills[target.rating.chief] = scrap.kill
            self.grunt_kills += kills[0]
            self.chief_kills += kills[1]
            if victim is not None:
                self.count_scrap(victim)
                gain += best.gain if rushing else best.gain + second.gain / 3
                self.points += best.points
                self.risk += best.risk
        return gain

    def count_scrap(self, victim: int) -> None:
        if self.scraps_on[victim] < MOST_FOUGHT:
            self.scraps_on[victim] += 1

    def add_raids(self, pos: Position, side: int, raiders: list[Fighter]) -> int:
        """The pieces that these figures could raid in one Rush."""
        if pos.raids[side]:
            reach = 0
            for raider in raiders:
                reach |= within(raider.cell, raider.rating.inches)
            pieces = [piece for piece in pos.raids[side] if reach & pos.terrain.touching[piece]]
            self.raid_points = min(len(pieces), len(raiders)) * self.rules.numbers.raid_points
        return self.raid_points

    def chance_of(self, points: int) -> float:
        """Roughly the chance of scoring so much: by killing Grunts, or a Chief first."""
        need = points - self.raid_points
        each = max(self.rules.grunt.points, 1)
        after_chief = at_least(ceil((need - self.rules.chief.points) / each), self.grunt_kills * LEFT_OVER)
        return max(at_least(ceil(need / each), self.grunt_kills), at_least(1, self.chief_kills) * after_chief)
