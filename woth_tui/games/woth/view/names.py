"""Figures' names, in their tribes' colours."""

from collections.abc import Iterable

from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.games.woth.rules.state import Position
from woth_tui.text import shortened

WIDEST = 10  # of a name that shares a line with others


def named(pos: Position, who: int, width: int = WIDEST) -> Span:
    figure = pos.figures[who]
    return Span(shortened(figure.name, width), "bold" if pos.undealt else SIDES[figure.side])


def listed(names: Iterable[Span], most: int) -> Line:
    """`Ruh and Pog`, or with a few more than `most`, `Ruh, Pog and 2 more`."""
    shown = list(names)
    if len(shown) > most + 1:  # one more name is no longer than "1 more"
        shown[most:] = [Span(f"{len(shown) - most} more")]
    if len(shown) < 2:
        return tuple(shown)
    return line(shown[0], *(line(", ", name) for name in shown[1:-1]), " and ", shown[-1])
