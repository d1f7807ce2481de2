"""What danger costs a figure that answers it as well as it can: in lives, and in AP that it could have fought with."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

from woth_tui.games.deadwars.ai.estimates import ap_chances
from woth_tui.games.deadwars.rules.profiles import Profile, stat
from woth_tui.games.deadwars.rules.spending import unblocked
from woth_tui.games.deadwars.rules.tables import Rules


class Stakes(NamedTuple):
    """Both are shares of a sound figure's value."""

    action: float  # what its next action adds
    last_life: float  # what is left of it with next to no lives

    def health(self, kit: Profile, lives: int) -> float:
        return self.last_life + (1 - self.last_life) * lives / kit.lives if lives > 0 else 0


@lru_cache(maxsize=16384)
def _kept(rules: Rules, kit: Profile, stakes: Stakes, lives: int, danger: int) -> float:
    if lives <= 0:
        return 0
    dodging = enumerate(ap_chances(rules.battle.dice, stat(kit, "do")))
    dodges = sum(chance * stakes.health(kit, lives - unblocked(rules, "do", danger, ap)) for ap, chance in dodging)
    chances = ap_chances(rules.battle.dice, min(stat(kit, "sh"), stat(kit, "ch"), stat(kit, "sp")))
    each = stakes.action / sum(ap * chance for ap, chance in enumerate(chances))
    fights = 0.0
    for ap, chance in enumerate(chances):
        splits = range(min(ap, danger) + 1)
        fights += chance * max(stakes.health(kit, lives - danger + blocks) + each * (ap - blocks) for blocks in splits)
    return max(dodges, fights)


def kept(rules: Rules, kit: Profile, stakes: Stakes, lives: int, danger: float) -> float:
    """The share of its value that a figure keeps with this danger waiting, its next action included."""
    whole = int(danger)
    low = _kept(rules, kit, stakes, lives, whole)
    return low + (_kept(rules, kit, stakes, lives, whole + 1) - low) * (danger - whole)


class Support(NamedTuple):
    """The danger that comrades could add before a target acts, and what each is worth if it is aimed elsewhere."""

    danger: int
    elsewhere: float


@lru_cache(maxsize=8192)
def toll(
    rules: Rules,
    kit: Profile,
    stakes: Stakes,
    lives: int,
    danger: int,
    support: Support,
    passes: float,
    deadly: tuple[float, ...],
    wounds: float,
) -> tuple[float, ...]:
    """Like `estimates.harm`, but it counts the AP that the target loses, and the fire that comrades may add."""

    def left(lives_left: int, waiting: float) -> float:
        alone = kept(rules, kit, stakes, lives_left, waiting)
        if not support.danger:
            return alone
        found = alone  # a third of the time they add nothing, and a third of the time twice as much
        for more in (support.danger, 2 * support.danger):
            found += min(alone, kept(rules, kit, stakes, lives_left, waiting + more) + support.elsewhere * more)
        return found / 3

    def after(attacks: int, waiting: float) -> float:
        if not attacks:
            return left(lives, waiting)
        chances = [
            comb(attacks, lost) * wounds**lost * (1 - wounds) ** (attacks - lost)
            for lost in range(min(attacks + 1, lives))
        ]
        return sum([chance * left(lives - lost, waiting) for lost, chance in enumerate(chances) if chance])

    now, found = left(lives, danger), []
    for attacks, sure in enumerate(deadly):
        waiting = danger + (attacks - sure) * passes
        low = after(int(sure), waiting)
        high = after(int(sure) + 1, waiting) if sure % 1 else low
        found.append(now - low - (high - low) * (sure % 1))
    return tuple(found)
