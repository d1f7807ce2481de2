"""Measures of how p1 stands against p2. content/hex/evaluation.toml weighs them into a chance of winning.

They follow the fighting for four turns, in averages. A turn is counted as lasting until the other side gives an order,
so that answers which end it are judged by the same weights as answers which do not.
"""

from collections import defaultdict
from math import sqrt

from woth_tui.engine.steps import Step
from woth_tui.engine.values import total
from woth_tui.games.hexbattle.ai.attrition import Attrition
from woth_tui.games.hexbattle.ai.weights import march_distances
from woth_tui.games.hexbattle.rules.attacks import melee_targets, shooting_targets
from woth_tui.games.hexbattle.rules.combat import BreakTests, Shoot, Strike, ToHit
from woth_tui.games.hexbattle.rules.orders import Orders
from woth_tui.games.hexbattle.rules.state import Play, Position, points, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.turns import PHASE_STEPS, StartPhase, as_turn_starts

TURNS = ("now", "reply", "next", "last")


def about_to_roll(step: Step) -> bool:
    return type(step) is ToHit and step.hits is None


def measure(play: Play) -> dict[str, float]:
    pos, rules, stack = play.pos, play.rules, play.stack
    over = not pos.round or Orders() in stack
    us = 1 - pos.active if over else pos.active
    if not pos.round:
        us = 1 - pos.first
    fight, found = Attrition(pos, rules), defaultdict[str, float](float)
    for number, turn in enumerate(TURNS):
        side = 1 - us if number % 2 else us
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
    found["moved-last"] = 1
    found["wins-ties"] = (1 if us != pos.first else -1) * (pos.round / rules.battle.rounds) ** 4

    # A lead is worth the more, the less there is left to play for.
    ours, theirs = points(pos, us) + found["now-kills"], points(pos, 1 - us) - found["reply-kills"]
    left = max(min(pos.target - max(ours, theirs), rules.battle.rounds - pos.round + 0.5), 0)
    sign = -1 if us else 1
    spread = sqrt(0.6 + left)
    found["closing"] = ours - points(pos, 1 - us) if us != pos.first and left < 1 else 0.0
    return {name: sign * amount / spread for name, amount in found.items()} | {
        f"{name}-late": sign * amount / spread / (1 + left) for name, amount in found.items()
    }


def _untested(stack: list[Step]) -> bool:
    return StartPhase("break") in stack or BreakTests() in stack


def _rest_of_turn(fight: Attrition, stack: list[Step]) -> None:
    pos, rules = fight.pos, fight.rules
    units = pos.layout.fielded[pos.active]
    for step in reversed(stack):
        step = PHASE_STEPS.get(step.phase, step) if isinstance(step, StartPhase) else step
        if isinstance(step, ToHit):
            fight.attack(pos.stand(step.blow.unit), [step.blow.target], step.blow.shooting)
        elif isinstance(step, Shoot):
            for number in (n for n in units if n not in step.done):
                fight.attack(pos.stand(number), shooting_targets(pos, rules, number), shooting=True)
        elif isinstance(step, Strike):
            for number in (n for n in units if n not in step.done and n in pos.layout.foes):
                fight.attack(pos.stand(number), melee_targets(pos, number))


def _standing(pos: Position, rules: Rules, side: int, alive: list[float]) -> dict[str, float]:
    """What a side has to go on with."""
    found = defaultdict[str, float](float)
    far = march_distances(pos.layout.held[1 - side], pos.field.river)
    for number, unit in enumerate(pos.units):
        if unit.side != side or unit.state in ("destroyed", "escaped"):
            continue
        own = stats(rules, unit)
        base, fit = own.base, alive[number] * sqrt(unit.strength) / 5
        found["frail"] += alive[number] / max(unit.strength, 1)
        found["attacks"] += fit * (base.attacks + total(own.attacks)) / 3
        found["armour"] += fit * (6 - base.save + total(own.save)) / 2
        found["shots"] += fit * base.shots / 4 if number not in pos.layout.foes else 0
        found["speed"] += fit * own.move / 2
        found["fearless"] += fit if base.leadership is None else 0
        if unit.state != "field":
            found["in-reserve"] += 1
        elif number not in pos.layout.foes:
            turns = min(max(far[unit.hex] - max(base.range, 1), 0) / max(own.move, 1), 4)
            found["far" if unit.strength > 2 else "safe"] += sqrt(turns) / 2
            found["hill"] += 1 if pos.field.ground.get(unit.hex) == "hill" else 0
    for number, leader in enumerate(pos.leaders):
        if leader.side == side and not leader.dead:
            joined = pos.joined(number)
            kept = 1 if joined is None else (1 + alive[joined]) / 2
            found["leaders"] += kept
            found["abilities"] += kept * len(leader.abilities) / 2
            found["warlord-in-peril"] += 0 if leader.rank else 1 - kept
    found["points"] = points(pos, side)
    return found
