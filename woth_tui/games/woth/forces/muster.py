"""Raising the tribes."""

from collections.abc import Sequence
from string import ascii_lowercase

from msgspec.structs import replace

from woth_tui.engine.values import bonus
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.state import Figure
from woth_tui.games.woth.rules.tables import Faction, Rules
from woth_tui.text import labels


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
        if figure.chief:
            taken = {other.label for other in lined_up}
            label = next((f"@{letter}" for letter in label + ascii_lowercase if f"@{letter}" not in taken), label)
        blood = min(max(figure.blood + bonus(figure.perks, "blood"), 0), limit(rules, figure))
        lined_up.append(replace(figure, label=label, blood=blood))
    return tuple(lined_up)
