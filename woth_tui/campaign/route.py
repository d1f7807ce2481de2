"""A campaign's map as a page of text: the land and the battles so far, or a league's fixtures."""

from woth_tui.campaign import course, pages
from woth_tui.campaign.chart.drawing import Drawing, width_for
from woth_tui.campaign.chart.survey import Survey, last_enemy, pursuer
from woth_tui.campaign.journey import chronicle
from woth_tui.campaign.roster import Roster
from woth_tui.game.view import Line, Span, line, plain

FIXTURES_SHOWN = 3
WIDTH, OVERLAP = 79, 10  # columns of a strip of map in plain text, and those that it shares with the next
DOWN = 2  # rows to a hex
KEY = "o the way you came  + an open road  . a later one  & forest  ^ hill  ~ river"


def sketch(survey: Survey) -> list[str]:
    """The land in ASCII, from the force to the east edge, in as many strips as that takes."""
    drawing = Drawing(survey, width_for(survey, WIDTH), DOWN * len(survey.land.rows), pins=False)
    first = drawing.left_for(survey.here, WIDTH) if survey.ahead else 0
    rows: list[str] = []
    for left in range(first, drawing.width - OVERLAP, WIDTH - OVERLAP):
        rows += ["Further east:"] if rows else []
        strip = "\n".join(plain(row).rstrip() for row in drawing.rows(left=left, room=WIDTH))
        rows += strip.strip("\n").splitlines()
    return [*rows, KEY]


def _fought(roster: Roster) -> list[Line]:
    lines = []
    for number, fought in enumerate(roster.log, 1):
        against = Span(f" v {roster.forces[fought.opponent].name}, ", "dim")
        name = roster.definition.battles[fought.battle].name
        lines.append(line(f"{number:3} * ", name, against, chronicle.verdict(roster, fought)))
    if roster.stage == "over":
        lines.append(line(Span(f"    # {pages.title(roster)}", "title")))
    elif roster.stage not in ("road", "stop"):
        here = Span(f"{roster.number:3} @ {roster.battle.name}", "title")
        lines.append(line(here, Span("  <- you are here", "dim")))
    return lines


def _fixtures(roster: Roster) -> list[Line]:
    numbers = range(roster.number + 1, roster.number + 1 + FIXTURES_SHOWN) if roster.stage != "over" else ()
    return [
        line(Span(f"{number:3} o {roster.definition.battles[course.fixture(roster, number)].name}", "dim"))
        for number in numbers
        if number <= (roster.length or number)
    ]


def route(roster: Roster) -> list[Line]:
    if roster.definition.league:
        return _fought(roster) + _fixtures(roster)
    survey = Survey(roster)
    lines = [*map(line, sketch(survey)), (), *_fought(roster)]
    if roster.stage == "over":
        return lines
    notes = [survey.note(key) for key in survey.near]
    lines += [line("    + ", pages.in_a_line(note)) for note in notes]
    notes = [*pursuer(roster), *(last_enemy(roster, key) for key in survey.ends)]
    return [*lines, *map(pages.in_a_line, notes), *pages.clock(roster)]
