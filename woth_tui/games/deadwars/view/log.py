"""Events in words, and a finished game in figures."""

from collections.abc import Callable, Sequence

from woth_tui.engine.events import Event
from woth_tui.game.view import SIDES, Span, Told, dice, line, terms
from woth_tui.games.deadwars.rules import events as e
from woth_tui.games.deadwars.rules.rounds import points_standing
from woth_tui.games.deadwars.rules.shrines import shrine_name
from woth_tui.games.deadwars.rules.state import Figure, Position
from woth_tui.games.deadwars.rules.tables import ACTIONS, Rules
from woth_tui.geometry.square import TABLE
from woth_tui.text import plural

_GOES = {"sp": "sprints", "ch": "charges", "as": "advances"}
_FALLS = ("goes down in a heap", "is blown off their feet", "drops like a sack of nails", "eats dirt")
_DIES = ("bleeds out", "stops twitching", "joins the dead for good")


def lives(count: int) -> str:
    return plural(count, "life", "lives")


def gods_dice(count: int) -> str:
    return plural(count, "gods' die", "gods' dice")


def ap_words(ap: int, deadly: int) -> str:
    return f"{ap} AP, {deadly} Deadly" if deadly else f"{ap} AP"


def label(figure: Figure) -> str:
    return figure.label if figure.side else figure.label.upper()


def name(pos: Position, who: int) -> Span:
    return Span(pos.figures[who].name, SIDES[pos.figures[who].side])


def side_name(pos: Position, side: int) -> Span:
    return Span(pos.names[side], SIDES[side])


def words(event: Event, pos: Position, rules: Rules) -> Told:
    match event:
        case e.EdgePicked(side, edge):
            return Told(line(side_name(pos, side), f": the {edge} edge."))
        case e.Deployed(who, cell):
            return Told(line(name(pos, who), f" deploys at {TABLE.names[cell]}."), (cell,), minor=True)
        case e.ShrinePlaced(side, cell):
            return Told(line(side_name(pos, side), f": a shrine at {TABLE.names[cell]}."), (cell,))
        case e.RoundBegan(number):
            return Told(line(Span(f"Round {number}", "title")))
        case e.Drawn(who, cell, danger):
            waiting = Span(f", in {danger} danger" if danger else "", "warn")
            return Told(line(name(pos, who), " is drawn", waiting, "."), (cell,), minor=True)
        case e.ActionRolled():
            what = "break away" if event.breaking_away else ACTIONS[event.action]
            sums = f" ({event.base}+{terms(event.modifiers)})" if event.modifiers else ""
            gods = f" with {gods_dice(event.gods)}" if event.gods else ""
            result = Span(ap_words(event.ap, event.deadly), "bold")
            roll = line(f": {what} on {event.needs}+{sums}{gods} ", dice(event.dice), " ", result, ".")
            return Told(line(name(pos, event.figure), roll), (event.cell,))
        case e.Rerolled(who, faces, ap, deadly):
            ones = " rerolls a 1: " if len(faces) == 1 else " rerolls the 1s: "
            return Told(line(name(pos, who), ones, dice(faces), " ", Span(ap_words(ap, deadly), "bold"), "."))
        case e.Moved(who, action, start, end, ap):
            cost = f" ({ap} AP)" if ap else ""
            way = f" {_GOES.get(action, 'moves')} to {TABLE.names[end]}{cost}."
            return Told(line(name(pos, who), way), (start, end))
        case e.Blocked(who, danger, left):
            rest = Span(f", {left} left" if left else "", "warn")
            return Told(line(name(pos, who), f" blocks {danger} danger", rest, "."))
        case e.Healed(who, by, cell, now):
            whom = line(" patches up ", name(pos, who)) if who != by else " drains the Bloodpak"
            return Told(line(name(pos, by), whom, ": ", Span(lives(now), "good"), "."), (cell,))
        case e.Attacked(who, target, cells, source, weapon, count, deadly):
            verb, noun = (" lays into ", "blow") if source == "melee" else (" fires at ", "shot")
            sure = f", {deadly} Deadly" if deadly else ""
            what = f": {plural(count, noun)}{sure} ({weapon})."
            return Told(line(name(pos, who), verb, name(pos, target), what), cells)
        case e.SaveRolled(who, _, cell, kind, needs, perks, faces, saved):
            sums = f" (with{terms(perks)})" if perks else ""
            roll = line(f": {kind} {needs}+{sums} ", dice(faces))
            return Told(line(name(pos, who), roll, f" saves {saved or 'none'}."), (cell,))
        case e.Endangered(who, _, cell, source, danger, waiting):
            how = f" from the {source.title()}" if source in ("blast", "reap") else ""
            in_all = f", now {waiting}" if waiting != danger else ""
            return Told(line(name(pos, who), " takes ", Span(f"{danger} danger", "warn"), f"{how}{in_all}."), (cell,))
        case e.Wounded(who, by, cell, cause, lost, left):
            attack = " Deadly attack" if cause == "deadly" else " danger"
            why = " breaking away" if by is None else line(" to ", name(pos, by), "'s", attack)
            return Told(line(name(pos, who), " loses ", Span(lives(lost), "blood"), why, f": {left} left."), (cell,))
        case e.KnockedOut(who, _, cell):
            fall = _FALLS[(who + cell) % len(_FALLS)]
            return Told(line(name(pos, who), f" {fall}: ", Span("knocked out", "bad"), "!"), (cell,))
        case e.StayedDown(who, cell, die):
            return Told(line(name(pos, who), " ", dice([die]), " stays down."), (cell,), minor=True)
        case e.GotUp(who, cell):
            return Told(line(name(pos, who), " ", dice([6]), Span(" staggers up", "good"), " with 1 life!"), (cell,))
        case e.Died(who, _, cell):
            fate = f" {_DIES[(who + cell) % len(_DIES)]}: "
            return Told(line(name(pos, who), " ", dice([1]), fate, Span("dead", "bad"), "."), (cell,))
        case e.ShrineHeld(number, cell, side):
            gain = line(": ", Span("+1 gods' die", "good"), f" for {shrine_name(number, cell)}.")
            return Told(line(side_name(pos, side), gain), (cell,))
        case e.ShrineContested(number, cell):
            return Told(line(f"No gods' die for {shrine_name(number, cell)}: it is contested."), (cell,))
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
        "Dead": count(e.Died),
        "Points standing": lambda side: points_standing(pos, rules, side),
    }
    return [(what, str(measure(0)), str(measure(1))) for what, measure in rows.items()]
