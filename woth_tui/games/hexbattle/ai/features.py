"""Measures of how p1 stands against p2. content/hex/evaluation.toml weighs them into a chance of winning.

They follow the fighting for three turns, in averages. A turn is counted as lasting until the other side gives an order,
so that answers which end it are judged by the same weights as answers which do not.
"""

from collections import defaultdict
from functools import cache, lru_cache
from math import sqrt

from woth_tui.engine.steps import Step
from woth_tui.engine.values import total
from woth_tui.games.hexbattle.ai.attrition import Attrition, Prospects
from woth_tui.games.hexbattle.ai.weights import march_distances
from woth_tui.games.hexbattle.rules.attacks import flankers
from woth_tui.games.hexbattle.rules.combat import BreakTests, Shoot, Strike, ToHit
from woth_tui.games.hexbattle.rules.orders import Orders
from woth_tui.games.hexbattle.rules.state import Play, Position, Unit, points, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.turns import PHASE_STEPS, StartPhase
from woth_tui.geometry.arcs import FRONT
from woth_tui.geometry.hexes import AROUND, spread

TURNS = ("now", "reply", "next")


def about_to_roll(step: Step) -> bool:
    return type(step) is ToHit and step.hits is None


def measure(play: Play) -> dict[str, float]:
    pos, rules, stack = play.pos, play.rules, play.stack
    over = not pos.round or Orders() in stack
    us = 1 - pos.active if over else pos.active
    if not pos.round:
        us = 1 - pos.first
    fight, found = Attrition(pos, rules), defaultdict[str, float](float)
    could = fight.could  # before any effects end
    for number, turn in enumerate(TURNS):
        side = 1 - us if number % 2 else us
        if number:
            fight.whole_turn(side)
        elif not over:
            _rest_of_turn(fight, stack)
        for name, amount in fight.settle(lost_already=not number and _untested(stack)).items():
            found[f"{turn}-{name}"] = amount if side == us else -amount
        if number < 2:
            fight.begin_turn(1 - side)
    for side, sign in ((us, 1), (1 - us, -1)):
        for name, amount in _standing(pos, rules, side, fight.alive).items():
            found[name] += sign * amount
        for name, amount in _openings(could, side, fight.alive).items():
            found[f"{'next' if side == us else 'reply'}-{name}"] = sign * amount
    scored, conceded = points(pos, us), points(pos, 1 - us)
    found["points"] = scored - conceded
    found["moved-last"] = 1
    found["wins-ties"] = (1 if us != pos.first else -1) * (pos.round / rules.battle.rounds) ** 4

    # A lead is worth the more, the less there is left to play for.
    ours, theirs = scored + found["now-kills"], conceded - found["reply-kills"]
    left = max(min(pos.target - max(ours, theirs), rules.battle.rounds - pos.round + 0.5), 0)
    sign = -1 if us else 1
    spread = sqrt(0.6 + left)
    found["closing"] = ours - conceded if us != pos.first and left < 1 else 0.0
    early, late, features = sign / spread, sign / spread / (1 + left), {}
    for name, amount in found.items():
        features[name], features[_late(name)] = amount * early, amount * late
    return features


@cache
def _late(name: str) -> str:
    return f"{name}-late"


def _untested(stack: list[Step]) -> bool:
    return StartPhase("break") in stack or BreakTests() in stack


def _rest_of_turn(fight: Attrition, stack: list[Step]) -> None:
    pos, rules = fight.pos, fight.rules
    units, foes, could = pos.layout.fielded[pos.active], pos.layout.foes, fight.could
    for waiting in reversed(stack):
        step = PHASE_STEPS.get(waiting.phase) if type(waiting) is StartPhase else waiting
        if type(step) is ToHit:
            blow = step.blow.attack(pos, rules)
            fight.land(step.blow.target, blow.dice * blow.wounds)
        elif type(step) is Shoot or type(step) is Strike:
            for number in units:
                if (number in foes) == (type(step) is Strike) and number not in step.done:
                    fight.attack(number, could.attacks(number))


@lru_cache(maxsize=1024)
def _worth(rules: Rules, unit: Unit) -> tuple[float, float, float, float, float, float, int, int]:
    """Its frailty; its Attacks, armour, shots, speed and fearlessness, weighted by Strength; its range and Move."""
    own = stats(rules, unit)
    base, fit = own.base, sqrt(unit.strength) / 5
    return (
        1 / max(unit.strength, 1),
        fit * (base.attacks + total(own.attacks)) / 3,
        fit * (6 - base.save + total(own.save)) / 2,
        fit * base.shots / 4,
        fit * own.move / 2,
        fit if base.leadership is None else 0,
        max(base.range, 1),
        own.move,
    )


def _openings(could: Prospects, side: int, alive: list[float]) -> dict[str, float]:
    """What a side's next Movement phase could do. A charge at a flank goes on paying after its first blow."""
    pos, found = could.pos, defaultdict[str, float](float)
    units, layout, reached = pos.units, pos.layout, 0
    flanks = {n: AROUND[units[n].hex] & ~FRONT[units[n].hex][units[n].facing] for n in layout.fielded[1 - side]}
    for number in layout.fielded[side]:
        if number in layout.foes or not (reach := could.reach(number)):
            continue
        reached |= reach
        if spread(reach) & layout.held[1 - side]:
            found["chargers"] += alive[number]
            if open_ := [n for n, cells in flanks.items() if cells & reach]:
                target = max(open_, key=alive.__getitem__)
                found["flanks-held" if target in layout.foes else "flanks-free"] += alive[number] * alive[target]
                del flanks[target]
    marker = pos.armies[1 - side].marker
    if marker is not None and reached >> marker & 1 and marker not in layout.at:
        found["marker"] = 1
    return found


def _standing(pos: Position, rules: Rules, side: int, alive: list[float]) -> dict[str, float]:
    """What a side has to go on with."""
    found = defaultdict[str, float](float)
    far = march_distances(pos.layout.held[1 - side], pos.field.river)
    frail = attacks = armour = speed = fearless = 0.0
    for number, unit in enumerate(pos.units):
        if unit.side != side or unit.state in ("destroyed", "escaped"):
            continue
        frailty, strikes, saves, shots, moves, fearlessness, reach, move = _worth(rules, unit)
        lives = alive[number]
        frail += lives * frailty
        attacks += lives * strikes
        armour += lives * saves
        speed += lives * moves
        fearless += lives * fearlessness
        if number in pos.layout.foes:
            found["held"] += lives
            if by := flankers(pos, pos.stand(number)):
                found["flanked"] += lives * max([alive[n] for n in by])
            continue
        found["shots"] += lives * shots
        if unit.state != "field":
            found["in-reserve"] += 1
            continue
        if far[unit.hex] > reach:
            found["far" if unit.strength > 2 else "safe"] += sqrt(min((far[unit.hex] - reach) / move, 4)) / 2
        if pos.field.ground.get(unit.hex) == "hill":
            found["hill"] += 1
    found.update(frail=frail, attacks=attacks, armour=armour, speed=speed, fearless=fearless)
    for number, leader in enumerate(pos.leaders):
        if leader.side == side and not leader.dead:
            joined = pos.joined(number)
            kept = 1 if joined is None else (1 + alive[joined]) / 2
            found["leaders"] += kept
            found["abilities"] += kept * len(leader.abilities) / 2
            found["warlord-in-peril"] += 0 if leader.rank else 1 - kept
    return found
