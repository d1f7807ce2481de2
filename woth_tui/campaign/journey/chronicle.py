"""A campaign looked back on: its chronicle, its graveyard and its honours. Each line is a paragraph."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from woth_tui.aftermath.forces import Grave
from woth_tui.aftermath.progression import Progression
from woth_tui.campaign.expedition import codes
from woth_tui.campaign.journey import ending
from woth_tui.campaign.roster import Fought, Roster
from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.text import plural

BLANK: Line = ()
NO_GRAVES = "Nobody lies here yet."
FATES, SCORE = "What became of them", "The score"
STOPS = {"home": "at home", "encounter": "on the road", "camp": "a camp", "market": "a market"}


class Chapter(NamedTuple):
    heading: Line
    briefing: str
    story: str
    notes: tuple[str, ...]


def _fact(label: str, *parts: str | Span | Line) -> Line:
    return line(Span(f"{label}: ", "bold"), *parts)


def prose(text: str) -> list[Line]:
    return [spans for paragraph in text.splitlines() for spans in (line(paragraph), BLANK)]


def _fate(fate: ending.Fate, tone: str) -> Line:
    before, name, after = fate.text.partition(fate.name)
    return line(before, Span(name, "bold" if fate.dead else f"bold {tone}"), after, Span(f" ({fate.record}.)", "dim"))


def fates(rules: Progression, roster: Roster, side: int) -> list[Line]:
    pursuer = roster.grudge.name
    return [_fate(f, SIDES[side or f.name == pursuer]) for f in ending.fates(rules, roster, side)]


def sum_of(parts: Iterable[ending.Part]) -> list[Line]:
    return [line(Span(f"{part.points:6}", "key" if part.points else "dim"), f"  {part.what}") for part in parts]


def summary(rules: Progression, roster: Roster, side: int) -> list[Line]:
    force, score = roster.sides[side], ending.total(ending.score(rules, roster, side))
    record = f": {roster.wins[side]} won, {roster.wins[1 - side]} lost{roster.and_drawn}. "
    lines = [line(Span(force.name, f"bold {SIDES[side]}"), record, Span(f"Score: {score}", "title"))]
    dead = [grave.fighter for grave in roster.graves if grave.force == force.key]
    best = max((*force.fighters, *dead), key=lambda fighter: (fighter.kills, fighter.experience), default=None)
    if best and best.kills:
        kills = plural(best.kills, "kill")
        lines.append(_fact("Deadliest", f"{best.name}, with {kills}", " (and dead)." if best in dead else "."))
    if code := codes.of(roster.definition):
        lines.append(_fact("Land", Span(code, "key"), ". The code gives a friend the same one."))
    return lines


def honours(rules: Progression, roster: Roster) -> list[Line]:
    """How the campaign went, for each side that a person played."""
    lines: list[Line] = []
    for side in roster.people or (0,):
        lines += [*summary(rules, roster, side), BLANK]
        lines += [line(Span(FATES, "title")), *fates(rules, roster, side), BLANK]
        lines += [line(Span(SCORE, "title")), *sum_of(ending.score(rules, roster, side)), BLANK]
    return lines[:-1]


def verdict(roster: Roster, fought: Fought) -> Span:
    """From the player's side, unless two are playing."""
    score = f" {fought.score[0]}-{fought.score[1]}" if fought.scored else ""
    if fought.withdrew:
        return Span("withdrew", "warn")
    if fought.winner is None:
        return Span(f"drawn{score}", "warn")
    if len(roster.people) == 2:
        return Span(f"{roster.sides[fought.winner].name} won{score}", SIDES[fought.winner])
    return Span(f"lost{score}", "bad") if fought.winner else Span(f"won{score}", "good")


def chapter(roster: Roster, number: int) -> Line:
    fought = roster.log[number - 1]
    name, rival = roster.definition.battles[fought.battle].name, roster.forces[fought.opponent].name
    return line(Span(f"{number}. {name}", "title"), f", against {rival}: ", verdict(roster, fought))


def chapters(roster: Roster) -> Iterator[Chapter]:
    """The battles and the stops, in the order that they came."""
    for done in range(len(roster.log) + 1):
        if done:
            fought = roster.log[done - 1]
            yield Chapter(chapter(roster, done), fought.briefing, fought.story, fought.notes)
        for visited in roster.visits:
            if visited.after == done:
                kind = roster.definition.stops[visited.stop].kind
                heading = line(Span(visited.name, "title"), f", {STOPS[kind]}")
                yield Chapter(heading, "", visited.story, visited.notes)


def chronicle(roster: Roster) -> list[Line]:
    lines = prose(roster.prologue) if roster.behind else []
    for each in chapters(roster):
        lines += [each.heading, *map(line, each.story.splitlines())]
        lines += [*(line(Span(f"- {note}", "dim")) for note in each.notes), BLANK]
    if roster.stage == "over":
        lines += [line(Span(ending.title(roster), "title")), *prose(ending.story(roster))]
    return lines or [line("Nothing has happened yet that anyone would sing about.")]


def obituary(rules: Progression, roster: Roster, grave: Grave) -> str:
    fighter, place = grave.fighter, ending.place_of(roster, grave)
    where = f" {'Died' if grave.where else 'Fell'} at {place}." if place else ""
    whose = f"{rules.title(fighter)} of {roster.forces[grave.force].name}"
    return f"{whose}; {ending.record(fighter)}.{where} {grave.epitaph}"


def epitaphs(rules: Progression, roster: Roster) -> list[tuple[Line, Line]]:
    """A name and an obituary for each grave, the player's own dead first."""
    player = roster.definition.player
    return [
        (line(Span(grave.fighter.name, f"bold {SIDES[grave.force != player]}")), line(obituary(rules, roster, grave)))
        for grave in sorted(roster.graves, key=lambda grave: grave.force != player)
    ]


def graveyard(rules: Progression, roster: Roster) -> list[Line]:
    return [spans for epitaph in epitaphs(rules, roster) for spans in (*epitaph, BLANK)] or [line(NO_GRAVES)]
