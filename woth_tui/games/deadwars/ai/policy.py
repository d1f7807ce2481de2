"""The computer's ranking of the answers to each choice."""

from collections.abc import Iterator
from functools import lru_cache
from operator import mul

from msgspec.structs import replace

from woth_tui.engine.questions import Answer
from woth_tui.games.deadwars.ai.cunning import net_gain
from woth_tui.games.deadwars.ai.estimates import ap_chances, approach, exposure, firepower, health, sample
from woth_tui.games.deadwars.ai.foresight import Foresight
from woth_tui.games.deadwars.ai.plans import Planner
from woth_tui.games.deadwars.ai.sightlines import sightlines
from woth_tui.games.deadwars.ai.valuation import Valuation
from woth_tui.games.deadwars.ai.weights import NORMAL, Foresights, Weights
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare, declarations, needs, rerolls
from woth_tui.games.deadwars.rules.deployment import Deploy, PickEdge, PlaceShrine
from woth_tui.games.deadwars.rules.ground import OPPOSITE, ground
from woth_tui.games.deadwars.rules.knacks.tricks import NEVER, Use, pool
from woth_tui.games.deadwars.rules.mission import FACTS
from woth_tui.games.deadwars.rules.odds import mean_deadly, ones
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.shrines import zones
from woth_tui.games.deadwars.rules.spending import (
    BLOCKS,
    END,
    Buy,
    Purchase,
    attack_cost,
    attacks_left,
    deadly_limit,
    deadly_on,
    purchases,
)
from woth_tui.games.deadwars.rules.state import OFF, Activation, Edge, Play, Position, placed, plus
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import CONTACT, EVERYWHERE, gap2, within
from woth_tui.scenarios.ai import tactics

WIDTH = 5  # answers worth listing
MOST_CELLS = 3  # of them, moves
MOST_GODS = 5  # dice worth weighing for one roll
NEARLY = 0.05  # a trick that falls further short of being worth its use is not listed


def rank(play: Play, weights: Weights = NORMAL) -> list[Answer]:
    return list(dict.fromkeys(answers(play, weights)))[:WIDTH]


def answers(play: Play, weights: Weights = NORMAL) -> Iterator[Answer]:
    """Best first, perhaps with repeats."""
    match play.step:
        case PickEdge():
            return iter(sorted(OPPOSITE, key=lambda edge: -_edge_value(play, edge)))
        case Deploy() as step:
            return _apart(_deployments(play, step, weights))
        case PlaceShrine() as step:
            return _apart(_shrine_sites(play, step, weights))
        case Declare():
            return _declarations(play, weights)
        case AddGodsDice():
            by_count = _expected(_valuation(play, weights), play.pos.acting)
            return iter(sorted(range(len(by_count)), key=lambda count: -by_count[count]))
    return _spending(play, weights)


# Set-up


def _apart(values: dict[int, float]) -> Iterator[int]:
    """Cells by their value, leaving out those close to a better one."""
    near = 0
    for cell in sorted(values, key=lambda cell: -values[cell]):
        if not near >> cell & 1:
            near |= within(cell, 3)
            yield cell


def _middle(pos: Position, rules: Rules) -> int:
    """The ground round the centre shrine, or failing that round another, or the whole table."""
    return next(iter(zones(pos, rules)), EVERYWHERE)


def _views(pos: Position, rules: Rules) -> list[int]:
    """For a few cells of that ground, the cells that have them in sight."""
    table = ground(pos.terrain)
    return [sightlines(table, cell).seen for cell in sample(_middle(pos, rules) & table.open, 5)]


def _edge_value(play: Play, edge: Edge) -> float:
    """A table is the same from opposite edges, so this only chooses which way to fight across it."""
    table = ground(play.pos.terrain)
    return (table.edge(edge, play.rules.battle.deployment + 3) & table.hard).bit_count()


def _deployments(play: Play, step: Deploy, weights: Weights) -> dict[int, float]:
    pos, rules, table = play.pos, play.rules, ground(play.pos.terrain)
    me, centre = pos.figures[step.figure], approach(table, _middle(pos, rules))
    deployed = [figure for figure in pos.figures if figure.cell != OFF]
    guns = firepower(rules, profile(rules, me)).guns
    views = _views(pos, rules) if weights.deploy_view else []
    values = {}
    for cell in cells_of(step.room(play)):
        value = -centre.inches[cell]
        if views:
            value += weights.deploy_view * guns * sum([view >> cell & 1 for view in views]) / len(views)
        if table.hard >> cell & 1:
            value += weights.deploy_cover
        if table.hard & CONTACT[cell]:
            value += 1
        for other in deployed:
            if other.side != me.side:
                outgunned = firepower(rules, profile(rules, other)).guns - guns / 2
                value -= exposure(table, other.cell, cell) * outgunned * weights.deploy_seen
            elif gap2(cell, other.cell) <= rules.battle.blast**2:
                value -= weights.deploy_apart
        values[cell] = value
    # Only a figure that is on the table has errands, so it is stood anywhere to hear them.
    if orders := tactics.orders(placed(pos, step.figure, next(iter(values))), me.side):
        stride = FACTS.stride(pos, rules, step.figure)
        for cell in values:
            values[cell] += weights.deploy_errand * orders.cell_value(step.figure, cell, stride)
            if orders.hazards >> cell & 1:
                values[cell] -= weights.deploy_hazard
    return values


def _shrine_sites(play: Play, step: PlaceShrine, weights: Weights) -> dict[int, float]:
    """Near our own figures, a long walk for the enemy's, and with some cover for its guard."""
    pos, table = play.pos, ground(play.pos.terrain)
    ours, theirs = (bits(pos.figures[who].cell for who in pos.standing(side)) for side in (step.side, 1 - step.side))
    walk, raid, centre = (approach(table, cells) for cells in (ours, theirs, _middle(pos, play.rules)))
    views = [view & table.hard for view in _views(pos, play.rules)] if weights.shrine_view else []
    values = {}
    for cell in cells_of(step.room(play)):
        zone = within(cell, play.rules.battle.shrine_reach) & table.open
        ours_go, theirs_go = (way.inches[way.nearest(zone).bit_length() - 1] for way in (walk, raid))
        value = theirs_go - weights.shrine_near * ours_go
        if zone & ours:
            value += weights.shrine_guarded
        if zone & table.hard:
            value += 1
        if views:
            value += weights.shrine_view * sum([bool(view & zone) for view in views]) / len(views)
        values[cell] = value - weights.shrine_central * centre.inches[cell]
    return values


# An activation


def _valuation(play: Play, weights: Weights) -> Valuation:
    """One serves all of an activation's choices, until something changes on the table."""
    act = play.pos.acting
    drawn = Activation(act.figure, trick=act.trick)
    pos = replace(play.pos, act=drawn, gods=plus(play.pos.gods, play.pos.actor.side, act.gods))
    return _remembered(pos, play.rules, weights, tactics.orders(pos, pos.actor.side))


@lru_cache(maxsize=64)
def _remembered(pos: Position, rules: Rules, weights: Weights, orders: tactics.Orders | None) -> Valuation:
    """`orders` are part of the key only, since a benchmark may withhold them."""
    return Foresight(pos, rules, weights) if isinstance(weights, Foresights) else Valuation(pos, rules, weights)


def _declarations(play: Play, weights: Weights) -> Iterator[Activation | Use]:
    valuation = _valuation(play, weights)
    values = {act: max(_expected(valuation, act)) for act in play.choice.options if isinstance(act, Activation)}
    # With nothing to gain by any action, a figure keeps its head down: a Dodge asks nothing further.
    ranked: list[Activation | Use] = [*sorted(values, key=lambda act: (-round(values[act], 9), act.action != "do"))]
    if uses := [use for use in play.choice.options if isinstance(use, Use)]:
        gains = {use: net_gain(valuation, use, max(values.values()), _best_action) for use in uses}
        use = max(gains, key=gains.__getitem__)
        if gains[use] > -NEARLY:
            ranked.insert(0 if gains[use] > 0 else 1, use)
    return iter(ranked)


def _best_action(valuation: Valuation) -> float:
    return max(max(_expected(valuation, act)) for act in declarations(valuation.pos, valuation.rules))


def _expected(valuation: Valuation, act: Activation) -> list[float]:
    """The value of an action with 0, 1, 2... gods' dice, less what those dice would be worth later."""
    if act not in valuation.actions:
        valuation.actions[act] = _reckon(valuation, act)
    return valuation.actions[act]


def _reckon(valuation: Valuation, act: Activation) -> list[float]:
    pos, rules, me, kit = valuation.pos, valuation.rules, valuation.me, valuation.kit
    gods, dice = pos.gods[me.side], pool(rules, act) - act.gods
    target = needs(pos, rules, act)
    extra = min(gods, MOST_GODS)
    deadly_share = 0.0
    if (least := deadly_on(pos, rules, act)) < NEVER:
        faces = 7 - max(target, 2)  # that succeed, of which the highest are Deadly
        deadly_share = min(attack_cost(act, 1) * (7 - max(least, target)) / faces, 1)
    most, limit = dice + extra, deadly_limit(rules, act)
    deadly = tuple([mean_deadly(n, deadly_share, limit) for n in range(most + 1)])
    values = Planner(valuation, act, most, deadly).values(most)
    chances_left = 1 + sum(pos.figures[who].side == me.side for who in pos.bag) + 4 * valuation.rounds_left
    price = valuation.weights.gods_die * (1 - 1 / chances_left) ** (2 * gods) if chances_left > 1 else 0
    found = []
    for count in range(extra + 1):
        value = sum(map(mul, ap_chances(dice + count, target), values)) - price * count
        if act.leaving:
            risk = enumerate(ones(dice + count, rerolls(target)))
            value *= sum(float(chance) * health(kit, me.lives - lost) for lost, chance in risk) / health(kit, me.lives)
            value -= 0.01
        found.append(value)
    return found


def _spending(play: Play, weights: Weights) -> Iterator[Purchase | int]:
    act, bought = play.pos.acting, purchases(play.pos, play.rules)
    deadly = tuple(float(min(n, act.deadly)) for n in range(act.ap + 2))
    planner = Planner(_valuation(play, weights), act, act.ap, deadly)
    if act.owed == "shot":  # it is paid for, and any other purchase but a block would lose it
        for who, payoffs in sorted(planner.targets_here, key=lambda target: -target[1][attacks_left(act)]):
            if payoffs[1] > 0:
                yield next(each for each in bought if each.kind is Buy.ATTACK_ONCE and each.target == who)
    moves = 0
    for plan in planner.plans(act.ap):  # the first step of each: block, move, then attack or heal
        if plan.blocks:
            yield next(each for each in bought if each.kind in BLOCKS and each.ap == plan.blocks)
        elif plan.cell != play.pos.actor.cell:
            moves += 1
            if moves <= MOST_CELLS:
                yield planner.first_hop(plan.cell) if planner.assault else plan.cell
        elif plan.target is not None and plan.attacks:
            if isinstance(weights, Foresights) and planner.should_split(plan):
                yield next(each for each in bought if each.target == plan.target and each.kind is Buy.ATTACK_ONCE)
            yield next(each for each in bought if each.target == plan.target)  # an all-out attack is listed first
        else:
            yield END
    yield from (each for each in bought if each.kind in (Buy.BLOCK_ALL, Buy.END))
