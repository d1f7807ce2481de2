"""The stakes as `hard` sees them: a death is also judged by the Blood that it spreads, the score and the mission."""

from functools import lru_cache
from typing import NamedTuple

from woth_tui.games.woth.ai.expectation import Profile, expectation, profile_of
from woth_tui.games.woth.ai.hard.weights import Weights, weights_for
from woth_tui.games.woth.ai.stakes import FRESH, Stakes
from woth_tui.games.woth.ai.weights import survival
from woth_tui.games.woth.rules.hits import rush_range
from woth_tui.games.woth.rules.scoring import bounty
from woth_tui.games.woth.rules.state import Position, helpless, tribe
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import BIT, gap2, within
from woth_tui.scenarios.ai import tactics
from woth_tui.scenarios.rules.objectives import Go

FAR = 4  # moves; more are all alike


class Exchange(NamedTuple):
    """What an attack does on average."""

    gain: float
    kills: float
    deaths: float


@lru_cache(maxsize=16384)
def _exchange(
    rules: Rules, weights: Weights, own: Profile, target: Profile, unsaved: bool, earlier: tuple[int, int] | None
) -> Exchange:
    scales = expectation(rules, weights.value), expectation(rules, survival, 0), expectation(rules, survival)
    pair = own, target, unsaved
    gain, kills, net_kills = [scale.scrap(*pair, earlier) if earlier else scale.hit(*pair) for scale in scales]
    return Exchange(gain, kills, kills - net_kills)


@lru_cache(maxsize=2048)
def around(cells: int, inches: int) -> int:
    """Wherever is within so many inches of one of these cells."""
    found = 0
    for cell in cells_of(cells):
        found |= within(cell, inches)
    return found


def moves_to(cells: int, cell: int, stride: int) -> int:
    return next((moves for moves in range(FAR) if around(cells, moves * stride) & BIT[cell]), FAR)


class Outlook(Stakes):
    def __init__(self, pos: Position, rules: Rules, side: int) -> None:
        super().__init__(pos, rules, side)
        self.side, self.weights = side, weights_for(pos, rules, side)
        self.usual = expectation(rules, self.weights.value)
        self.friends, self.enemies = tribe(pos, side), tribe(pos, 1 - side)
        self.profiles = {who: profile_of(pos.figures[who]) for who in self.friends + self.enemies}
        self.errands: dict[int, Go] = {}  # both sides'
        self.nearness = dict.fromkeys(self.profiles, 0.0)  # to its errand, from 0 to 1
        self.prices = {who: self._points(who) for who in self.profiles}
        if self.orders:
            self._follow_mission(self.friends)
            self._follow_mission(self.enemies)
        mortal = expectation(rules, survival)
        self.token_gains = {
            who: -self.usual.losses(profile).token - self.prices[who] * mortal.losses(profile).token
            for who, profile in self.profiles.items()
        }
        self._spread_blood(self.friends)
        self._spread_blood(self.enemies)

    def _points(self, who: int) -> float:
        """What a death's points mean, beyond their number."""
        pos, weights, figure = self.pos, self.weights, self.pos.figures[who]
        if figure.side == self.side:
            each, late, finish = weights.loss, weights.loss_late, weights.loss_finish
        else:
            each, late, finish = weights.kill, weights.kill_late, weights.kill_finish
        points, score, target = (
            bounty(pos, self.rules, figure),
            pos.score[1 - figure.side],
            self.rules.numbers.target_score,
        )
        if pos.mission:
            return points * each
        return points * (each + late * min(score / target, 1)) + (finish if score < target <= score + points else 0)

    def _follow_mission(self, living: list[int]) -> None:
        """Give one side's figures their errands, and the price that the mission puts on their lives."""
        pos, weights = self.pos, self.weights
        if not living or not self.orders or not (own := tactics.orders(pos, pos.figures[living[0]].side)):
            return
        for who in living:
            cell, stride = pos.figures[who].cell, rush_range(pos, self.rules, who)
            if errands := [
                (aim, moves_to(aim.cells, cell, stride)) for aim, _ in own.errands.get(who, ()) if aim.cells
            ]:
                self.errands[who], moves = max(errands, key=lambda errand: errand[0].weight / (2 + errand[1]))
                self.nearness[who] = min(self.errands[who].weight, 1) / (1 + moves) ** 2
        if living is self.friends:
            named, each, near, key = self.orders.guarded, weights.guard, weights.own_near, weights.own_key
        else:
            named, each, near, key = self.orders.hunted, weights.hunt, weights.enemy_near, weights.enemy_key
        near += key / (0.25 + sum(self.nearness[who] for who in living))
        for who in living:
            price = each * named.get(who, 0) + near * self.nearness[who]
            self.prices[who] += price / (1 + weights.lives * pos.figures[who].lives)

    def _spread_blood(self, living: list[int]) -> None:
        """A death gives Blood to friends, which is a help to those with room for it and fatal to the rest."""
        figures, gains = self.pos.figures, self.token_gains
        to_all = sum([gains[who] for who in living])
        for who in living:
            cell = figures[who].cell
            gaps = [(gap2(cell, figures[friend].cell), friend) for friend in living if friend != who]
            if gaps and not figures[who].lives:
                self.prices[who] -= self.weights.splash_all * (to_all - gains[who])
                self.prices[who] -= self.weights.splash_nearest * gains[min(gaps)[1]]

    def guarded(self, who: int) -> float:
        return self.orders.guarded.get(who, 0) if self.orders else 0

    def price(self, who: int) -> float:
        return self.prices[who]

    def token(self, who: int) -> float:
        return self.token_gains[who]

    def exchange(self, who: int, target: int, earlier: tuple[int, int] | None = FRESH, unsaved: bool = False) -> float:
        """What an attack gains for the owner of `who`, without this side's own taste for attacking."""
        unsaved = unsaved or helpless(self.pos, self.pos.figures[target])
        own, theirs = self.profiles[who], self.profiles[target]
        gain, kills, deaths = _exchange(self.rules, self.weights, own, theirs, unsaved, earlier)
        meal = self.meal(who, target) if self.habits else 0
        return gain + (self.prices[target] + meal) * kills - self.prices[who] * deaths

    def attack(self, who: int, target: int, earlier: tuple[int, int] | None = None, unsaved: bool = False) -> float:
        bias = self.weights.scrap_bias if earlier else self.weights.lob_bias
        return self.exchange(who, target, earlier, unsaved) + bias


outlook = lru_cache(maxsize=4)(Outlook)  # both halves of a split choice see the same one
