"""Events in words, and the story of a battle in figures."""

from collections.abc import Callable, Sequence

from woth_tui.engine.events import Event
from woth_tui.engine.values import Dice, Modifier, total
from woth_tui.game.view import SIDES, Line, Span, Told, dice, line, terms
from woth_tui.games.hexbattle.rules import events as ev
from woth_tui.games.hexbattle.rules.state import Position, points
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import FACING_NAMES
from woth_tui.geometry.hexes import BOARD, NEIGHBOURS, XY, spread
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
    "blink": "blinks",
}
DEEDS = {"trample": "tramples", "breath": "breathes fire on", "brood": "calls cubs to", "raise": "raises the dead at"}
ENDS = {"melee": "is cut to pieces", "shooting": "is shot to pieces", "break": "breaks and runs", "hazard": "perishes"}


def hex_chip(cell: int, side: int) -> Span:
    """A unit's hex in the colour of its counter."""
    return Span(BOARD.names[cell], f"{SIDES[side]}-counter")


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


def _owned(pos: Position, number: int, cell: int) -> Line:
    """Both armies have a `1st Foot`, and plain text has no colours to tell them apart."""
    side = pos.units[number].side
    return line(Span(f"{pos.armies[side].name}'s ", SIDES[side]), unit_name(pos, number, cell))


def sum_of(base: int, modifiers: Sequence[Modifier]) -> str:
    """`7`, or `8 (7 +1 Dwarves)`."""
    return f"{base + total(modifiers)} ({base}{terms(modifiers)})" if modifiers else str(base)


def _under(faces: Dice, passed: bool, leadership: int, modifiers: Sequence[Modifier]) -> Line:
    return line(dice(faces, "die" if passed else "dull-die"), f" {sum(faces)} against {sum_of(leadership, modifiers)}")


def _thrown(faces: Dice, needs: int) -> Line:
    """Dice of which each succeeds or fails by itself."""
    return line(*(dice([face], "die" if face >= needs else "dull-die") for face in faces))


def way(start: int, end: int, barred: int = 0) -> tuple[int, ...]:
    """The straightest of the shortest ways between two hexes, round those that are barred if there is a way round."""
    rings = [1 << end]
    while not rings[-1] >> start & 1:
        wider = spread(rings[-1]) & ~(barred & ~(1 << start)) | rings[-1]
        if wider == rings[-1]:
            return way(start, end)
        rings.append(wider)
    (ax, ay), (bx, by) = XY[start], XY[end]

    def astray(cell: int) -> int:
        return abs((XY[cell][0] - ax) * (by - ay) - (XY[cell][1] - ay) * (bx - ax))

    cells = [start]
    for ring in reversed(rings[:-1]):
        cells.append(min((cell for cell in NEIGHBOURS[cells[-1]] if ring >> cell & 1), key=astray))
    return tuple(cells)


def _move(text: Line, pos: Position, side: int, start: int | None, end: int, minor: bool = False) -> Told:
    if start is None or start == end:
        return Told(text, (end,), minor)
    return Told(text, way(start, end, pos.impassable), minor, "move", side)


def tell(event: Event, pos: Position, rules: Rules) -> Told:
    """Every hex comes from the event, since `pos` may be a later position."""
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
            side = pos.units[unit].side
            route = " at " if start is None else f" from {at[start]} to "
            text = line(bare_name(pos, unit), f" {MOVES[how]}{route}", hex_chip(end, side), ".")
            return _move(text, pos, side, None if how == "blink" else start, end)
        case ev.Turned(unit, cell, facing):
            return Told(line(unit_name(pos, unit, cell), f" faces {FACING_NAMES[facing]}."), (cell,), minor=True)
        case ev.Advanced(units, ends, side):
            span = line(hex_chip(ends[0], side), "-", hex_chip(ends[-1], side)) if ends else ()
            return Told(line(army_name(pos, side), f" advances a line of {len(units)} to ", span, "."), ends)
        case ev.LeaderMoved(leader, start, end, joins, displaced):
            verb = " takes post at" if start is None else " rides to"
            if displaced:
                verb = " is driven off to"
            company = () if joins is None else line(", joining ", bare_name(pos, joins))
            text = line(leader_name(pos, leader), f"{verb} {at[end]}", company, ".")
            if joins is not None:  # or the counter that he joins would be seen to walk
                return Told(text, (end,), minor=True)
            return _move(text, pos, pos.leaders[leader].side, start, end, minor=True)
        case ev.Attempted():
            return _attempt(event, pos, rules)
        case ev.Silenced(unit, cell):
            return Told(line(unit_name(pos, unit, cell), " has no room to fight."), (cell,))
        case ev.Acted(unit, cell, habit, cells):
            deed = Span(f" {DEEDS.get(habit, 'acts on')} ", "magic")
            return Told(line(unit_name(pos, unit, cell), deed, ", ".join(at[each] for each in cells), "!"), cells)
        case ev.Recovered(unit, cell, amount, reason):
            gain = Span(f" regains {amount} Strength", "good")
            return Told(line(unit_name(pos, unit, cell), gain, f" ({reason})."), (cell,))
        case ev.Attacked():
            return _attack(event, pos)
        case ev.Saved(unit, cell, faces, needs, saves, modifiers, reroll):
            who = line(f"{reroll} rerolls") if reroll else line(unit_name(pos, unit, cell), " saves")
            why = f" ({terms(modifiers).strip()})" if modifiers else ""
            text = line(who, f" on {needs}+{why}: ", _thrown(faces, needs), f" {saves or 'none'} saved.")
            return Told(text, (cell,), minor=True)
        case ev.Hurt(unit, _, cell, losses, left):
            text = line(unit_name(pos, unit, cell), Span(f" loses {losses}", "blood"), f", leaving {left}.")
            return Told(text, (cell,), minor=not left, motion="hit")
        case ev.Tested(unit, cell, passed, faces, leadership, modifiers, leader):
            name = _owned(pos, unit, cell)
            if not faces and leader is not None:
                return Told(line(name, " stands fast, rallied by ", leader_name(pos, leader), "."), (cell,))
            verdict = Span("holds.", "good") if passed else Span("wavers!", "bad")
            again = " tests: " if leader is None else " tests again: "
            text = line(name, again, _under(faces, passed, leadership, modifiers), ", ", verdict)
            return Told(text, (cell,), minor=passed and leader is None)
        case ev.Destroyed(unit, by, cell, cause):
            victor = () if by is None else line(" before " if cause == "break" else " by ", bare_name(pos, by))
            text = line(_owned(pos, unit, cell), Span(f" {ENDS[cause]}", "blood bold"), victor, "!")
            return Told(text, (cell,), motion="fall")
        case ev.Risked(leader, _, cell, faces, needs, died):
            fate = Span("slain!", "blood bold") if died else Span("unhurt.")
            thrown = dice(faces, "dull-die" if died else "die")
            risk = line(leader_name(pos, leader), f" falls on {needs} or less: ", thrown, " ", fate)
            return Told(risk, (cell,), minor=not died, motion="hit" if died else "")
    raise NotImplementedError(event)


def ability_name(rules: Rules, key: str) -> Span:
    ability = rules.council.abilities.get(key)
    return Span(ability.name if ability else key, "bold")


def _attempt(event: ev.Attempted, pos: Position, rules: Rules) -> Told:
    name = ability_name(rules, event.ability)
    other = () if event.other is None else line(" and ", bare_name(pos, event.other))
    targets = line(" on ", bare_name(pos, event.unit), other, f" ({event.arc})" if event.arc else "")
    if not event.dice:
        return Told(line(leader_name(pos, event.leader), " uses ", name, targets, "."), event.cells)
    verdict = Span("it works.", "good") if event.passed else Span("it fails.", "bad")
    roll = _under(event.dice, event.passed, event.leadership, event.modifiers)
    text = line(leader_name(pos, event.leader), " tries ", name, targets, ": ", roll, ", ", verdict)
    return Told(text, event.cells, minor=not event.passed)


def _attack(event: ev.Attacked, pos: Position) -> Told:
    result = line(_thrown(event.dice, event.needs), f" {plural(event.hits, 'hit') if event.hits else 'no hits'}")
    if event.reroll:
        return Told(line(f"{event.reroll} rerolls misses: ", result, " in all."), event.cells, minor=True)
    start, end = event.cells
    verb = " shoots " if event.shooting else " strikes "
    count = f", {event.base}{terms(event.modifiers)} dice" if event.modifiers else ""
    needs = f" on {event.needs}+" + (f" ({event.advantage})" if event.advantage else "")
    who, whom = _owned(pos, event.unit, start), unit_name(pos, event.target, end)
    text = line(who, verb, whom, count, needs, ": ", result, ".")
    return Told(text, way(start, end), minor=not (event.hits or event.shooting), motion="shot")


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
        row(
            "Enemies cut down", lambda s: sum(e.cause in ("melee", "shooting") and side_of(e.unit) != s for e in fallen)
        ),
        row("Enemies broken", lambda s: sum(e.cause == "break" and side_of(e.unit) != s for e in fallen)),
        row(
            "Losses inflicted",
            lambda s: sum(
                e.losses for e in events if isinstance(e, ev.Hurt) and e.by is not None and side_of(e.by) == s
            ),
        ),
        row("Attacks with Advantage", lambda s: share([bool(e.advantage) for e in strikes if side_of(e.unit) == s])),
        row("Break Tests passed", lambda s: share([e.passed for e in tests if side_of(e.unit) == s])),
        row("Abilities that worked", lambda s: share([e.passed for e in attempts if pos.leaders[e.leader].side == s])),
        row("Leaders slain", lambda s: sum(leader.dead and leader.side != s for leader in pos.leaders)),
    ]
