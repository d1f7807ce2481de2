"""Was it the dice? Every swing in the chance of winning, put down to a roll or to a choice.

A roll's luck is the chance after it, less the average over all that could have been thrown. A choice's cost is the
chance after the best answer that the search finds, less the chance after the one given.
"""

from dataclasses import dataclass
from math import erfc, exp, gamma, sqrt

from woth_tui.ai.evaluation import for_side
from woth_tui.ai.search import expect, luck, weigh
from woth_tui.engine.questions import Answer, Roll
from woth_tui.game.view import SIDES
from woth_tui.match.replay import Replay

MOMENTS = 3
NOTABLE = 0.005  # less than this rounds to nothing


@dataclass(frozen=True)
class Swing:
    """What one entry of the history did."""

    entry: int
    chance: float  # p1's, afterwards
    luck: float = 0.0  # for p1
    side: int | None = None  # who chose, or who threw every die
    cost: float = 0.0
    better: Answer | None = None


def judge(replay: Replay, entry: int) -> Swing:
    """Only reads the replay, so it may run on another thread."""
    game, given, then = replay.game, replay.history[entry], replay.plays[entry]
    if not entry or given.by == "match":
        return Swing(entry, expect(game, then, game.evaluator.lines))
    before = replay.plays[entry - 1]
    if isinstance(before.question, Roll):
        rollers, (chance, swing) = set(replay.rollers(entry)), luck(game, before, then)
        return Swing(entry, chance, swing, rollers.pop() if len(rollers) == 1 else None)
    side = SIDES.index(given.by)
    answer = before.answer_called(given.answer)
    chances = weigh(game, before, dict.fromkeys([answer, *game.evaluator.candidates(before)]))
    best = max(chances, key=chances.__getitem__)
    cost = chances[best] - chances[answer]
    return Swing(entry, for_side(side, chances[answer]), 0, side, cost, best if cost else None)


class Review:
    """Grows by `swings += further(...)` until it is `done`."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.size = len(replay.plays) if replay.rules.evaluation else 0
        self.swings: list[Swing] = []

    @property
    def done(self) -> bool:
        return len(self.swings) == self.size

    def further(self, most: int) -> list[Swing]:
        return [judge(self.replay, entry) for entry in range(len(self.swings), self.size)[:most]]

    def dice(self, side: int) -> float:
        """What a side's own rolls did for it. A roll that both made, or neither, counts half to each."""
        share = {side: 1, None: 0.5}
        return sum(share.get(swing.side, 0) * (-swing.luck if side else swing.luck) for swing in self.swings)

    def choices(self, side: int) -> float:
        """What a side's choices did for it, which is at best nothing."""
        return -sum(swing.cost for swing in self.swings if swing.side == side)

    def unexplained(self) -> float:
        """How far p1's chance moved only because the estimate changed its mind."""
        moved = self.swings[-1].chance - self.swings[0].chance
        return moved - (self.dice(0) - self.dice(1)) - (self.choices(0) - self.choices(1))

    def luckiest(self) -> list[Swing]:
        return sorted((s for s in self.swings if abs(s.luck) >= NOTABLE), key=lambda s: -abs(s.luck))[:MOMENTS]

    def costliest(self) -> list[Swing]:
        return sorted((s for s in self.swings if s.cost >= NOTABLE), key=lambda s: -s.cost)[:MOMENTS]


def fairness(counts: list[int]) -> float | None:
    """How often a fair die's faces come up at least this unevenly (Pearson's test); None for too few throws."""
    even = sum(counts) / len(counts)
    if even < 3:
        return None
    half = sum((count - even) ** 2 for count in counts) / even / 2
    freedom = len(counts) - 1
    tail = erfc(sqrt(half)) if freedom % 2 else 0.0
    return tail + sum(exp(-half) * half ** (k / 2) / gamma(k / 2 + 1) for k in range(freedom % 2, freedom, 2))
