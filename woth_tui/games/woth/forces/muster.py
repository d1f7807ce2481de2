"""Raising the tribes."""

from collections.abc import Sequence

from woth_tui.engine.dice import Stream
from woth_tui.games.woth.rules.recruits import readied
from woth_tui.games.woth.rules.state import Figure
from woth_tui.games.woth.rules.tables import Faction, Rules
from woth_tui.text import fold, labels


def tribe_names(rules: Rules, stream: Stream, given: Sequence[str | None]) -> tuple[str, str]:
    taken = [fold(name) for name in given if name]
    spare = [name for name in stream.shuffled(rules.names.tribes) if fold(name) not in taken]
    return given[0] or spare[0], given[1] or spare[-1]


def recruit(rules: Rules, faction: Faction, side: int, names: list[str], brawl: bool = False) -> list[Figure]:
    """A fresh tribe, named from the end of `names`."""
    numbers = rules.numbers
    chiefs = 0 if brawl else numbers.chiefs
    count = numbers.brawlers if brawl else chiefs + max(numbers.grunts + faction.extra_grunts, 1)
    return [
        Figure(f"p{side + 1}-{n + 1}", names.pop() if names else f"Ug {n + 1}", side, n < chiefs, perks=faction.perks)
        for n in range(count)
    ]


def line_up(rules: Rules, figures: Sequence[Figure]) -> tuple[Figure, ...]:
    """Any number of figures, put in number order and given labels and their starting Blood."""
    ordered = sorted(figures, key=lambda figure: (figure.side, not figure.chief))
    lined_up: list[Figure] = []
    for figure, label in zip(ordered, labels(figure.name for figure in ordered), strict=True):
        lined_up.append(readied(rules, figure, label, {other.label for other in lined_up}))
    return tuple(lined_up)
