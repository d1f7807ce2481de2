"""The small set pieces of a campaign's screen: its header, its tabs and its headstones."""

from collections.abc import Sequence
from itertools import zip_longest

from woth_tui.aftermath.progression import Progression
from woth_tui.campaign import pages
from woth_tui.campaign.journey import chronicle
from woth_tui.campaign.roster import Roster
from woth_tui.game.view import Line, Span, line
from woth_tui.text import shortened
from woth_tui.ui.typeset import width_of, wrap

HEADSTONE = (" .---. ", " |RIP| ", "_|___|_")


def header(rules: Progression, roster: Roster, width: int) -> Line:
    """How a force that travels stands. The journey's name gives way first, and then the force's."""
    standing = line(*(line("   ", item) for item in pages.standing(rules, roster)))
    name, day = roster.force.name, f"Day {roster.day}"
    whole = f"{day} of {roster.definition.journey or roster.definition.name}"
    if width_of(line(f" {name}   {whole}", standing)) <= width:
        day = whole
    name = shortened(name, max(width - width_of(line(f"    {day}", standing)), 4))
    return line(Span(f" {name} ", "p1-counter"), "  ", Span(day, "title"), standing)


def tab_row(names: Sequence[str], shown: int) -> Line:
    tabs = (
        Span(f"[{n} {name}]", f"title @key={n}") if n == shown + 1 else Span(f" {n} {name} ", f"dim @key={n}")
        for n, name in enumerate(names, 1)
    )
    return line(*tabs)


def headstones(epitaphs: list[tuple[Line, Line]], width: int) -> list[Line]:
    lines: list[Line] = []
    for name, obituary in epitaphs:
        words = [name, *wrap(obituary, width - 9)]
        lines += [line(Span(f"{stone or '':9}", "dim"), row or ()) for stone, row in zip_longest(HEADSTONE, words)]
        lines.append(())
    return lines or [line(chronicle.NO_GRAVES)]
