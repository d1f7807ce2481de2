"""The computer's ranking of the answers to each question."""

from collections.abc import Hashable
from functools import lru_cache
from typing import TypeVar, cast

from woth_tui.engine.questions import Answer
from woth_tui.games.hexbattle.ai.leading import bolster_forgone, leader_scores, set_up_scores, use_value
from woth_tui.games.hexbattle.ai.marching import MoveScorer, prize
from woth_tui.games.hexbattle.ai.weights import WEIGHTS, attack_value, best_blow
from woth_tui.games.hexbattle.rules.abilities.defensive import HoldBack
from woth_tui.games.hexbattle.rules.combat import Blow, Shoot, Strike
from woth_tui.games.hexbattle.rules.deployment import PlaceLeader, leader_places
from woth_tui.games.hexbattle.rules.moves import REDEPLOYING, Face, Move, destinations, leader_move
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.orders import (
    AdvanceLine,
    MoveLeader,
    Order,
    Orders,
    advances,
    free_leaders,
    lines,
    ordered,
)
from woth_tui.games.hexbattle.rules.state import Play, Position
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.windows import Aim, Window
from woth_tui.scenarios.ai import tactics

S = TypeVar("S", bound=MoveScorer)


def rank(play: Play) -> list[Answer]:
    found = scores(play)
    return sorted(found, key=lambda answer: -found[answer])[:6]


def best(play: Play) -> Answer:
    found = scores(play)
    return max(found, key=found.__getitem__)


def scores(play: Play) -> dict[Answer, float]:
    pos, rules = play.pos, play.rules
    match step := play.step:
        case Orders():
            return _orders(pos, rules)
        case Move(unit, how):
            cells = destinations(pos, rules, unit, how)
            if how in REDEPLOYING and rules.battle.surprise_dice:  # its old hex would earn none
                cells = cells & ~(1 << pos.units[unit].hex) or cells
            return scorer_of(MoveScorer, pos, rules, unit).best(unit, cells)
        case Face(unit):
            return dict(enumerate(facing_scores(pos, rules, unit)))
        case AdvanceLine():
            return scorer(MoveScorer, pos, rules, pos.active).line_gains(play.choice.options)
        case MoveLeader(leader):
            here, by_hex = walks(pos, rules, leader)
            return {cell: score for cell, score in by_hex.items() if cell != here}
        case PlaceLeader(leader):
            return set_up_scores(pos, rules, leader, leader_places(pos, rules, leader))
        case Shoot() | Strike():
            orders = tactics.orders(pos, pos.active)
            found: dict[Blow | Word, float] = {
                blow: attack_value(pos, rules, pos.stand(blow.unit), pos.stand(blow.target), blow.shooting)
                * prize(orders, blow.target)
                for blow in play.choice.options
                if blow is not Word.END
            }
            if (
                isinstance(step, Shoot) and found and max(found.values()) < 0
            ):  # every shot would call cubs for too little
                return found | {Word.END: 0}
            return found if len(found) > 1 else found | {Word.END: -1}
        case Window() | Aim():
            return _abilities(play, step)
        case HoldBack():
            return {unit: -best_blow(pos, rules, unit, False) for unit in play.choice.options}
    return {Word.THEY_START: 1, Word.WE_START: 0}  # it is better to see what the enemy does first


def scorer(kind: type[S], pos: Position, rules: Rules, side: int) -> S:
    """The same one serves while only the orders left have changed."""
    return cast(S, _scorer(cast(Hashable, kind), pos.changed(orders=()), rules, side))


@lru_cache(maxsize=8)
def _scorer(kind: type[MoveScorer], pos: Position, rules: Rules, side: int) -> MoveScorer:
    return kind(pos, rules, side)


def scorer_of(kind: type[S], pos: Position, rules: Rules, number: int) -> S:
    """The one that chose this unit for an order, which has scored its hexes already. Only a habit minds the order."""
    unit = pos.units[number]
    return scorer(kind, pos if unit.perks else pos.with_unit(number, moved=False), rules, unit.side)


def facing_scores(pos: Position, rules: Rules, number: int) -> list[float]:
    unit = pos.units[number]
    field = scorer(MoveScorer, pos, rules, unit.side)
    toward = field.facings[unit.hex]
    return [field.score(number, unit.hex, facing) + (0.05 if facing in toward else 0) for facing in range(6)]


def _orders(pos: Position, rules: Rules) -> dict[Order, float]:
    """Units first, and leaders once they can see where the fighting is."""
    found: dict[Order, float] = {Word.END: WEIGHTS.order}
    if units := ordered(pos):
        field = scorer(MoveScorer, pos, rules, pos.active)
        for number in units:
            found[number] = field.gain(number)
        for line in lines(pos):
            found[line] = max(field.line_gains(advances(pos, line.row)).values())
    if max(found.values()) <= WEIGHTS.order:
        for order in free_leaders(pos, rules):
            here, by_hex = walks(pos, rules, order.leader)
            found[order] = max(by_hex.values()) - by_hex[here] - 2 * WEIGHTS.order
    return found


def walks(pos: Position, rules: Rules, leader: int) -> tuple[int, dict[int, float]]:
    """A leader's hex, and the scores of that and of all that he can reach."""
    here = pos.leaders[leader].hex
    assert here is not None
    return here, leader_scores(pos, rules, leader, leader_move(pos, rules, leader) | 1 << here)


def _abilities(play: Play, step: Window | Aim) -> dict[Answer, float]:
    pos, rules = play.pos, play.rules
    found: dict[Answer, float] = {}
    for answer, uses in step.choices(play).items():
        found[answer] = max(use_value(pos, rules, step.moment, use, best) for use in uses)
        if step.moment.when != "failed-test" and pos.round:
            found[answer] -= bolster_forgone(pos, rules, uses[0].leader)
    if Word.PASS in play.choice.options:
        found[Word.PASS] = 0.002
    return found
