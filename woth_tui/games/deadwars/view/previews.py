"""What each answer would do: its odds in words, and marks on the board."""

from collections.abc import Iterable

from msgspec.structs import replace

from woth_tui.engine.questions import Answer
from woth_tui.engine.values import put
from woth_tui.game.view import Line, Mark, Preview, Span, line, terms
from woth_tui.games.deadwars.rules import spending
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare, needs, rerolls
from woth_tui.games.deadwars.rules.danger import caught, ignores_cover, saves, targets
from woth_tui.games.deadwars.rules.deployment import Deploy, PickEdge, PlaceShrine
from woth_tui.games.deadwars.rules.ground import OPPOSITE, ground
from woth_tui.games.deadwars.rules.movement import engaged, path, reach, stride
from woth_tui.games.deadwars.rules.odds import action_spread, at_least, average, gets_past, ones
from woth_tui.games.deadwars.rules.profiles import modifiers, profile
from woth_tui.games.deadwars.rules.shrines import claimants, shrine_name, shrines
from woth_tui.games.deadwars.rules.spending import ASSAULT_AP, Buy, Purchase, ap_to_block, unblocked, weapon_for
from woth_tui.games.deadwars.rules.state import Activation, Play, Position
from woth_tui.games.deadwars.rules.tables import Item, Rules
from woth_tui.games.deadwars.view.cards import kit_line, stat_line
from woth_tui.games.deadwars.view.log import lives, name
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import between, within
from woth_tui.text import percent, plural

REACH, PATH = Mark("reach", "+"), Mark("path", "*")
ACTOR, TARGET = Mark("actor"), Mark("target")


def preview(play: Play, answer: Answer) -> Preview:
    pos, rules = play.pos, play.rules
    match play.step:
        case PickEdge():
            marks = _marked(ground(pos.terrain).edge(answer, rules.battle.deployment), REACH)
            return Preview([line(f"You deploy here first, then the enemy in the {OPPOSITE[answer]}.")], marks)
        case Deploy(who):
            kit = profile(rules, pos.figures[who])
            card = [line(f"{kit.race.name}: {kit_line(kit)}"), line(stat_line(kit, pos.aimed_shots))]
            return Preview([*card, *standing_there(pos, rules, who, answer)])
        case PlaceShrine():
            zone = within(answer, rules.battle.shrine_reach) & ground(pos.terrain).open
            rule = line(f"A gods' die each round for the only side within {rules.battle.shrine_reach}\".")
            return Preview([line("Near it: ", _names(pos, claimants(pos, zone))), rule], _marked(zone, PATH))
        case Declare():
            return _action(pos, rules, answer)
        case AddGodsDice():
            return _action(pos, rules, replace(pos.acting, gods=answer))
    return _purchase(pos, rules, answer) if isinstance(answer, Purchase) else _move(pos, rules, answer)


def _marked(cells: int, mark: Mark) -> dict[int, Mark]:
    return dict.fromkeys(cells_of(cells), mark)


def _target_marks(pos: Position, rules: Rules, act: Activation, start: int) -> dict[int, Mark]:
    if weapon := weapon_for(pos, rules, act):
        return {pos.figures[who].cell: TARGET for who in targets(pos, pos.actor.side, weapon, start)}
    return {}


def _names(pos: Position, figures: Iterable[int]) -> Line:
    spans = [span for who in figures for span in (Span(", "), name(pos, who))]
    return line(*spans[1:]) or line("nobody")


def _action(pos: Position, rules: Rules, act: Activation) -> Preview:
    lines, warning = _risks(pos, rules, act)
    marks = {pos.actor.cell: ACTOR} | _target_marks(pos, rules, act, pos.actor.cell)
    buys = _what_ap_buy(pos, rules, act)
    if inches := stride(rules, act.action):
        usual_ap = round(average(action_spread(pos, rules, act)))
        moves = usual_ap // ASSAULT_AP if act.action == "as" else usual_ap
        marks |= _marked(sum(reach(pos, rules, act, moves)), REACH)
        if engaged(pos, act.figure) and not act.leaving:
            buys += ", staying in contact"
        elif moves:
            buys += f'; about {moves * inches}" in all'
    lines.append(line(buys))
    if notes := _roll_notes(pos, rules, act):
        lines.append(line(Span(", ".join(notes), "dim")))
    return Preview(lines, marks, warning)


def _risks(pos: Position, rules: Rules, act: Activation) -> tuple[list[Line], str]:
    """The odds of blocking and of breaking away unhurt, and a warning if the figure may be knocked out."""
    me, lines, warning = pos.actor, [], ""
    if danger := len(me.danger):
        spread = action_spread(pos, rules, act)
        blocks_all = at_least(spread, ap_to_block(rules, act.action, danger))
        stays_up = at_least(spread, ap_to_block(rules, act.action, danger - me.lives + 1))
        lines.append(line(f"Block all {danger}: ", Span(percent(blocks_all), "bold")))
        if stays_up < 1 and not act.leaving:
            warning = f"Knock-out risk {percent(1 - stays_up)}"
    if act.leaving:
        lost = ones(rules.battle.dice + act.gods, rerolls(needs(pos, rules, act)))
        lines.append(line("Each 1 costs a life: ", Span(percent(at_least(lost, 1)), "bad"), " risk"))
        if falls := at_least(lost, me.lives):
            warning = f"The 1s knock out: {percent(falls)}"
    return lines, warning


def _what_ap_buy(pos: Position, rules: Rules, act: Activation) -> str:
    move = f'move {stride(rules, act.action)}"'
    match act.declared:
        case "sp":
            return f"1 AP: {move} or heal" if profile(rules, pos.actor).heals else f"1 AP: {move}"
        case "ch":
            return f"1 AP: {move} or hit"
        case "as":
            return f"{ASSAULT_AP} AP: {move} and shoot"
        case "sh":
            return f"1 AP: a shot; {plural(len(_target_marks(pos, rules, act, pos.actor.cell)), 'target')}"
        case "do":
            return f"1 AP: block {rules.battle.dodge} danger"


def _roll_notes(pos: Position, rules: Rules, act: Activation) -> list[str]:
    kit, notes = profile(rules, pos.actor), []
    if sums := terms(modifiers(kit, act.declared, act.basic, pos.aimed_shots)):
        notes.append(f"{act.declared.upper()} {kit.race.stats[act.declared]}+{sums}")
    if count := rerolls(needs(pos, rules, act)):
        notes.append(plural(count, "reroll"))
    if weapon := weapon_for(pos, rules, act):
        notes += [trait.title() for trait in weapon.traits]
        if weapon.range:
            notes.append(f'range {weapon.range}"')
    return notes


def standing_there(pos: Position, rules: Rules, who: int, cell: int) -> list[Line]:
    """What a cell means for a figure: shrines, contact, and who could shoot at it."""
    table, found = ground(pos.terrain), []
    for number, site, zone in shrines(pos, rules):
        if zone >> cell & 1:
            found.append(line(Span(f"Near {shrine_name(number, site)}", "good")))
    there = replace(pos, figures=put(pos.figures, who, replace(pos.figures[who], cell=cell)))
    if touching := engaged(there, who):
        found.append(line("In contact: ", _names(pos, touching)))
    enemies = [pos.figures[enemy].cell for enemy in pos.standing(1 - pos.figures[who].side)]
    if watchers := [enemy for enemy in enemies if table.sees(enemy, cell)]:
        covered = [watcher for watcher in watchers if table.cover(watcher, cell)]
        shelter = f"cover from {len(covered)}" if covered else "no cover"
        found.append(line(f"Seen by {len(watchers)}, {shelter}"))
    elif enemies:
        found.append(line("Out of the enemy's sight"))
    return found


def _shortfall(pos: Position, rules: Rules, ap: int, more: int = 0) -> str:
    """A warning, if spending these AP and taking `more` danger costs lives that blocking would save."""
    act, me = pos.acting, pos.actor
    lost_anyway = min(unblocked(rules, act.action, len(me.danger), act.ap), me.lives)
    lost = min(unblocked(rules, act.action, len(me.danger) + more, act.ap - ap), me.lives)
    if lost == lost_anyway:
        return ""
    cost = "knocked out" if lost == me.lives else f"costs {lives(lost)}"
    return f"Too few AP left to block: {cost}"


def _move(pos: Position, rules: Rules, cell: int) -> Preview:
    act, cost = pos.acting, spending.move_cost(pos, rules, cell)
    moves = 1 if act.action == "as" else cost
    length, cells = path(pos, act, cell, moves * stride(rules, act.action))
    head = f'{length:.1f}", {act.ap - cost} AP left'
    if act.owed == "shot":
        head += ", loses the unfired shot"
    marks = {pos.actor.cell: ACTOR} | dict.fromkeys(cells, PATH) | _target_marks(pos, rules, act, cell)
    return Preview([line(head), *standing_there(pos, rules, act.figure, cell)], marks, _shortfall(pos, rules, cost))


def _purchase(pos: Position, rules: Rules, purchase: Purchase) -> Preview:
    act, me = pos.acting, pos.actor
    danger, marks = len(me.danger), {me.cell: ACTOR}
    if purchase.kind in spending.ATTACKS and (weapon := weapon_for(pos, rules, act)):
        return _attack(pos, rules, weapon, purchase)
    if purchase.kind is Buy.HEAL:
        healed = line(f"Back to {lives(pos.figures[purchase.target].lives + 1)}; {act.ap - 1} AP left")
        return Preview([healed], marks, _shortfall(pos, rules, purchase.ap))
    if purchase.kind in spending.BLOCKS:
        return Preview([line(f"Leaves {danger - purchase.times} danger, {act.ap - purchase.ap} AP")], marks)
    lines = [line(f"Gives up {act.ap} AP" if act.ap else "No AP are left")]
    if not danger:
        return Preview(lines, marks)
    cost = "be knocked out" if danger >= me.lives else f"lose {lives(danger)}"
    confirm = f"{me.name} has {act.ap} AP left and {danger} danger unblocked, and will {cost}. End anyway?"
    return Preview(lines, marks, f"{me.name} will {cost}", confirm if act.ap else "")


def _attack(pos: Position, rules: Rules, weapon: Item, purchase: Purchase) -> Preview:
    act, me, enemy = pos.acting, pos.actor, pos.figures[purchase.target]
    lines = [*_harm(pos, rules, weapon, purchase), line(f"Has {lives(enemy.lives)}, {len(enemy.danger)} danger")]
    marks = {me.cell: ACTOR} | _marked(between(me.cell, enemy.cell), PATH)
    if "blast" in weapon.traits:
        marks |= _marked(within(enemy.cell, rules.battle.blast), Mark("path", "!"))
    marks[enemy.cell] = TARGET
    if others := caught(pos, rules, act.figure, me.cell, weapon, purchase.target):
        _, source = others[0]
        lines.append(line(f"{source.title()} catches ", _names(pos, [who for who, _ in others])))
        marks |= {pos.figures[who].cell: Mark("danger", "!") for who, _ in others}
    lines.append(line(Span(f"{purchase.ap} AP, {act.ap - purchase.ap} left", "dim")))
    friends = [who for who, _ in others if pos.figures[who].side == me.side]
    warning = _shortfall(pos, rules, purchase.ap, purchase.times if act.figure in friends else 0)
    if friends and not warning:
        warning = f"{purchase.times} danger on your own {', '.join(pos.figures[who].name for who in friends)}"
    return Preview(lines, marks, warning)


def _harm(pos: Position, rules: Rules, weapon: Item, purchase: Purchase) -> list[Line]:
    """What an attack does to its target: the Deadly part, then the danger and the saves against it."""
    lines = []
    if deadly := purchase.deadly:
        fate = "a knock-out" if deadly >= pos.figures[purchase.target].lives else f"takes {lives(deadly)}"
        lines.append(line(Span(f"{deadly} Deadly: {fate}", "good")))
    if danger := purchase.times - deadly:
        throws = saves(pos, rules, pos.actor.side, pos.actor.cell, purchase.target, ignores_cover(weapon, "shot"))
        chance = gets_past(throws)
        amount = f"{float(chance * danger):.1f} danger ({percent(chance)} each)" if throws else f"{danger} danger"
        shown = [f"{throw.kind} {throw.needs}+" for throw in throws]
        if "sharpshot" in weapon.traits:
            shown.append("Sharpshot: no cover")
        lines += [line(Span(amount, "bold")), line(", ".join(shown).capitalize() or "No cover or armour")]
    return lines
