"""The map of a campaign: the road so far, and then every road ahead, drawn in lanes from top to bottom."""

from typing import Any

from msgspec.structs import replace

from woth_tui.campaign import course, pages
from woth_tui.campaign.definition import Definition
from woth_tui.campaign.journey import chronicle
from woth_tui.campaign.roster import Roster
from woth_tui.game.view import Line, Span, line

MARGIN = "    "
FIXTURES_SHOWN = 3
RESULTS = {"victory": Span("win", "good"), "defeat": Span("lose", "bad"), "draw": Span("draw", "warn")}


def route(roster: Roster) -> list[Line]:
    definition, lines = roster.definition, []
    for number, fought in enumerate(roster.log, 1):
        against = Span(f" v {roster.forces[fought.opponent].name}, ", "dim")
        name = definition.battles[fought.battle].name
        lines.append(line(f"{number:3} * ", name, against, chronicle.verdict(roster, fought)))
    if roster.stage == "over":
        return [*lines, line(MARGIN, Span(f"# {pages.title(roster)}", "title"))]
    if not definition.league:
        return lines + _ahead(roster) + pages.clock(roster)
    lines.append(line(Span(f"{roster.number:3} @ {roster.battle.name}", "title"), Span("  <- you are here", "dim")))
    for number in range(roster.number + 1, roster.number + 1 + FIXTURES_SHOWN):
        if number <= (roster.length or number):
            lines.append(line(Span(f"{number:3} o {definition.battles[course.fixture(roster, number)].name}", "dim")))
    return lines


def _in_order(definition: Definition, start: str) -> list[str]:
    """The battles ahead, each before all that it leads to, but for roads that lead back."""
    order: list[str] = []
    seen = {start}

    def visit(key: str) -> None:
        for road in reversed(definition.battles[key].roads):
            if road in definition.battles and road not in seen:
                seen.add(road)
                visit(road)
        order.append(key)

    visit(start)
    return order[::-1]


def _signpost(definition: Definition, key: str) -> Line:
    """Where each result leads. An ending's name would give the story away."""

    def place(road: str) -> str:
        if road in definition.battles:
            return definition.battles[road].name.removeprefix("The ")
        return "a good end" if definition.endings[road].won else "a bitter end"

    ways = {result: " or ".join(map(place, o.roads)) for result, o in definition.battles[key].outcomes.items()}
    if len(set(ways.values())) == 1:
        return line(Span(f"  either way: {ways['victory']}", "dim"))
    return line(*(line("  ", RESULTS[result], Span(f": {way}", "dim")) for result, way in ways.items()))


def _fork(above: list[str], below: list[str], source: int, targets: list[int]) -> str:
    """The row under a battle, where its roads leave its lane for theirs."""
    low, high = min([source, *targets]), max([source, *targets])
    row = ""
    for lane, waits in enumerate(below):
        up, down = lane < len(above) and bool(above[lane]), bool(waits)
        joins = low < high and lane in (source, *targets)
        if joins and down:
            row += "+" if up else "."
        elif joins:
            row += "'"
        elif down:
            row += "|"
        else:
            row += "-" if low < lane < high else " "
        row += "-" if low <= lane < high else " "
    return row


def _as_it_stands(roster: Roster) -> Definition:
    """With the roads that its clock leaves open. Of a later choice, only where it must lead in the end is shown."""
    definition = roster.definition
    if not definition.clock:
        return definition
    battles = {}
    for key, battle in definition.battles.items():
        forks: dict[str, Any] = {
            result: replace(outcome, next=roster.open_roads(outcome) if key == roster.at else definition.clock.then)
            for result, outcome in battle.outcomes.items()
            if len(outcome.roads) > 1
        }
        battles[key] = replace(battle, **forks)
    return replace(definition, battles=battles)


def _ahead(roster: Roster) -> list[Line]:
    definition = _as_it_stands(roster)
    order, lanes = _in_order(definition, roster.at), [roster.at]  # each lane runs down to the battle that it names
    drawn: list[tuple[str, str]] = []
    for number, key in enumerate(order):
        above, source = lanes.copy(), lanes.index(key)
        lanes[source] = ""
        roads = [road for road in order[number + 1 :] if road in definition.battles[key].roads]
        for road in roads:
            if road not in lanes:
                if "" not in lanes:
                    lanes.append("")
                lanes[lanes.index("") if lanes[source] else source] = road
        marks = {key: "o" if number else "@", "": " "}
        stop = " ".join(marks.get(lane, "|") for lane in above)
        drawn.append((stop, _fork(above, lanes, source, [lanes.index(road) for road in roads])))
    width, lines = 2 * len(lanes), []
    for key, (stop, fork) in zip(order, drawn, strict=True):
        battle, here = definition.battles[key], key == roster.at
        against = f" v {roster.forces[battle.opponent].name}" + ("  <- you are here" if here else "")
        margin = f"{roster.number:3} " if here else MARGIN
        name = Span(battle.name, "title" if here else "bold")
        lines.append(line(margin, stop.ljust(width), name, Span(against, "dim")))
        lines.append(line(MARGIN, fork.ljust(width), _signpost(definition, key)))
    return lines
