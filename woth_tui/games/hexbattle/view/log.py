"""Events in words, and the story of a battle in figures."""

from collections.abc import Callable, Sequence

from woth_tui.engine.events import Event
from woth_tui.engine.values import Dice, Modifier, total
from woth_tui.game.view import SIDES, Line, Span, Told, dice, line, terms
from woth_tui.games.hexbattle.rules import events as ev
from woth_tui.games.hexbattle.rules.state import Position, points
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import FACING_NAMES
from woth_tui.geometry.hexes import BOARD
from woth_tui.text import plural

MOVES = {
    "order": "moves",
    "creature": "takes its place",
    "lateral": "redeploys",
    "scout": "scouts ahead",
    "ambush": "springs from hiding",
    "flank": "marches on",
    "swap": "changes places",
    "relief": "steps into the gap",
    "push": "shoves forward",
    "pushed": "is driven back",
}
ENDS = {"melee": "is cut to pieces", "shooting": "is shot to pieces", "break": "breaks and runs"}


def cased(text: str, side: int) -> str:
    return text.lower() if side else text.upper()


def hex_chip(cell: int, side: int) -> Span:
    """A unit's hex in the colour and the case of its counter."""
    return Span(cased(BOARD.names[cell], side), f"{SIDES[side]}-counter")


def bare_name(pos: Position, number: int) -> Span:
    unit = pos.units[number]
    return Span(unit.name, SIDES[unit.side])


def unit_name(pos: Position, number: int, cell: int | None = None) -> Line:
    """`3rd Foot F5`, so that it can be found. The hex is where it stands in `pos`, unless another is given."""
    unit = pos.units[number]
    if cell is None and unit.state != "field":
        return line(bare_name(pos, number))
    return line(bare_name(pos, number), " ", hex_chip(unit.hex if cell is None else cell, unit.side))


def leader_name(pos: Position, number: int) -> Span:
    leader = pos.leaders[number]
    return Span(f"{'' if leader.rank else 'Warlord '}{leader.name}", SIDES[leader.side])


def army_name(pos: Position, side: int) -> Span:
    return Span(pos.armies[side].name, SIDES[side])


def sum_of(base: int, modifiers: Sequence[Modifier]) -> str:
    """`7`, or `8 (7 +1 Dwarves)`."""
    return f"{base + total(modifiers)} ({base}{terms(modifiers)})" if modifiers else str(base)


def _under(faces: Dice, leadership: int, modifiers: Sequence[Modifier]) -> Line:
    return line(dice(faces), f" {sum(faces)} against {sum_of(leadership, modifiers)}")


def tell(event: Event, pos: Position, rules: Rules) -> Told:
    at = BOARD.names
    match event:
        case ev.TurnBegan(number, side):
            return Told(
                line(Span(f"Round {number}: ", "title"), army_name(pos, side), Span("'s turn.", "title")), minor=True
            )
        case ev.RoundEnded(number, (north, south)):
            score = line(army_name(pos, 0), f" {north}, ", army_name(pos, 1), f" {south}.")
            return Told(line(f"Round {number} ends: ", score), minor=True)
        case ev.Moved(unit, start, end, how):
            way = f"at {at[end]}" if start is None else f"{at[start]} to {at[end]}"
            return Told(line(unit_name(pos, unit), f" {MOVES[how]}, {way}."), (end,) if start is None else (start, end))
        case ev.Turned(unit, cell, facing):
            return Told(line(unit_name(pos, unit), f" faces {FACING_NAMES[facing]}."), (cell,), minor=True)
        case ev.Advanced(units, ends, side):
            span = "-".join(at[cell] for cell in (*ends[:1], *ends[-1:]))
            return Told(line(army_name(pos, side), f" advances a line of {len(units)} to {span}."), ends)
        case ev.LeaderMoved(leader, start, end, joins, displaced):
            verb = " takes post at" if start is None else " rides to"
            if displaced:
                verb = " is driven off to"
            company = () if joins is None else line(", joining ", unit_name(pos, joins))
            return Told(line(leader_name(pos, leader), f"{verb} {at[end]}", company, "."), (end,))
        case ev.Attempted():
            return _attempt(event, pos, rules)
        case ev.Silenced(unit, cell):
            return Told(line(unit_name(pos, unit), " has no room to fight."), (cell,))
        case ev.Recovered(unit, cell, amount, reason):
            return Told(
                line(unit_name(pos, unit), Span(f" regains {amount} Strength", "good"), f" ({reason})."), (cell,)
            )
        case ev.Attacked():
            return _attack(event, pos)
        case ev.Saved(unit, cell, faces, needs, saves, modifiers, reroll):
            who = line(f"{reroll} rerolls") if reroll else line(unit_name(pos, unit), " saves")
            why = f" ({terms(modifiers).strip()})" if modifiers else ""
            return Told(
                line(who, f" on {needs}+{why}: ", dice(faces), f" {saves or 'none'} saved."), (cell,), minor=True
            )
        case ev.Hurt(unit, _, cell, losses, left):
            return Told(line(unit_name(pos, unit), Span(f" loses {losses}", "blood"), f", leaving {left}."), (cell,))
        case ev.Tested(unit, cell, passed, faces, leadership, modifiers, leader):
            if not faces and leader is not None:
                return Told(
                    line(unit_name(pos, unit), " stands fast, rallied by ", leader_name(pos, leader), "."), (cell,)
                )
            verdict = Span("holds.", "good") if passed else Span("wavers!", "bad")
            again = " tests: " if leader is None else " tests again: "
            return Told(line(unit_name(pos, unit), again, _under(faces, leadership, modifiers), ", ", verdict), (cell,))
        case ev.Destroyed(unit, by, cell, cause):
            victor = () if by is None else line(" before " if cause == "break" else " by ", unit_name(pos, by))
            return Told(line(unit_name(pos, unit), Span(f" {ENDS[cause]}", "blood bold"), victor, "!"), (cell,))
        case ev.Risked(leader, _, cell, faces, needs, died):
            fate = Span("slain!", "blood bold") if died else Span("unhurt.")
            risk = line(leader_name(pos, leader), f" falls on {needs} or less: ", dice(faces), " ", fate)
            return Told(risk, (cell,), minor=not died)
    raise NotImplementedError(event)


def _attempt(event: ev.Attempted, pos: Position, rules: Rules) -> Told:
    ability = rules.council.abilities.get(event.ability)
    name = Span(ability.name if ability else event.ability, "bold")
    other = () if event.other is None else line(" and ", unit_name(pos, event.other))
    targets = line(" on ", unit_name(pos, event.unit), other, f" ({event.arc})" if event.arc else "")
    if not event.dice:
        return Told(line(leader_name(pos, event.leader), " uses ", name, targets, "."), event.cells)
    verdict = Span("it works.", "good") if event.passed else Span("it fails.", "bad")
    roll = _under(event.dice, event.leadership, event.modifiers)
    return Told(line(leader_name(pos, event.leader), " tries ", name, targets, ": ", roll, ", ", verdict), event.cells)


def _attack(event: ev.Attacked, pos: Position) -> Told:
    result = line(dice(event.dice), f" {plural(event.hits, 'hit') if event.hits else 'no hits'}")
    if event.reroll:
        return Told(line(f"{event.reroll} rerolls misses: ", result, " in all."), event.cells, minor=True)
    verb = " shoots " if event.shooting else " strikes "
    count = f", {event.base}{terms(event.modifiers)} dice" if event.modifiers else ""
    needs = f" on {event.needs}+" + (f" ({event.advantage})" if event.advantage else "")
    return Told(
        line(unit_name(pos, event.unit), verb, unit_name(pos, event.target), count, needs, ": ", result, "."),
        event.cells,
    )


def story(events: Sequence[Event], pos: Position, rules: Rules) -> list[tuple[str, str, str]]:
    def row(what: str, count: Callable[[int], object]) -> tuple[str, str, str]:
        return what, str(count(0)), str(count(1))

    def side_of(unit: int) -> int:
        return pos.units[unit].side

    def share(results: list[bool]) -> str:
        return f"{sum(results)} of {len(results)}"

    strikes = [e for e in events if isinstance(e, ev.Attacked) and not e.reroll]
    fallen = [e for e in events if isinstance(e, ev.Destroyed)]
    tests = [e for e in events if isinstance(e, ev.Tested)]
    attempts = [e for e in events if isinstance(e, ev.Attempted)]
    return [
        row("Victory points", lambda s: points(pos, s)),
        row("Enemies cut down", lambda s: sum(e.cause != "break" and side_of(e.unit) != s for e in fallen)),
        row("Enemies broken", lambda s: sum(e.cause == "break" and side_of(e.unit) != s for e in fallen)),
        row(
            "Losses inflicted", lambda s: sum(e.losses for e in events if isinstance(e, ev.Hurt) and side_of(e.by) == s)
        ),
        row("Attacks with Advantage", lambda s: share([bool(e.advantage) for e in strikes if side_of(e.unit) == s])),
        row("Break Tests passed", lambda s: share([e.passed for e in tests if side_of(e.unit) == s])),
        row("Abilities that worked", lambda s: share([e.passed for e in attempts if pos.leaders[e.leader].side == s])),
        row("Leaders slain", lambda s: sum(leader.dead and leader.side != s for leader in pos.leaders)),
    ]
