"""How each choice's options are shown, and what each would do."""

from msgspec.structs import replace

from woth_tui.game.view import Line, Mark, Offer, Preview, Span, line, terms
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare, declarations, needs, rerolls
from woth_tui.games.deadwars.rules.danger import can_attack, caught, ignores_cover, saves
from woth_tui.games.deadwars.rules.deployment import Deploy, PickEdge, PlaceShrine
from woth_tui.games.deadwars.rules.ground import OPPOSITE, ground, straight
from woth_tui.games.deadwars.rules.movement import engaged, occupied, path, reach, stride
from woth_tui.games.deadwars.rules.odds import ap_spread, at_least, average, gets_past, ones
from woth_tui.games.deadwars.rules.profiles import modifiers, profile
from woth_tui.games.deadwars.rules.shrines import shrine_cells, shrine_name, zones
from woth_tui.games.deadwars.rules.spending import (
    ASSAULT_AP,
    Purchase,
    blocks_per_ap,
    move_cost,
    moves,
    purchases,
    weapon,
)
from woth_tui.games.deadwars.rules.state import Activation, Edge, Play, Position
from woth_tui.games.deadwars.rules.tables import ACTIONS, Item, Rules
from woth_tui.games.deadwars.view.cards import kit_line, stat_line
from woth_tui.games.deadwars.view.log import lives, name
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import SIZE, TABLE, at, between, within
from woth_tui.text import percent, plural

_KEYS = {
    "sprint": "s",
    "charge": "c",
    "assault": "v",
    "shoot": "f",
    "dodge": "d",
    "break away": "b",
    "shoot basic": "g",
}
_MIDDLE = SIZE // 2
_EDGE_CELLS: dict[Edge, int] = {
    "north": at(_MIDDLE, 1),
    "south": at(_MIDDLE - 1, SIZE - 2),
    "west": at(1, _MIDDLE - 1),
    "east": at(SIZE - 2, _MIDDLE),
}
REACH, PATH, TARGET, DANGER, ACTOR = (
    Mark("reach", "+"),
    Mark("path", "*"),
    Mark("target"),
    Mark("danger", "!"),
    Mark("actor"),
)


def offers(play: Play) -> list[Offer]:
    pos, rules, options = play.pos, play.rules, play.choice.options
    match play.step:
        case PickEdge():
            return [
                Offer(edge, f"{edge.title()} edge", cell, mark=Mark("target", "?"))
                for edge, cell in _EDGE_CELLS.items()
            ]
        case Deploy() | PlaceShrine():
            return [Offer(cell, cell, TABLE.index[cell], mark=REACH, minor=True) for cell in options]
        case Declare():
            return [_action_offer(pos, rules, word, act) for word, act in declarations(pos, rules).items()]
        case AddGodsDice():
            return [_gods_offer(pos, rules, int(count)) for count in options]
    bought = [_purchase_offer(pos, word, purchase) for word, purchase in purchases(pos, rules).items()]
    return bought + _move_offers(pos, rules)


def _mean_ap(pos: Position, rules: Rules, act: Activation) -> str:
    return f"{float(average(ap_spread(rules.battle.dice + act.gods, needs(pos, rules, act)))):.1f} AP"


def _action_offer(pos: Position, rules: Rules, word: str, act: Activation) -> Offer:
    text = f"{word.capitalize()} {needs(pos, rules, act)}+: {_mean_ap(pos, rules, act)}"
    return Offer(word, text, key=_KEYS.get(word, ""), key_label=word)


def _gods_offer(pos: Position, rules: Rules, count: int) -> Offer:
    shortcuts = {0: ("n", "none"), pos.gods[pos.actor.side]: ("e", "every one"), 1: ("o", "one")}
    text = f"Add {count or 'none'}: {_mean_ap(pos, rules, replace(pos.acting, gods=count))}"
    return Offer(str(count), text, None, *shortcuts.get(count, ("", "")))


def _move_offers(pos: Position, rules: Rules) -> list[Offer]:
    """Costs are written only along the rim of each AP's reach, like contours, so that the table still shows."""
    table, beyond, found = ground(pos.terrain), ~occupied(pos), []
    for cost, cells in moves(pos, rules).items():
        beyond &= ~cells
        rim = straight(table.exits, beyond & table.open)
        for cell in cells_of(cells):
            mark = Mark("reach", (str(cost) if cost < 10 else "+") * (rim >> cell & 1))
            found.append(
                Offer(TABLE.names[cell], f"Move to {TABLE.names[cell]}: {cost} AP", cell, mark=mark, minor=True)
            )
    return found


def _purchase_offer(pos: Position, word: str, purchase: Purchase) -> Offer:
    if purchase.kind == "end":
        return Offer(word, "End activation", key="e", key_label="end")
    if purchase.kind == "block":
        text = f"Block {purchase.times} danger: {purchase.ap} AP"
        if word == "block all":
            return Offer(word, text, key="b", key_label=word)
        return Offer(word, text, minor=purchase.ap > 1)
    figure = pos.figures[purchase.target]
    text = f"{word.split()[0].title()} {figure.name}"
    if purchase.kind == "heal":
        return Offer(word, text, figure.cell, "p", "patch up")
    if word.endswith(" all"):
        return Offer(word, f"{text} x{purchase.times}", figure.cell, "f", "all AP")
    if word.endswith(" plain"):
        return Offer(word, f"{text}, not Deadly", figure.cell)
    return Offer(word, f"{text} once", figure.cell, "o", "once")


def preview(play: Play, answer: str) -> Preview:
    pos, rules = play.pos, play.rules
    match play.step:
        case PickEdge():
            edge = next(edge for edge in OPPOSITE if edge == answer)
            marks = dict.fromkeys(cells_of(ground(pos.terrain).edge(edge, rules.battle.deployment)), REACH)
            return Preview([line(f"You deploy here first, then the enemy in the {OPPOSITE[edge]}.")], marks)
        case Deploy(who):
            kit = profile(rules, pos.figures[who])
            card = [line(f"{kit.race.name}: {kit_line(kit)}"), line(stat_line(kit, pos.aimed_shots))]
            return Preview([*card, *standing_there(pos, rules, who, TABLE.index[answer])])
        case PlaceShrine():
            zone = within(TABLE.index[answer], rules.battle.shrine_reach) & ground(pos.terrain).open
            near = [who for side in (0, 1) for who in pos.standing(side) if zone >> pos.figures[who].cell & 1]
            rule = line(f"A gods' die each round for the only side within {rules.battle.shrine_reach}\".")
            return Preview([line("Near it: ", _names(pos, near)), rule], dict.fromkeys(cells_of(zone), PATH))
        case Declare():
            return _action(pos, rules, declarations(pos, rules)[answer])
        case AddGodsDice():
            return _action(pos, rules, replace(pos.acting, gods=int(answer)))
    if answer in TABLE.index:
        return _move(pos, rules, TABLE.index[answer])
    return _purchase(pos, rules, purchases(pos, rules)[answer])


def _names(pos: Position, figures: list[int] | tuple[int, ...]) -> Line:
    return line(*(line(", " * bool(n), name(pos, who)) for n, who in enumerate(figures))) or line("nobody")


def _ap_to_block(pos: Position, rules: Rules, act: Activation, spare: int = 0) -> int:
    """The AP that block all of the active figure's danger but `spare`."""
    return max(-((spare - len(pos.actor.danger)) // blocks_per_ap(rules, act.action)), 0)


def _action(pos: Position, rules: Rules, act: Activation) -> Preview:
    assert act.action is not None
    me, kit, dice = pos.actor, profile(rules, pos.actor), rules.battle.dice + act.gods
    target, arm = needs(pos, rules, act), weapon(pos, rules, act)
    spread = ap_spread(dice, target)
    lines = []
    marks, warning = {me.cell: ACTOR}, ""
    if me.danger:
        lines.append(
            line(
                f"Block all {len(me.danger)}: ", Span(percent(at_least(spread, _ap_to_block(pos, rules, act))), "bold")
            )
        )
        if not act.leaving and (doom := 1 - at_least(spread, _ap_to_block(pos, rules, act, me.lives - 1))):
            warning = f"Knock-out risk {percent(doom)}"
    if act.leaving:
        cost = ones(dice, rerolls(target))
        lines.append(line("Each 1 costs a life: ", Span(percent(at_least(cost, 1)), "bad"), " risk"))
        if doom := at_least(cost, me.lives):
            warning = f"The 1s knock out: {percent(doom)}"
    inches, held = stride(rules, act.action), engaged(pos, act.figure) and not act.leaving
    buys = {
        "sp": f'1 AP: move {inches}"' + " or heal" * kit.heals,
        "ch": f'1 AP: move {inches}" or hit',
        "as": f'{ASSAULT_AP} AP: move {inches}" and shoot',
        "sh": "1 AP: a shot",
        "do": f"1 AP: block {rules.battle.dodge} danger",
    }[act.action]
    if inches:
        usual = round(average(spread)) // (ASSAULT_AP if act.action == "as" else 1)
        marks |= dict.fromkeys(cells_of(sum(reach(pos, rules, act, usual))), REACH)
        buys += ", staying in contact" if held else f'; about {usual * inches}" in all' * bool(usual)
    if arm:
        seen = [pos.figures[who].cell for who in pos.standing(1 - me.side)]
        seen = [cell for cell in seen if can_attack(pos, arm, me.cell, cell)]
        marks |= dict.fromkeys(seen, TARGET)
        buys += f"; {plural(len(seen), 'target')}" if act.action == "sh" else ""
    lines.append(line(buys))
    sums = terms(modifiers(kit, act.action, act.basic, pos.aimed_shots))
    notes = [f"{act.action.upper()} {kit.race.stats[act.action]}+{sums}"] * bool(sums)
    notes += [plural(rerolls(target), "reroll")] * bool(rerolls(target))
    notes += [trait.title() for trait in arm.traits] + [f'range {arm.range}"'] * bool(arm.range) if arm else []
    return Preview(lines + [line(Span(", ".join(notes), "dim"))] * bool(notes), marks, warning)


def standing_there(pos: Position, rules: Rules, who: int, cell: int) -> list[Line]:
    """What a cell means for a figure: shrines, contact, and who could shoot at it."""
    table, found = ground(pos.terrain), []
    for number, (site, zone) in enumerate(zip(shrine_cells(pos), zones(pos, rules), strict=True)):
        if zone >> cell & 1:
            found.append(line(Span(f"Near {shrine_name(number, site)}", "good")))
    enemies = pos.standing(1 - pos.figures[who].side)
    there = replace(pos, figures=tuple(replace(f, cell=cell) if n == who else f for n, f in enumerate(pos.figures)))
    if touching := engaged(there, who):
        found.append(line("In contact: ", _names(pos, touching)))
    watchers = [pos.figures[enemy].cell for enemy in enemies if table.sees(pos.figures[enemy].cell, cell)]
    covered = sum(bool(table.cover(watcher, cell)) for watcher in watchers)
    if enemies:
        shelter = f", cover from {covered}" if covered else ", no cover"
        found.append(line(f"Seen by {len(watchers)}{shelter}" if watchers else "Out of the enemy's sight"))
    return found


def _shortfall(pos: Position, rules: Rules, ap: int, more: int = 0) -> str:
    """A warning, if spending these AP and taking `more` danger costs lives that blocking would save."""
    act, me = pos.acting, pos.actor
    each = blocks_per_ap(rules, act.action)
    anyway, lost = (
        min(max(len(me.danger) + extra - left * each, 0), me.lives)
        for left, extra in ((act.ap, 0), (act.ap - ap, more))
    )
    if lost == anyway:
        return ""
    return f"Too few AP left to block: {'knocked out' if lost == me.lives else f'costs {lives(lost)}'}"


def _move(pos: Position, rules: Rules, cell: int) -> Preview:
    act, cost = pos.acting, move_cost(pos, rules, cell)
    length, cells = path(pos, act, cell, stride(rules, act.action) * (1 if act.action == "as" else cost))
    head = line(f'{length:.1f}", {act.ap - cost} AP left' + ", loses the unfired shot" * (act.owed == "shot"))
    marks = {pos.actor.cell: ACTOR} | dict.fromkeys(cells, PATH)
    if arm := weapon(pos, rules, act):
        enemies = (pos.figures[who].cell for who in pos.standing(1 - pos.actor.side))
        marks |= {enemy: TARGET for enemy in enemies if can_attack(pos, arm, cell, enemy)}
    return Preview([head, *standing_there(pos, rules, act.figure, cell)], marks, _shortfall(pos, rules, cost))


def _purchase(pos: Position, rules: Rules, purchase: Purchase) -> Preview:
    act, me, marks = pos.acting, pos.actor, {pos.actor.cell: ACTOR}
    danger = len(me.danger)
    if purchase.kind == "attack" and (arm := weapon(pos, rules, act)):
        return _attack(pos, rules, arm, purchase)
    if purchase.kind == "heal":
        healed = line(f"Back to {lives(pos.figures[purchase.target].lives + 1)}; {act.ap - 1} AP left")
        return Preview([healed], marks, _shortfall(pos, rules, purchase.ap))
    if purchase.kind == "block":
        return Preview([line(f"Leaves {danger - purchase.times} danger, {act.ap - purchase.ap} AP")], marks)
    lines = [line(f"Gives up {act.ap} AP" if act.ap else "No AP are left")]
    if not danger:
        return Preview(lines, marks)
    cost = "be knocked out" if danger >= me.lives else f"lose {lives(danger)}"
    confirm = f"{me.name} has {act.ap} AP left and {danger} danger unblocked, and will {cost}. End anyway?"
    return Preview(lines, marks, f"{me.name} will {cost}", confirm if act.ap else "")


def _attack(pos: Position, rules: Rules, arm: Item, purchase: Purchase) -> Preview:
    act, me, (_, target, times, deadly, ap) = pos.acting, pos.actor, purchase
    enemy, plain_ones = pos.figures[target], times - deadly
    marks = {me.cell: ACTOR} | dict.fromkeys(cells_of(between(me.cell, enemy.cell)), PATH) | {enemy.cell: TARGET}
    lines = []
    if deadly:
        fate = "a knock-out" if deadly >= enemy.lives else f"takes {lives(deadly)}"
        lines.append(line(Span(f"{deadly} Deadly: {fate}", "good")))
    if plain_ones:
        throws = saves(pos, rules, me.side, me.cell, target, ignores_cover(arm, "shot"))
        chance = gets_past(throws)
        amount = (
            f"{float(chance * plain_ones):.1f} danger ({percent(chance)} each)" if throws else f"{plain_ones} danger"
        )
        shown = [f"{throw.kind} {throw.needs}+" for throw in throws]
        shown += ["Sharpshot: no cover"] * ("sharpshot" in arm.traits)
        lines += [line(Span(amount, "bold")), line(", ".join(shown).capitalize() or "No cover or armour")]
    lines.append(line(f"Has {lives(enemy.lives)}, {len(enemy.danger)} danger"))
    others = caught(pos, rules, act.figure, me.cell, arm, target)
    if "blast" in arm.traits:
        marks |= dict.fromkeys(cells_of(within(enemy.cell, rules.battle.blast) ^ 1 << enemy.cell), Mark("path", "!"))
    if others:
        lines.append(line(f"{others[0][1].title()} catches ", _names(pos, [who for who, _ in others])))
        marks |= {pos.figures[who].cell: DANGER for who, _ in others}
    lines.append(line(Span(f"{ap} AP, {act.ap - ap} left", "dim")))
    friends = [who for who, _ in others if pos.figures[who].side == me.side]
    warning = _shortfall(pos, rules, ap, times * (act.figure in friends))
    if friends and not warning:
        warning = f"{times} danger on your own {', '.join(pos.figures[who].name for who in friends)}"
    return Preview(lines, marks, warning)


def topic(play: Play) -> str:
    """The rulebook's heading for the pending question."""
    if not play.pos.round:
        return "Set-up"
    match play.step:
        case Declare():
            return "Actions"
        case AddGodsDice():
            return "Shrines and gods' dice"
    act = play.pos.act
    return ACTIONS[act.action] if act and act.action else "A round"
