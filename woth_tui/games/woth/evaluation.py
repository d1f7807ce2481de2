"""Measures of how p1 stands against p2. content/woth/evaluation.toml weighs them into a chance of winning.

Most of a position's worth lies in what is about to happen, so the measures follow the turn: what the side to play
can still gain from its Lobs and Scraps, and what the other side can gain in reply.
"""

from collections import defaultdict
from functools import lru_cache
from math import log, sqrt, tanh

from woth_tui.engine.values import bonus, total
from woth_tui.games.woth.blood import limit
from woth_tui.games.woth.gains import Sort, example, gains, sort_of
from woth_tui.games.woth.odds import lob_faces
from woth_tui.games.woth.state import Figure, Position, Woth
from woth_tui.games.woth.tables import Rules
from woth_tui.games.woth.tactics import worth
from woth_tui.games.woth.turn import Enrage, Lobs, Pairs, Rushes, Scraps, fighting_modifiers, rush_inches
from woth_tui.geometry.square import CONTACT, spread, within

SURVIVES = 0.7  # roughly the chance that a figure is still there to fight after a Scrap
MOST_FOUGHT = 2


def points_only(rules: Rules, figure: Figure) -> float:
    return -figure.dead * (rules.chief if figure.chief else rules.grunt).points


class Kind:
    """What is known of a sort of figure, alone and against each other sort. It is worked out once."""

    def __init__(self, rules: Rules, sort: Sort, helpless: bool) -> None:
        figure = example(sort)
        self.rules, self.sort, self.helpless = rules, sort, helpless
        self.inches = rush_inches(rules, figure)
        self.token = -gains(rules, worth).losses(sort)[2]
        self.full = figure.blood >= limit(rules, figure)
        rank, room = "chief" if figure.chief else "grunt", limit(rules, figure) - figure.blood
        traits = {
            rank: 1,
            f"{rank}-blood": figure.blood,
            f"{rank}-full": room <= 0,
            f"{rank}-nearly-full": room == 1,
            "blinded": figure.blinded * (1 + figure.blood + figure.chief),
            "crippled": figure.crippled,
        } | {f"{stat}-perk": bonus(figure.perks, stat) for stat in ("lob", "scrap", "save")}
        self.traits = [(name, amount) for name, amount in traits.items() if amount]
        self.against = Matchups(self)


class Matchup:
    """What one kind gains by attacking another, and the points that it scores: by a Lob, and by a Scrap with a target
    that has fought 0, 1 or 2 already."""

    __slots__ = ("lob", "lob_points", "scrap", "scrap_points")

    def __init__(self, attacker: Kind, target: Kind) -> None:
        rules, pair = attacker.rules, (attacker.sort, target.sort, target.helpless)
        gain, points, thrower = gains(rules, worth), gains(rules, points_only, 0), example(attacker.sort)
        hits = 0 if thrower.blinded else lob_faces(rules, total(fighting_modifiers(rules, thrower, "lob")), True) / 6
        self.lob, self.lob_points = hits * gain.hit(*pair), hits * points.hit(*pair)
        self.scrap, self.scrap_points = (
            [scale.scrap(*pair, 0, fought) * SURVIVES**fought for fought in range(MOST_FOUGHT + 1)]
            for scale in (gain, points)
        )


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


def lobs(throwers: list[Fighter], targets: list[Kind]) -> tuple[float, float]:
    """The gain and the points from each one's best Lob."""
    gain = points = 0.0
    for _, _, kind in throwers:
        best = most = 0.0
        for target in targets:
            matchup = kind.against[target]
            if matchup.lob > best:
                best = matchup.lob
            if matchup.lob_points > most:
                most = matchup.lob_points
        gain += best
        points += most
    return gain, points


def scraps(
    attackers: list[Fighter], targets: list[Fighter], rushing: bool, crowd: list[int], fought: Pairs = ()
) -> tuple[float, float]:
    """The gain and the points from each one's best Scrap. `crowd` counts, by figure, the fights picked so far."""
    gain = points = 0.0
    for who, cell, kind in attackers:
        reach = striking(cell, kind.inches) if rushing else CONTACT[cell]
        best, second, most, victim = 0.0, 0.0, 0.0, None
        for other, where, target in targets:
            if reach >> where & 1 and (who, other) not in fought:
                matchup, earlier = kind.against[target], crowd[other]
                if (value := matchup.scrap[earlier]) > best:
                    best, second, victim = value, best, other
                elif value > second:
                    second = value
                if matchup.scrap_points[earlier] > most:
                    most = matchup.scrap_points[earlier]
        if victim is not None and crowd[victim] < MOST_FOUGHT:
            crowd[victim] += 1
        gain += best if rushing else best + second / 3
        points += most
    return gain, points


def raids(pos: Position, side: int, raiders: list[Fighter]) -> int:
    """How many pieces these figures could raid in one Rush."""
    if not pos.raids[side]:
        return 0
    reach, touching = 0, pos.terrain.touching
    for _, cell, kind in raiders:
        reach |= within(cell, kind.inches)
    return min(sum([bool(reach & touching[piece]) for piece in pos.raids[side]]), len(raiders))


def reaching(need: float, expected: float) -> float:
    """Roughly the chance of scoring what is needed."""
    return 0.5 + 0.5 * tanh((expected - need + 0.5) / sqrt(3 * expected + 0.3) * 0.85)


def quiet(play: Woth) -> bool:
    """Between one figure's deed and the next."""
    return isinstance(play.step, Enrage | Lobs | Rushes | Scraps) or not play.pos.turn


def outlook(play: Woth) -> dict[str, float]:
    pos, rules = play.pos, play.rules
    if not pos.turn:
        return {} if pos.undealt else _strengths(pos, rules, 1)
    us, them = pos.active, 1 - pos.active
    step = next((step for step in reversed(play.stack) if isinstance(step, Enrage | Lobs | Rushes | Scraps)), Scraps())
    living: tuple[list[Fighter], list[Fighter]] = [], []
    able: tuple[list[Fighter], list[Fighter]] = [], []
    for who, figure in enumerate(pos.figures):
        if not figure.dead:
            side = figure.side
            fighter = who, figure.cell, kind_of(rules, sort_of(figure), figure.discombobulated and side == them)
            living[side].append(fighter)
            if not (figure.sitting_out if side == us else figure.discombobulated):
                able[side].append(fighter)
    ours, theirs = ([kind for _, _, kind in living[side]] for side in (us, them))

    # The rest of this turn
    crowd, fought = [0] * len(pos.figures), step.fought if isinstance(step, Scraps) else ()
    for _, target in fought:
        crowd[target] = min(crowd[target] + 1, MOST_FOUGHT)
    to_lob = to_rush = able[us]
    if isinstance(step, Lobs):
        to_lob = [fighter for fighter in to_lob if fighter[0] not in step.done]
    elif isinstance(step, Rushes):
        to_lob, to_rush = [], [fighter for fighter in to_rush if fighter[0] not in step.done]
    elif isinstance(step, Scraps):
        to_lob = to_rush = []
    lob_gain, lob_points = lobs(to_lob, theirs)
    standing = [fighter for fighter in able[us] if fighter not in to_rush]
    contact_gain, contact_points = scraps(standing, living[them], False, crowd, fought)
    rush_gain, rush_points = scraps(to_rush, living[them], True, crowd)
    raid_points = raids(pos, us, to_rush) * rules.numbers.raid_points
    coming = lob_points + contact_points + rush_points + raid_points

    # The reply, and the turn after that
    reply_lobs, reply_lob_points = lobs(able[them], ours)
    reply_scraps, reply_scrap_points = scraps(able[them], living[us], True, [0] * len(crowd))
    reply_raids = raids(pos, them, able[them]) * rules.numbers.raid_points
    reply = reply_lob_points + reply_scrap_points + reply_raids
    later_lobs, later_lob_points = lobs(living[us], theirs)
    later_scraps, later_scrap_points = scraps(living[us], living[them], True, [0] * len(crowd))

    sign, target = 1 - 2 * us, rules.numbers.target_score
    need, their_need = target - pos.score[us], target - pos.score[them]
    if pos.last_turn:
        # The scorer can now only win or draw, and all that matters is whether the other side gets there too.
        if need <= 0:
            short, expected, sign, trailing = their_need, reply, sign, living[them]
        else:
            more = later_lob_points + later_scrap_points if pos.last_turn > pos.turn else 0
            short, expected, sign, trailing = need, coming + more, -sign, living[us]
        draw = min(max(reaching(short, expected), 0.01), 0.99)
        when = "last-turn" if pos.last_turn == pos.turn else "ending"
        return {
            when: sign,
            f"{when}-odds": sign * log(2 / draw - 1),
            f"{when}-short": sign * min(short, 8),
            f"{when}-expected": sign * min(expected, 8),
            f"{when}-full": sign * sum([kind.full for kind in (ours if need <= 0 else theirs)]),
            f"{when}-trailing": sign * len(trailing),
        }

    brawl = pos.deployment == "brawl"
    early = min(need, their_need) / target
    found = _strengths(pos, rules, early)
    blast = rules.numbers.blast
    crowds = [sum([1 << cell for _, cell, _ in living[side]]) for side in (0, 1)]
    tinder = [
        sum([(within(cell, blast) & (crowds[0] | crowds[1])).bit_count() - 1 for _, cell, k in living[side] if k.full])
        for side in (us, them)
    ]
    prospects = {
        "to-play": 1,
        "enrage": 1 + max([kind.token for kind in ours], default=0) if isinstance(step, Enrage) else 0,
        "lobs": lob_gain,
        "raids": raid_points,
        "rushes": rush_gain,
        "contacts": contact_gain,
        "coming-points": coming,
        "reply-enrage": max([kind.token for kind in theirs], default=0),
        "reply-lobs": reply_lobs,
        "reply-raids": reply_raids,
        "reply-scraps": reply_scraps,
        "reply-points": reply,
        "later-lobs": later_lobs,
        "later-raids": raids(pos, us, living[us]) * rules.numbers.raid_points - raid_points,
        "later-scraps": later_scraps,
    }
    for name, amount in prospects.items():
        found[name] = sign * amount
        found[f"{name}-early"] = sign * amount * early
    found["tinder"] = sign * (tinder[0] - tinder[1])
    found["idle"] = sign * (len(ours) - len(able[us]))
    found["reply-idle"] = sign * (len(theirs) - len(able[them]))
    found["few-left"] = sign * (1 / (len(ours) or 0.5) - 1 / (len(theirs) or 0.5))
    if not brawl:
        lead = their_need - need
        found["lead"], found["lead-early"] = sign * lead, sign * lead * early
        found["home-stretch"] = sign * (1 / (max(need, 0) + 1) - 1 / (max(their_need, 0) + 1))
        found["gets-there"] = sign * reaching(need, coming)
        found["reply-gets-there"] = sign * reaching(their_need, reply)
        found["both-get-there"] = sign * reaching(need, coming) * reaching(their_need, reply)
        found["unraided"] = (len(pos.raids[0]) - len(pos.raids[1])) * rules.numbers.raid_points
    return found


def _strengths(pos: Position, rules: Rules, early: float) -> dict[str, float]:
    """The figures themselves. They count for more while there is time to use them."""
    found: dict[str, float] = defaultdict(float)
    for figure in pos.figures:
        if not figure.dead:
            for name, amount in kind_of(rules, sort_of(figure), False).traits:
                found[name] += -amount if figure.side else amount
    return found | {f"{name}-early": amount * early for name, amount in found.items()}
