"""What an answer would do. Each is tried on a copy of the position, and the odds are the rules' own."""

from msgspec.structs import replace

from woth_tui.engine.questions import Answer
from woth_tui.game.view import Line, Mark, Preview, Span, line, terms
from woth_tui.games.hexbattle.ai import policy
from woth_tui.games.hexbattle.ai.leading import after
from woth_tui.games.hexbattle.ai.weights import attack_value
from woth_tui.games.hexbattle.rules.abilities.base import Moment, Use, alike
from woth_tui.games.hexbattle.rules.abilities.catalogue import ABILITIES
from woth_tui.games.hexbattle.rules.abilities.defensive import HoldBack
from woth_tui.games.hexbattle.rules.abilities.universal import bolster_reach
from woth_tui.games.hexbattle.rules.attacks import leadership_roll, melee_targets, shooting_targets
from woth_tui.games.hexbattle.rules.combat import Blow, Shoot, Strike
from woth_tui.games.hexbattle.rules.deployment import PlaceLeader
from woth_tui.games.hexbattle.rules.habits.catalogue import called, shielded, trampled
from woth_tui.games.hexbattle.rules.moves import REDEPLOYING, Face, Move, leader_move, relocate, standard_move
from woth_tui.games.hexbattle.rules.odds import forecast
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.orders import (
    Advance,
    AdvanceLine,
    LeaderOrder,
    LineOrder,
    MoveLeader,
    Order,
    Orders,
    advances,
    ordered,
)
from woth_tui.games.hexbattle.rules.state import Play, Position, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.windows import Aim, Window, success, wanted
from woth_tui.games.hexbattle.view.log import sum_of, unit_name
from woth_tui.games.hexbattle.view.offers import usable
from woth_tui.games.hexbattle.view.replies import Odds, expected
from woth_tui.games.hexbattle.view.sentences import ground_text, profile
from woth_tui.games.hexbattle.view.shortcuts import arrived, best_use
from woth_tui.games.hexbattle.view.threats import dangers_to, told
from woth_tui.geometry.arcs import FACING_NAMES, FRONT, arc, in_arc, sight_line, within
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import BOARD
from woth_tui.text import percent, plural

NOTES = {
    Word.PASS: "Your leaders keep their attempts for later this turn.",
    Word.NOT_THIS_TURN: "No more offers this turn, but for Bolster Morale and reserves.",
    Word.ON_REQUEST: "No more offers, but for Bolster Morale and reserves, until you ask in a Movement phase.",
    Word.ALWAYS: "Offer abilities whenever one is worth using.",
}
POINTERS = "^/\\v/\\"  # by facing
Marks = dict[int, Mark]


def preview(play: Play, answer: Answer) -> Preview:
    pos, rules = play.pos, play.rules
    if answer in NOTES:
        return Preview([line(NOTES[answer])])
    match step := play.step:
        case Orders():
            return _order(play, answer)
        case Move(unit, how):
            there = arrived(play, answer)
            seen = _standing(there, rules, unit, suggested=how != "order")
            start = {pos.units[unit].hex: Mark("actor")} if pos.units[unit].state == "field" else {}
            wasted = how in REDEPLOYING and rules.battle.surprise_dice and answer == pos.units[unit].hex
            note = [line(Span("Its old hex earns no Surprise.", "warn"))] if wasted else []
            if how == "order" and there.stand(unit) == pos.stand(unit):
                note = [line(Span("No change: f turns it.", "warn"))]
            return replace(seen, lines=[*note, *seen.lines], marks={**seen.marks, **start})
        case Face(unit):
            return _standing(pos.with_unit(unit, facing=answer), rules, unit)
        case AdvanceLine():
            seen = _advance(pos, rules, answer)
            parts = [line(Span("For a part, pick its ends.", "dim"))] if len(play.choice.options) > 2 else []
            return replace(seen, lines=[*seen.lines, *parts])
        case MoveLeader(leader) | PlaceLeader(leader):
            return _leader_move(pos.with_leader(leader, hex=answer), rules, leader)
        case Shoot() | Strike() if isinstance(answer, Blow):
            odds = own_odds(pos, rules, answer)
            brief = f"deal {odds.losses:.1f}"
            return Preview(_exchange(pos, rules, answer), _aim(pos, rules, answer), brief=brief, chance=odds.routs)
        case Shoot():
            return Preview([line("The rest hold their fire.")])
        case Window(moment) | Aim(moment):
            return _ability(play, moment, step.choices(play)[answer])
        case HoldBack(unit):
            blow = Blow(answer, unit)
            brief = f"forgo {own_odds(pos, rules, blow).losses:.1f}"
            return Preview([line("It would lose this:"), *_odds(pos, rules, blow)], brief=brief)
    return Preview([line("The sides take turns, one ability at a time. Going second shows you the enemy's choice.")])


def _marked(cells: int, mark: Mark) -> Marks:
    return dict.fromkeys(cells_of(cells), mark)


def _moved(pos: Position, rules: Rules, places: dict[int, int]) -> Position:
    trial = Play(rules, pos, ())
    relocate(trial, places)
    return trial.pos


# Attacks


def own_odds(pos: Position, rules: Rules, blow: Blow) -> Odds:
    return expected(pos, rules, blow, pos.units[blow.target].side)


def _allowing(rules: Rules, odds: Odds) -> str:
    names = ", ".join(rules.council.abilities[key].name for key in odds.abilities)
    return f" (after {names})" if names else ""


def _outcome(odds: Odds, loser: str = "they") -> str:
    fates = [f"{what} {percent(p)}" for what, p in (("break", odds.breaks), ("kill", odds.destroyed)) if p]
    return ", ".join([f"{loser} lose {odds.losses:.1f}", *fates])


def _odds(pos: Position, rules: Rules, blow: Blow) -> list[Line]:
    numbers, odds = blow.attack(pos, rules), own_odds(pos, rules, blow)
    mine, theirs = numbers.claims
    lines = [line(Span(_outcome(odds), "bold"), Span(_allowing(rules, odds), "dim"))]
    if numbers.advantage:
        lines.append(line(Span(f"Advantage: {mine}", "good")))
    elif mine:
        lines.append(line(f"{mine} cancels their {theirs}"))
    save = f"save {numbers.save}+" if numbers.save <= 6 else "no save"
    lines.append(line(f"{plural(numbers.dice, 'die', 'dice')} on {numbers.hit}+, {save}"))
    notes = []
    if numbers.modifiers:
        notes.append(f"{numbers.base}{terms(numbers.modifiers)}")
    if numbers.save_modifiers:
        notes.append(f"save{terms(numbers.save_modifiers)}")
    rerolls = numbers.reroll_misses, numbers.reroll_failed_saves, numbers.reroll_made_saves
    notes += [f"{name} rerolls" for name in rerolls if name]
    if notes:
        lines.append(line(Span("; ".join(notes), "dim")))
    return lines + _habit_notes(pos, blow)


def _habit_notes(pos: Position, blow: Blow) -> list[Line]:
    by, at = pos.stand(blow.unit), pos.stand(blow.target)
    if shield := shielded(pos, at, by):
        return [line(Span(f"{shield}: no use from this side", "warn"))]
    notes = [line(Span("A wound calls cubs", "warn"))] if called(pos, at) else []
    if not blow.shooting and (others := trampled(pos, blow.unit, at)):
        notes.append(line(Span(f"A wound tramples {', '.join(BOARD.names[pos.units[n].hex] for n in others)}", "good")))
    return notes


def _exchange(pos: Position, rules: Rules, blow: Blow) -> list[Line]:
    """The attack, and what comes back next turn if the enemy is still there."""
    unit, target = pos.units[blow.unit], pos.units[blow.target]
    side = arc(target.hex, target.facing, unit.hex)
    where = "flank" if side in ("left", "right") else side
    head = line("Shoots " if blow.shooting else "Hits ", unit_name(pos, blow.target), f", {where}")
    lines = [head, *_odds(pos, rules, blow)]
    for foe in pos.layout.foes.get(blow.unit, ()):
        if blow.unit in melee_targets(pos, foe):
            reply = Blow(foe, blow.unit)
            why = reply.attack(pos, rules).advantage
            edge = Span(f" (Advantage: {why})", "bad") if why else ""
            odds = expected(pos, rules, reply, target.side)
            said = f"{BOARD.names[pos.units[foe].hex]} replies: {_outcome(odds, 'you')}"
            lines.append(line(said, edge, Span(_allowing(rules, odds), "dim")))
    return lines


def _aim(pos: Position, rules: Rules, blow: Blow) -> Marks:
    """For a shot, also the shooter's arc and the line of sight."""
    unit, target, marks = pos.units[blow.unit], pos.units[blow.target], {}
    if blow.shooting:
        ahead = in_arc(unit.hex, unit.facing, "front") & within(unit.hex, stats(rules, unit).base.range)
        marks = _marked(ahead & ~pos.layout.occupied, Mark("reach"))
        for spot in sight_line(unit.hex, target.hex):
            marks |= _marked(spot, Mark("path"))
    return marks | {unit.hex: Mark("actor"), target.hex: Mark("danger")}


def best_blow(pos: Position, rules: Rules, number: int) -> Blow | None:
    shooting = number not in pos.layout.foes
    targets = shooting_targets(pos, rules, number) if shooting else melee_targets(pos, number)
    if not targets:
        return None
    return Blow(
        number,
        max(targets, key=lambda n: attack_value(pos, rules, pos.stand(number), pos.stand(n), shooting)),
        shooting,
    )


# Moves


def _standing(pos: Position, rules: Rules, number: int, suggested: bool = False) -> Preview:
    unit, ground = pos.units[number], pos.field.ground.get(pos.units[number].hex)
    blow = best_blow(pos, rules, number)
    lines = _exchange(pos, rules, blow) if blow else [line(ground_text(rules, ground))] if ground else []
    if suggested:
        lines.append(line(Span(f"If it faces {FACING_NAMES[unit.facing]}.", "dim")))
    front = FRONT[unit.hex][unit.facing] & ~pos.layout.occupied
    marks = _marked(front, Mark("actor", POINTERS[unit.facing])) | {unit.hex: Mark("actor")}
    if blow:
        marks[pos.units[blow.target].hex] = Mark("danger")
    return _outlook(pos, rules, [number], [blow] if blow else [], lines, marks)


def _outlook(
    pos: Position, rules: Rules, units: list[int], blows: list[Blow], lines: list[Line], marks: Marks
) -> Preview:
    """With what these units would deal where they now stand, and what could be done to them there."""
    dangers, odds = dangers_to(pos, rules, units), [own_odds(pos, rules, blow) for blow in blows]
    threats = [
        told(pos, danger, "your" if len(units) == 1 else f"{BOARD.names[pos.units[danger.target].hex]}'s")
        for danger in dangers
    ]
    if odds:
        brief = f"deal {sum(each.losses for each in odds):.1f}"
    else:
        brief = f"risk {dangers[0].losses:.1f}" if dangers else "safe"
    return Preview(
        lines or [line("No enemy to attack there.")],
        marks,
        brief=brief,
        chance=max((each.routs for each in odds), default=None),
        threats=threats or [line(Span("No enemy can attack it.", "dim"))],
    )


def _advance(pos: Position, rules: Rules, advance: Advance) -> Preview:
    there = _moved(pos, rules, dict(zip(*advance, strict=True)))
    for number in advance.units:
        there = there.with_unit(number, moved=True)
    blows = [blow for number in advance.units if (blow := best_blow(there, rules, number))]
    lines = [line(f"{blow.text(there)}: {_outcome(own_odds(there, rules, blow))}") for blow in blows]
    lines.append(line(f"One order moves {len(advance.units)} units."))
    marks = _marked(bits(pos.units[n].hex for n in advance.units), Mark("actor")) | _marked(
        bits(advance.ends), Mark("path")
    )
    return _outlook(there, rules, list(advance.units), blows, lines, marks)


def _order(play: Play, order: Order) -> Preview:
    pos, rules = play.pos, play.rules
    match order:
        case int():
            cells = standard_move(pos, rules, order) & ~(1 << pos.units[order].hex)
            return Preview([line(profile(stats(rules, pos.units[order])))], _marked(cells, Mark("reach")))
        case LineOrder(row):
            if len(ways := advances(pos, row)) == 1:  # so no more will be asked
                return _advance(pos, rules, ways[0])
            text = f"One order steps all {len(row)}, or some of them, a hex forward."
            return Preview([line(text)], _marked(bits(pos.units[n].hex for n in row), Mark("actor")))
        case LeaderOrder(number):
            lines = [line("Needs no order.")]
            if abilities := pos.leaders[number].abilities:
                lines.append(line(", ".join(rules.council.abilities[key].name for key in abilities)))
            return Preview(lines, _marked(leader_move(pos, rules, number), Mark("reach")))
        case Word.ASK:
            quiet = wanted(play.asking[pos.active]) == "none"
            what = "abilities that have a useful target" if quiet else "every legal use of an ability"
            names = usable(play)
            lines = [line(", ".join(names) + ".")] if names else []
            lines.append(line(f"Offer {what} until your next turn."))
            return Preview(lines, brief=f"{len(names)} usable" if names else "")
    waiting = len(ordered(pos))
    return Preview([line(f"{plural(waiting, 'unit')} could still be ordered." if waiting else "On to Shooting.")])


def _leader_move(pos: Position, rules: Rules, number: int) -> Preview:
    leader, table, unit = pos.leaders[number], rules.council.abilities, pos.joined(number)
    assert leader.hex is not None
    friends = pos.layout.held[leader.side]
    if unit is None:
        covered = friends & within(leader.hex, bolster_reach(rules))
        lines = [line("He is safe on his own.")]
        brief = f"bolsters {covered.bit_count()}"
    else:
        covered = 1 << leader.hex
        attacks = rules.battle.leader_attacks
        deeds = [f"adds {plural(attacks, 'Attack')}"] if attacks else []
        brief = "in melee" if unit in pos.layout.foes else ""
        deeds.append("bolsters only this unit")
        if rules.battle.leader_falls or rules.battle.leader_struck >= 2:
            deeds.append("and shares its risks")
        said = ", ".join(deeds)
        lines = [line(f"{said[0].upper()}{said[1:]}.")]
    for ability in (table[key] for key in leader.abilities):
        if ability.reach:
            lines.append(line(f"{ability.name}: {(friends & within(leader.hex, ability.reach)).bit_count()} in reach"))
        elif ability.list == "lead-from-the-front" and unit is None:
            lines.append(line(ability.name, ": must join a unit"))
        else:
            lines.append(line(ability.name))
    frail = unit is not None and unit in pos.layout.foes and pos.units[unit].strength <= 3
    warning = "This unit may fall, and its leader with it." if frail and rules.battle.leader_falls else ""
    return Preview(lines, _marked(covered, Mark("actor")), warning, brief=brief)


# Abilities


def _ability(play: Play, moment: Moment, uses: list[Use]) -> Preview:
    pos, rules, use = play.pos, play.rules, best_use(play, moment, uses)
    unit, roll = pos.units[use.unit], leadership_roll(pos, rules, use.leader)
    involved = (pos.units[n] for each in uses for n in (each.unit, each.other) if n is not None)
    marks = _marked(bits(each.hex for each in involved if each.state in ("field", "destroyed")), Mark("target"))
    if (here := pos.leaders[use.leader].hex) is not None:
        marks = {here: Mark("actor")} | {cell: mark for cell, mark in marks.items() if cell != here}
    ability, chance = ABILITIES[use.ability], success(pos, rules, moment, use)
    if test := ability.retest(pos, rules, use):
        again = line(f"It tests again, on {sum_of(test.leadership, test.modifiers)} or less.")
        return Preview([again], marks, brief=f"holds {percent(chance * test.chance)}", chance=chance * test.chance)
    lines = [line(text)] if (text := rules.ability_text(use.ability)) else []
    if ability.swaps and rules.battle.surprise_dice and all(alike(pos, each) for each in uses):
        lines.insert(0, line(Span("Like units earn no Surprise.", "warn")))
    if pos.round and unit.state == "field":
        lines = _difference(pos, after(pos, rules, moment, use, policy.best), rules, use, moment) + lines
    if ability.offensive and unit.side != pos.active:
        lines.insert(0, line(Span("No good in the enemy's turn: it ends before the unit strikes.", "warn")))
    needs = f"{sum_of(roll.leadership, roll.modifiers)} or less" if ability.rolls(rules, moment) else "no roll"
    lines.append(line(Span(f"{pos.leaders[use.leader].name} needs {needs}.", "dim")))
    if pos.round and pos.leaders[use.leader].side != pos.active:
        lines.append(line(Span("Gives up Bolster Morale this turn.", "warn")))
    return Preview(lines, marks, brief=percent(chance), chance=chance)


def _difference(before: Position, now: Position, rules: Rules, use: Use, moment: Moment) -> list[Line]:
    changes = [f"{verb} {new:.1f}, not {old:.1f}" for verb, old, new in losses_changed(before, now, rules, use, moment)]
    return [line(Span(f"{BOARD.names[before.units[use.unit].hex]} {'; '.join(changes)}", "bold"))] if changes else []


def losses_changed(
    before: Position, now: Position, rules: Rules, use: Use, moment: Moment
) -> list[tuple[str, float, float]]:
    """The losses dealt and taken in a unit's hex, without the ability and with it, where those differ."""
    cell, side = before.units[use.unit].hex, before.units[use.unit].side

    def mean_losses(pos: Position, blows: list[Blow]) -> float:
        return sum(forecast(pos, rules, blow.attack(pos, rules), blow.target).losses for blow in blows)

    def losses(pos: Position) -> tuple[float, float]:
        number = pos.layout.at.get(cell, use.unit) if moment.when == "hit" else use.unit
        if moment.when == "shooting":
            incoming = [
                Blow(n, number, True) for n in pos.layout.fielded[1 - side] if number in shooting_targets(pos, rules, n)
            ]
        else:
            incoming = [Blow(n, number) for n in pos.layout.foes.get(number, ()) if number in melee_targets(pos, n)]
        own = best_blow(pos, rules, number) if pos.active == side or moment.when == "hit" else None
        return mean_losses(pos, [own] if own else []), mean_losses(pos, incoming)

    pairs = zip(("deals", "takes"), losses(before), losses(now), strict=True)
    return [(verb, old, new) for verb, old, new in pairs if abs(new - old) >= 0.05]
