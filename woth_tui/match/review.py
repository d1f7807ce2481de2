"""Was it the dice? Every swing in the chance of winning, put down to a roll or to a choice, and added up."""

from math import erfc, exp, gamma, sqrt

from woth_tui.game.view import SIDES
from woth_tui.match.judge import Judge, Swing
from woth_tui.match.replay import Replay

MOMENTS = 3
NOTABLE = 0.005  # less than this rounds to nothing
COSTLY = 0.02


class Review:
    """Grows by `take(further(...))`, in two passes.

    Once it is `ready` it has the graph, the totals, and the choices that fell short of the computer's usual ones.
    The second pass searches for better answers still, and changes only `cost` and `better`. Then it is `done`.
    """

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.size = len(replay.plays) if replay.rules.evaluation else 0
        self.swings: list[Swing] = []
        self.searched = 0  # entries, in the second pass
        people = [side for side, seat in enumerate(replay.match.record.seats) if seat.kind == "human"]
        self.pupil = people[0] if len(people) == 1 else None  # the one person in a game against the computer

    @property
    def ready(self) -> bool:
        return len(self.swings) == self.size

    @property
    def done(self) -> bool:
        return self.searched == self.size

    @property
    def reached(self) -> int:
        """The entries judged in the pass that is under way."""
        return self.searched if self.ready else len(self.swings)

    def further(self, least: int) -> list[Swing]:
        """The next entries of this pass, to the end of a run. It changes nothing, so it may run on another thread."""
        judge, first, searching = Judge(self.replay), self.reached, self.ready
        found: list[Swing] = []
        while (entry := first + len(found)) < min(first + least, self.size):
            if self.replay.history[entry].by in SIDES:
                found += judge.run(entry, searching)
            elif searching:
                found.append(self.swings[entry])
            else:
                before = found or self.swings
                found.append(judge.event(entry, before[-1].chance if before else 0.5))
        return found

    def take(self, swings: list[Swing]) -> None:
        if self.ready:
            self.swings[self.searched : self.searched + len(swings)] = swings
            self.searched += len(swings)
        else:
            self.swings += swings

    def dice(self, side: int) -> float:
        """What a side's own rolls did for it. A roll that both made, or neither, counts half to each."""
        share = {side: 1, None: 0.5}
        return sum(share.get(swing.side, 0) * (-swing.luck if side else swing.luck) for swing in self.swings)

    def choices(self, side: int) -> float:
        """What a side's choices did for it, beside the computer's usual ones."""
        return sum(swing.gain for swing in self.swings if swing.side == side)

    def moved(self) -> float:
        """The game's swing: how far p1's chance ended from where it began."""
        return self.swings[-1].chance - self.swings[0].chance

    def unexplained(self) -> float:
        """How far p1's chance moved only because the estimate changed its mind."""
        return self.moved() - (self.dice(0) - self.dice(1)) - (self.choices(0) - self.choices(1))

    def luckiest(self) -> list[Swing]:
        return sorted((s for s in self.swings if abs(s.luck) >= NOTABLE), key=lambda s: -abs(s.luck))[:MOMENTS]

    def _by_cost(self) -> list[Swing]:
        """Against the computer, only the person's own choices."""
        swings = (s for s in self.swings if s.cost >= NOTABLE and self.pupil in (None, s.side))
        return sorted(swings, key=lambda s: -s.cost)

    def costliest(self) -> list[Swing]:
        return self._by_cost()[:MOMENTS]

    def costly(self) -> list[Swing]:
        """The choices worth going over, in the order they were made. The costliest are always among them."""
        swings = [swing for rank, swing in enumerate(self._by_cost()) if rank < MOMENTS or swing.cost >= COSTLY]
        return sorted(swings, key=lambda s: s.entry)


def fairness(counts: list[int]) -> float | None:
    """How often a fair die's faces come up at least this unevenly (Pearson's test); None for too few throws."""
    even = sum(counts) / len(counts)
    if even < 3:
        return None
    half = sum((count - even) ** 2 for count in counts) / even / 2
    freedom = len(counts) - 1
    tail = erfc(sqrt(half)) if freedom % 2 else 0.0
    return tail + sum(exp(-half) * half ** (k / 2) / gamma(k / 2 + 1) for k in range(freedom % 2, freedom, 2))
