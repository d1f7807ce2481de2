"""What each answer would do: its odds in words, and marks on the board."""

from collections.abc import Iterable

from msgspec.structs import replace

from woth_tui.engine.questions import Answer
from woth_tui.game.view import Line, Mark, Preview, Span, line
from woth_tui.games.deadwars.rules import spending
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare, needs, rerolls
from woth_tui.games.deadwars.rules.danger import SavingThrow, caught, deadly_saves, ignores_cover, saves, targets
from woth_tui.games.deadwars.rules.deployment import Deploy, PickEdge, PlaceShrine
from woth_tui.games.deadwars.rules.ground import OPPOSITE, ground
from woth_tui.games.deadwars.rules.knacks.habits import REPAYS, habits
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS, Use, pool
from woth_tui.games.deadwars.rules.knacks.watch import saves_against, shots, watchers
from woth_tui.games.deadwars.rules.movement import engaged, pace, reach
from woth_tui.games.deadwars.rules.odds import action_spread, at_least, average, falls_despite_dodge, gets_past, ones
from woth_tui.games.deadwars.rules.profiles import modifiers, profile
from woth_tui.games.deadwars.rules.shrines import claimants, shrine_name, shrines
from woth_tui.games.deadwars.rules.spending import (
    ASSAULT_AP,
    Buy,
    Purchase,
    ap_to_block,
    deadly_on,
    unblocked,
    weapon_for,
)
from woth_tui.games.deadwars.rules.state import Activation, Play, Position, placed
from woth_tui.games.deadwars.rules.tables import Item, Rules
from woth_tui.games.deadwars.view import tricks
from woth_tui.games.deadwars.view.cards import kit_line, roll_words, stat_line
from woth_tui.games.deadwars.view.log import lives, name
from woth_tui.games.deadwars.view.threats import threats_at
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import between, within
from woth_tui.text import percent, plural

REACH, PATH = Mark("reach"), Mark("path")
ACTOR, TARGET, DANGER = Mark("actor"), Mark("target"), Mark("danger")


def preview(play: Play, answer: Answer) -> Preview:
    pos, rules = play.pos, play.rules
    match play.step:
        case PickEdge():
            marks = _marked(ground(pos.terrain).edge(answer, rules.battle.deployment), REACH)
            cover = sum((ground(pos.terrain).hard | ground(pos.terrain).soft) >> cell & 1 for cell in marks)
            return Preview([line(f"The enemy gets the {OPPOSITE[answer]}.")], marks, brief=f"{cover} of cover")
        case Deploy(who):
            kit = profile(rules, pos.figures[who])
            card = [line(f"{kit.race.name}: {kit_line(kit)}"), line(stat_line(kit, pos.aimed_shots))]
            threats = threats_at(pos, rules, who, answer)
            return Preview(card, brief=_footing(pos, rules, who, answer), threats=threats)
        case PlaceShrine():
            zone = within(answer, rules.battle.shrine_reach) & ground(pos.terrain).open
            rule = line(f"A gods' die each round for the only side within {rules.battle.shrine_reach}\".")
            return Preview([line("Near it: ", _names(pos, claimants(pos, zone))), rule], _marked(zone, Mark("target")))
        case Declare() if isinstance(answer, Use):
            return tricks.preview(pos, rules, answer)
        case Declare():
            return _action(pos, rules, answer)
        case AddGodsDice():
            return _action(pos, rules, replace(pos.acting, gods=answer))
    return _purchase(pos, rules, answer) if isinstance(answer, Purchase) else _move(pos, rules, answer)


def _marked(cells: int, mark: Mark) -> dict[int, Mark]:
    return dict.fromkeys(cells_of(cells), mark)


def _target_marks(pos: Position, rules: Rules, act: Activation, start: int) -> dict[int, Mark]:
    if weapon := weapon_for(pos, rules, act):
        return {pos.figures[who].cell: TARGET for who in targets(pos, rules, pos.actor.side, weapon, start)}
    return {}


def _names(pos: Position, figures: Iterable[int]) -> Line:
    spans = [span for who in figures for span in (Span(", "), name(pos, who))]
    return line(*spans[1:]) or line("nobody")


def _action(pos: Position, rules: Rules, act: Activation) -> Preview:
    lines, warning = _risks(pos, rules, act)
    marks = _target_marks(pos, rules, act, pos.actor.cell)
    mean = float(average(action_spread(pos, rules, act)))
    buys, outcome = _what_ap_buy(pos, rules, act), plural(len(marks), "foe")
    if inches := pace(pos, rules, act):
        moves = round(mean) // ASSAULT_AP if act.action == "as" else round(mean)
        marks |= _marked(sum(reach(pos, rules, act, moves)), REACH)
        if engaged(pos, act.figure) and not act.leaving:
            buys += ", staying in contact"
            outcome = "held" if act.action == "sp" else outcome
        else:
            outcome = f'go {moves * inches}"'
    elif act.action == "do":
        outcome = f"block {round(mean * rules.battle.dodge)}"
    lines += [line(buys), *(line(Span(note, "dim")) for note in _roll_notes(pos, rules, act))]
    share = mean / pool(rules, act)
    return Preview(lines, marks | {pos.actor.cell: ACTOR}, warning, brief=f"{mean:.1f} AP, {outcome}", chance=share)


def _risks(pos: Position, rules: Rules, act: Activation) -> tuple[list[Line], str]:
    """The odds of blocking and of breaking away unhurt, and a warning if the figure may be knocked out."""
    me, lines, warning = pos.actor, [], ""
    if danger := len(me.danger):
        spread = action_spread(pos, rules, act)
        blocks_all = at_least(spread, ap_to_block(rules, act.action, danger))
        stays_up = at_least(spread, ap_to_block(rules, act.action, danger - me.lives + 1))
        lines.append(line(f"Blocks all {danger} danger: ", Span(percent(blocks_all), "bold")))
        if stays_up < 1 and not act.leaving:
            warning = f"Knock-out risk {percent(1 - stays_up)}"
    if act.leaving:
        lost = ones(pool(rules, act), rerolls(needs(pos, rules, act)))
        lines.append(line("Each 1 costs a life: ", Span(percent(at_least(lost, 1)), "bad"), " risk"))
        if falls := at_least(lost, me.lives):
            warning = f"The 1s knock out: {percent(falls)}"
    return lines, warning


def _what_ap_buy(pos: Position, rules: Rules, act: Activation) -> str:
    move = f'move {pace(pos, rules, act)}"'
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
    notes = [f"AP on {roll_words(needs(pos, rules, act))}"]
    for each in modifiers(profile(rules, pos.actor), act.declared, act.basic, pos.aimed_shots):
        notes.append(f"{each.reason}: {abs(each.value)} {'easier' if each.value > 0 else 'harder'}")
    if act.trick and (trick := TRICKS[act.trick]).dice:
        notes.append(f"{trick.name}: {trick.dice} more dice")
    if (least := deadly_on(pos, rules, act)) < 6:
        notes.append(f"Deadly on {max(least, needs(pos, rules, act))}+")
    if weapon := weapon_for(pos, rules, act):
        notes += [trait.title() for trait in weapon.traits]
        if weapon.range:
            notes.append(f'Range {weapon.range}"')
    return notes


def _footing(pos: Position, rules: Rules, who: int, cell: int) -> str:
    """What matters most about a cell, in a word or two."""
    table = ground(pos.terrain)
    if engaged(placed(pos, who, cell), who):
        return "in contact"
    if any(zone >> cell & 1 for _, _, zone in shrines(pos, rules)):
        return "at shrine"
    return "in cover" if (table.hard | table.soft) >> cell & 1 else ""


def standing_there(pos: Position, rules: Rules, who: int, cell: int) -> list[Line]:
    """What a cell means for a figure: shrines, contact, and who could attack it."""
    found = []
    for number, site, zone in shrines(pos, rules):
        if zone >> cell & 1:
            found.append(line(Span(f"Near {shrine_name(number, site)}", "good")))
    if touching := engaged(placed(pos, who, cell), who):
        found.append(line("In contact: ", _names(pos, touching)))
    return found + threats_at(pos, rules, who, cell)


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
    """The way is not drawn: no rule depends on it, and redrawing it at every key would nearly double the output."""
    act, cost = pos.acting, spending.move_cost(pos, rules, cell)
    head = f"Costs {cost} AP, leaving {act.ap - cost}" if cost else "Already paid for"
    if act.owed == "shot":
        head += "; loses the unfired shot"
    marks = {pos.actor.cell: ACTOR} | _target_marks(pos, rules, act, cell)
    brief = ", ".join(filter(None, (f"{cost} AP", _footing(pos, rules, act.figure, cell))))
    threats = threats_at(pos, rules, act.figure, cell)
    lines, warning = [line(head)], _shortfall(pos, rules, cost)
    for watcher in watchers(pos, rules, act.figure, cell):
        fired = shots(profile(rules, pos.figures[watcher]))
        expected = float(fired * gets_past(saves_against(pos, rules, watcher, act.figure, cell)))
        lines.append(line(name(pos, watcher), f" fires {fired} shots: ", Span(f"{expected:.1f} danger", "warn")))
        warning = warning or f"Overwatch, with {act.ap - cost} AP left to block"
    return Preview(lines, marks, warning, brief=brief, threats=threats)


def _purchase(pos: Position, rules: Rules, purchase: Purchase) -> Preview:
    act, me = pos.acting, pos.actor
    danger, marks = len(me.danger), {me.cell: ACTOR}
    if purchase.kind in spending.ATTACKS and (weapon := weapon_for(pos, rules, act)):
        return _attack(pos, rules, weapon, purchase)
    if purchase.kind is Buy.HEAL:
        healed = line(f"Back to {lives(pos.figures[purchase.target].lives + 1)}; {act.ap - 1} AP left")
        return Preview([healed], marks, _shortfall(pos, rules, purchase.ap), brief="+1 life")
    if purchase.kind in spending.BLOCKS:
        left = line(f"Leaves {danger - purchase.times} danger, {act.ap - purchase.ap} AP")
        return Preview([left], marks, brief=f"{purchase.ap} AP")
    lines = [line(f"Gives up {act.ap} AP" if act.ap else "No AP are left")]
    if not danger:
        return Preview(lines, marks, brief="stay here", threats=threats_at(pos, rules, act.figure, me.cell))
    cost = "be knocked out" if danger >= me.lives else f"lose {lives(danger)}"
    confirm = f"{me.name} has {act.ap} AP left and {danger} danger unblocked, and will {cost}. End anyway?"
    return Preview(
        lines, marks, f"{me.name} will {cost}", confirm if act.ap else "", f"-{lives(min(danger, me.lives))}"
    )


def _attack(pos: Position, rules: Rules, weapon: Item, purchase: Purchase) -> Preview:
    act, me, enemy = pos.acting, pos.actor, pos.figures[purchase.target]
    throws = saves(pos, rules, me.side, me.cell, purchase.target, ignores_cover(weapon, "shot"))
    lines = [
        *_harm(pos, rules, weapon, purchase, throws),
        line(f"Has {lives(enemy.lives)}, {len(enemy.danger)} danger"),
    ]
    marks = _marked(between(me.cell, enemy.cell), PATH)
    if "blast" in weapon.traits:
        marks |= _marked(within(enemy.cell, rules.battle.blast), DANGER)
    marks[me.cell] = ACTOR
    marks[enemy.cell] = TARGET
    if others := caught(pos, rules, act.figure, me.cell, weapon, purchase.target):
        _, source = others[0]
        lines.append(line(f"{source.title()} catches ", _names(pos, [who for who, _ in others])))
        marks |= {pos.figures[who].cell: DANGER for who, _ in others}
    lines.append(line(Span(f"Costs {purchase.ap} AP, leaving {act.ap - purchase.ap}", "dim")))
    lines += [line(Span(f"{habit.name}: {habit.text}", "warn")) for habit in habits(enemy)]
    friends = [who for who, _ in others if pos.figures[who].side == me.side]
    warning = _shortfall(pos, rules, purchase.ap, purchase.times if act.figure in friends else 0)
    if friends and not warning:
        warning = f"{purchase.times} danger on your own {', '.join(pos.figures[who].name for who in friends)}"
    passes = float(gets_past(throws))
    if REPAYS in habits(enemy) and purchase.times > purchase.deadly and not warning:
        warning = f"Up to {purchase.times - purchase.deadly} danger may come back"
    brief = f"{round(passes * (purchase.times - purchase.deadly), 1):g} danger"
    if purchase.deadly:
        passes = float(gets_past(deadly_saves(rules, throws)))
        brief = "knock-out" if purchase.deadly >= enemy.lives else f"-{lives(purchase.deadly)}"
        if passes < 1:
            brief = f"-{passes * purchase.deadly:.1f} lives"
    return Preview(lines, marks, warning, brief=brief, chance=passes)


def _harm(pos: Position, rules: Rules, weapon: Item, purchase: Purchase, throws: tuple[SavingThrow, ...]) -> list[Line]:
    """What an attack does to its target: the Deadly part, then the danger and the saves against it."""
    enemy, lines = pos.figures[purchase.target], []
    chance, wounds = gets_past(throws), gets_past(deadly_saves(rules, throws))
    if deadly := purchase.deadly:
        fate = "a knock-out" if deadly >= enemy.lives else f"takes {lives(deadly)}"
        if wounds < 1:
            fate = f"{lives(deadly)}, unless saved"
        lines.append(line(Span(f"{deadly} Deadly: {fate}", "good")))
    danger = purchase.times - deadly
    if stoppable := purchase.times if wounds < 1 else danger:
        falls = falls_despite_dodge(pos, rules, purchase.target, danger, chance, deadly, wounds)
        lines.append(line("Falls despite a Dodge: ", Span(percent(falls), "bold")))
        shown = [f"{throw.kind} {throw.needs}+" for throw in throws]
        if "sharpshot" in weapon.traits:
            shown.append("Sharpshot: no cover")
        lines.append(line(", ".join(shown).capitalize() or "No cover or armour"))
        if throws:
            lines.append(line(f"{percent(chance)} of {plural(stoppable, 'attack')} get past"))
    return lines
