"""The computer's ranking of the answers to each question."""

from woth_tui.games.hexbattle.ai.leading import first_posts, forfeit, posts, use_worth
from woth_tui.games.hexbattle.ai.marching import Survey
from woth_tui.games.hexbattle.ai.weights import WEIGHTS, best_blow, harm, ordered_by
from woth_tui.games.hexbattle.rules import windows
from woth_tui.games.hexbattle.rules.abilities.defensive import HoldBack
from woth_tui.games.hexbattle.rules.combat import Shoot, Strike
from woth_tui.games.hexbattle.rules.deployment import ME, THEM, PlaceLeader, leader_places
from woth_tui.games.hexbattle.rules.moves import REDEPLOYING, Face, Move, destinations, leader_move
from woth_tui.games.hexbattle.rules.orders import (
    END,
    AdvanceLine,
    MoveLeader,
    Orders,
    advances,
    free_leaders,
    lines,
    ordered,
)
from woth_tui.games.hexbattle.rules.state import Play, Position
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.windows import Aim, Window
from woth_tui.geometry.arcs import FACINGS
from woth_tui.geometry.hexes import BOARD


def rank(play: Play) -> list[str]:
    return ordered_by(scores(play))


def best(play: Play) -> str:
    return rank(play)[0]


def candidates(play: Play) -> list[str]:
    """The search tries each unit in each hex with each facing, so the lists are short."""
    return rank(play)[: {Orders: 4, Face: 2}.get(type(play.step))]


def scores(play: Play) -> dict[str, float]:
    pos, rules = play.pos, play.rules
    match step := play.step:
        case Orders():
            return _orders(pos, rules)
        case Move(unit, how):
            cells = destinations(pos, rules, unit, how)
            if how in REDEPLOYING and rules.battle.surprise_dice:  # its old hex would earn none
                cells = cells & ~(1 << pos.units[unit].hex) or cells
            return _named(Survey(pos, rules, pos.units[unit].side).best(unit, cells))
        case Face(unit):
            return dict(zip(FACINGS, facing_scores(pos, rules, unit), strict=True))
        case AdvanceLine():
            return Survey(pos, rules, pos.active).line_gains(step.choices(pos))
        case MoveLeader(leader):
            return _named(posts(pos, rules, leader, leader_move(pos, rules, leader)))
        case PlaceLeader(leader):
            return _named(first_posts(pos, rules, leader, leader_places(pos, rules, leader)))
        case Shoot() | Strike():
            found = {
                word: harm(pos, rules, pos.stand(blow.unit), pos.stand(blow.target), blow.shooting)
                for word, blow in step.choices(pos, rules).items()
            }
            return found if len(found) > 1 else found | {END: -1}
        case Window() | Aim():
            return _abilities(play, step)
        case HoldBack():
            return {cell: -best_blow(pos, rules, pos.lay.at[BOARD.index[cell]], False) for cell in play.choice.options}
    return {THEM: 1, ME: 0}  # it is better to see what the enemy does first


def _named(by_cell: dict[int, float]) -> dict[str, float]:
    return {BOARD.names[cell]: value for cell, value in by_cell.items()}


def facing_scores(pos: Position, rules: Rules, number: int) -> list[float]:
    unit = pos.units[number]
    survey = Survey(pos, rules, unit.side)
    toward = survey.facings(unit.hex)
    return [survey.score(number, unit.hex, facing) + 0.05 * (facing in toward) for facing in range(6)]


def _orders(pos: Position, rules: Rules) -> dict[str, float]:
    """Units first, and leaders once they can see where the fighting is."""
    found = {END: WEIGHTS.order}
    if units := ordered(pos):
        survey = Survey(pos, rules, pos.active)
        found |= {BOARD.names[pos.units[n].hex]: survey.gain(n) for n in units}
        found |= {name: max(survey.line_gains(advances(pos, row)).values()) for name, row in lines(pos).items()}
    if max(found.values()) <= WEIGHTS.order:
        for name, number in free_leaders(pos, rules).items():
            here = pos.leaders[number].hex
            assert here is not None
            worth = posts(pos, rules, number, leader_move(pos, rules, number) | 1 << here)
            found[name] = max(worth.values()) - worth[here] - 2 * WEIGHTS.order
    return found


def _abilities(play: Play, step: Window | Aim) -> dict[str, float]:
    pos, rules, found = play.pos, play.rules, {}
    for answer, uses in step.choices(pos, rules).items():
        found[answer] = max(use_worth(pos, rules, step.moment, use, best) for use in uses)
        if step.moment.when != "failed-test" and pos.round:
            found[answer] -= forfeit(pos, rules, uses[0].leader)
    if windows.PASS in play.choice.options:
        found[windows.PASS] = 0.002
    return found
