"""What one side can expect from a turn's Lobs, Scraps and raids."""

from functools import lru_cache
from math import ceil, exp

from msgspec import Struct

from woth_tui.engine.values import Modifier
from woth_tui.games.woth.ai.matchups import MOST_FOUGHT, Attack, Rating
from woth_tui.games.woth.rules.state import Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.turn import Pairs
from woth_tui.geometry.square import CONTACT, spread, within

LEFT_OVER = 0.4  # the share of a side's attacks that are left once they have killed a Chief
NO_ATTACK = Attack()


class Fighter(Struct, gc=False):
    toughness: float
    who: int
    cell: int
    bit: int  # its cell, as a set
    reach: int  # the cells that it could be in contact with after a Rush
    rating: Rating


@lru_cache(maxsize=8192)
def striking_range(cell: int, inches: int) -> int:
    """The cells that a figure could be in contact with after a Rush."""
    return spread(within(cell, inches))


class Volley(Struct, gc=False):
    """What some Lobs come to."""

    gain: float = 0.0
    points: float = 0.0
    risk: float = 0.0
    grunt_kills: float = 0.0
    chief_kills: float = 0.0


@lru_cache(maxsize=8192)
def _best_lob(thrower: Rating, targets: frozenset[Rating], weather: Modifier | None) -> tuple[Attack, float, float]:
    """The Lob that gains most, and the best chances of killing a Grunt and a Chief."""
    best, kills = NO_ATTACK, [0.0, 0.0]
    for target in targets:
        lob = thrower.lob(target, weather)
        if lob > best:
            best = lob
        if lob.kill > kills[target.chief]:
            kills[target.chief] = lob.kill
    return best, kills[0], kills[1]


@lru_cache(maxsize=2048)
def volley(throwers: tuple[Rating, ...], targets: frozenset[Rating], weather: Modifier | None) -> Volley:
    found = Volley()
    for thrower in throwers:
        lob, grunt_kill, chief_kill = _best_lob(thrower, targets, weather)
        found.gain += lob.gain
        found.points += lob.points
        found.risk += lob.risk
        found.grunt_kills += grunt_kill
        found.chief_kills += chief_kill
    return found


def at_least(count: int, rate: float) -> float:
    """The chance of so many kills or more, by the Poisson distribution."""
    if count <= 0:
        return 1
    fewer = term = exp(-rate)
    for number in range(1, count):
        term *= rate / number
        fewer += term
    return 1 - fewer


class Forecast(Struct, gc=False):
    """A side's Lobs, and a running sum of its Scraps and raids."""

    lobs: Volley
    contacts: float = 0.0  # what the Scraps gain, of figures that stay where they are
    rushes: float = 0.0  # and of those that have yet to Rush
    points: float = 0.0  # that the Scraps score...
    risk: float = 0.0  # ...and give away
    grunt_kills: float = 0.0
    chief_kills: float = 0.0
    raid_points: int = 0

    def add_rushes(self, attackers: list[Fighter], targets: list[Fighter]) -> None:
        """Each goes for the first of the targets that it can reach, if that gains anything."""
        for attacker in attackers:
            for target in targets:
                if attacker.reach & target.bit:
                    if (scrap := attacker.rating.scrap(target.rating, 0)).gain > 0:
                        self.rushes += scrap.gain
                        self._count(scrap, target)
                    break

    def add_contacts(self, attackers: list[Fighter], targets: list[Fighter], fought: Pairs = ()) -> None:
        """Each fights every enemy that it touches, if that gains anything."""
        victims = [victim for _, victim in fought]
        for attacker in attackers:
            contact, share = CONTACT[attacker.cell], 1.0
            for target in targets:
                if contact & target.bit and (attacker.who, target.who) not in fought:
                    scrap = attacker.rating.scrap(target.rating, min(victims.count(target.who), MOST_FOUGHT))
                    if scrap.gain > 0:
                        self.contacts += share * scrap.gain
                        self._count(scrap, target)
                        victims.append(target.who)
                        share /= 3

    def _count(self, scrap: Attack, target: Fighter) -> None:
        self.points += scrap.points
        self.risk += scrap.risk
        if target.rating.chief:
            self.chief_kills += scrap.kill
        else:
            self.grunt_kills += scrap.kill

    def add_raids(self, pos: Position, rules: Rules, side: int, raiders: list[Fighter]) -> None:
        """The pieces that these figures could raid in one Rush."""
        if pos.raids[side]:
            reach = pieces = 0
            for raider in raiders:
                reach |= raider.reach
            for piece in pos.raids[side]:
                if reach & pos.terrain.inside[piece] and pieces < len(raiders):
                    pieces += 1
            self.raid_points = pieces * rules.numbers.raid_points

    def chance_of(self, rules: Rules, points: int) -> float:
        """Roughly the chance of scoring so much: by killing Grunts, or a Chief first."""
        need, each = points - self.raid_points, rules.grunt.points or 1
        grunts, chiefs = self.grunt_kills + self.lobs.grunt_kills, self.chief_kills + self.lobs.chief_kills
        after_chief = at_least(ceil((need - rules.chief.points) / each), grunts * LEFT_OVER)
        return max(at_least(ceil(need / each), grunts), (1 - exp(-chiefs)) * after_chief)
