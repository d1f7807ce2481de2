"""How each choice's options are shown, and why a cell is not one of them."""

from msgspec.structs import replace

from woth_tui.game.view import Mark, Offer
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare, needs
from woth_tui.games.deadwars.rules.deployment import Deploy, PickEdge, PlaceShrine
from woth_tui.games.deadwars.rules.ground import ground, straight
from woth_tui.games.deadwars.rules.movement import engaged, occupied, stride
from woth_tui.games.deadwars.rules.odds import action_spread, average
from woth_tui.games.deadwars.rules.spending import (
    Buy,
    Purchase,
    Spend,
    attack_verb,
    attacks_left,
    moves,
    purchases,
    weapon_for,
)
from woth_tui.games.deadwars.rules.state import Activation, Play, Position
from woth_tui.games.deadwars.rules.tables import ACTIONS, Action, Rules
from woth_tui.games.deadwars.view.previews import REACH
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE

_KEYS: dict[Action, str] = {"sp": "s", "ch": "c", "as": "v", "sh": "f", "do": "d"}
_EDGE_CELLS = {"north": "M2", "south": "L23", "west": "B12", "east": "W13"}  # where the cursor stands for each
_EDGE = Mark("target", "?")


def offers(play: Play) -> list[Offer]:
    pos, rules, options = play.pos, play.rules, play.choice.options
    match play.step:
        case PickEdge():
            return [Offer(edge, f"{edge.title()} edge", TABLE.index[_EDGE_CELLS[edge]], mark=_EDGE) for edge in options]
        case Deploy() | PlaceShrine():
            return [Offer(cell, TABLE.names[cell], cell, mark=REACH, minor=True) for cell in options]
        case Declare():
            return [_action_offer(play, act) for act in options]
        case AddGodsDice():
            return [_gods_offer(pos, rules, count) for count in options]
    return [_purchase_offer(pos, purchase) for purchase in purchases(pos, rules)] + _move_offers(pos, rules)


def _mean_ap(pos: Position, rules: Rules, act: Activation) -> str:
    return f"{float(average(action_spread(pos, rules, act))):.1f} AP"


def _action_offer(play: Play, act: Activation) -> Offer:
    key = "b" if act.leaving else _KEYS[act.declared]
    if act.basic and replace(act, basic=False) in play.choice.options:  # the carried gun has the usual key
        key = "g" if act.action == "sh" else ""
    word, target = play.text(act), needs(play.pos, play.rules, act)
    return Offer(act, f"{word.capitalize()} {target}+: {_mean_ap(play.pos, play.rules, act)}", key=key, key_label=word)


def _gods_offer(pos: Position, rules: Rules, count: int) -> Offer:
    shortcuts = {0: ("n", "none"), pos.gods[pos.actor.side]: ("e", "every one"), 1: ("o", "one")}
    key, key_label = shortcuts.get(count, ("", ""))
    text = f"Add {count or 'none'}: {_mean_ap(pos, rules, replace(pos.acting, gods=count))}"
    return Offer(count, text, key=key, key_label=key_label)


def _move_offers(pos: Position, rules: Rules) -> list[Offer]:
    """Costs are written only along the rim of each AP's reach, like contours, so that the table still shows."""
    table, found = ground(pos.terrain), []
    beyond = table.open & ~occupied(pos)
    for cost, cells in moves(pos, rules).items():
        beyond &= ~cells
        rim = straight(table.exits, beyond)
        glyph = str(cost) if cost < 10 else "+"
        for cell in cells_of(cells):
            mark = Mark("reach", glyph if rim >> cell & 1 else "")
            found.append(Offer(cell, f"Move to {TABLE.names[cell]}: {cost} AP", cell, mark=mark, minor=True))
    return found


def _purchase_offer(pos: Position, purchase: Purchase) -> Offer:
    target = pos.figures[purchase.target]
    attack = f"{attack_verb(pos.acting).title()} {target.name}"
    block = f"Block {purchase.times} danger: {purchase.ap} AP"
    match purchase.kind:
        case Buy.ATTACK_ALL:
            return Offer(purchase, f"{attack} x{purchase.times}", target.cell, key="f", key_label="all AP")
        case Buy.ATTACK_ONCE:
            return Offer(purchase, f"{attack} once", target.cell, key="o", key_label="once")
        case Buy.ATTACK_PLAIN:
            return Offer(purchase, f"{attack}, not Deadly", target.cell)
        case Buy.HEAL:
            return Offer(purchase, f"Heal {target.name}", target.cell, key="p", key_label="patch up")
        case Buy.BLOCK_ALL:
            return Offer(purchase, block, key="b", key_label="block all")
        case Buy.BLOCK_SOME:
            return Offer(purchase, block, minor=purchase.ap > 1)
        case Buy.END:
            return Offer(purchase, "End activation", key="e", key_label="end")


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
    if not attacks_left(pos.act):
        return "Too few AP are left for an attack."
    if weapon.kind == "melee":
        return f"Move into contact with {other.name} first."
    if not ground(pos.terrain).sees(pos.actor.cell, other.cell):
        return f"A wall hides {other.name}."
    return f"{other.name} is beyond the {weapon.name}'s {weapon.range}\"."
