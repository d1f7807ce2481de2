"""What things are worth to the computer, in victory points. The weights were found by self-play."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.attacks import attack, flankers, melee_targets, shooting_targets, terrors
from woth_tui.games.hexbattle.rules.habits.catalogue import called, trampled
from woth_tui.games.hexbattle.rules.odds import forecast
from woth_tui.games.hexbattle.rules.state import Position, Stand, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import arc
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import AROUND, HEXES, spread


@dataclass
class Weights:
    breaks: float = 0.53  # of a failed Break Test, since a leader may yet bolster it
    # Moving
    strike: float = 1.7  # its own strike, now and in turns to come
    struck: float = 0.7  # the reply of an enemy that it draws into a fight
    shared: float = 0.23  # the reply of one that is fighting already
    pin: float = 0.26  # halving such an enemy's Attacks
    silence: float = 0.08  # engaging a unit that could shoot
    shot: float = 0.9
    approach: float = 0.028  # each hex nearer
    haste: float = 0.35  # how much that grows each round
    charged: float = 0.035  # standing where it can be charged
    exposed: float = 0.13  # with a flank open to a charge
    hill: float = 0.055
    ford: float = 0.055
    shoulder: float = 0.014  # a friend on its flank
    forward: float = 0.004  # facing the enemy's edge, so that it can be part of a line
    backing: float = 0.04
    marker: float = 0.5
    order: float = 0.004  # the least gain worth an order
    # Missions
    errand: float = 0.4  # reaching where the mission wants it
    hunt: float = 2.5  # how much more a blow is worth on a hunted enemy
    guard: float = 0.3  # a guarded unit standing where it can be charged
    halted: float = 0.35  # a runner being engaged, which ends its run
    hazard: float = 0.6
    # Habits
    cubs: float = 0.12  # calling a pack with a strike, which at least holds its mother still
    cubs_shot: float = 0.2
    burned: float = 0.2  # standing where an enemy's Breath will fall
    burning: float = 0.12  # each enemy that its own would
    crowded: float = 0.06  # each friend beside it, where it can be trampled
    stalking: float = 0.12  # each hex nearer to the back of an enemy that can be hurt only there
    graveyard: float = 0.12  # fighting where the fallen get up for the enemy
    # Leaders
    bolster: float = 0.065
    join: float = 0.085
    front: float = 0.25  # joining a fight with an ability to lead it
    peril: float = 1.3
    reach: float = 0.06
    orders: float = 0.017
    forfeit: float = 1.3  # giving up Bolster Morale for the turn
    relief: float = 0.2  # keeping the enemy busy when a unit has fallen


class Liking(NamedTuple):
    """What the computer knows of an ability, beyond what trying it shows."""

    factor: float = 1  # its gain lasts for more than one exchange of blows
    from_behind: bool = False  # it needs a friend behind the unit in the fight
    for_shooters: bool = False


WEIGHTS = Weights()
LIKING: dict[str, Liking] = {
    **dict.fromkeys(AbilityKey, Liking()),
    AbilityKey.CHANGE_FACING: Liking(factor=2),
    AbilityKey.RAIN_OF_ARROWS: Liking(for_shooters=True),
    AbilityKey.SHORTEN_THE_LINE: Liking(from_behind=True),
    AbilityKey.REST_AND_REFIT: Liking(from_behind=True),
    AbilityKey.STRENGTHEN: Liking(from_behind=True),
}


_KNOWN: dict[tuple[object, ...], tuple[float, float]] = {}
MOST_KNOWN = 8192


def appraise(pos: Position, rules: Rules, by: Stand, at: Stand, shooting: bool = False) -> tuple[float, float]:
    """An attack's value and its mean wounds. They are remembered by all that they depend on, where that is little."""
    units, ground = pos.units, pos.field.ground
    unit, target, under = units[by.unit], units[at.unit], ground.get(at.hex)
    if unit.perks or target.perks or AROUND[target.hex] & pos.layout.perked or under == "rampart":
        return appraise_afresh(pos, rules, by, at, shooting)
    for effect in unit.effects + target.effects:
        if effect.other is not None:
            return appraise_afresh(pos, rules, by, at, shooting)
    key = (
        rules,
        unit.kind, unit.people, unit.effects, ground.get(by.hex), arc(by.hex, by.facing, at.hex),
        target.kind, target.people, target.effects, under, arc(at.hex, at.facing, by.hex),
        target.strength, target.lost, terrors(pos, rules, at.unit) if at.unit in pos.layout.foes else (),
        shooting, shooting or pos.leader_of(by.unit) is None, shooting or not flankers(pos, by),
    )  # fmt: skip
    known = _KNOWN.get(key)
    if known is None:
        if len(_KNOWN) >= MOST_KNOWN:
            _KNOWN.clear()
        known = _KNOWN[key] = appraise_afresh(pos, rules, by, at, shooting)
    return known


def appraise_afresh(pos: Position, rules: Rules, by: Stand, at: Stand, shooting: bool) -> tuple[float, float]:
    blow = attack(pos, rules, by, at, shooting)
    odds = forecast(pos, rules, blow, at.unit)
    strength = pos.units[at.unit].strength
    kill = odds.destroyed + odds.breaks * WEIGHTS.breaks
    value = kill + (odds.losses - odds.destroyed * strength) / (strength + 1)
    if pos.layout.perked:
        wounds = 1 - (1 - blow.wounds) ** blow.dice
        cubs = WEIGHTS.cubs_shot if shooting else WEIGHTS.cubs
        value -= cubs * (wounds - odds.destroyed) * len(called(pos, at))
        if not shooting:
            value += wounds * sum(lost / (pos.units[n].strength + 1) for n, lost in trampled(pos, by.unit, at).items())
    return value, blow.dice * blow.wounds


def attack_value(pos: Position, rules: Rules, by: Stand, at: Stand, shooting: bool = False) -> float:
    """An attack's chance of a kill, and its share of one to come."""
    return appraise(pos, rules, by, at, shooting)[0]


@lru_cache(maxsize=128)
def best_blow(pos: Position, rules: Rules, number: int, shooting: bool) -> float:
    shooting = shooting and number not in pos.layout.foes
    targets = shooting_targets(pos, rules, number) if shooting else melee_targets(pos, number)
    if not targets:
        return 0.0
    me = pos.stand(number)
    return max([appraise(pos, rules, me, pos.stand(n), shooting)[0] for n in targets])


def blows(pos: Position, rules: Rules, units: Iterable[int], side: int, shooting: bool = False) -> float:
    """What one side's next attacks will do, counting only these units."""
    fielded, foes = pos.layout.fielded[side], pos.layout.foes
    able = [n for n in units if n in fielded and (n in foes or (shooting and stats(rules, pos.units[n]).base.shots))]
    return sum([best_blow(pos, rules, n, shooting) for n in able])


@lru_cache(maxsize=256)
def march_distances(goals: int, river: int) -> tuple[int, ...]:
    """How far each hex is from the nearest of some others, going round rivers."""
    far = [20] * len(HEXES)
    reached = ring = goals
    steps = 0
    while ring:
        for cell in cells_of(ring):
            far[cell] = steps
        ring = spread(ring) & ~river & ~reached
        reached |= ring
        steps += 1
    return tuple(far)
