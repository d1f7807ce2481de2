"""A campaign looked back on: its chronicle, its graveyard and its honours. Each line is a paragraph."""

from woth_tui.aftermath.forces import Grave
from woth_tui.aftermath.progression import Progression
from woth_tui.campaign.journey import ending
from woth_tui.campaign.roster import Fought, Roster
from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.text import plural, some

BLANK: Line = ()
NO_GRAVES = "Nobody lies here yet."


def _fact(label: str, *parts: str | Span | Line) -> Line:
    return line(Span(f"{label}: ", "bold"), *parts)


def prose(text: str) -> list[Line]:
    return [spans for paragraph in text.splitlines() for spans in (line(paragraph), BLANK)]


def honours(rules: Progression, roster: Roster) -> list[Line]:
    """How the campaign went, for each side that a person played."""
    lines: list[Line] = []
    for side in roster.people or (0,):
        force = roster.sides[side]
        dead = [grave.fighter for grave in roster.graves if grave.force == force.key]
        best = max((*force.fighters, *dead), key=lambda fighter: (fighter.kills, fighter.experience))
        through = [f.name for f in force.fighters if f.born == force.key and 0 < len(roster.log) <= f.battles]
        kills = plural(best.kills, "kill")
        record = f": {roster.wins[side]} won, {roster.wins[1 - side]} lost{roster.and_drawn}"
        lines += [
            line(Span(force.name, f"bold {SIDES[side]}"), record),
            _fact("Deadliest", f"{best.name}, with {kills}", " (and dead)." if best in dead else "."),
            _fact("Buried", some([fighter.name for fighter in dead], 12) or "nobody", "."),
            _fact("Came through it all", some(through, 12) or "nobody", "."),
            BLANK,
        ]
    return lines[:-1]


def verdict(roster: Roster, fought: Fought) -> Span:
    """From the player's side, unless two are playing."""
    score = f" {fought.score[0]}-{fought.score[1]}" if fought.scored else ""
    if fought.winner is None:
        return Span(f"drawn{score}", "warn")
    if len(roster.people) == 2:
        return Span(f"{roster.sides[fought.winner].name} won{score}", SIDES[fought.winner])
    return Span(f"lost{score}", "bad") if fought.winner else Span(f"won{score}", "good")


def chapter(roster: Roster, number: int) -> Line:
    fought = roster.log[number - 1]
    name, rival = roster.definition.battles[fought.battle].name, roster.forces[fought.opponent].name
    return line(Span(f"{number}. {name}", "title"), f", against {rival}: ", verdict(roster, fought))


def chronicle(roster: Roster) -> list[Line]:
    lines = prose(roster.prologue) if roster.log else []
    for number, fought in enumerate(roster.log, 1):
        lines += [chapter(roster, number), *map(line, fought.story.splitlines())]
        lines += [*(line(Span(f"- {note}", "dim")) for note in fought.notes), BLANK]
    if roster.stage == "over":
        lines += [line(Span(ending.title(roster), "title")), *prose(ending.story(roster))]
    return lines or [line("Nothing has happened yet that anyone would sing about.")]


def obituary(rules: Progression, roster: Roster, grave: Grave) -> str:
    fighter, fought = grave.fighter, roster.log[grave.battle - 1 : grave.battle]
    where = f" Fell at {roster.definition.battles[fought[0].battle].name}." if fought else ""
    record = f"{plural(fighter.battles, 'battle')}, {plural(fighter.kills, 'kill')}"
    return f"{rules.title(fighter)} of {roster.forces[grave.force].name}; {record}.{where} {grave.epitaph}"


def epitaphs(rules: Progression, roster: Roster) -> list[tuple[Line, Line]]:
    """A name and an obituary for each grave, the player's own dead first."""
    player = roster.definition.player
    return [
        (line(Span(grave.fighter.name, f"bold {SIDES[grave.force != player]}")), line(obituary(rules, roster, grave)))
        for grave in sorted(roster.graves, key=lambda grave: grave.force != player)
    ]


def graveyard(rules: Progression, roster: Roster) -> list[Line]:
    return [spans for epitaph in epitaphs(rules, roster) for spans in (*epitaph, BLANK)] or [line(NO_GRAVES)]
