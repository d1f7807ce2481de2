"""How each question's options are offered, and the rulebook heading that explains it."""

from woth_tui.engine.questions import Answer
from woth_tui.game.view import Mark, Offer
from woth_tui.games.hexbattle.rules.abilities.base import ANY_PHASE, Moment, Occasion
from woth_tui.games.hexbattle.rules.abilities.defensive import HoldBack
from woth_tui.games.hexbattle.rules.abilities.universal import BreakTest
from woth_tui.games.hexbattle.rules.combat import Blow, Risk, Shoot, Strike, ToHit, ToSave
from woth_tui.games.hexbattle.rules.deployment import PlaceLeader
from woth_tui.games.hexbattle.rules.moves import Face, Move
from woth_tui.games.hexbattle.rules.options import Word, unit_text
from woth_tui.games.hexbattle.rules.orders import Advance, AdvanceLine, LeaderOrder, LineOrder, MoveLeader, Orders, span
from woth_tui.games.hexbattle.rules.state import ROOTED, Play, Position
from woth_tui.games.hexbattle.rules.windows import Aim, Attempt, Window, abilities_for
from woth_tui.games.hexbattle.view.shortcuts import aims_itself, arrived, best_use, has_choice_of_unit
from woth_tui.geometry.arcs import FACING_NAMES, FACINGS, NORTH, SOUTH, direction
from woth_tui.geometry.hexes import BOARD, DIRECTIONS, XY

WORDS = {
    Word.END: Offer(Word.END, "End the phase", key="e", key_label="end"),
    Word.PASS: Offer(Word.PASS, "Use none", key="e", key_label="none"),
    Word.NOT_THIS_TURN: Offer(Word.NOT_THIS_TURN, "Not this turn", key="d", key_label="not this turn"),
    Word.ON_REQUEST: Offer(Word.ON_REQUEST, "Only when I ask", key="o", key_label="only when I ask"),
    Word.ALWAYS: Offer(Word.ALWAYS, "Always offer abilities", key="o", key_label="always offer"),
    Word.WE_START: Offer(Word.WE_START, "We start"),
    Word.THEY_START: Offer(Word.THEY_START, "They start"),
}
AUTO_LABELS = {"movement": "move for me", "shooting": "all shoot", "melee": "all strike"}


def offers(play: Play) -> list[Offer]:
    options = play.choice.options
    if isinstance(play.step, AdvanceLine):
        return _advances(play.pos, list(options))
    if isinstance(play.step, Orders):  # the key line has room only for the first few
        options = sorted(options, key=lambda order: (not isinstance(order, Word), not isinstance(order, LineOrder)))
    return [_offer(play, answer) for answer in options]


def _advances(pos: Position, advances: list[Advance]) -> list[Offer]:
    """The longest each way is listed, and the rest are picked by their two ends."""
    ways = {advance: direction(pos.units[advance.units[0]].hex, advance.ends[0]) for advance in advances}
    longest = {ways[advance]: advance for advance in sorted(advances, key=lambda advance: len(advance.units))}
    found = []
    for advance, way in ways.items():
        first, last = (pos.units[advance.units[end]].hex for end in (0, -1))
        leading_hex = advance.ends[0] if XY[advance.ends[0]][0] < XY[first][0] else advance.ends[-1]
        label = f"{span(pos, advance.units)} to {DIRECTIONS[way]}"
        ends = (first, last) if len(advances) > len(longest) else None
        found.append(Offer(advance, label, leading_hex, mark=Mark("reach"), minor=advance != longest[way], ends=ends))
    return found


def usable(play: Play) -> list[str]:
    """The names of the active side's abilities that have a legal use, as things stand, in some phase."""
    pos, rules, names = play.pos, play.rules, []
    for number, leader in enumerate(pos.leaders):
        if leader.side == pos.active and not leader.dead:
            for when in ANY_PHASE:
                for rule in abilities_for(rules, leader.abilities, when):
                    occasion = Occasion(pos, rules, Moment(when), number, rule.key)
                    if not rule.always_offered and rule.ready(occasion) and any(rule.uses(occasion)):
                        names.append(rules.council.abilities[rule.key].name)
    return list(dict.fromkeys(names))


def _offer(play: Play, answer: Answer) -> Offer:
    pos, text = play.pos, play.text(answer)
    match play.step, answer:
        case _, Word.ASK:
            count = len(usable(play))
            return Offer(answer, "Abilities", key="s", key_label=f"abilities ({count})" if count else "abilities")
        case _, Word():
            return WORDS[answer]
        case _, LineOrder(row):
            middle = pos.units[row[len(row) // 2]]
            return Offer(answer, f"Advance {text}", middle.hex, "v", "line", Mark("reach"))
        case _, LeaderOrder(number):
            leader = pos.leaders[number]
            rank = "commander" if leader.rank else "warlord"
            return Offer(answer, f"{rank.title()} {leader.name}", leader.hex, rank[0], rank, Mark("reach"))
        case _, Blow(number, target):
            return Offer(answer, f"{unit_text(pos, number)} at {unit_text(pos, target)}", pos.units[target].hex)
        case Orders(), int():
            return Offer(answer, f"{pos.units[answer].name} at {text}", pos.units[answer].hex, mark=Mark("reach"))
        case HoldBack(), int():
            return Offer(answer, f"Hold back {pos.units[answer].name} at {text}", pos.units[answer].hex)
        case Face(), int():
            return Offer(answer, f"Face {FACING_NAMES[answer]}")
        case Window() as window, _:
            name = play.rules.council.abilities[answer.ability].name
            if aims_itself(play) and has_choice_of_unit(uses := window.choices(play)[answer]):
                name += f" on {unit_text(pos, best_use(play, window.moment, uses).unit)}"
            rivals = sum(option.ability == answer.ability for option in play.choice.options if option not in WORDS)
            return Offer(answer, f"{pos.leaders[answer.leader].name}: {name}" if rivals > 1 else name)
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
    if not isinstance(step, Move):
        if unit is not None:
            return Offer(cell, f"Join {pos.units[unit].name} at {name}", cell)
        return Offer(cell, f"{name}, alone", cell, mark=Mark("reach"), minor=True)
    there = arrived(play, cell)
    charge = step.unit in there.layout.foes
    if step.how == "order":
        facing = there.units[step.unit].facing
        way = FACING_NAMES[facing] if facing in (NORTH, SOUTH) else FACINGS[facing].upper()
        label = f"{name if unit is None else 'Stay'}, face {way}"
    else:
        label = f"Stay at {name}" if unit is not None else f"{'Charge to' if charge else 'To'} {name}"
    return Offer(cell, label, cell, mark=Mark("target" if charge else "reach"), minor=unit is None and not charge)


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
    if pos.impassable >> cell & 1:
        return "Something stands in the way there."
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
