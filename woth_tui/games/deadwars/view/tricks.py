"""Tricks and habits in words: their offers, what using one would do, and what a figure has left."""

from fractions import Fraction

from msgspec.structs import replace

from woth_tui.engine.values import bonus
from woth_tui.game.view import Line, Mark, Offer, Preview, Span, line
from woth_tui.games.deadwars.rules.actions import declarations, needs
from woth_tui.games.deadwars.rules.danger import saves, targets
from woth_tui.games.deadwars.rules.knacks import tricks
from woth_tui.games.deadwars.rules.knacks.habits import HABITS
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS, Use, pool, unspent
from woth_tui.games.deadwars.rules.knacks.watch import shots
from woth_tui.games.deadwars.rules.odds import action_spread, at_least, average, falls_despite_dodge, gets_past
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.spending import ap_to_block, deadly_on
from woth_tui.games.deadwars.rules.state import Activation, Figure, Position
from woth_tui.games.deadwars.rules.tables import ACTIONS, Rules
from woth_tui.games.deadwars.view.log import lives, name
from woth_tui.games.deadwars.view.threats import sight, threats_at
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import EVERYWHERE, TABLE, between, within
from woth_tui.text import percent, plural, shortened

KEYS = "ypo"  # for the tricks on offer, in order
ACTOR, TARGET, DANGER, REACH, PATH = map(Mark, ("actor", "target", "danger", "reach", "path"))


def marks(rules: Rules, figure: Figure) -> str:
    """`^` for a trick that is unspent, and `@` for Overwatch."""
    if not figure.standing:
        return ""
    return ("@" if figure.watching else "") + ("^" if unspent(rules, figure) else "")


def notes(rules: Rules, figure: Figure) -> list[str]:
    """A sentence for each habit, and for each trick that is still to use."""
    found = [f"{habit.name}: {habit.text}." for key, habit in HABITS.items() if bonus(figure.perks, key) > 0]
    if figure.watching:
        found.append(f"On Overwatch: {shots(profile(rules, figure))} shots at the first enemy to end a move in sight.")
    return found + [f"{TRICKS[key].name}, once a battle: {TRICKS[key].text}." for key in unspent(rules, figure)]


def offers(pos: Position, uses: list[Use]) -> list[Offer]:
    keys, found = dict(zip(dict.fromkeys(use.trick for use in uses), KEYS, strict=False)), []
    for use in uses:
        title, target, key = TRICKS[use.trick].name, pos.figures[use.target], keys.get(use.trick, "")
        if use.target == pos.acting.figure:
            found.append(Offer(use, title, key=key, key_label=title.lower()))
        else:
            label = f"{title}: {shortened(target.name, 8)}"
            found.append(Offer(use, label, target.cell, key=key, key_label=title.lower()))
    return found


def preview(pos: Position, rules: Rules, use: Use) -> Preview:
    trick, shown = TRICKS[use.trick], _PREVIEWS[use.trick](pos, rules, use)
    rule = line(Span(f"Once a battle: {trick.text}.", "dim"))
    marked = {**shown.marks, pos.figures[use.target].cell: TARGET, pos.actor.cell: ACTOR}
    return replace(shown, lines=[*shown.lines, rule], marks=marked)


def _unblocked(me: Figure, left: int) -> str:
    """A warning for one who gives up its action with so many lives left."""
    if not (danger := len(me.danger)):
        return ""
    return "Blocks nothing: " + ("knocked out" if danger >= left else f"costs {lives(danger)}")


def _overwatch(pos: Position, rules: Rules, use: Use) -> Preview:
    me, kit = pos.actor, profile(rules, pos.actor)
    seen = sight(pos.terrain, me.cell) & (within(me.cell, kit.gun.range) if kit.gun.range else EVERYWHERE)
    lines = [line(f"{shots(kit)} shots, until it is next drawn"), line("They land in mid-action")]
    warning = _unblocked(me, me.lives)
    threats = threats_at(pos, rules, use.target, me.cell)
    return Preview(lines, dict.fromkeys(cells_of(seen), REACH), warning, brief=f"{shots(kit)} shots", threats=threats)


def _more_dice(pos: Position, rules: Rules, use: Use) -> list[Line]:
    """What the trick's dice do for the action that its figure is best at."""
    acts = declarations(replace(pos, act=Activation(use.target)), rules)
    act = min((act for act in acts if act.action != "do"), key=lambda act: needs(pos, rules, act))
    usual, better = (float(average(action_spread(pos, rules, each))) for each in (act, replace(act, trick=use.trick)))
    return [line(f"{ACTIONS[act.declared]}: ", Span(f"{better:.1f} AP", "bold"), f", not {usual:.1f}")]


def _quick_draw(pos: Position, rules: Rules, use: Use) -> Preview:
    lines = [line(name(pos, use.target), " acts now"), line(name(pos, pos.acting.figure), " goes back in the bag")]
    return Preview([*lines, *_more_dice(pos, rules, use)], brief=f"now, +{TRICKS[use.trick].dice} dice")


def _both_ends(pos: Position, rules: Rules, use: Use) -> Preview:
    lines = [*_more_dice(pos, rules, use), line(f"Leaves {lives(pos.actor.lives - 1)}")]
    return Preview(lines, brief=f"+{TRICKS[use.trick].dice} dice, -1 life")


def _silver_bullet(pos: Position, rules: Rules, use: Use) -> Preview:
    kit, lines, best = profile(rules, pos.actor), [], 0.0
    for act in (Activation(use.target, "sh", trick=use.trick), Activation(use.target, "ch", trick=use.trick)):
        sure = pool(rules, act) * (7 - max(deadly_on(pos, rules, act), needs(pos, rules, act))) / 6
        lines.append(line(f"{ACTIONS[act.declared]}: ", Span(f"{sure:.1f} Deadly AP", "bold")))
        best = max(best, sure)
    seen = targets(pos, rules, pos.actor.side, kit.gun, pos.actor.cell)
    warning = "" if seen else "Nobody to shoot from here"
    return Preview(lines, {pos.figures[who].cell: TARGET for who in seen}, warning, brief=f"{best:.1f} Deadly")


def _fall(pos: Position, rules: Rules, who: int, count: int, passes: Fraction = Fraction(1)) -> Line:
    chance = falls_despite_dodge(pos, rules, who, count, passes)
    return line(name(pos, who), " falls despite a Dodge: ", Span(percent(chance), "bold"))


def _grenade(pos: Position, rules: Rules, use: Use) -> Preview:
    me, each, lines, expected = pos.actor, tricks.GRENADE.danger, [], Fraction(0)
    victims = tricks.GRENADE.victims(pos, rules, use.target)
    for who in victims:
        passes = gets_past(saves(pos, rules, me.side, me.cell, who, no_cover=True))
        lines.append(_fall(pos, rules, who, each, passes))
        if pos.figures[who].side != me.side:
            expected += each * passes
    friends = [pos.figures[who].name for who in victims if pos.figures[who].side == me.side]
    warning = f"{each} danger on your own {', '.join(friends)}" if friends else ""
    area = dict.fromkeys(cells_of(within(pos.figures[use.target].cell, rules.battle.blast)), DANGER)
    return Preview(lines, area, warning, brief=f"{round(float(expected), 1):g} danger")


def _bodyguard(pos: Position, rules: Rules, use: Use) -> Preview:
    friend = pos.figures[use.target]
    danger = len(pos.actor.danger) + len(tricks.BODYGUARD.taken(friend))
    dodge = action_spread(pos, rules, Activation(pos.acting.figure, "do"))
    blocks_all = at_least(dodge, ap_to_block(rules, "do", danger))
    lines = [
        line("Frees ", name(pos, use.target), f" of {len(friend.danger)} danger"),
        line(f"A Dodge blocks your {danger}: ", Span(percent(blocks_all), "bold")),
    ]
    return Preview(lines, brief=f"lifts {len(friend.danger)} danger", chance=float(blocks_all))


def _pass_the_buck(pos: Position, rules: Rules, use: Use) -> Preview:
    count, target = tricks.PASS_THE_BUCK.shed(pos.actor), pos.figures[use.target]
    lines = [_fall(pos, rules, use.target, count), line(f"No saves; leaves you {len(pos.actor.danger) - count}")]
    warning = f"{count} danger on your own {target.name}" if target.side == pos.actor.side else ""
    return Preview(lines, warning=warning, brief=f"sheds {count} danger")


def _transfusion(pos: Position, rules: Rules, use: Use) -> Preview:
    given = min(tricks.TRANSFUSION.lives, profile(rules, pos.figures[use.target]).lives)
    when = "this round" if use.target in pos.bag else "next round"
    lines = [line(name(pos, use.target), f" gets up with {lives(given)}"), line(f"It acts {when}")]
    left = pos.actor.lives - 1
    lines.append(line(f"Leaves you {lives(left)}, and no action"))
    return Preview(lines, warning=_unblocked(pos.actor, left), brief="gets up; -1 life")


def _meat_hook(pos: Position, rules: Rules, use: Use) -> Preview:
    start, end = pos.figures[use.target].cell, tricks.MEAT_HOOK.landing(pos, use.target)
    charge = round(average(action_spread(pos, rules, Activation(pos.acting.figure, "ch"))))
    lines = [
        line("Drags ", name(pos, use.target), f" to {TABLE.names[end]}"),
        line(f"A Charge then makes about {plural(charge, 'attack')}"),
    ]
    way = dict.fromkeys(cells_of(between(start, end)), PATH)
    return Preview(lines, way | {end: REACH}, brief=f"to {TABLE.names[end]}")


_PREVIEWS = {
    "overwatch": _overwatch,
    "quick-draw": _quick_draw,
    "grenade": _grenade,
    "bodyguard": _bodyguard,
    "pass-the-buck": _pass_the_buck,
    "transfusion": _transfusion,
    "meat-hook": _meat_hook,
    "both-ends": _both_ends,
    "silver-bullet": _silver_bullet,
}
