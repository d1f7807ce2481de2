"""Why a cell is not an option."""

from woth_tui.games.deadwars.rules.deployment import Deploy, PlaceShrine
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.movement import engaged, stride
from woth_tui.games.deadwars.rules.spending import Spend, attacks_left, weapon
from woth_tui.games.deadwars.rules.state import Play
from woth_tui.games.deadwars.rules.tables import ACTIONS
from woth_tui.geometry.square import TABLE


def refusal(play: Play, answer: str) -> str:
    pos, battle, cell = play.pos, play.rules.battle, TABLE.index.get(answer.upper())
    if cell is None or not isinstance(play.step, Deploy | PlaceShrine | Spend):
        return ""
    if ground(pos.terrain).wall >> cell & 1:
        return "That is a wall."
    if isinstance(play.step, PlaceShrine):
        return f'Shrines must be over {battle.shrine_gap}" apart.'
    if (who := pos.at(cell)) is not None:
        return _figure(play, who)
    if isinstance(play.step, Deploy):
        return f"Deploy within {battle.deployment} rows of your edge."
    act = pos.acting
    if act.action and not stride(play.rules, act.action):
        return f"The {ACTIONS[act.action]} action has no move."
    if set(engaged(pos, act.figure)) - set(act.leaving):
        return f"{pos.actor.name} is in contact, and can leave it only by declaring a break-away."
    return f"{pos.actor.name} cannot get there in one move with {act.ap} AP."


def _figure(play: Play, who: int) -> str:
    pos, other = play.pos, play.pos.figures[who]
    if not pos.act or other.side == pos.actor.side:
        return f"{other.name} is there."
    if not other.standing:
        return f"{other.name} is knocked out, and cannot be attacked."
    if (arm := weapon(pos, play.rules, pos.act)) is None:
        return "This action has no attack."
    if not attacks_left(pos.act):
        return "Too few AP are left for an attack."
    if arm.kind == "melee":
        return f"Move into contact with {other.name} first."
    if not ground(pos.terrain).sees(pos.actor.cell, other.cell):
        return f"A wall hides {other.name}."
    return f"{other.name} is beyond the {arm.name}'s {arm.range}\"."
