"""What a hit, a Scrap or a Blood token gains on average, given some opinion of what figures are worth."""

from collections.abc import Callable
from functools import cache, lru_cache

from woth_tui.engine.steps import Step
from woth_tui.engine.values import Perk, total
from woth_tui.games.woth.rules.blood import Gain
from woth_tui.games.woth.rules.hits import Damage, modifiers, save_result
from woth_tui.games.woth.rules.odds import FACES, fates, scrap_throws
from woth_tui.games.woth.rules.state import Figure
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.turn import scrap_modifiers

Sort = tuple[bool, int, bool, bool, tuple[Perk, ...]]  # all that a figure's fortunes depend on
Worth = Callable[[Rules, Figure], float]  # to p1


def sort_of(figure: Figure) -> Sort:
    return figure.chief, figure.blood, figure.crippled, figure.blinded, figure.perks


def example(sort: Sort, dead: bool = False) -> Figure:
    chief, blood, crippled, blinded, perks = sort
    return Figure("", "-", 0, chief, "aa", 0, blood, dead, crippled, blinded, perks=perks)


class Gains:
    """`caution` is how much an attacker minds what comes back at it."""

    def __init__(self, rules: Rules, worth: Worth, caution: float) -> None:
        self.rules, self.worth, self.caution = rules, worth, caution
        self.losses, self.hit, self.scrap = cache(self._losses), cache(self._hit), cache(self._scrap)

    def _losses(self, sort: Sort) -> tuple[float, float, float]:
        """What a figure's side loses: by a damage roll, by its death, and by a Blood token."""
        rules, figure = self.rules, example(sort)
        before = self.worth(rules, figure)

        def loss(step: Step) -> float:
            ends = fates(rules, (figure,), step).items()
            return before - sum(float(chance) * self.worth(rules, end.figures[0]) for end, chance in ends)

        return loss(Damage(0, None)), before - self.worth(rules, example(sort, dead=True)), loss(Gain(0, ""))

    def _exchange(self, attacker: Sort, target: Sort, minds: float, prizes: float) -> float:
        """A hit's gain to the attacker, with its own losses and the target's each given a weight."""
        hurt, killed, fed = (minds * loss for loss in self.losses(attacker))
        harm, _, feeds = (prizes * loss for loss in self.losses(target))
        gains = {"failed": harm, "block": min(0, feeds, -fed), "dodge": 0, "counter": -hurt, "super-counter": -killed}
        added = total(modifiers(example(target), "save"))
        return sum(gains[save_result(self.rules, die, added)] for die in FACES) / 6

    def _hit(self, attacker: Sort, target: Sort, helpless: bool) -> float:
        return self.losses(target)[0] if helpless else self._exchange(attacker, target, self.caution, 1)

    def _scrap(self, attacker: Sort, target: Sort, helpless: bool, mine: int, theirs: int) -> float:
        """`mine` and `theirs` count the Scraps that each has already fought."""
        dealt = self.hit(attacker, target, helpless)
        if helpless:
            return dealt
        ours, others = (
            total(scrap_modifiers(self.rules, example(sort), fought))
            for sort, fought in ((attacker, mine), (target, theirs))
        )
        wins, ties, losses = scrap_throws(ours - others)
        return ((wins + ties) * dealt - (losses + ties) * self._exchange(target, attacker, 1, self.caution)) / 36


@lru_cache(maxsize=16)
def gains(rules: Rules, worth: Worth, caution: float = 1) -> Gains:
    return Gains(rules, worth, caution)
