"""Hold, and the questions that are not worth asking."""

from woth_tui.engine.questions import Answer
from woth_tui.game.view import Ask, Shortcut
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare, declarations
from woth_tui.games.deadwars.rules.danger import caught, targets
from woth_tui.games.deadwars.rules.knacks.habits import habits
from woth_tui.games.deadwars.rules.odds import action_spread
from woth_tui.games.deadwars.rules.spending import ATTACKS, END, Buy, Spend, purchases, unblocked, weapon_for
from woth_tui.games.deadwars.rules.state import Activation, Play, last_round


def routine(play: Play) -> Answer | None:
    match play.step:
        case AddGodsDice():
            return _plain_count(play)
        case Spend():
            return _only_shot(play)
    return None


def _plain_count(play: Play) -> int | None:
    """No gods' dice when AP can buy nothing, and all of them on the side's last roll of the game."""
    pos, act, me = play.pos, play.pos.acting, play.pos.actor
    weapon = weapon_for(pos, play.rules, act)
    blind = act.action == "sh" and weapon is not None and not targets(pos, play.rules, me.side, weapon, me.cell)
    if not me.danger and (act.action == "do" or blind):
        return 0
    last = pos.round == last_round(pos, play.rules) and not set(pos.bag) & set(pos.standing(me.side))
    return pos.gods[me.side] if last and not act.leaving else None  # more dice would mean more 1s to break away with


def _only_shot(play: Play) -> Answer | None:
    """A Shoot with one target, nothing to block, no friend in the blast and no habit to fear can only fire."""
    pos, rules, act, me = play.pos, play.rules, play.pos.acting, play.pos.actor
    if act.action != "sh" or me.danger or (weapon := weapon_for(pos, rules, act)) is None:
        return None
    shots = [purchase for purchase in purchases(pos, rules) if purchase.kind in ATTACKS]
    if len({shot.target for shot in shots}) != 1 or habits(pos.figures[shots[0].target]):
        return None
    return None if caught(pos, rules, act.figure, me.cell, weapon, shots[0].target) else shots[0]


def shortcuts(play: Play, selected: Answer | None) -> list[Shortcut]:
    if not (isinstance(play.step, Declare) or (isinstance(play.step, Spend) and play.pos.actor.danger)):
        return []
    activation = play.pos.round, play.pos.acting.figure

    def hold(now: Play) -> Answer | Ask | None:
        return _holding(now) if now.pos.act and (now.pos.round, now.pos.act.figure) == activation else None

    return [Shortcut("w", "hold", hold, "Hold: stay put, block what danger this figure can, and do nothing else.")]


def _holding(play: Play) -> Answer | Ask:
    pos, rules, me = play.pos, play.rules, play.pos.actor

    def left_unblocked(act: Activation) -> tuple[float, bool]:
        spread = enumerate(action_spread(pos, rules, act))
        left = sum(chance * unblocked(rules, act.action, len(me.danger), ap) for ap, chance in spread)
        return float(left), act.action != "do"

    match play.step:
        case Declare():
            return min((act for act in declarations(pos, rules) if not act.leaving), key=left_unblocked)
        case AddGodsDice():  # they are the player's to spend, and may save the figure
            return Ask.THE_PLAYER if len(me.danger) >= me.lives else 0
    return next((purchase for purchase in purchases(pos, rules) if purchase.kind is Buy.BLOCK_ALL), END)
