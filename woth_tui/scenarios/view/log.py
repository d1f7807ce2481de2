"""A mission's events in words: one by one for the log, and by importance for the recap."""

from collections.abc import Sequence

from woth_tui.game.view import SIDES, Line, Span, Told, dice, line
from woth_tui.geometry.grid import Grid
from woth_tui.scenarios.rules import events
from woth_tui.scenarios.rules.steps import HITS_PROP
from woth_tui.scenarios.view.things import capital, lowered
from woth_tui.text import one_line, plural, some


def _who(deed: events.Deed) -> Span:
    return Span(capital(one_line(deed.name)), SIDES[deed.side])


def words(event: events.MissionEvent, names: tuple[str, str], turn_word: str, grid: Grid) -> Told:
    match event:
        case events.Said(text):
            return Told(line(Span(one_line(text), "warn")), notice=True)
        case events.GoalsChanged(side, goal):
            task = lowered(one_line(goal)) or f"stop {names[1 - side]}"
            return Told(line("Now ", Span(names[side], SIDES[side]), Span(f" must {task}.", "title")), notice=True)
        case events.GroundChanged(kind, cells):
            where = some([grid.names[cell] for cell in cells], 3)
            return Told(line(f"The ground changes to {one_line(kind)} at {where}."), cells, motion="blast")
        case events.PlaceHeld(side, place, turns):
            count = plural(turns, turn_word.lower())
            return Told(line(Span(capital(one_line(place)), "place"), " is held by ", Span(names[side], SIDES[side]),
                             f": {count} so far."))  # fmt: skip
        case events.PropStruck():
            rolled = line(*(dice([die], "die" if die >= HITS_PROP else "dull-die") for die in event.dice))
            told = line(_who(event), f" strikes {one_line(event.prop)} ", rolled, " ", _damage(event))
            cells, hit = (event.cell, event.prop_cell), max(event.dice) >= HITS_PROP
            return Told(told, cells[1:], motion="blast") if hit else Told(told, cells, motion="shot")
        case events.Caught():
            told = line(_who(event), " is caught in ", Span(one_line(event.hazard), "bad"), ".")
            return Told(told, (event.cell,), motion="hit")
    assert isinstance(event, events.Deed)
    return Told(line(_who(event), _deed(event, grid.names[event.cell])), (event.cell,))


def _damage(blow: events.PropStruck) -> Span:
    if not blow.left:
        return Span("and destroys it!", "warn")
    hits = sum(die >= HITS_PROP for die in blow.dice)
    return Span(f"{plural(hits, 'hit') if hits else 'no hit'}; {blow.left} to go.")


def _deed(event: events.Deed, cell: str) -> Line:
    match event:
        case events.PickedUp():
            return line(" picks up ", Span(one_line(event.prop), "warn"), ".")
        case events.Dropped():
            return line(" drops ", Span(one_line(event.prop), "warn"), f" at {cell}.")
        case events.Delivered():
            return line(" delivers ", Span(one_line(event.prop), "warn"), "!")
        case events.Escaped():
            return line(" gets away by ", Span(one_line(event.place), "place"), ".")
    return line(f" comes on at {cell}.")


def recap(
    happened: Sequence[events.MissionEvent], classic: list[Line], names: tuple[str, str], turn_word: str, grid: Grid
) -> list[Line]:
    """What brings the end nearer comes before a game's own news, and the rest after the worst of that."""

    def told(*kinds: type[events.MissionEvent]) -> list[Line]:
        return [words(event, names, turn_word, grid).line for event in happened if isinstance(event, kinds)]

    def together(kind: type[events.Deed], one: str, several: str) -> list[Line]:
        found = []
        for side in (0, 1):
            if who := [one_line(each.name) for each in happened if isinstance(each, kind) and each.side == side]:
                found.append(line(Span(capital(some(who, 2)), SIDES[side]), f" {several if who[1:] else one}."))
        return found

    latest = {event.prop: event for event in happened if isinstance(event, events.PropStruck)}
    struck = [
        line(
            Span(capital(one_line(prop)), "warn"),
            f": {plural(blow.left, 'hit')} to go." if blow.left else " is destroyed.",
        )
        for prop, blow in latest.items()
    ]
    counts = {(event.side, event.place): event for event in happened if isinstance(event, events.PlaceHeld)}
    held = [words(event, names, turn_word, grid).line for event in counts.values()]
    first = told(events.Delivered, events.PickedUp, events.Dropped) + together(events.Escaped, "got away", "got away")
    first += struck + held
    second = together(events.Reinforced, "has come on", "have come on") + told(events.GoalsChanged)
    second += told(events.GroundChanged, events.Caught)
    return [*first, *classic[:2], *second, *classic[2:], *told(events.Said)]
