"""When a trick is worth using: what it gains now, against what it might gain later."""

from collections.abc import Callable
from math import prod

from msgspec.structs import replace

from woth_tui.games.deadwars.ai.estimates import expected_health
from woth_tui.games.deadwars.ai.valuation import Valuation
from woth_tui.games.deadwars.rules.danger import can_attack
from woth_tui.games.deadwars.rules.knacks.habits import shelter
from woth_tui.games.deadwars.rules.knacks.tricks import GRENADE, TRICKS, Use, perform
from woth_tui.games.deadwars.rules.movement import engaged
from woth_tui.games.deadwars.rules.shrines import holder
from woth_tui.games.deadwars.rules.state import Activation, Play, Position
from woth_tui.games.deadwars.rules.tables import TrickKey

Best = Callable[[Valuation], float]  # the value of the active figure's best action

# What each may be expected to gain, if it is kept and the battle has far to run. The unit is a shrine for a round.
LATER: dict[TrickKey, float] = {
    "overwatch": 0.12,
    "quick-draw": 0.25,
    "grenade": 0.2,
    "bodyguard": 0.2,
    "pass-the-buck": 0.4,
    "transfusion": 0.35,
    "meat-hook": 0.15,
    "both-ends": 0.35,
    "silver-bullet": 0.8,
}
LEAST = 0.02  # so that none is thrown away for nothing
SHRINE = 0.5  # a shrine that changes hands before the round is over
TEMPO = 0.2  # the share of an action's worth that comes of taking it before the enemy can answer
WILL_MOVE, MAY_MOVE = 0.45, 0.1  # into a watcher's sight


def net_gain(now: Valuation, use: Use, plain: float, best: Best) -> float:
    """`plain` is the value of the best action without it."""
    trial = Play(now.rules, now.pos, ())
    perform(trial, use)
    after = trial.pos
    if use.trick == "grenade":  # its saves are yet to be rolled
        gain = _grenade(now, use.target)
    elif use.trick == "quick-draw":
        gain = _pushing_in(now, after, plain, best)
    else:
        action = _idle if TRICKS[use.trick].instead else best
        gain = action(now.moved_on(after)) - plain + _others(now, after) - _others(now, now.pos)
        if use.trick == "overwatch":
            gain += _ambush(now)
    return gain - LEAST - LATER[use.trick] * min(now.rounds_left, 3) / 3


def _idle(now: Valuation) -> float:
    """The value of doing nothing, and blocking nothing."""
    kept = now.own_health(now.me.lives - len(now.me.danger))
    return now.figure_values[now.who] * kept + now.cell_value(now.me.cell) if kept else 0


def _others(now: Valuation, pos: Position) -> float:
    """How everyone but the active figure stands, and who has the shrines."""
    value = 0.0
    for who, figure in enumerate(pos.figures):
        if who != now.who and figure.standing:
            worth = now.figure_values[who] * expected_health(now.rules, now.kits[who], figure.lives, len(figure.danger))
            value += worth if figure.side == now.me.side else -worth
    for zone in now.zones:
        if (side := holder(pos, zone)) is not None:
            value += now.shrine_worth * (SHRINE if side == now.me.side else -SHRINE)
    return value


def _pushing_in(now: Valuation, after: Position, plain: float, best: Best) -> float:
    hasty = type(now)(after, now.rules, now.weights)
    usual = best(hasty.moved_on(replace(after, act=Activation(hasty.who))))
    urgency = (usual - _idle(hasty)) - (plain - _idle(now))
    return best(hasty) - usual + TEMPO * urgency


def _grenade(now: Valuation, target: int) -> float:
    plain = (0.0,) * (GRENADE.danger + 1)
    victims = GRENADE.victims(now.pos, now.rules, target)
    return sum(now.payoffs(now.me.cell, who, True, plain)[-1] for who in victims)


def _ambush(now: Valuation) -> float:
    """The harm to expect from watching. Those who are at a shrine or in a fight seldom move."""
    pos, me, gun = now.pos, now.me, now.kit.gun
    if len(me.danger) >= me.lives:
        return 0
    chances, harms = [], []
    for who in now.enemies:
        enemy = pos.figures[who]
        if not (now.rounds_left or who in pos.bag) or shelter(pos, now.rules, who, me.cell):
            continue
        goals = [way.nearest(now.table.open).bit_length() - 1 for way in now.approaches]
        seen = [can_attack(pos, gun, me.cell, cell) for cell in (enemy.cell, *goals) if cell >= 0]
        settled = engaged(pos, who) or any(zone >> enemy.cell & 1 for zone in now.zones)
        chances.append((MAY_MOVE if settled else WILL_MOVE) * sum(seen) / len(seen))
        harms.append(chances[-1] * now.ambushed(now.who, who, enemy.cell))
    if not sum(chances):
        return 0
    return (1 - prod(1 - chance for chance in chances)) * sum(harms) / sum(chances)
