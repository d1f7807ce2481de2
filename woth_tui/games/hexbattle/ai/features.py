"""Measures of how p1 stands against p2. content/hex/evaluation.toml weighs them into a chance of winning.

They follow the fighting for four turns, in averages. A turn is counted as lasting until the other side gives an order,
so that answers which end it are judged by the same weights as answers which do not.
"""

from collections import defaultdict
from math import sqrt

from woth_tui.engine.steps import Step
from woth_tui.engine.values import total
from woth_tui.games.hexbattle.ai.attrition import Attrition
from woth_tui.games.hexbattle.ai.weights import marches
from woth_tui.games.hexbattle.rules.attacks import melee_targets, shooting_targets
from woth_tui.games.hexbattle.rules.combat import BreakTests, Shoot, Strike, ToHit
from woth_tui.games.hexbattle.rules.orders import Orders
from woth_tui.games.hexbattle.rules.state import Play, Position, points, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.turns import BUSINESS, StartPhase, as_turn_starts

TURNS = ("now", "reply", "next", "last")


def about_to_roll(step: Step) -> bool:
    return type(step) is ToHit and step.hits is None


def outlook(play: Play) -> dict[str, float]:
    pos, rules, stack = play.pos, play.rules, play.stack
    over = not pos.round or Orders() in stack
    us = 1 - pos.first if not pos.round else pos.active ^ over
    fight, found = Attrition(pos, rules), defaultdict[str, float](float)
    for number, turn in enumerate(TURNS):
        side = us ^ number % 2
        if number:
            fight.whole_turn(side, charges=number < 3)
        elif not over:
            _rest_of_turn(fight, stack)
        for name, amount in fight.settle(lost_already=not number and _untested(stack)).items():
            found[f"{turn}-{name}"] = amount if side == us else -amount
        if number < 2:
            fight.pos = as_turn_starts(fight.pos, 1 - side)
    for side, sign in ((us, 1), (1 - us, -1)):
        for name, amount in _standing(pos, rules, side, fight.alive).items():
            found[name] += sign * amount
    found["moved-last"], found["wins-ties"] = 1, (1 if us != pos.first else -1) * (pos.round / rules.battle.rounds) ** 4

    # A lead is worth the more, the less there is left to play for.
    ours, theirs = points(pos, us) + found["now-kills"], points(pos, 1 - us) - found["reply-kills"]
    left = max(min(pos.target - max(ours, theirs), rules.battle.rounds - pos.round + 0.5), 0)
    sign, spread = 1 - 2 * us, sqrt(0.6 + left)
    found["closing"] = (us != pos.first) * (left < 1) * (ours - points(pos, 1 - us))
    return {name: sign * amount / spread for name, amount in found.items()} | {
        f"{name}-late": sign * amount / spread / (1 + left) for name, amount in found.items()
    }


def _untested(stack: list[Step]) -> bool:
    return StartPhase("break") in stack or BreakTests() in stack


def _rest_of_turn(fight: Attrition, stack: list[Step]) -> None:
    pos, rules = fight.pos, fight.rules
    units = pos.lay.fielded[pos.active]
    for step in reversed(stack):
        step = BUSINESS.get(step.phase, step) if isinstance(step, StartPhase) else step
        if isinstance(step, ToHit):
            fight.attack(pos.stand(step.blow.unit), [step.blow.target], step.blow.shooting)
        elif isinstance(step, Shoot):
            for number in (n for n in units if n not in step.done):
                fight.attack(pos.stand(number), shooting_targets(pos, rules, number), shooting=True)
        elif isinstance(step, Strike):
            for number in (n for n in units if n not in step.done and n in pos.lay.foes):
                fight.attack(pos.stand(number), melee_targets(pos, number))


def _standing(pos: Position, rules: Rules, side: int, alive: list[float]) -> dict[str, float]:
    """What a side has to go on with."""
    found = defaultdict[str, float](float)
    far = marches(pos.lay.held[1 - side], pos.field.river)
    for number, unit in enumerate(pos.units):
        if unit.side != side or unit.state == "destroyed":
            continue
        own = stats(rules, unit)
        base, fit = own.base, alive[number] * sqrt(unit.strength) / 5
        found["frail"] += alive[number] / max(unit.strength, 1)
        found["attacks"] += fit * (base.attacks + total(own.attacks)) / 3
        found["armour"] += fit * (6 - base.save + total(own.save)) / 2
        found["shots"] += fit * base.shots / 4 * (number not in pos.lay.foes)
        found["speed"] += fit * own.move / 2
        found["fearless"] += fit * (base.leadership is None)
        if unit.state != "field":
            found["in-reserve"] += 1
        elif number not in pos.lay.foes:
            turns = min(max(far[unit.hex] - max(base.range, 1), 0) / max(own.move, 1), 4)
            found["far" if unit.strength > 2 else "safe"] += sqrt(turns) / 2
            found["hill"] += pos.field.ground.get(unit.hex) == "hill"
    for number, leader in enumerate(pos.leaders):
        if leader.side == side and not leader.dead:
            joined = pos.joined(number)
            kept = 1 if joined is None else (1 + alive[joined]) / 2
            found["leaders"] += kept
            found["abilities"] += kept * len(leader.abilities) / 2
            found["warlord-in-peril"] += (1 - kept) * (not leader.rank)
    found["points"] = points(pos, side)
    return found
