"""Spending AP: moving, attacking, healing and blocking, in any order."""

from typing import Literal, NamedTuple

from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import Step
from woth_tui.games.deadwars.rules.danger import Receive, can_attack, caught, ignores_cover, lose_lives
from woth_tui.games.deadwars.rules.events import Attacked, Blocked, Healed, Moved, Source
from woth_tui.games.deadwars.rules.movement import engaged, reach, stride
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.state import Activation, Play, Position, change, change_act
from woth_tui.games.deadwars.rules.tables import Action, Item, Rules
from woth_tui.geometry.grid import CellOptions
from woth_tui.geometry.square import CONTACT, TABLE

ASSAULT_AP = 2  # for a move and a shot


class Purchase(NamedTuple):
    """Anything that AP buy but a move."""

    kind: Literal["attack", "heal", "block", "end"]
    target: int = 0
    times: int = 0  # attacks made, or danger blocked
    deadly: int = 0
    ap: int = 0


class Acting(Step, frozen=True):
    """A step of a declared action. A knock-out ends the action."""

    def lapsed(self, play: Play) -> bool:
        act = play.pos.act
        return act is None or act.action is None or not play.pos.figures[act.figure].standing

    def roller(self, play: Play, die: int) -> int:
        return play.pos.actor.side


def weapon(pos: Position, rules: Rules, act: Activation) -> Item | None:
    return profile(rules, pos.figures[act.figure]).weapon(act.action, act.basic)


def blocks_per_ap(rules: Rules, action: Action | None) -> int:
    return rules.battle.dodge if action == "do" else 1


def attacks_left(act: Activation) -> int:
    return act.ap // ASSAULT_AP + (act.owed == "shot") if act.action == "as" else act.ap


def attack_cost(act: Activation, times: int) -> int:
    return ASSAULT_AP * (times - (act.owed == "shot")) if act.action == "as" else times


def moves(pos: Position, rules: Rules) -> dict[int, int]:
    """The cells that the active figure can move to, by the AP it costs."""
    act = pos.acting
    if act.action == "as":  # its moves do not pool
        cost = 0 if act.owed == "move" else ASSAULT_AP
        return {cost: reach(pos, rules, act, 1)[0]} if cost <= act.ap else {}
    return dict(enumerate(reach(pos, rules, act, act.ap), 1)) if stride(rules, act.action) else {}


def move_cost(pos: Position, rules: Rules, cell: int) -> int:
    return next(cost for cost, cells in moves(pos, rules).items() if cells >> cell & 1)


def patients(pos: Position, rules: Rules, who: int, cell: int) -> list[int]:
    """Those whom a figure's Bloodpak could heal from a cell."""
    return [
        other
        for other in pos.standing(pos.figures[who].side)
        if (other == who or CONTACT[cell] >> pos.figures[other].cell & 1)
        and pos.figures[other].lives < profile(rules, pos.figures[other]).lives
    ]


def attack_word(act: Activation, label: str) -> str:
    return f"{'attack' if act.action == 'ch' else 'shoot'} {label}"


def purchases(pos: Position, rules: Rules) -> dict[str, Purchase]:
    act, me, found = pos.acting, pos.actor, {}
    if (arm := weapon(pos, rules, act)) and (most := attacks_left(act)):
        for who in pos.standing(1 - me.side):
            enemy = pos.figures[who]
            if not can_attack(pos, arm, me.cell, enemy.cell):
                continue
            # Deadly AP go first, and an all-out attack stops when they have felled its target.
            word, deadly = attack_word(act, enemy.label), min(act.deadly, most, enemy.lives)
            if most > 1:
                times = deadly if deadly == enemy.lives else most
                found[f"{word} all"] = Purchase("attack", who, times, deadly, attack_cost(act, times))
            found[word] = Purchase("attack", who, 1, min(deadly, 1), attack_cost(act, 1))
            if deadly and act.deadly <= act.ap - attack_cost(act, 1):
                found[f"{word} plain"] = Purchase("attack", who, 1, 0, attack_cost(act, 1))
    if act.ap and act.action == "sp" and profile(rules, me).heals:
        for who in patients(pos, rules, act.figure, me.cell):
            found[f"heal {pos.figures[who].label}"] = Purchase("heal", who, 1, ap=1)
    if act.ap and me.danger:
        each, danger = blocks_per_ap(rules, act.action), len(me.danger)
        ap = min(act.ap, -(-danger // each))
        found["block all"] = Purchase("block", act.figure, min(danger, ap * each), ap=ap)
        for fewer in range(1, ap):
            found[f"block {fewer * each}"] = Purchase("block", act.figure, fewer * each, ap=fewer)
    found["end"] = Purchase("end")
    return found


class Spend(Acting, frozen=True, tag="spend"):
    def ask(self, play: Play) -> Choice:
        words, cells = purchases(play.pos, play.rules), sum(moves(play.pos, play.rules).values())
        if not cells and {purchase.kind for purchase in words.values()} == {"block", "end"}:
            return Choice(play.pos.actor.side, ("block all",))  # the AP are good for nothing else
        return Choice(play.pos.actor.side, CellOptions(TABLE, cells, tuple(words)))

    def prompt(self, play: Play) -> str:
        act, figure = play.pos.acting, play.pos.actor
        owed = f", a free {act.owed}" if act.owed else ""
        danger = f", and {len(figure.danger)} danger" if figure.danger else ""
        return f"{figure.name} has {act.ap} AP{owed}{danger}."

    def chosen(self, play: Play, answer: str) -> None:
        if answer == "end":
            return
        play.then(self)
        if answer in TABLE.index:
            move(play, TABLE.index[answer])
        else:
            purchase = purchases(play.pos, play.rules)[answer]
            {"attack": attack, "heal": heal, "block": block}[purchase.kind](play, purchase)


def pay(play: Play, ap: int, deadly: int = 0, half: Literal["", "move", "shot"] = "") -> None:
    """Plain AP pay for whatever they can. `half` is the part of an Assault's move and shot that is being taken."""
    act = play.pos.acting
    owed = act.owed
    if act.action == "as" and half:
        owed = "" if not ap else "move" if half == "shot" else "shot"
    left = act.ap - ap
    change_act(play, ap=left, deadly=min(act.deadly - deadly, left + (owed == "shot")), owed=owed)


def move(play: Play, cell: int) -> None:
    act, start, cost = play.pos.acting, play.pos.actor.cell, move_cost(play.pos, play.rules, cell)
    assert act.action is not None
    pay(play, cost, half="move")
    change(play, act.figure, cell=cell)
    if act.leaving:  # to come back into contact is to be held again
        change_act(play, leaving=tuple(who for who in engaged(play.pos, act.figure) if who in act.leaving))
    play.emit(Moved(act.figure, act.action, start, cell, cost))


def attack(play: Play, purchase: Purchase) -> None:
    pos, who, (_, target, times, deadly, ap) = play.pos, play.pos.acting.figure, purchase
    arm, start = weapon(pos, play.rules, pos.acting), pos.actor.cell
    assert arm is not None
    source: Source = "melee" if arm.kind == "melee" else "shot"
    pay(play, ap, deadly, half="shot")
    play.emit(Attacked(who, target, (start, pos.figures[target].cell), source, arm.name, times, deadly))
    others = caught(pos, play.rules, who, start, arm, target)
    lose_lives(play, target, deadly, "deadly", who)
    play.then(
        Receive(target, who, source, times - deadly, ignores_cover(arm, source)),
        *(Receive(other, who, how, times, ignores_cover(arm, how)) for other, how in others),
    )


def heal(play: Play, purchase: Purchase) -> None:
    patient = play.pos.figures[purchase.target]
    pay(play, purchase.ap)
    change(play, purchase.target, lives=patient.lives + 1)
    play.emit(Healed(purchase.target, play.pos.acting.figure, patient.cell, patient.lives + 1))


def block(play: Play, purchase: Purchase) -> None:
    left = play.pos.actor.danger[purchase.times :]
    pay(play, purchase.ap)
    change(play, purchase.target, danger=left)
    play.emit(Blocked(purchase.target, purchase.times, len(left), purchase.ap))
