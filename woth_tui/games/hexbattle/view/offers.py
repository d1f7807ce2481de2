"""How each question's options are offered, and the rulebook heading that explains it."""

from woth_tui.engine.questions import Answer
from woth_tui.game.view import Mark, Offer
from woth_tui.games.hexbattle.rules.abilities.base import Moment, Use
from woth_tui.games.hexbattle.rules.abilities.catalogue import ABILITIES
from woth_tui.games.hexbattle.rules.abilities.defensive import HoldBack
from woth_tui.games.hexbattle.rules.abilities.universal import BreakTest
from woth_tui.games.hexbattle.rules.combat import Blow, Risk, Shoot, Strike, ToHit, ToSave
from woth_tui.games.hexbattle.rules.deployment import PlaceLeader
from woth_tui.games.hexbattle.rules.moves import Face, Move
from woth_tui.games.hexbattle.rules.options import Word, unit_text
from woth_tui.games.hexbattle.rules.orders import Advance, LeaderOrder, LineOrder, MoveLeader, Orders
from woth_tui.games.hexbattle.rules.state import ROOTED, Play, Position
from woth_tui.games.hexbattle.rules.windows import Aim, Attempt, Window, success
from woth_tui.geometry.arcs import FACING_NAMES
from woth_tui.geometry.hexes import AROUND, BOARD, XY
from woth_tui.text import percent

WORDS = {
    Word.END: Offer(Word.END, "End the phase", key="e", key_label="end phase"),
    Word.PASS: Offer(Word.PASS, "Use none", key="e", key_label="none"),
    Word.NOT_THIS_TURN: Offer(Word.NOT_THIS_TURN, "Not this turn", key="n", key_label="not this turn"),
    Word.ON_REQUEST: Offer(Word.ON_REQUEST, "Only when I ask", key="o", key_label="only when I ask"),
    Word.ASK: Offer(Word.ASK, "Ask for abilities", key="s", key_label="abilities"),
    Word.ALWAYS: Offer(Word.ALWAYS, "Always offer abilities", key="o", key_label="always offer"),
    Word.WE_START: Offer(Word.WE_START, "We start"),
    Word.THEY_START: Offer(Word.THEY_START, "They start"),
}
AUTO_LABELS = {"movement": "move for me", "shooting": "all shoot", "melee": "all strike"}


def offers(play: Play) -> list[Offer]:
    return [WORDS[answer] if isinstance(answer, Word) else _offer(play, answer) for answer in play.choice.options]


def _offer(play: Play, answer: Answer) -> Offer:
    pos, text = play.pos, play.text(answer)
    match play.step, answer:
        case _, LineOrder(row):
            middle = pos.units[row[len(row) // 2]]
            return Offer(answer, f"Advance {text}", middle.hex, "v", "advance line", Mark("reach"))
        case _, LeaderOrder(number):
            leader = pos.leaders[number]
            rank = "commander" if leader.rank else "warlord"
            return Offer(answer, f"{rank.title()} {leader.name}", leader.hex, rank[0], rank, Mark("reach"))
        case _, Advance(units, ends):
            westward = XY[ends[0]][0] < XY[pos.units[units[0]].hex][0]
            leading_hex = ends[0] if westward else ends[-1]
            return Offer(answer, f"{text.upper()}: {len(units)} units", leading_hex, mark=Mark("reach", "o"))
        case _, Blow(number, target):
            label = f"{pos.units[number].name} {unit_text(pos, number)} at {pos.units[target].name}"
            return Offer(answer, label, pos.units[target].hex)
        case Orders(), int():
            return Offer(answer, f"{pos.units[answer].name} at {text}", pos.units[answer].hex, mark=Mark("reach"))
        case HoldBack(), int():
            return Offer(answer, f"Hold back {pos.units[answer].name} at {text}", pos.units[answer].hex)
        case Face(), int():
            return Offer(answer, f"Face {FACING_NAMES[answer]}")
        case Window() as window, _:
            return Offer(answer, _ability_label(play, window.moment, window.choices(play)[answer][0]))
        case Aim(), int():
            unit = pos.units[answer]
            if unit.state != "field":
                return Offer(answer, unit.name)
            return Offer(answer, f"{unit.name} at {text}", unit.hex)
        case Aim(), arc:
            return Offer(answer, f"Guard its {arc}")
    return _hex_offer(play, answer)


def _hex_offer(play: Play, cell: int) -> Offer:
    pos, step, name = play.pos, play.step, BOARD.names[cell]
    unit = pos.layout.at.get(cell)
    if isinstance(step, Move):
        if unit is not None:
            return Offer(cell, f"Stay at {name} and turn", cell, mark=Mark("reach"))
        if AROUND[cell] & pos.layout.held[1 - pos.units[step.unit].side]:
            return Offer(cell, f"Charge to {name}", cell, mark=Mark("target", "!"))
    elif unit is not None:
        return Offer(cell, f"Join {pos.units[unit].name} at {name}", cell)
    return Offer(cell, f"To {name}", cell, mark=Mark("reach", "o"), minor=True)


def _ability_label(play: Play, moment: Moment, use: Use) -> str:
    pos, rules = play.pos, play.rules
    chance = success(pos, rules, moment, use)
    if test := ABILITIES[use.ability].retest(pos, rules, use):
        chance *= test.chance
    return f"{rules.council.abilities[use.ability].name} {percent(chance)} ({pos.leaders[use.leader].name})"


def auto_label(play: Play) -> str:
    if not play.pos.round:
        return "set up for me"
    if isinstance(play.step, Window | Aim) or play.choice.player != play.pos.active:
        return "pick for me"
    return AUTO_LABELS.get(play.pos.phase, "pick for me")


def topic(play: Play) -> str:
    match play.step:
        case Window() | Aim() | Attempt() | HoldBack():
            return "Abilities"
        case MoveLeader() | PlaceLeader() | Risk():
            return "Leaders"
        case Face():
            return "Facing"
        case Shoot():
            return "Shooting"
        case Strike():
            return "Melee"
        case ToHit() | ToSave():
            return "Hits and saves"
        case BreakTest():
            return "Break Tests"
    return "Set-up" if not play.pos.round else "Movement"


def refusal(play: Play, typed: str) -> str:
    """Why a hex is not an answer."""
    pos, step = play.pos, play.step
    if (cell := BOARD.index.get(typed)) is None:
        return ""
    number = pos.layout.at.get(cell)
    if isinstance(step, Orders):
        return "There is no unit there." if number is None else _cannot_move(pos, number)
    if isinstance(step, Shoot):
        enemy = number is not None and pos.units[number].side != pos.active
        if enemy and number in pos.layout.foes:
            return "An engaged unit cannot be shot at."
        return "A target must be in range, in sight and in a shooter's front arc."
    if not isinstance(step, Move | MoveLeader | PlaceLeader):
        return ""
    if pos.field.river >> cell & 1:
        return "A river is impassable."
    if number is not None and (isinstance(step, Move) or pos.units[number].side != play.choice.player):
        return f"{pos.units[number].name} is there."
    if not isinstance(step, Move) and (leader := pos.leader_at(cell)) is not None:
        return f"{pos.leaders[leader].name} is there already."
    if isinstance(step, PlaceLeader) or (isinstance(step, Move) and step.how in ("ambush", "creature")):
        return "That is outside your deployment zone."
    return "That is out of reach."


def _cannot_move(pos: Position, number: int) -> str:
    unit = pos.units[number]
    if unit.side != pos.active:
        return f"{unit.name} is the enemy's."
    if unit.moved:
        return f"{unit.name} has moved this turn."
    if number in pos.layout.foes:
        return f"{unit.name} is engaged, and can neither move nor turn."
    if unit.effect(ROOTED):
        return f"{unit.name} stood as an Immovable Mountain, and cannot move this turn."
    return f"{unit.name} is in a section that has no orders left."
