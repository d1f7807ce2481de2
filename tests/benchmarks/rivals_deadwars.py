"""Simple plans for Dead Wars, such as a person might bring. They set up as `normal` does, and share nothing else.

Each says only where a figure should go. All of them block all their danger or dodge it, gang up on the enemy who is
nearest to falling, and spend gods' dice at once.
"""

from functools import partial

from woth_tui.games.deadwars.ai.estimates import approach
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare
from woth_tui.games.deadwars.rules.danger import targets
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.profiles import profile, stat
from woth_tui.games.deadwars.rules.shrines import zones
from woth_tui.games.deadwars.rules.spending import ATTACKS, BLOCKS, END, Spend, moves, purchases
from woth_tui.games.deadwars.rules.state import Activation
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import spread

CHARGE = 5  # the inches from which a fighter charges


def beside_enemies(pos):
    return spread(bits(pos.figures[who].cell for who in pos.standing(1 - pos.actor.side)))


def rush(pos, rules):
    """Everyone makes for the enemy; guns stop as soon as they have a target."""
    return None if is_gunner(pos, rules) and in_sight(pos, rules) else beside_enemies(pos)


def camp(pos, rules):
    """Two at the home shrine, and the rest at the centre; guns stay wherever they have hard cover and a target."""
    if is_gunner(pos, rules) and in_sight(pos, rules) and ground(pos.terrain).hard >> pos.actor.cell & 1:
        return None
    return posted(pos, rules, "home", "centre", "centre", "centre", "home", "centre")


def grab(pos, rules):
    """Somebody at every shrine."""
    return posted(pos, rules, "home", "centre", "far", "centre", "far", "centre")


def posted(pos, rules, *posts):
    shrines, side, table = zones(pos, rules), pos.actor.side, ground(pos.terrain)
    if not shrines or not pos.edges:
        return beside_enemies(pos)
    edge = approach(table, table.edge(pos.edges[side], 1)).inches
    home, *_, far = sorted([*shrines, *shrines], key=lambda zone: min(edge[cell] for cell in cells_of(zone)))
    post = posts[pos.standing(side).index(pos.acting.figure) % len(posts)]
    return {"home": home, "centre": shrines[0], "far": far}[post]


def is_gunner(pos, rules):
    kit = profile(rules, pos.actor)
    return stat(kit, "sh") <= stat(kit, "ch")


def in_sight(pos, rules):
    return targets(pos, rules, pos.actor.side, profile(rules, pos.actor).gun, pos.actor.cell)


def action(pos, rules, goal):
    me, table = pos.actor, ground(pos.terrain)
    if len(me.danger) >= me.lives + 2:
        return "do"
    if not is_gunner(pos, rules) and approach(table, beside_enemies(pos)).inches[me.cell] <= CHARGE:
        return "ch"
    if goal and not goal >> me.cell & 1:
        return "sp"
    return "sh" if in_sight(pos, rules) else "do"


def purchase(play, goal):
    pos, rules, me, table = play.pos, play.rules, play.pos.actor, ground(play.pos.terrain)
    bought = purchases(pos, rules)
    if blocks := [each for each in bought if each.kind in BLOCKS]:
        return blocks[0]
    if attacks := [each for each in bought if each.kind in ATTACKS]:
        return min(attacks, key=lambda each: pos.figures[each.target].lives - len(pos.figures[each.target].danger) / 2)
    if goal := beside_enemies(pos) if pos.acting.action == "ch" else goal:
        way = approach(table, goal).inches
        cells = [
            (way[c], not table.hard >> c & 1, ap, c) for ap, band in moves(pos, rules).items() for c in cells_of(band)
        ]
        if cells and min(cells)[0] < way[me.cell]:
            return min(cells)[-1]
    return END


def follow(plan, game, play, whim):
    pos, rules = play.pos, play.rules
    match play.step:
        case Declare():
            wanted = action(pos, rules, plan(pos, rules))
            return next(act for act in play.choice.options if isinstance(act, Activation) and act.action == wanted)
        case AddGodsDice():
            return min(pos.gods[pos.actor.side], 2)
        case Spend():
            return purchase(play, plan(pos, rules))
    return game.evaluator.best(play)


RIVALS = {plan.__name__: partial(follow, plan) for plan in (rush, camp, grab)}
