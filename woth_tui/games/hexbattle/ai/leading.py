"""Where the computer stands its leaders, and which of their abilities it uses."""

from collections.abc import Callable
from functools import lru_cache

from woth_tui.engine.questions import Answer, Choice
from woth_tui.games.hexbattle.ai.marching import MoveScorer
from woth_tui.games.hexbattle.ai.weights import LIKING, WEIGHTS, blows, march_distances
from woth_tui.games.hexbattle.rules.abilities.base import Moment, Occasion, Use
from woth_tui.games.hexbattle.rules.abilities.catalogue import ABILITIES
from woth_tui.games.hexbattle.rules.abilities.front import FromTheFront
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.abilities.universal import bolster_reach
from woth_tui.games.hexbattle.rules.attacks import attack
from woth_tui.games.hexbattle.rules.moves import move_on
from woth_tui.games.hexbattle.rules.odds import forecast
from woth_tui.games.hexbattle.rules.state import SURPRISE, Play, Position, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.turns import as_turn_starts
from woth_tui.games.hexbattle.rules.windows import abilities_for, success
from woth_tui.geometry.arcs import within
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import SECTION, SECTIONS_OF
from woth_tui.scenarios.ai import tactics

Policy = Callable[[Play], Answer]


@lru_cache(maxsize=8)
def leader_scores(pos: Position, rules: Rules, number: int, cells: int) -> dict[int, float]:
    """How well a leader would stand in each of these hexes."""
    leader, table = pos.leaders[number], rules.council.abilities
    layout, w = pos.layout, WEIGHTS
    side, units = leader.side, pos.units
    far = march_distances(layout.held[1 - side], pos.field.river)
    fighting = bits(units[n].hex for n in layout.fielded[side] if n in layout.foes)
    idle = layout.held[side] & ~fighting
    close = bits(cell for cell in cells_of(idle) if far[cell] <= 3)
    others = [
        each.hex for n, each in enumerate(pos.leaders) if n != number and each.side == side and each.hex is not None
    ]
    covered = 0
    for cell in others:
        covered |= 1 << cell if cell in layout.at else within(cell, bolster_reach(rules))
    # A section wants orders in proportion to the units that are free to take them.
    need = [(idle & section).bit_count() / (1 + sum(section >> cell & 1 for cell in others)) for section in SECTION]
    leads = any(isinstance(ABILITIES[key], FromTheFront) for key in leader.abilities)
    reach = max((table[key].reach for key in leader.abilities if "deployment" not in ABILITIES[key].moments), default=0)
    shooters = bits(units[n].hex for n in layout.fielded[side] if stats(rules, units[n]).base.shots) & idle
    served = fighting | (shooters if any(LIKING[key].for_shooters for key in leader.abilities) else 0)
    life = 0.3 + 0.15 * len(leader.abilities) + (0 if leader.rank else 1)

    scores, bolsters = {}, bolster_reach(rules)
    wanted = {sections: w.orders * min(max(need[s] for s in sections), 3) for sections in set(SECTIONS_OF)}
    for cell in cells_of(cells):
        value = wanted[SECTIONS_OF[cell]] - 0.004 * far[cell]
        if reach:
            near = within(cell, reach)
            value += w.reach * min(2.5, (near & served).bit_count() + 0.3 * (near & close).bit_count()) ** 0.5
        if (unit := layout.at.get(cell)) is None:
            near = within(cell, bolsters)
            urgent = near & fighting & ~covered
            useful = near & (close & ~covered | fighting & covered)
            cover = urgent.bit_count() + 0.4 * useful.bit_count()
            value += w.bolster * cover**0.6
        else:
            heat = 0.4 if close >> cell & 1 else 0.05
            if fighting >> cell & 1:
                heat = 1.0
            frailty = max(0.02, (1 + len(layout.foes.get(unit, ())) - 0.45 * units[unit].strength) / 3)
            value += heat * (w.bolster + w.join + (w.front if leads else 0) - w.peril * life * frailty)
        scores[cell] = value
    return scores


def set_up_scores(pos: Position, rules: Rules, number: int, cells: int) -> dict[int, float]:
    """In set-up he also wants a use for his Deployment abilities."""
    scores = dict(leader_scores(pos, rules, number, cells))
    moment = Moment("deployment")
    if mine := abilities_for(rules, pos.leaders[number].abilities, moment.when):
        for cell in scores:
            there = pos.with_leader(number, hex=cell)
            occasions = (Occasion(there, rules, moment, number, rule.key) for rule in mine)
            if any(next(ABILITIES[occasion.key].uses(occasion), None) for occasion in occasions):
                scores[cell] += 0.1
    return scores


def readiness(pos: Position, rules: Rules, number: int) -> float:
    """Before the battle: how soon and how hard a unit will fight from where it stands."""
    unit = pos.units[number]
    own = stats(rules, unit)
    far = march_distances(pos.layout.held[1 - unit.side], pos.field.river)[unit.hex]
    turns = max(0, far - max(1, own.base.range)) / own.move
    value = own.base.attacks * (9 - own.base.save) * unit.strength / 1000
    if unit.effect(SURPRISE):
        value += 0.1
    return value / (1 + 0.3 * turns)


def after(pos: Position, rules: Rules, moment: Moment, use: Use, choose: Policy | None) -> Position:
    """The position if a use succeeds, with the choices it leads to made by `choose`, or left open."""
    trial = Play(rules, pos, ())
    ABILITIES[use.ability].apply(trial, use, moment)
    trial = Play(rules, trial.pos, trial.stack[::-1])
    while choose and isinstance(trial.question, Choice):
        trial.choose(choose(trial))
    return trial.pos


def attack_balance(pos: Position, rules: Rules, side: int, units: set[int], shooting: bool) -> float:
    """The active side's attacks this turn against the other's next turn, once the effects that must end have ended."""
    active = pos.active
    later = as_turn_starts(pos, 1 - active)
    balance = blows(pos, rules, units, active, shooting) - blows(later, rules, units, 1 - active)
    return balance if side == active else -balance


def bolster_forgone(pos: Position, rules: Rules, number: int) -> float:
    """What a leader gives up by having no attempt left for Bolster Morale this turn."""
    leader, reach = pos.leaders[number], bolster_reach(rules)
    if leader.side == pos.active or leader.hex is None:
        return 0.0
    joined = pos.joined(number)
    worst = 0.0
    for unit in [joined] if joined is not None else pos.layout.fielded[leader.side]:
        if unit in pos.layout.foes and within(leader.hex, reach) >> pos.units[unit].hex & 1:
            strikes = (attack(pos, rules, pos.stand(foe), pos.stand(unit)) for foe in pos.layout.foes[unit])
            worst = max(worst, sum(forecast(pos, rules, blow, unit).breaks for blow in strikes))
    return WEIGHTS.forfeit * worst


def _ambush_value(pos: Position, rules: Rules, moment: Moment, use: Use) -> float:
    if moment.when == "reserve":
        return 0.2 - readiness(pos, rules, use.unit) + 0.03 * stats(rules, pos.units[use.unit]).base.attacks
    return 0.01  # last of all, when it has seen what the enemy does


def _flank_march_value(pos: Position, rules: Rules, moment: Moment, use: Use) -> float:
    unit = pos.units[use.unit]
    if moment.when == "reserve":
        own = stats(rules, unit)
        return (own.move - 1.5) * own.base.attacks / 100
    best = max(MoveScorer(pos, rules, unit.side).best(use.unit, move_on(pos, rules, use.unit)).values())
    return best - 0.25 + 0.15 * max(0, pos.round - 1) + (0 if pos.layout.fielded[unit.side] else 1)


# Trying a reserve shows nothing of what it is worth.
RESERVE_VALUES: dict[str, Callable[[Position, Rules, Moment, Use], float]] = {
    AbilityKey.AMBUSH_RESERVE: _ambush_value,
    AbilityKey.FLANK_RESERVE: _flank_march_value,
}


@lru_cache(maxsize=256)  # an ability's targets are weighed when it is offered, and again when it is aimed
def use_value(pos: Position, rules: Rules, moment: Moment, use: Use, choose: Policy) -> float:
    """What trying it gains, allowing for the roll. More than 0 is worth doing."""
    side = pos.leaders[use.leader].side
    chance = success(pos, rules, moment, use)
    involved = {n for n in (use.unit, use.other) if n is not None}
    if test := ABILITIES[use.ability].retest(pos, rules, use):
        return test.chance
    orders = tactics.orders(pos, side)
    if orders and (use.other in orders.guarded or (use.unit in orders.guarded and not pos.round)):
        return -1  # it would be moved toward the enemy
    if use.ability in RESERVE_VALUES:
        return RESERVE_VALUES[use.ability](pos, rules, moment, use)
    changed = after(pos, rules, moment, use, choose if use.other is None else None)
    if moment.when == "deployment":
        return chance * sum(readiness(changed, rules, n) - readiness(pos, rules, n) for n in involved)
    near = involved | {
        foe for layout in (pos.layout, changed.layout) for n in involved for foe in layout.foes.get(n, ())
    }
    shooting = moment.when == "shooting"
    if shooting and side != pos.active:
        near.update(pos.layout.fielded[pos.active])
    gain = attack_balance(changed, rules, side, near, shooting) - attack_balance(pos, rules, side, near, shooting)
    if moment.when == "destroyed" and use.other in changed.layout.foes:
        gain += WEIGHTS.relief
    gain += 0.08 * (changed.units[use.unit].strength - pos.units[use.unit].strength)
    return chance * gain * LIKING[use.ability].factor
