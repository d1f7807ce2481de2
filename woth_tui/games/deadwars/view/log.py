"""Events in words, and a finished game in figures."""

from collections.abc import Callable, Sequence

from woth_tui.engine.events import Event
from woth_tui.game.view import SIDES, Line, Span, Told, dice, line, terms
from woth_tui.games.deadwars.rules import events as e
from woth_tui.games.deadwars.rules.actions import succeeds
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS
from woth_tui.games.deadwars.rules.movement import bands, engaged, exits, path, stride
from woth_tui.games.deadwars.rules.rounds import points_standing
from woth_tui.games.deadwars.rules.shrines import shrine_name
from woth_tui.games.deadwars.rules.state import Activation, Figure, Position, placed
from woth_tui.games.deadwars.rules.tables import ACTIONS, Rules
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE, gap2, ray, within
from woth_tui.text import plural

_GOES = {"sp": "sprints", "ch": "charges", "as": "advances"}
_HOW = {"blast": " from the Blast", "reap": " from the Reap", "repaid": " back again"}
_TRICKS = {  # what is told before and after the other figure's name
    "overwatch": (" settles down to watch", ""),
    "quick-draw": (" pushes in ahead of ", ""),
    "grenade": (" lobs a tin at ", ""),
    "bodyguard": (" steps in front of ", ", and takes the danger"),
    "pass-the-buck": (" ducks, and leaves it to ", ""),
    "transfusion": (" opens a vein for ", ""),
    "meat-hook": (" gets a hook into ", ""),
    "both-ends": (" burns very bright", ""),
    "silver-bullet": (" gets out the good silver", ""),
}
_FALLS = ("goes down in a heap", "is blown off their feet", "drops like a sack of nails", "eats dirt")
_DIES = ("bleeds out", "stops twitching", "joins the dead for good")


def lives(count: int) -> str:
    return plural(count, "life", "lives")


def gods_dice(count: int) -> str:
    return plural(count, "gods' die", "gods' dice")


def ap_words(ap: int, deadly: int) -> str:
    return f"{ap} AP, {deadly} Deadly" if deadly else f"{ap} AP"


def unaided(cause: e.Cause) -> str:
    """How a figure came to harm that was nobody's doing."""
    return {"break-away": " breaking away", "trick": " to pay for a trick"}.get(cause, " to a hazard")


def label(figure: Figure) -> str:
    return figure.label if figure.side else figure.label.upper()


def name(pos: Position, who: int) -> Span:
    return Span(pos.figures[who].name, SIDES[pos.figures[who].side])


def side_name(pos: Position, side: int) -> Span:
    return Span(pos.names[side], SIDES[side])


def _rolled(faces: Sequence[int], needs: int) -> Line:
    return line(*(dice([face], "die" if succeeds(face, needs) else "dull-die") for face in faces))


def _way(move: e.Moved, pos: Position, rules: Rules) -> tuple[int, ...]:
    """The cells that a move went through; only its ends, if figures have since blocked the way."""
    before = placed(pos, move.figure, move.start)
    act = Activation(move.figure, leaving=engaged(before, move.figure) if move.action == "sp" else ())
    inches = stride(rules, move.action) * (1 if move.action == "as" else move.ap)
    if not bands(exits(before, act), 1 << move.start, inches, 1)[0] >> move.end & 1:
        return move.start, move.end
    return move.start, *path(before, act, move.end, inches)[1]


def _attack(attack: e.Attacked, pos: Position, rules: Rules) -> Told:
    verb, noun = (" lays into ", "blow") if attack.source == "melee" else (" fires at ", "shot")
    sure = f", {attack.deadly} Deadly" if attack.deadly else ""
    what = f": {plural(attack.count, noun)}{sure} ({attack.weapon})."
    told, (start, aim) = line(name(pos, attack.figure), verb, name(pos, attack.target), what), attack.cells
    if any(item.name == attack.weapon and "blast" in item.traits for item in rules.items.values()):
        area = sorted(cells_of(within(aim, rules.battle.blast)), key=lambda cell: gap2(aim, cell))
        return Told(told, tuple(area), motion="blast")
    return Told(told, (start, *ray(start, aim)), motion="shot")


def words(event: Event, pos: Position, rules: Rules) -> Told:
    match event:
        case e.EdgePicked(side, edge):
            return Told(line(side_name(pos, side), f": the {edge} edge."))
        case e.Deployed(who, cell):
            return Told(line(name(pos, who), f" deploys at {TABLE.names[cell]}."), (cell,), minor=True)
        case e.ShrinePlaced(side, cell):
            return Told(line(side_name(pos, side), f": a shrine at {TABLE.names[cell]}."), (cell,))
        case e.RoundBegan(number):
            return Told(line(Span(f"Round {number}", "title")), minor=True)
        case e.Drawn(who, cell, danger):
            waiting = Span(f", in {danger} danger" if danger else "", "warn")
            return Told(line(name(pos, who), " is drawn", waiting, "."), (cell,), minor=True)
        case e.ActionRolled():
            what = "break away" if event.breaking_away else ACTIONS[event.action]
            sums = f" ({terms(event.modifiers).strip()})" if event.modifiers else ""
            gods = f" with {gods_dice(event.gods)}" if event.gods else ""
            result = Span(ap_words(event.ap, event.deadly), "bold")
            roll = line(f": {what} on {max(event.needs, 2)}+{sums}{gods} ", _rolled(event.dice, event.needs))
            idle = event.action == "do" or not event.ap
            return Told(line(name(pos, event.figure), roll, " ", result, "."), (event.cell,), minor=idle)
        case e.Rerolled(who, faces, ap, deadly):
            ones = " rerolls a 1: " if len(faces) == 1 else " rerolls the 1s: "
            result = Span(ap_words(ap, deadly), "bold")
            return Told(line(name(pos, who), ones, _rolled(faces, 2), " ", result, "."), minor=True)
        case e.Moved(who, action, _, end, ap):
            cost = f" ({ap} AP)" if ap else ""
            told = line(name(pos, who), f" {_GOES.get(action, 'moves')} to {TABLE.names[end]}{cost}.")
            return Told(told, _way(event, pos, rules), motion="move", side=pos.figures[who].side)
        case e.Blocked(who, danger, left):
            rest = Span(f", {left} left" if left else "", "warn")
            return Told(line(name(pos, who), f" blocks {danger} danger", rest, "."), minor=True)
        case e.Healed(who, by, cell, now):
            whom = line(" patches up ", name(pos, who)) if who != by else " drains the Bloodpak"
            return Told(line(name(pos, by), whom, ": ", Span(lives(now), "good"), "."), (cell,))
        case e.Attacked():
            return _attack(event, pos, rules)
        case e.SaveRolled(who, _, cell, kind, needs, perks, faces, saved, deadly):
            sums = f" (with{terms(perks)})" if perks else ""
            against = " against Deadly" if deadly else ""
            roll = line(f": {kind} {needs}+{sums}{against} ", _rolled(faces, needs))
            return Told(line(name(pos, who), roll, f" saves {saved or 'none'}."), (cell,), minor=not saved)
        case e.Endangered(who, _, cell, source, danger, waiting):
            how = _HOW.get(source, "")
            in_all = f", now {waiting}" if waiting != danger else ""
            told = line(name(pos, who), " takes ", Span(f"{danger} danger", "warn"), f"{how}{in_all}.")
            return Told(told, (cell,), motion="hit")
        case e.Wounded(who, by, cell, cause, lost, left):
            attack = " Deadly attack" if cause == "deadly" else " danger"
            why = line(unaided(cause)) if by is None else line(" to ", name(pos, by), "'s", attack)
            told = line(name(pos, who), " loses ", Span(lives(lost), "blood"), why, f": {left} left.")
            return Told(told, (cell,), minor=not left, motion="hit")  # the knock-out follows
        case e.KnockedOut(who, _, cell):
            fall = _FALLS[(who + cell) % len(_FALLS)]
            return Told(line(name(pos, who), f" {fall}: ", Span("knocked out", "bad"), "!"), (cell,), motion="fall")
        case e.StayedDown(who, cell, die):
            return Told(line(name(pos, who), " ", dice([die], "dull-die"), " stays down."), (cell,), minor=True)
        case e.GotUp(who, cell):
            return Told(line(name(pos, who), " ", dice([6]), Span(" staggers up", "good"), " with 1 life!"), (cell,))
        case e.Died(who, _, cell):
            fate = f" {_DIES[(who + cell) % len(_DIES)]}: "
            return Told(line(name(pos, who), " ", dice([1]), fate, Span("dead", "bad"), "."), (cell,), motion="fall")
        case e.ShrineHeld(number, cell, side):
            gain = line(": ", Span("+1 gods' die", "good"), f" for {shrine_name(number, cell)}.")
            return Told(line(side_name(pos, side), gain), (cell,))
        case e.ShrineContested(number, cell):
            return Told(line(f"No gods' die for {shrine_name(number, cell)}: it is contested."), (cell,), minor=True)
    return _knack(event, pos)


def _knack(event: Event, pos: Position) -> Told:
    """What comes of tricks and habits."""
    match event:
        case e.TrickUsed(who, key, other, (start, aim)):
            before, after = _TRICKS[key]
            whom = name(pos, other) if other != who else ""
            told = line(Span(f"{TRICKS[key].name}! ", "magic"), name(pos, who), before, whom, after, ".")
            if key in ("grenade", "meat-hook", "pass-the-buck"):
                return Told(told, (start, *ray(start, aim)), motion="shot")
            return Told(told, tuple(dict.fromkeys((start, aim))))
        case e.Sprung(who, target, cell):
            told = line(Span("Overwatch! ", "magic"), name(pos, who), " was waiting for ", name(pos, target), ".")
            return Told(told, (cell,))
        case e.Dragged(who, start, end):
            told = line(name(pos, who), f" is dragged to {TABLE.names[end]}.")
            return Told(told, (start, *ray(start, end)), motion="move", side=pos.figures[who].side)
        case e.Raised(who, by, cell, now):
            return Told(line(name(pos, by), Span(" raises ", "magic"), name(pos, who), f" with {lives(now)}."), (cell,))
        case e.Devoured(who, by, cell, now):
            told = line(name(pos, by), Span(" eats ", "bad"), name(pos, who), f", and has {lives(now)}.")
            return Told(told, (cell,), motion="fall")
        case e.Swapped(who, other, (here, there)):
            where = f" is at {TABLE.names[there]}, and "
            return Told(
                line(Span("Gone! ", "magic"), name(pos, who), where, name(pos, other), f" at {TABLE.names[here]}."),
                (here, there),
            )
    raise AssertionError(event)


def story(events: Sequence[Event], pos: Position, rules: Rules) -> list[tuple[str, str, str]]:
    def count(kind: type[Event], amount: str = "") -> Callable[[int], int]:
        """Adds up a field of the events that befell a side's figures, or counts them."""
        return lambda side: sum(
            getattr(event, amount, 1)
            for event in events
            if isinstance(event, kind) and pos.figures[getattr(event, "figure")].side == side  # noqa: B009
        )

    rows: dict[str, Callable[[int], int]] = {
        "Gods' dice earned": lambda side: pos.earned[side],
        "Gods' dice spent": count(e.ActionRolled, "gods"),
        "Shots and blows": count(e.Attacked, "count"),
        "Saves made": count(e.SaveRolled, "saved"),
        "Danger taken": count(e.Endangered, "danger"),
        "Danger blocked": count(e.Blocked, "danger"),
        "Lives lost": count(e.Wounded, "lost"),
        "Knocked out": count(e.KnockedOut),
        "Dead": lambda side: count(e.Died)(side) + count(e.Devoured)(side),
        "Points standing": lambda side: points_standing(pos, rules, side),
    }
    return [(what, str(measure(0)), str(measure(1))) for what, measure in rows.items()]
