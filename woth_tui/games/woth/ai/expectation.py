"""What a hit, a Scrap or a Blood token gains on average, given a way to value figures."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from woth_tui.engine.steps import Step
from woth_tui.engine.values import Perk, total
from woth_tui.games.woth.rules.blood import Gain
from woth_tui.games.woth.rules.hits import Damage, modifiers, save_result
from woth_tui.games.woth.rules.odds import FACES, fates, plain_perks, scrap_throws
from woth_tui.games.woth.rules.state import Figure
from woth_tui.games.woth.rules.tables import Rules, Save
from woth_tui.games.woth.rules.turn import scrap_modifiers


class Profile(Struct, frozen=True, gc=False):
    """All of a figure that its rolls depend on. Figures with the same profile share their sums."""

    chief: bool
    blood: int
    crippled: bool
    blinded: bool
    perks: tuple[Perk, ...]

    def figure(self, dead: bool = False) -> Figure:
        return Figure("", "-", 0, self.chief, "", 0, self.blood, dead, self.crippled, self.blinded, perks=self.perks)


def profile_of(figure: Figure) -> Profile:
    perks = plain_perks(figure.perks) if figure.perks else ()
    return Profile(figure.chief, figure.blood, figure.crippled, figure.blinded, perks)


@lru_cache(maxsize=1024)
def _saves(rules: Rules, profile: Profile) -> list[Save]:
    """What each face of the die gives."""
    added = total(modifiers(profile.figure(), "save"))
    return [save_result(rules, die, added) for die in FACES]


@lru_cache(maxsize=2048)
def _scrap_bonus(rules: Rules, profile: Profile, earlier: int) -> int:
    return total(scrap_modifiers(rules, profile.figure(), earlier))


class Losses(NamedTuple):
    """What a figure's side loses by a damage roll, by its death, and by a Blood token."""

    damage: float
    death: float
    token: float


class Expectation:
    """`caution` is how much an attacker minds what comes back at it."""

    def __init__(self, rules: Rules, value: Callable[[Rules, Figure], float], caution: float = 1) -> None:
        self.rules, self.value, self.caution = rules, value, caution
        self.losses, self.hit, self.scrap = cache(self._losses), cache(self._hit), cache(self._scrap)
        self.over_saves = cache(self._over_saves)

    def _losses(self, profile: Profile) -> Losses:
        rules, figure = self.rules, profile.figure()
        before = self.value(rules, figure)

        def loss(step: Step) -> float:
            ends = fates(rules, (figure,), step).items()
            return before - sum(float(chance) * self.value(rules, end.figures[0]) for end, chance in ends)

        return Losses(loss(Damage(0, None)), before - self.value(rules, profile.figure(dead=True)), loss(Gain(0, "")))

    def _over_saves(self, attacker: Profile, target: Profile, own_weight: float, target_weight: float) -> float:
        """A hit's gain to the attacker, with its own losses and the target's each given a weight."""
        own, dealt = self.losses(attacker), self.losses(target)
        gain = {
            "failed": target_weight * dealt.damage,
            "block": min(0, target_weight * dealt.token, -own_weight * own.token),  # the blocker chooses
            "dodge": 0,
            "counter": -own_weight * own.damage,
            "super-counter": -own_weight * own.death,
        }
        return sum(map(gain.__getitem__, _saves(self.rules, target))) / 6

    def _hit(self, attacker: Profile, target: Profile, helpless: bool) -> float:
        return self.losses(target).damage if helpless else self.over_saves(attacker, target, self.caution, 1)

    def _scrap(self, attacker: Profile, target: Profile, helpless: bool, earlier: tuple[int, int]) -> float:
        """`earlier` counts the Scraps that each has already fought."""
        dealt = self.hit(attacker, target, helpless)
        if helpless:
            return dealt
        taken = self.over_saves(target, attacker, 1, self.caution)
        lead = _scrap_bonus(self.rules, attacker, earlier[0]) - _scrap_bonus(self.rules, target, earlier[1])
        wins, ties, losses = scrap_throws(lead)
        return ((wins + ties) * dealt - (losses + ties) * taken) / 36


expectation = lru_cache(maxsize=32)(Expectation)
