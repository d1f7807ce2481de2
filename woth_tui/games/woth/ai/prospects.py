"""What a side can expect from its Lobs, Scraps and raids, worked out from tables of each kind of figure."""

from functools import lru_cache
from math import ceil, exp

from woth_tui.engine.values import bonus, total
from woth_tui.games.woth.ai.gains import Sort, example, gains
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.odds import lob_faces
from woth_tui.games.woth.rules.state import Figure, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.turn import Pairs, fighting_modifiers, rush_inches
from woth_tui.geometry.square import CONTACT, spread, within

SURVIVES = 0.7  # roughly the chance that a figure is still there to fight after a Scrap
MOST_FOUGHT = 2
LEFT_OVER = 0.4  # the share of a side's attacks that are left once they have killed a Chief


def points(rules: Rules, figure: Figure) -> int:
    return (rules.chief if figure.chief else rules.grunt).points


def worth(rules: Rules, figure: Figure) -> float:
    """To p1, in points. Self-play prizes Blood less than `normal` does, and fears a full figure more."""
    if figure.dead:
        return -points(rules, figure)
    room = limit(rules, figure) - figure.blood
    power = (0.5 * figure.blood + 0.6 * figure.chief) * (0.6 if figure.blinded else 1)
    peril = points(rules, figure) * (0.75 if room <= 0 else 0.2 if room == 1 else 0)
    value = 1.1 + power - peril - 0.2 * (figure.crippled + figure.blinded) - figure.discombobulated
    return -value if figure.side else value


def alive(rules: Rules, figure: Figure) -> float:
    return not figure.dead


class Kind:
    """What is known of a sort of figure, alone and against each other sort. It is worked out once."""

    def __init__(self, rules: Rules, sort: Sort, helpless: bool) -> None:
        figure = example(sort)
        self.rules, self.sort, self.helpless = rules, sort, helpless
        self.chief, self.points, self.inches = figure.chief, points(rules, figure), rush_inches(rules, figure)
        self.token = -gains(rules, worth).losses(sort)[2]
        rank, room = "chief" if figure.chief else "grunt", limit(rules, figure) - figure.blood
        self.full = room <= 0
        traits = {
            rank: 1,
            f"{rank}-blood": figure.blood,
            f"{rank}-full": self.full,
            f"{rank}-nearly-full": room == 1,
            "blinded": figure.blinded * (1 + figure.blood + figure.chief),
            "crippled": figure.crippled,
        } | {f"{stat}-perk": bonus(figure.perks, stat) for stat in ("lob", "scrap", "save")}
        self.traits = [(name, amount) for name, amount in traits.items() if amount]
        self.against = Matchups(self)


Attack = tuple[float, float, float]  # its gain, its chance of a kill, and the points that it may give away


class Matchup:
    """One kind attacking another: by a Lob, and by a Scrap with a target that has fought 0, 1 or 2 already."""

    __slots__ = ("lob", "scrap")

    def __init__(self, attacker: Kind, target: Kind) -> None:
        rules, pair, thrower = attacker.rules, (attacker.sort, target.sort, target.helpless), example(attacker.sort)
        scales = gains(rules, worth), gains(rules, alive, 0), gains(rules, alive)

        def attack(chance: float, gain: float, kills: float, net_kills: float) -> Attack:
            return chance * gain, chance * kills, chance * (kills - net_kills) * attacker.points

        hits = 0 if thrower.blinded else lob_faces(rules, total(fighting_modifiers(rules, thrower, "lob")), True) / 6
        self.lob = attack(hits, *(scale.hit(*pair) for scale in scales))
        self.scrap = [
            attack(SURVIVES**fought, *(scale.scrap(*pair, 0, fought) for scale in scales))
            for fought in range(MOST_FOUGHT + 1)
        ]


class Matchups(dict[Kind, Matchup]):
    def __init__(self, attacker: Kind) -> None:
        self.attacker = attacker

    def __missing__(self, target: Kind) -> Matchup:
        return self.setdefault(target, Matchup(self.attacker, target))


kind_of = lru_cache(maxsize=2048)(Kind)
Fighter = tuple[int, int, Kind]  # its number, its cell and its kind


@lru_cache(maxsize=8192)
def striking(cell: int, inches: int) -> int:
    """The cells that a figure could be in contact with after a Rush."""
    return spread(within(cell, inches))


@lru_cache(maxsize=8192)
def best_lob(thrower: Kind, targets: frozenset[Kind]) -> tuple[float, float, float, float, float]:
    """The gain, points and risk of the best Lob, and the best chances of killing a Grunt and a Chief."""
    best, kills = (0.0, 0.0, 0.0), [0.0, 0.0]
    for target in targets:
        gain, kill, risk = thrower.against[target].lob
        best, kills[target.chief] = max(best, (gain, kill * target.points, risk)), max(kills[target.chief], kill)
    return *best, kills[0], kills[1]


def at_least(count: int, rate: float) -> float:
    """The chance of so many kills or more, were they as scattered as rare events are."""
    fewer, term = 0.0, exp(-rate)
    for number in range(1, count + 1):
        fewer, term = fewer + term, term * rate / number
    return 1 - fewer


class Prospect:
    """The sum of some attacks. `points` and `risk` are what each side scores if every figure does what gains most;
    `kills` are of Grunts and of Chiefs, if all go for those instead."""

    __slots__ = ("kills", "points", "raided", "risk", "rules")

    def __init__(self, rules: Rules) -> None:
        self.rules, self.points, self.risk, self.raided, self.kills = rules, 0.0, 0.0, 0, [0.0, 0.0]

    def lobs(self, throwers: list[Fighter], targets: frozenset[Kind]) -> float:
        """Add each one's best Lob, and return their gain."""
        gained = 0.0
        for _, _, kind in throwers:
            gain, scored, risk, grunts, chiefs = best_lob(kind, targets)
            gained += gain
            self.points += scored
            self.risk += risk
            self.kills[0] += grunts
            self.kills[1] += chiefs
        return gained

    def scraps(
        self, attackers: list[Fighter], targets: list[Fighter], rushing: bool, crowd: list[int], fought: Pairs = ()
    ) -> float:
        """Likewise for Scraps. `crowd` counts, by figure, the fights picked so far."""
        gained = 0.0
        for who, cell, kind in attackers:
            reach = striking(cell, kind.inches) if rushing else CONTACT[cell]
            best = second = scored = risked = 0.0
            victim, kills = None, [0.0, 0.0]
            for other, where, target in targets:
                if reach >> where & 1 and (who, other) not in fought:
                    gain, kill, risk = kind.against[target].scrap[crowd[other]]
                    if gain > best:
                        best, second, victim, scored, risked = gain, best, other, kill * target.points, risk
                    elif gain > second:
                        second = gain
                    if kill > kills[target.chief]:
                        kills[target.chief] = kill
            self.kills[0] += kills[0]
            self.kills[1] += kills[1]
            if victim is not None:
                crowd[victim] = min(crowd[victim] + 1, MOST_FOUGHT)
                gained += best if rushing else best + second / 3
                self.points += scored
                self.risk += risked
        return gained

    def raids(self, pos: Position, side: int, raiders: list[Fighter]) -> int:
        """Add the pieces that these figures could raid in one Rush, and return their points."""
        if not pos.raids[side]:
            return 0
        reach, touching = 0, pos.terrain.touching
        for _, cell, kind in raiders:
            reach |= within(cell, kind.inches)
        pieces = min(sum([bool(reach & touching[piece]) for piece in pos.raids[side]]), len(raiders))
        self.raided = pieces * self.rules.numbers.raid_points
        return self.raided

    def reaches(self, need: int) -> float:
        """Roughly the chance of scoring so much: by killing Grunts, or a Chief first."""
        need, each, (grunts, chiefs) = need - self.raided, max(self.rules.grunt.points, 1), self.kills
        after_chief = at_least(ceil((need - self.rules.chief.points) / each), grunts * LEFT_OVER)
        return max(at_least(ceil(need / each), grunts), at_least(1, chiefs) * after_chief)
