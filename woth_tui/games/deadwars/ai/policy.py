"""The computer's ranking of the answers to each choice."""

from collections.abc import Iterator
from operator import mul

from woth_tui.games.deadwars.ai.outlook import Outlook
from woth_tui.games.deadwars.ai.plans import Plan, Planner
from woth_tui.games.deadwars.ai.weights import PLAIN, Temper
from woth_tui.games.deadwars.ai.worth import ap_chances, approach, exposure, firepower, health
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare, declarations, needs, rerolls
from woth_tui.games.deadwars.rules.deployment import Deploy, PickEdge, PlaceShrine
from woth_tui.games.deadwars.rules.ground import OPPOSITE, ground
from woth_tui.games.deadwars.rules.odds import ones
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.shrines import zones
from woth_tui.games.deadwars.rules.spending import attack_word, attacks_left, blocks_per_ap
from woth_tui.games.deadwars.rules.state import OFF, Activation, Edge, Play
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import CONTACT, TABLE, gap2, within

WIDTH = 5  # answers worth listing
MOST_GODS = 5  # dice worth weighing for one roll


def rank(play: Play, temper: Temper = PLAIN) -> list[str]:
    return list(dict.fromkeys(answers(play, temper)))[:WIDTH]


def answers(play: Play, temper: Temper = PLAIN) -> Iterator[str]:
    """Best first, perhaps with repeats."""
    match play.step:
        case PickEdge():
            return iter(sorted(OPPOSITE, key=lambda edge: -_edge_worth(play, edge)))
        case Deploy() as step:
            return _apart(_deployments(play, step, temper))
        case PlaceShrine() as step:
            return _apart(_shrine_sites(play, step, temper))
        case Declare():
            outlook = Outlook(play.pos, play.rules, temper)
            worth = {word: max(_expected(outlook, act)) for word, act in declarations(play.pos, play.rules).items()}
            # With nothing to gain by any action, a figure keeps its head down: a Dodge asks nothing further.
            return iter(sorted(worth, key=lambda word: (-round(worth[word], 9), word != "dodge")))
        case AddGodsDice():
            by_count = _expected(Outlook(play.pos, play.rules, temper), play.pos.acting)
            return map(str, sorted(range(len(by_count)), key=lambda count: -by_count[count]))
    return _spending(play, temper)


# Set-up


def _apart(worth: dict[int, float]) -> Iterator[str]:
    """Cells by their worth, leaving out those close to a better one."""
    near = 0
    for cell in sorted(worth, key=lambda cell: -worth[cell]):
        if not near >> cell & 1:
            near |= within(cell, 3)
            yield TABLE.names[cell]


def _edge_worth(play: Play, edge: Edge) -> float:
    """A table is the same from opposite edges, so this only chooses which way to fight across it."""
    table = ground(play.pos.terrain)
    return (table.edge(edge, play.rules.battle.deployment + 3) & table.hard).bit_count()


def _deployments(play: Play, step: Deploy, temper: Temper) -> dict[int, float]:
    pos, rules, table = play.pos, play.rules, ground(play.pos.terrain)
    me, centre = pos.figures[step.figure], approach(table, zones(pos, rules)[0])
    placed = [figure for figure in pos.figures if figure.cell != OFF]
    guns = firepower(rules, profile(rules, me))[0]
    worth = {}
    for cell in cells_of(step.room(play)):
        value = -centre.inches[cell] + temper.deploy_cover * (table.hard >> cell & 1) + bool(table.hard & CONTACT[cell])
        for other in placed:
            if other.side == me.side:
                value -= temper.deploy_apart * (gap2(cell, other.cell) <= rules.battle.blast**2)
            else:
                outgunned = firepower(rules, profile(rules, other))[0] - guns / 2
                value -= exposure(table, other.cell, cell) * outgunned * temper.deploy_seen
        worth[cell] = value
    return worth


def _shrine_sites(play: Play, step: PlaceShrine, temper: Temper) -> dict[int, float]:
    """Near our own figures, a long walk for the enemy's, and with some cover for its guard."""
    pos, table = play.pos, ground(play.pos.terrain)
    ours, theirs = (bits(pos.figures[who].cell for who in pos.standing(side)) for side in (step.side, 1 - step.side))
    walk, raid, centre = (approach(table, cells) for cells in (ours, theirs, zones(pos, play.rules)[0]))
    worth = {}
    for cell in cells_of(step.room(play)):
        zone = within(cell, play.rules.battle.shrine_reach) & table.open
        ours_go, theirs_go = (way.inches[way.nearest(zone).bit_length() - 1] for way in (walk, raid))
        worth[cell] = (
            theirs_go
            - temper.shrine_near * ours_go
            + temper.shrine_guarded * bool(zone & ours)
            + bool(zone & table.hard)
        )
        worth[cell] -= temper.shrine_central * centre.inches[cell]
    return worth


# An activation


def _expected(outlook: Outlook, act: Activation) -> list[float]:
    """The worth of an action with 0, 1, 2... gods' dice, less what those dice would be worth later."""
    pos, rules, me, kit = outlook.pos, outlook.rules, outlook.me, outlook.kit
    pool, target, dice = pos.gods[me.side], needs(pos, rules, act), rules.battle.dice
    extra = min(pool, MOST_GODS)
    weapon, share = kit.weapon(act.action, act.basic), 0.0
    if weapon and "deadly" in weapon.traits:
        share = min(1 / (7 - max(target, 2)) * (2 if act.action == "as" else 1), 1)
    most = dice + extra
    values = Planner(outlook, act, most, tuple(n * share for n in range(most + 1))).values(most)
    chances_left = 1 + sum(pos.figures[who].side == me.side for who in pos.bag) + 4 * outlook.rounds_left
    price = outlook.temper.gods_die * (1 - 1 / chances_left) ** (2 * pool) if chances_left > 1 else 0
    found = []
    for count in range(extra + 1):
        value = sum(map(mul, ap_chances(dice + count, target), values)) - price * count
        if act.leaving:
            risk = enumerate(ones(dice + count, rerolls(target)))
            value *= sum(float(chance) * health(kit, me.lives - lost) for lost, chance in risk) / health(kit, me.lives)
            value -= 0.01
        found.append(value)
    return found


def _spending(play: Play, temper: Temper) -> Iterator[str]:
    act, options = play.pos.acting, play.choice.options
    deadly = tuple(float(min(n, act.deadly)) for n in range(act.ap + 2))
    planner = Planner(Outlook(play.pos, play.rules, temper), act, act.ap, deadly)
    if act.owed == "shot":  # it is paid for, and any other purchase but a block would lose it
        for who, gains in sorted(planner.here, key=lambda option: -option[1][attacks_left(act)]):
            if gains[1] > 0:
                yield attack_word(act, play.pos.figures[who].label)
    moves = 0
    for plan in planner.plans(act.ap):
        answer = _first_step(play, planner, plan)
        moves += answer in TABLE.index
        if answer not in TABLE.index or moves <= 3:
            yield answer
    yield from (word for word in ("block all", "end") if word in options)


def _first_step(play: Play, planner: Planner, plan: Plan) -> str:
    """Block, move, then attack; but an Assault fires as it goes."""
    pos, options = play.pos, play.choice.options
    act, moving = pos.acting, plan.cell != pos.actor.cell
    if plan.blocks:
        return (
            "block all"
            if plan.blocks == len(planner.kept) - 1
            else f"block {plan.blocks * blocks_per_ap(play.rules, act.action)}"
        )
    word = ""
    if plan.target is not None and plan.attacks:
        label = pos.figures[plan.target].label
        word = attack_word(act, label) if planner.weapon else f"heal {label}"
    if moving:
        return TABLE.names[planner.first_hop(plan.cell) if planner.assault else plan.cell]
    if word:
        return f"{word} all" if f"{word} all" in options else word
    return "end"
