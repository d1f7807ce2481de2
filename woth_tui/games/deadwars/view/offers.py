"""How each choice's options are shown, and why a cell is not one of them."""

from msgspec.structs import replace

from woth_tui.game.view import Mark, Offer
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare
from woth_tui.games.deadwars.rules.deployment import Deploy, PickEdge, PlaceShrine
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.knacks.habits import shelter
from woth_tui.games.deadwars.rules.knacks.tricks import Use
from woth_tui.games.deadwars.rules.movement import engaged, stride
from woth_tui.games.deadwars.rules.spending import Buy, Purchase, Spend, attacks_left, moves, purchases, weapon_for
from woth_tui.games.deadwars.rules.state import Activation, Play, Position
from woth_tui.games.deadwars.rules.tables import ACTIONS, Action
from woth_tui.games.deadwars.view import tricks
from woth_tui.games.deadwars.view.previews import REACH
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE
from woth_tui.text import shortened

_KEYS: dict[Action, str] = {"sp": "s", "ch": "c", "as": "v", "sh": "f", "do": "d"}
_EDGE_CELLS = {"north": "M2", "south": "L23", "west": "B12", "east": "W13"}  # where the cursor stands for each
_EDGE = Mark("target")


def offers(play: Play) -> list[Offer]:
    pos, rules, options = play.pos, play.rules, play.choice.options
    match play.step:
        case PickEdge():
            return [Offer(edge, f"{edge.title()} edge", TABLE.index[_EDGE_CELLS[edge]], mark=_EDGE) for edge in options]
        case Deploy() | PlaceShrine():
            return [Offer(cell, f"At {TABLE.names[cell]}", cell, mark=REACH, minor=True) for cell in options]
        case Declare():
            actions = [_action_offer(play, act) for act in options if isinstance(act, Activation)]
            return actions + tricks.offers(pos, [use for use in options if isinstance(use, Use)])
        case AddGodsDice():
            return [_gods_offer(pos, count) for count in options]
    bought = purchases(pos, rules)
    cells = cells_of(sum(moves(pos, rules).values()))
    return [
        *(_purchase_offer(pos, purchase) for purchase in bought),
        *(Offer(cell, f"Move to {TABLE.names[cell]}", cell, mark=REACH, minor=True) for cell in cells),
    ]


def _action_offer(play: Play, act: Activation) -> Offer:
    key = "b" if act.leaving else _KEYS[act.declared]
    if act.basic and replace(act, basic=False) in play.choice.options:  # the carried gun has the usual key
        key = "g" if act.action == "sh" else ""
    word = play.text(act)
    return Offer(act, word.capitalize(), key=key, key_label=word)


def _gods_offer(pos: Position, count: int) -> Offer:
    shortcuts = {0: ("0", "none"), pos.gods[pos.actor.side]: ("e", "every one"), 1: ("o", "one")}
    key, key_label = shortcuts.get(count, ("", ""))
    return Offer(count, f"Add {count or 'none'}", key=key, key_label=key_label)


def _purchase_offer(pos: Position, purchase: Purchase) -> Offer:
    target = pos.figures[purchase.target]
    whom = shortened(target.name, 12)
    attack = f"{'Hit' if pos.acting.action == 'ch' else 'At'} {whom}"
    if pos.acting.action == "as":  # among moves, `At` would not say enough
        attack = f"Shoot {whom}"
    match purchase.kind:
        case Buy.ATTACK_ALL:
            return Offer(purchase, f"{attack} x{purchase.times}", target.cell, key="f", key_label="all AP")
        case Buy.ATTACK_ONCE:
            several = attacks_left(pos.acting) > 1
            label = f"{attack} x1" if several else attack
            return Offer(purchase, label, target.cell, key="o", key_label="once", minor=several)
        case Buy.ATTACK_PLAIN:
            return Offer(purchase, f"{attack}, not Deadly", target.cell)
        case Buy.HEAL:
            return Offer(purchase, f"Heal {whom}", target.cell, key="p", key_label="patch up")
        case Buy.BLOCK_ALL:
            return Offer(purchase, f"Block {purchase.times}", key="b", key_label="block all")
        case Buy.BLOCK_SOME:
            return Offer(purchase, f"Block {purchase.times}", minor=purchase.ap > 1)
        case Buy.END:
            return Offer(purchase, "End", key="e", key_label="end")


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


def refusal(play: Play, typed: str) -> str:
    pos, battle = play.pos, play.rules.battle
    cell = TABLE.index.get(typed.upper())
    if cell is None or not isinstance(play.step, Deploy | PlaceShrine | Spend):
        return ""
    if ground(pos.terrain).wall >> cell & 1:
        return "That is a wall."
    if isinstance(play.step, PlaceShrine):
        return f'Shrines must be over {battle.shrine_gap}" apart.'
    if (who := pos.at(cell)) is not None:
        return _figure_refusal(play, who)
    if isinstance(play.step, Deploy):
        return f"Deploy within {battle.deployment} rows of your edge."
    act = pos.acting
    if act.action and not stride(play.rules, act.action):
        return f"The {ACTIONS[act.action]} action has no move."
    if set(engaged(pos, act.figure)) - set(act.leaving):
        return f"{pos.actor.name} is in contact, and can leave it only by declaring a break-away."
    return f"{pos.actor.name} cannot get there in one move with {act.ap} AP."


def _figure_refusal(play: Play, who: int) -> str:
    pos, other = play.pos, play.pos.figures[who]
    if not pos.act or other.side == pos.actor.side:
        return f"{other.name} is there."
    if not other.standing:
        return f"{other.name} is knocked out, and cannot be attacked."
    if (weapon := weapon_for(pos, play.rules, pos.act)) is None:
        return "This action has no attack."
    if habit := shelter(pos, play.rules, who, pos.actor.cell):
        return f"{other.name} is {habit.name}: {habit.text}."
    if not attacks_left(pos.act):
        return "Too few AP are left for an attack."
    if weapon.kind == "melee":
        return f"Move into contact with {other.name} first."
    if not ground(pos.terrain).sees(pos.actor.cell, other.cell):
        return f"A wall hides {other.name}."
    return f"{other.name} is beyond the {weapon.name}'s {weapon.range}\"."
