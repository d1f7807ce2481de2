"""The facts that tell one answer from another: harm done and taken, shrines, sight and cover, and what is spent."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from woth_tui.game.account import Account, Course, Fact, con, gain, harm, phrase, pro
from woth_tui.games.deadwars.rules import events
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare, Reroll, RollAction
from woth_tui.games.deadwars.rules.danger import Receive, caught, deadly_saves, ignores_cover, saves
from woth_tui.games.deadwars.rules.deployment import Deploy, PickEdge, PlaceShrine
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS, Use
from woth_tui.games.deadwars.rules.odds import action_spread, at_least, average, falls_despite_dodge, gets_past
from woth_tui.games.deadwars.rules.shrines import holder, shrine_name, shrines
from woth_tui.games.deadwars.rules.spending import ATTACKS, Purchase, Spend, ap_to_block, weapon_for
from woth_tui.games.deadwars.rules.state import OFF, Activation, Play, Position, last_round, placed
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view import tricks
from woth_tui.games.deadwars.view.log import gods_dice, lives
from woth_tui.games.deadwars.view.threats import risks_at
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE, within
from woth_tui.text import percent, plural

# Worths, beside a figure.
SHRINE = 0.5  # a gods' die at the end of this round
LIFE = 0.25
DANGER = 0.07  # one that is put on a figure
RISK = 0.04  # one that an enemy might put on it
INCH = 0.015  # nearer to a shrine
GODS_DIE = 0.03

Deed = Course[Position, Rules]


def unfinished(play: Play) -> bool:
    """An answer is followed to the end of its activation."""
    if isinstance(play.step, Declare):
        return play.pos.acting.trick is not None
    return isinstance(play.step, AddGodsDice | RollAction | Reroll | Spend | Receive) and play.pos.act is not None


def account(course: Deed) -> Account:
    play, answer = course.choices[0]
    pos, rules = play.pos, play.rules
    match play.step:
        case PickEdge():
            table = ground(pos.terrain)
            zone = table.edge(answer, rules.battle.deployment)
            hard, soft = (zone & table.hard).bit_count(), (zone & table.soft).bit_count()
            return Account([_cover("hard", hard, 0.02), _cover("soft", soft, 0.01)])
        case PlaceShrine():
            return Account(list(_shrine_site(pos, rules, course.side, answer)))
        case Deploy(who):
            return Account(list(_standing(pos, placed(pos, who, answer), rules, who)), actors=(who,))
    who, end = pos.acting.figure, course.end.pos
    attacks = [(play, bought) for play, bought in course.choices if isinstance(bought, Purchase)]
    attacks = [(play, bought) for play, bought in attacks if bought.kind in ATTACKS]
    facts = [*_attacks(attacks), *_own_fate(course), *_spent(course)]
    if end.figures[who].standing:
        facts += _standing(pos, end, rules, who)
    return Account(facts, _plan(course), (who,), tuple(bought.target for _, bought in attacks))


def _cover(kind: str, count: int, each: float) -> Fact:
    words = f"{plural(count, 'cell')} of {kind} cover"
    return gain(kind, ("has ", words, ""), each * count) if count else con(kind, f"has no {kind} cover")


def _plan(course: Deed) -> str:
    """The AP of the average roll that the facts presume, and where the figure goes on to."""
    who, first = course.start.pos.acting.figure, course.choices[0][1]
    rolls = [e for e in course.events if isinstance(e, events.ActionRolled | events.Rerolled) and e.figure == who]
    moves = [e.end for e in course.events if isinstance(e, events.Moved) and e.figure == who]
    words = [f"with {rolls[-1].ap} AP"] if rolls else []
    if moves and (rolls or first != moves[-1]):
        words.append(f"{'to' if rolls else 'then to'} {TABLE.names[moves[-1]]}")
    return ", ".join(words)


def _acts_again(pos: Position, rules: Rules, who: int) -> bool:
    return pos.round < last_round(pos, rules) or who in pos.bag


def _attacks(attacks: list[tuple[Play, Purchase]]) -> Iterator[Fact]:
    """The mean harm to the enemy that is attacked the most, and whoever else is caught."""
    if not attacks:
        yield con("attack", "attacks nobody")
        return
    times = Counter[int]()
    for _, bought in attacks:
        times[bought.target] += bought.times
    target, _ = times.most_common(1)[0]
    play = next(play for play, bought in attacks if bought.target == target)
    pos, rules, me, victim = play.pos, play.rules, play.pos.actor, play.pos.figures[target]
    weapon = weapon_for(pos, rules, pos.acting)
    assert weapon is not None
    deadly = sum(bought.deadly for _, bought in attacks if bought.target == target)
    throws = saves(pos, rules, me.side, me.cell, target, ignores_cover(weapon, "shot"))
    passes, wounds = gets_past(throws), gets_past(deadly_saves(rules, throws))
    danger, lost = float(passes * (times[target] - deadly)), float(wounds * deadly)
    falls = falls_despite_dodge(pos, rules, target, times[target] - deadly, passes, deadly, wounds)
    worth = DANGER * danger + LIFE * lost + float(falls) / 2
    if wounds == 1 and deadly >= victim.lives:
        yield pro("attack", f"knocks out {victim.name}", worth + 0.5)
    elif not _acts_again(pos, rules, target):  # danger tells only when its figure is next drawn
        idle = con("attack", f"danger cannot hurt {victim.name}, who acts no more")
        yield gain("attack", ("puts ", f"{deadly} Deadly", f" on {victim.name}"), LIFE * lost) if deadly else idle
    elif falls >= 0.2:
        aside = " (gods' dice aside)" if pos.gods[victim.side] else ""
        yield gain("attack", ("", percent(falls), f" to fell {victim.name}{aside}"), worth)
    else:
        dealt = [f"{round(danger, 1):g} danger"] if danger else []
        dealt += [f"{deadly} Deadly"] if deadly else []
        yield gain("attack", ("puts ", " and ".join(dealt), f" on {victim.name}"), worth)
    others = [who for who, _ in caught(pos, rules, pos.acting.figure, me.cell, weapon, target)]
    others += [who for who in times if who != target and who not in others]
    for own, words, sign in ((True, "endangers your own", -1), (False, "also attacks", 1)):
        if names := [pos.figures[who].name for who in others if (pos.figures[who].side == me.side) == own]:
            worth = sign * DANGER * times[target] * len(names)
            yield Fact(words, f"{words} {' and '.join(names)}", worth, tone=sign)


def _declared(course: Deed) -> Activation | None:
    """The action that is yet to be rolled for, if one is."""
    for play, answer in reversed(course.choices):
        if isinstance(play.step, AddGodsDice):
            return replace(play.pos.acting, gods=answer)
        if isinstance(answer, Activation):
            return answer
    return None


def _own_fate(course: Deed) -> Iterator[Fact]:
    """Its danger, and the lives that it loses or restores."""
    pos, rules = course.start.pos, course.start.rules
    who, me, act = pos.acting.figure, pos.actor, _declared(course)
    lost = sum(e.lost for e in course.events if isinstance(e, events.Wounded) and e.figure == who)
    if lost and course.end.pos.figures[who].lives == 0:
        yield con("lives", f"{me.name} is knocked out", -LIFE * lost - 0.5)
    elif lost:
        yield harm("lives", (f"{me.name} loses ", lives(lost), ""), -LIFE * lost)
    else:
        yield pro("lives", f"blocks all {len(me.danger)} danger" if me.danger else f"{me.name} is unhurt")
    if act and len(me.danger) >= me.lives and not act.leaving:
        spread = action_spread(pos, rules, act)
        risk = 1 - at_least(spread, ap_to_block(rules, act.action, len(me.danger) - me.lives + 1))
        yield harm("risk", ("", percent(risk), " to roll too few AP to stay up"), -float(risk))
    for patient, count in Counter(e.figure for e in course.events if isinstance(e, events.Healed)).items():
        yield pro("heal", f"gives {pos.figures[patient].name} back {lives(count)}", LIFE * count, patient)
    for event in course.events:
        if isinstance(event, events.Attacked) and event.target == who:
            yield con("watched", f"draws {pos.figures[event.figure].name}'s Overwatch fire", -DANGER * event.count)


def _spent(course: Deed) -> Iterator[Fact]:
    pos, rules = course.start.pos, course.start.rules
    if act := _declared(course):
        if isinstance(course.start.step, AddGodsDice):
            mean = float(average(action_spread(pos, rules, act)))
            yield gain("ap", ("rolls ", f"{mean:.1f} AP", " on average"), 0.01 * mean)
        if act.gods:
            yield harm("gods", ("spends ", gods_dice(act.gods), ""), -GODS_DIE * act.gods)
        elif pos.gods[course.side]:
            yield pro("gods", "spends no gods' dice")
    for play, use in course.choices:
        if isinstance(use, Use):
            trick, shown = TRICKS[use.trick].name, tricks.preview(play.pos, rules, use)
            yield pro("trick", f"{trick}: {shown.brief or phrase(shown.lines[0])}", 0.15)
            yield con("spent", f"uses up {trick}", -0.1)


def _standing(before: Position, pos: Position, rules: Rules, who: int) -> Iterator[Fact]:
    yield from _shrines(before, pos, rules, who)
    yield from _exposure(before, pos, rules, who)


def _gap(cell: int, cells: int) -> int:
    return min((TABLE.distance(cell, other) for other in cells_of(cells)), default=0)


def _shrines(before: Position, pos: Position, rules: Rules, who: int) -> Iterator[Fact]:
    side, cell, start = pos.figures[who].side, pos.figures[who].cell, before.figures[who].cell
    sites = [(shrine_name(number, site), zone) for number, site, zone in shrines(pos, rules)]
    worths = {side: SHRINE, 1 - side: -SHRINE, None: 0.0}
    without = placed(pos, who, OFF)
    near = [(name, zone) for name, zone in sites if zone >> cell & 1]
    held = {name: worths[holder(pos, zone)] - worths[holder(without, zone)] for name, zone in near}
    scale = 0.3 if pos.mission and not pos.mission.scored else 1
    if near:
        name, zone = max(near, key=lambda site: held[site[0]])
        tone = 1
        if holder(pos, zone) is None:
            words = f"contests {name}"
        elif not held[name]:
            words, tone = f"adds nothing at {name}, which a friend holds", 0
        else:
            words = f"still on {name}" if start != OFF and zone >> start & 1 else f"holds {name}"
        yield Fact("shrine", words, scale * (sum(held.values()) + 0.05), tone=tone)
    elif left := [name for name, zone in sites if start != OFF and zone >> start & 1]:
        yield con("shrine", f"leaves {left[0]}")
    elif wanted := [(_gap(cell, zone), name) for name, zone in sites if holder(pos, zone) != side]:
        gap, name = min(wanted)
        yield harm("shrine", ("", f'{gap}"', f" short of {name}"), -scale * INCH * gap)


def _exposure(before: Position, pos: Position, rules: Rules, who: int) -> Iterator[Fact]:
    """What each enemy that will act again could do to the figure, with an average roll."""
    table, me = ground(pos.terrain), pos.figures[who]
    enemies = [enemy for enemy in pos.standing(1 - me.side) if _acts_again(before, rules, enemy)]
    risks = {risk.enemy: risk for risk in risks_at(pos, rules, who, me.cell) if risk.enemy in enemies}
    seen = any(table.sees(pos.figures[enemy].cell, me.cell) for enemy in pos.standing(1 - me.side))
    covered = False
    for enemy in enemies:
        name, start = pos.figures[enemy].name, pos.figures[enemy].cell
        if risk := risks.get(enemy):
            cover = "" if ignores_cover(risk.weapon, "shot") else table.cover(start, me.cell)
            covered = covered or bool(cover)
            if risk.weapon.kind == "melee":
                words = f"within {name}'s charge ("
            else:
                words = f"in {name}'s sight ({cover} cover, " if cover else f"in {name}'s sight ("
            yield harm("threat", (words, f"{risk.danger:.1f} danger", ")"), -RISK * risk.danger, enemy)
        elif table.sees(start, me.cell):
            yield pro("threat", f"sheltered from {name}", subject=enemy)
        else:
            yield pro("threat", f"out of {name if seen else 'every enemy'}'s sight", subject=enemy)
    if before.round < last_round(before, rules) and not covered:
        footing = "hard" if table.hard >> me.cell & 1 else "soft" if table.soft >> me.cell & 1 else ""
        worth = {"hard": 0.03, "soft": 0.015, "": 0}[footing]
        yield Fact("cover", f"in {footing} cover" if footing else "on open ground", worth, tone=1 if footing else -1)
    if gaps := [(TABLE.distance(me.cell, pos.figures[n].cell), pos.figures[n].name) for n in pos.standing(1 - me.side)]:
        gap, name = min(gaps)
        yield Fact("gap", f'{gap}" from {name}')


def _shrine_site(pos: Position, rules: Rules, side: int, cell: int) -> Iterator[Fact]:
    table = ground(pos.terrain)
    zone = within(cell, rules.battle.shrine_reach) & table.open
    for each, sign, whose in ((side, -1, "your"), (1 - side, 1, "their")):
        if gaps := [(_gap(pos.figures[who].cell, zone), pos.figures[who].name) for who in pos.standing(each)]:
            gap, name = min(gaps)
            words = f'{whose} nearest, {name}, is {gap}" from it' if gap else f"{name} is on it already"
            yield Fact(whose, words, sign * (INCH * gap - (0 if gap else 0.1)))
    if zone & table.hard:
        yield pro("cover", "its guard can stand in hard cover", 0.04)
    else:
        yield con("cover", "no hard cover for its guard")
