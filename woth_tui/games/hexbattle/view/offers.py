"""How each question's options are offered, and the rulebook heading that explains it."""

from woth_tui.game.view import Mark, Offer
from woth_tui.games.hexbattle.rules import orders, windows
from woth_tui.games.hexbattle.rules.abilities.base import Moment, Use
from woth_tui.games.hexbattle.rules.abilities.defensive import HoldBack
from woth_tui.games.hexbattle.rules.abilities.universal import BolsterMorale, TestNerve
from woth_tui.games.hexbattle.rules.attacks import break_test
from woth_tui.games.hexbattle.rules.combat import Risk, Shoot, Strike, ToHit, ToSave
from woth_tui.games.hexbattle.rules.deployment import ME, THEM, PlaceLeader
from woth_tui.games.hexbattle.rules.moves import Face, Move
from woth_tui.games.hexbattle.rules.orders import END, AdvanceLine, MoveLeader, Orders
from woth_tui.games.hexbattle.rules.state import ROOTED, Play, Position
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.windows import Aim, Attempt, Window, success
from woth_tui.geometry.arcs import FACING_NAMES, FACINGS
from woth_tui.geometry.hexes import AROUND, BOARD
from woth_tui.text import percent

PLAIN = {
    END: Offer(END, "End the phase", key="e", key_label="end phase"),
    windows.PASS: Offer(windows.PASS, "Use none", key="e", key_label="none"),
    windows.HUSH: Offer(windows.HUSH, "Not this turn", key="n", key_label="not this turn"),
    windows.ON_REQUEST: Offer(windows.ON_REQUEST, "Only when I ask", key="o", key_label="only when I ask"),
    orders.ASK: Offer(orders.ASK, "Ask for abilities", key="s", key_label="abilities"),
    orders.ALWAYS: Offer(orders.ALWAYS, "Always offer abilities", key="o", key_label="always offer"),
    ME: Offer(ME, "We start"),
    THEM: Offer(THEM, "They start"),
}


def offers(play: Play) -> list[Offer]:
    found = _particular(play)
    return [found.get(answer) or PLAIN.get(answer) or _hex(play, answer) for answer in play.choice.options]


def _hex(play: Play, answer: str) -> Offer:
    pos, step, cell = play.pos, play.step, BOARD.index[answer]
    unit = pos.lay.at.get(cell)
    if isinstance(step, Move):
        if unit is not None:
            return Offer(answer, f"Stay at {answer} and turn", cell, mark=Mark("reach"))
        if AROUND[cell] & pos.lay.held[1 - pos.units[step.unit].side]:
            return Offer(answer, f"Charge to {answer}", cell, mark=Mark("target", "!"))
    elif unit is not None:
        verb = (
            "Join "
            if isinstance(step, MoveLeader | PlaceLeader)
            else "Hold back "
            if isinstance(step, HoldBack)
            else ""
        )
        return Offer(
            answer, f"{verb}{pos.units[unit].name} at {answer}", cell, mark=Mark("target" if verb else "reach")
        )
    return Offer(answer, f"To {answer}", cell, mark=Mark("reach", "o"), minor=True)


def _particular(play: Play) -> dict[str, Offer]:
    pos, rules, found = play.pos, play.rules, []
    match step := play.step:
        case Orders():
            for answer, row in orders.lines(pos).items():
                cell = pos.units[row[len(row) // 2]].hex
                found.append(Offer(answer, f"Advance {answer}", cell, "v", "advance line", Mark("reach")))
            for answer, number in orders.free_leaders(pos, rules).items():
                leader = pos.leaders[number]
                label = f"{'Commander' if leader.rank else 'Warlord'} {leader.name}"
                found.append(
                    Offer(
                        answer, label, leader.hex, "c" if leader.rank else "w", answer.partition("-")[0], Mark("reach")
                    )
                )
        case AdvanceLine():
            choices = step.choices(pos)
            for answer, (units, ends) in sorted(choices.items(), key=lambda item: -len(item[1].units)):
                label = f"{answer.upper()}: {len(units)} units"
                found.append(Offer(answer, label, ends[0 if answer.endswith("w") else -1], mark=Mark("reach", "o")))
        case Face():
            found = [Offer(answer, f"Face {name}") for answer, name in zip(FACINGS, FACING_NAMES, strict=True)]
        case Shoot() | Strike():
            for answer, blow in step.choices(pos, rules).items():
                unit_at, target = pos.units[blow.unit], pos.units[blow.target]
                found.append(Offer(answer, f"{unit_at.name} {BOARD.names[unit_at.hex]} at {target.name}", target.hex))
        case Window(moment):
            for answer, uses in step.choices(pos, rules).items():
                leader, name = pos.leaders[uses[0].leader], rules.council.abilities[uses[0].ability].name
                label = f"{name} {chance(pos, rules, moment, uses[0])} ({leader.name})"
                found.append(Offer(answer, label))
        case Aim():
            for answer, (use, *_) in step.choices(pos, rules).items():
                named = pos.units[use.unit if step.unit is None or use.other is None else use.other]
                if step.unit is not None and use.arc:
                    found.append(Offer(answer, f"Guard its {use.arc}"))
                elif named.state == "field":
                    found.append(Offer(answer, f"{named.name} at {answer}", named.hex))
                else:
                    found.append(Offer(answer, named.name))
    return {offer.answer: offer for offer in found}


def chance(pos: Position, rules: Rules, moment: Moment, use: Use) -> str:
    works = success(pos, rules, moment, use)
    if use.ability == BolsterMorale.key and (test := break_test(pos, rules, use.unit, use.leader)):
        return percent(works * test.chance)
    return percent(works)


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
        case TestNerve():
            return "Break Tests"
    return "Set-up" if not play.pos.round else "Movement"


def refusal(play: Play, answer: str) -> str:
    """Why a hex is not an answer."""
    pos, step = play.pos, play.step
    if (cell := BOARD.index.get(answer)) is None:
        return ""
    number = pos.lay.at.get(cell)
    if isinstance(step, Orders):
        return "There is no unit there." if number is None else _cannot_move(pos, number)
    if isinstance(step, Shoot):
        enemy = number is not None and pos.units[number].side != pos.active
        if enemy and number in pos.lay.foes:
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
    reasons = (
        (unit.side != pos.active, "is the enemy's"),
        (unit.moved, "has moved this turn"),
        (number in pos.lay.foes, "is engaged, and can neither move nor turn"),
        (bool(unit.effect(ROOTED)), "stood as an Immovable Mountain, and cannot move this turn"),
        (True, "is in a section that has no orders left"),
    )
    return f"{unit.name} {next(reason for holds, reason in reasons if holds)}."
