"""What each enemy unit could charge, strike or shoot in its next turn, before any leader takes a hand."""

from collections.abc import Iterator
from typing import NamedTuple

from woth_tui.game.view import SIDES, Line, Span, Threat, line
from woth_tui.games.hexbattle.ai.marching import TOWARD
from woth_tui.games.hexbattle.rules.attacks import attack, can_shoot, melee_targets, side_struck
from woth_tui.games.hexbattle.rules.habits.catalogue import burning, leap, pinned, trampled
from woth_tui.games.hexbattle.rules.moves import move_on, standard_move
from woth_tui.games.hexbattle.rules.odds import forecast, hazard_losses
from woth_tui.games.hexbattle.rules.state import ROOTED, Position, Stand, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.turns import fresh_turn
from woth_tui.geometry.arcs import BEARING, FRONT, in_arc, in_sight, within
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import AROUND, BOARD, DISTANCE, spread


class Danger(NamedTuple):
    """The worst that one enemy could do to one unit."""

    losses: float  # the mean
    enemy: int
    target: int
    verb: str
    arc: str


def threats(pos: Position, rules: Rules, side: int) -> list[Threat]:
    pos = fresh_turn(pos, 1 - side)
    found = []
    for enemy in pos.layout.fielded[1 - side]:
        cell, reach = pos.units[enemy].hex, _reach(pos, rules, enemy)
        targets = [pos.layout.at[each] for each in cells_of(reach & pos.layout.held[side])]
        if worst := max(_dangers(pos, rules, enemy, targets), default=None):
            whose = f"{BOARD.names[pos.units[worst.target].hex]}'s"
            found.append(Threat(cell, reach, told(pos, worst, whose), worst.losses))
        else:
            found.append(Threat(cell, reach, line(_who(pos, enemy), " can reach nobody.")))
    return sorted(found, key=lambda threat: -threat.harm)


def dangers_to(pos: Position, rules: Rules, units: list[int]) -> list[Danger]:
    """Each enemy's worst against these units of one side, the worst first. A Flank Reserve counts."""
    side = pos.units[units[0]].side
    pos = fresh_turn(pos, 1 - side)
    enemies = (n for n, unit in enumerate(pos.units) if unit.side != side and unit.state in ("field", "flank"))
    found = (max(_dangers(pos, rules, enemy, units), default=None) for enemy in enemies)
    return sorted((danger for danger in found if danger), reverse=True)


def told(pos: Position, danger: Danger, whose: str) -> Line:
    deed = f" {danger.verb} {whose} {danger.arc}: "
    return line(_who(pos, danger.enemy), deed, Span(f"you lose {danger.losses:.1f}", "bad"))


def _who(pos: Position, number: int) -> Line:
    unit = pos.units[number]
    where = f" at {BOARD.names[unit.hex]}" if unit.state == "field" else " in reserve"
    return line(Span(unit.name, SIDES[unit.side]), where)


def _places(pos: Position, rules: Rules, enemy: int) -> int:
    """Where an unengaged unit could stand when it attacks."""
    unit = pos.units[enemy]
    if unit.state == "flank":
        return move_on(pos, rules, enemy)
    return 1 << unit.hex if unit.effect(ROOTED) else standard_move(pos, rules, enemy)


def _reach(pos: Position, rules: Rules, enemy: int) -> int:
    unit, there = pos.units[enemy], leap(pos, enemy)
    burned = burning(pos, there or pos.stand(enemy)) & ~pos.impassable & ~pos.layout.held[unit.side]
    if there:
        return burned | FRONT[there.hex][there.facing] & pos.layout.held[1 - unit.side]
    return burned | _attack_reach(pos, rules, enemy)


def _attack_reach(pos: Position, rules: Rules, enemy: int) -> int:
    unit = pos.units[enemy]
    if pinned(pos, enemy):
        return bits(pos.units[target].hex for target in melee_targets(pos, enemy))
    places, base = _places(pos, rules, enemy), stats(rules, unit).base
    barred = pos.impassable | pos.layout.held[unit.side]
    reach = FRONT[unit.hex][unit.facing] if unit.effect(ROOTED) else spread(places)
    if base.shots:
        spots = places & ~pos.layout.fronts[1 - unit.side]
        blocking = pos.field.blocks_sight | pos.layout.occupied & ~(1 << unit.hex)
        in_range = 0
        for spot in cells_of(spots):
            in_range |= within(spot, base.range)
        if unit.effect(ROOTED):
            in_range &= in_arc(unit.hex, unit.facing, "front")
        engaged = bits(pos.units[n].hex for n in pos.layout.foes)
        for cell in cells_of(in_range & ~reach & ~barred & ~engaged):
            # The nearest first, as a short line of sight is quick to draw and seldom blocked.
            near = sorted(cells_of(spots & within(cell, base.range)), key=DISTANCE[cell].__getitem__)
            if any(in_sight(spot, cell, blocking) for spot in near):
                reach |= 1 << cell
    return reach & ~barred


def _dangers(pos: Position, rules: Rules, enemy: int, targets: list[int]) -> Iterator[Danger]:
    start = leap(pos, enemy) or pos.stand(enemy) if pos.units[enemy].state == "field" else None
    burned = burning(pos, start) if start else 0
    for target in targets:
        victim, burns = pos.stand(target), 0.0
        if start and burned >> victim.hex & 1:
            burns = hazard_losses(pos, rules, target)
            yield Danger(burns, enemy, target, "burns", _side(pos, victim, start))
        for stand, verb in _approaches(pos, rules, enemy, target):
            losses = forecast(pos, rules, attack(pos, rules, stand, victim, verb == "can shoot"), target).losses
            if burns:
                losses, verb = min(losses + burns, pos.units[target].strength), f"burns and {verb}"
            elif verb != "can shoot" and trampled(pos, enemy, victim):
                verb = f"tramples, and {verb}"
            yield Danger(losses, enemy, target, verb, _side(pos, victim, stand))


def _side(pos: Position, victim: Stand, attacker: Stand) -> str:
    side = side_struck(pos.units[victim.unit], victim, attacker.hex)
    return "flank" if side in ("left", "right") else side


def _approaches(pos: Position, rules: Rules, enemy: int, target: int) -> Iterator[tuple[Stand, str]]:
    """Each hex and facing from which it could attack the target."""
    layout, unit, cell = pos.layout, pos.units[enemy], pos.units[target].hex
    if unit.state == "field" and (there := leap(pos, enemy)):
        if FRONT[there.hex][there.facing] >> cell & 1:
            yield there, "blinks to"
        return
    if target in melee_targets(pos, enemy):
        yield pos.stand(enemy), "strikes"
    if pinned(pos, enemy):
        return
    own = stats(rules, unit)
    if unit.state == "field" and DISTANCE[unit.hex][cell] > own.move + max(1, own.base.range):
        return
    places, opponents = _places(pos, rules, enemy), layout.held[1 - unit.side]

    def stands(spots: int) -> Iterator[Stand]:
        for spot in cells_of(spots):
            for facing in TOWARD[BEARING[spot][cell]]:
                if facing == unit.facing or not unit.effect(ROOTED):
                    yield Stand(enemy, spot, facing)

    for stand in stands(places & AROUND[cell]):
        yield stand, "can charge"
    if own.base.shots and target not in layout.foes:
        for stand in stands(places & within(cell, own.base.range) & ~layout.fronts[1 - unit.side]):
            if not FRONT[stand.hex][stand.facing] & opponents and target in can_shoot(pos, rules, stand):
                yield stand, "can shoot"
