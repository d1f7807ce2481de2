"""Simple plans for hex battles, such as a person might try. They leave abilities and targets to `normal`."""

from woth_tui.ai.players import Player
from woth_tui.games.hexbattle.ai import policy
from woth_tui.games.hexbattle.ai.marching import MoveScorer
from woth_tui.games.hexbattle.rules.attacks import can_shoot
from woth_tui.games.hexbattle.rules.moves import Move, standard_move
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.orders import LeaderOrder, Orders, ordered
from woth_tui.games.hexbattle.rules.state import Stand, stats
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import spread


def charges(pos, rules, number):
    """The hexes that it can reach beside an enemy."""
    return standard_move(pos, rules, number) & spread(pos.layout.held[1 - pos.active])


def hold(pos, rules, number):
    """Stand still until there is a charge to make, and advance only once the lines have met or time is short."""
    if pos.layout.foes or pos.round > 4:
        return standard_move(pos, rules, number)
    return 0 if stats(rules, pos.units[number]).base.shots else charges(pos, rules, number)


def camp(pos, rules, number):
    """Never advance. Shooters move only to get a shot, and the rest only to charge."""
    if not stats(rules, pos.units[number]).base.shots:
        return charges(pos, rules, number)
    cells, facing = standard_move(pos, rules, number), pos.units[number].facing
    return bits(cell for cell in cells_of(cells) if can_shoot(pos, rules, Stand(number, cell, facing)))


def rush(pos, rules, number):
    """Straight at the nearest enemy, whatever the risk."""
    cells = standard_move(pos, rules, number)
    if stats(rules, pos.units[number]).base.shots:
        return cells
    far = policy.scorer(MoveScorer, pos, rules, pos.active).far
    nearest = min(far[cell] for cell in cells_of(cells))
    return bits(cell for cell in cells_of(cells) if far[cell] == nearest)


def following(plan, eagerness=0.0):
    """A player that moves units only to the hexes that a plan allows, and picks among those as `normal` would."""

    def player(game, play, whim):
        pos, rules, step = play.pos, play.rules, play.step
        if isinstance(step, Move) and step.how == "order":
            scores = policy.scorer_of(MoveScorer, pos, rules, step.unit).best(step.unit, plan(pos, rules, step.unit))
            return max(scores, key=scores.get)
        if not isinstance(step, Orders):
            return policy.best(play)
        field, gains = policy.scorer(MoveScorer, pos, rules, pos.active), {Word.END: 0.004}
        for number in ordered(pos):
            if cells := plan(pos, rules, number):
                gains[number] = max(field.best(number, cells).values()) - field.now(number) + eagerness
        if max(gains, key=gains.get) is Word.END:
            for order in (option for option in play.choice.options if isinstance(option, LeaderOrder)):
                here, by_hex = policy.walks(pos, rules, order.leader)
                gains[order] = max(by_hex.values()) - by_hex[here] - 0.008
        return max(gains, key=gains.get)

    return player


RIVALS: dict[str, Player] = {"hold": following(hold), "camp": following(camp), "rush": following(rush, eagerness=0.3)}
