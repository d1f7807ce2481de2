"""Spending AP: moving, attacking, healing and blocking, in any order."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from math import ceil
from typing import NamedTuple

from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import Step
from woth_tui.games.deadwars.rules.danger import endanger, strike, targets
from woth_tui.games.deadwars.rules.events import Blocked, Healed, Moved
from woth_tui.games.deadwars.rules.knacks.habits import habits
from woth_tui.games.deadwars.rules.knacks.tricks import NEVER, TRICKS
from woth_tui.games.deadwars.rules.knacks.watch import Watched
from woth_tui.games.deadwars.rules.movement import engaged, moves_to, reach, reach_at_all, stride
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.state import Activation, Half, Play, Position, change, change_act
from woth_tui.games.deadwars.rules.tables import ACTIONS, Action, Item, Rules
from woth_tui.geometry.grid import Cells
from woth_tui.geometry.square import CONTACT, TABLE
from woth_tui.scenarios.rules.steps import REVIEW

ASSAULT_AP = 2  # for a move and a shot


class Buy(Enum):
    """The kinds of purchase, each with the pattern of its text."""

    ATTACK_ALL = "{verb} {label} all"
    ATTACK_ONCE = "{verb} {label}"
    ATTACK_PLAIN = "{verb} {label} plain"  # once, keeping the Deadly AP for later
    HEAL = "heal {label}"
    BLOCK_ALL = "block all"
    BLOCK_SOME = "block {times}"
    END = "end"


ATTACKS = (Buy.ATTACK_ALL, Buy.ATTACK_ONCE, Buy.ATTACK_PLAIN)
BLOCKS = (Buy.BLOCK_ALL, Buy.BLOCK_SOME)


class Purchase(NamedTuple):
    """Anything that AP buy but a move."""

    kind: Buy
    target: int = 0
    times: int = 0  # attacks made, or danger blocked
    deadly: int = 0
    ap: int = 0


END = Purchase(Buy.END)


class Acting(Step, frozen=True):
    """A step of a declared action. A knock-out ends the action."""

    def lapsed(self, play: Play) -> bool:
        act = play.pos.act
        return act is None or act.action is None or not play.pos.figures[act.figure].standing

    def roller(self, play: Play, die: int) -> int:
        return play.pos.actor.side


def weapon_for(pos: Position, rules: Rules, act: Activation) -> Item | None:
    return profile(rules, pos.figures[act.figure]).weapon(act.action, act.basic)


def deadly_on(pos: Position, rules: Rules, act: Activation) -> int:
    """The least that a successful action die must show to be a Deadly AP."""
    if (weapon := weapon_for(pos, rules, act)) is None:
        return NEVER
    return min(6 if "deadly" in weapon.traits else NEVER, TRICKS[act.trick].deadly_on if act.trick else NEVER)


def deadly_limit(rules: Rules, act: Activation) -> int:
    """The most Deadly AP that an action may have, or 0 for any number. A trick that makes AP Deadly lifts the limit."""
    return 0 if act.trick and TRICKS[act.trick].deadly_on < NEVER else rules.battle.deadly_limit


def blocks_per_ap(rules: Rules, action: Action | None) -> int:
    return rules.battle.dodge if action == "do" else 1


def ap_to_block(rules: Rules, action: Action | None, danger: int) -> int:
    return ceil(danger / blocks_per_ap(rules, action))


def unblocked(rules: Rules, action: Action | None, danger: int, ap: int) -> int:
    """The danger that is left once these AP have gone on blocking."""
    return max(danger - ap * blocks_per_ap(rules, action), 0)


def attacks_left(act: Activation) -> int:
    if act.action != "as":
        return act.ap
    return act.ap // ASSAULT_AP + int(act.owed == "shot")


def attack_cost(act: Activation, times: int) -> int:
    if act.action != "as":
        return times
    return ASSAULT_AP * (times - int(act.owed == "shot"))


def _move_costs(rules: Rules, act: Activation) -> Sequence[int]:
    """The AP for one move, for two pooled moves, and so on, as far as the figure can pay."""
    if act.action == "as":  # its moves do not pool
        cost = 0 if act.owed == "move" else ASSAULT_AP
        return (cost,) if cost <= act.ap else ()
    return range(1, act.ap + 1) if stride(rules, act.action) else ()


def moves(pos: Position, rules: Rules) -> dict[int, int]:
    """The cells that the active figure can move to, by the AP it costs."""
    costs = _move_costs(rules, pos.acting)
    return dict(zip(costs, reach(pos, rules, pos.acting, len(costs)), strict=True)) if costs else {}


def move_cost(pos: Position, rules: Rules, cell: int) -> int:
    costs = _move_costs(rules, pos.acting)
    return costs[moves_to(pos, rules, pos.acting, cell) - 1] if len(costs) > 1 else costs[0]


def patients(pos: Position, rules: Rules, who: int, cell: int) -> list[int]:
    """Those whom a figure's Bloodpak could heal from a cell."""
    return [
        other
        for other in pos.standing(pos.figures[who].side)
        if (other == who or CONTACT[cell] >> pos.figures[other].cell & 1)
        and pos.figures[other].lives < profile(rules, pos.figures[other]).lives
    ]


def attack_verb(act: Activation) -> str:
    return "attack" if act.action == "ch" else "shoot"


def purchases(pos: Position, rules: Rules) -> list[Purchase]:
    act, me, found = pos.acting, pos.actor, []
    if (most := attacks_left(act)) and (weapon := weapon_for(pos, rules, act)):
        for who in targets(pos, rules, me.side, weapon, me.cell):
            lives = pos.figures[who].lives
            # Deadly AP go first, and an all-out attack stops when they are enough to fell its target.
            deadly = min(act.deadly, most, lives)
            if most > 1:
                times = deadly if deadly == lives else most
                found.append(Purchase(Buy.ATTACK_ALL, who, times, deadly, attack_cost(act, times)))
            found.append(Purchase(Buy.ATTACK_ONCE, who, 1, min(deadly, 1), attack_cost(act, 1)))
            if deadly and act.deadly <= act.ap - attack_cost(act, 1):
                found.append(Purchase(Buy.ATTACK_PLAIN, who, 1, 0, attack_cost(act, 1)))
    if act.ap and act.action == "sp" and profile(rules, me).heals:
        found += [Purchase(Buy.HEAL, who, 1, ap=1) for who in patients(pos, rules, act.figure, me.cell)]
    if act.ap and me.danger:
        each, danger = blocks_per_ap(rules, act.action), len(me.danger)
        ap = min(act.ap, ap_to_block(rules, act.action, danger))
        found.append(Purchase(Buy.BLOCK_ALL, act.figure, min(danger, ap * each), ap=ap))
        found += [Purchase(Buy.BLOCK_SOME, act.figure, fewer * each, ap=fewer) for fewer in range(1, ap)]
    return [*found, END]


class Spend(Acting, frozen=True, tag="spend"):
    """Its options are purchases, and the cells to move to."""

    def lapsed(self, play: Play) -> bool:
        act = play.pos.act
        return act is None or not (act.ap or act.owed) or super().lapsed(play)

    def ask(self, play: Play) -> Choice:
        pos, rules, act = play.pos, play.rules, play.pos.acting
        bought, most = purchases(pos, rules), len(_move_costs(rules, act))
        cells = reach_at_all(pos, rules, act, most) if most else 0
        if not cells and bought[0].kind is Buy.BLOCK_ALL:  # blocks come last, so the AP are good for nothing else
            return Choice(pos.actor.side, bought[:1])
        return Choice(pos.actor.side, Cells(cells, tuple(bought)))

    def prompt(self, play: Play) -> str:
        act, figure = play.pos.acting, play.pos.actor
        owed = f", a free {act.owed}" if act.owed else ""
        danger = f", and {len(figure.danger)} danger" if figure.danger else ""
        aim = f" to {ACTIONS[act.declared].lower()}"
        return f"{figure.name} has {act.ap} AP{owed + danger or aim}."

    def text(self, play: Play, answer: Purchase | int) -> str:
        if isinstance(answer, int):
            return TABLE.names[answer]
        verb, label = attack_verb(play.pos.acting), play.pos.figures[answer.target].label
        return answer.kind.value.format(verb=verb, label=label, times=answer.times)

    def chosen(self, play: Play, answer: Purchase | int) -> None:
        if isinstance(answer, int):
            play.then(self)
            if any(figure.watching for figure in play.pos.figures):
                play.then(Watched())
            if play.pos.mission:
                play.then(REVIEW)
            move(play, answer)
            return
        if answer != END:
            play.then(self)
        if play.pos.mission and answer.deadly:  # danger tells only later
            play.then(REVIEW)
        if answer.kind in ATTACKS:
            attack(play, answer)
        elif answer.kind in BLOCKS:
            block(play, answer)
        elif answer.kind is Buy.HEAL:
            heal(play, answer)


def pay(play: Play, ap: int, deadly: int = 0, half: Half = "") -> None:
    """Plain AP pay for whatever they can. `half` is the part of an Assault's move and shot that is being taken."""
    act = play.pos.acting
    owed = act.owed
    if act.action == "as" and half:
        other_half: Half = "move" if half == "shot" else "shot"
        owed = other_half if ap else ""
    left = act.ap - ap
    change_act(play, ap=left, deadly=min(act.deadly - deadly, left + int(owed == "shot")), owed=owed)


def move(play: Play, cell: int) -> None:
    act, start, cost = play.pos.acting, play.pos.actor.cell, move_cost(play.pos, play.rules, cell)
    pay(play, cost, half="move")
    change(play, act.figure, cell=cell)
    if act.leaving:  # to come back into contact is to be held again
        change_act(play, leaving=tuple(who for who in engaged(play.pos, act.figure) if who in act.leaving))
    play.emit(Moved(act.figure, act.declared, start, cell, cost))


def attack(play: Play, purchase: Purchase) -> None:
    _, target, times, deadly, ap = purchase
    weapon = weapon_for(play.pos, play.rules, play.pos.acting)
    assert weapon is not None
    pay(play, ap, deadly, half="shot")
    strike(play, play.pos.acting.figure, weapon, target, times, deadly)


def heal(play: Play, purchase: Purchase) -> None:
    patient = play.pos.figures[purchase.target]
    pay(play, purchase.ap)
    change(play, purchase.target, lives=patient.lives + 1)
    play.emit(Healed(purchase.target, play.pos.acting.figure, patient.cell, patient.lives + 1))


def block(play: Play, purchase: Purchase) -> None:
    blocked, left = play.pos.actor.danger[: purchase.times], play.pos.actor.danger[purchase.times :]
    pay(play, purchase.ap)
    change(play, purchase.target, danger=left)
    play.emit(Blocked(purchase.target, purchase.times, len(left), purchase.ap))
    for habit in habits(play.pos.actor):
        for sender, count in Counter(habit.sends_back(blocked)).items():
            if play.pos.figures[sender].standing and play.pos.figures[sender].side != play.pos.actor.side:
                endanger(play, sender, purchase.target, "repaid", count)
