"""What each roll and each choice of a game did to the chance of winning.

A roll's luck is the chance after it, less the average over all that could have been thrown.

The choices that a side makes in one turn with no dice between them are a *run*, and are judged together: after each
answer the computer finishes the run, and the position is judged only then. So the order of a turn's moves counts for
nothing, and a good move that is never made is charged once, at the last question where it could have been.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from woth_tui.ai.evaluation import for_side
from woth_tui.ai.search import DEEPEST, after, expect, luck
from woth_tui.engine.questions import Answer, Choice
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.view import SIDES
from woth_tui.match.replay import Replay

T = TypeVar("T")
TINY = 1e-9  # a difference that only rounding makes


@dataclass(frozen=True)
class Swing:
    """What one entry of the history did."""

    entry: int
    chance: float  # p1's, afterwards
    luck: float = 0.0  # for p1
    side: int | None = None  # who chose, or who threw every die
    gain: float = 0.0  # for whoever chose, beside the computer's usual answer
    cost: float = 0.0  # beside the best answer found, which is `better`
    better: Answer | None = None


def in_mid_deed(game: AnyGame, play: AnyPlay, side: int) -> bool:
    """Is this side asked how to go on with what it has begun?"""
    asked = isinstance(play.question, Choice) and play.question.player == side
    return asked and (play.continues(side) or not game.evaluator.quiet(play))


def _one_to_a_deed(replay: Replay, run: list[Swing]) -> list[Swing]:
    """Moving the wrong figure to the wrong place is one mistake, and is charged where it began."""
    swings, began = list(run), None
    for index, swing in enumerate(run):
        assert swing.side is not None
        if not in_mid_deed(replay.game, replay.plays[swing.entry - 1], swing.side):
            began = None
        if swing.cost and began is None:
            began = index
        elif swing.cost and began is not None:
            swings[began] = replace(swings[began], cost=swings[began].cost + swing.cost)
            swings[index] = replace(swing, cost=0, better=None)
    return swings


def _remembered(work: Callable[[AnyPlay], T]) -> Callable[[AnyPlay], T]:
    known: dict[Any, T] = {}

    def recall(play: AnyPlay) -> T:
        if (found := known.get(key := (play.pos, play.asking, play.result, *play.stack))) is None:
            found = known[key] = work(play)
        return found

    return recall


def _with_a_memory(game: AnyGame) -> AnyGame:
    """Many throws, and many orders of the same moves, come to one position. It is worked on once."""
    evaluator: Any = copy(game.evaluator)
    evaluator.features = _remembered(game.evaluator.features)
    evaluator.default_policy = _remembered(game.evaluator.default_policy)
    return replace(game, evaluator=evaluator)


class Judge:
    """Only reads the replay, so it may work on another thread. Its memory grows, so make one for a few entries."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.game = replay, _with_a_memory(replay.game)
        self._chance_of = _remembered(lambda play: expect(self.game, play, self.game.evaluator.lines))

    def event(self, entry: int, before: float) -> Swing:
        """A roll, the start or a resignation, given p1's chance before it."""
        replay = self.replay
        if not entry:
            return Swing(entry, self._chance_of(replay.plays[entry]))
        asked, then = replay.plays[entry - 1 : entry + 1]
        if replay.history[entry].by == "match":
            chance = self._chance_of(then)
            loser = None if then.result is None or then.result.winner is None else 1 - then.result.winner
            return Swing(entry, chance, side=loser, gain=0 if loser is None else -abs(chance - before))
        rollers = set(replay.rollers(entry))
        side = rollers.pop() if len(rollers) == 1 else None
        if self.game.evaluator.quiet(asked):
            return Swing(entry, *luck(self.game, asked, then), side)
        chance = self._chance_of(then)
        return Swing(entry, chance, chance - before, side)  # `before` is already the average over this roll

    def _run_of(self, play: AnyPlay) -> tuple[int, int, int | None] | None:
        """What stays the same through a run."""
        if not isinstance(play.question, Choice):
            return None
        status = self.game.referee.status(play.pos, play.rules)
        return play.question.player, status.turn, status.active

    def _finished(self, play: AnyPlay, answer: Answer) -> float:
        """The asked side's chance, if it gives this answer and the computer finishes the run."""
        side, run = play.choice.player, self._run_of(play)
        play = after(play, answer)
        for _ in range(DEEPEST):
            if self._run_of(play) != run:
                break
            play.choose(self.game.evaluator.default_policy(play))
        return for_side(side, self._chance_of(play))

    def _best(self, play: AnyPlay, usual: float) -> tuple[Answer, float]:
        """As `hard` does, it trusts the search over its usual answer only by a margin."""
        evaluator = self.game.evaluator
        default = evaluator.default_policy(play)
        chances = {answer: self._finished(play, answer) for answer in evaluator.candidates(play) if answer != default}
        best = max(chances, key=chances.__getitem__, default=None)
        if best is not None and chances[best] - usual > evaluator.margin(play) * 4 * usual * (1 - usual):
            return best, chances[best]
        return default, usual

    def run(self, first: int, searching: bool) -> list[Swing]:
        """The run of choices that begins with this entry. Without `searching`, only the usual answer is a rival."""
        plays, history, policy = self.replay.plays, self.replay.history, self.game.evaluator.default_policy
        side, run, end = SIDES.index(history[first].by), self._run_of(plays[first - 1]), first
        while end < len(plays) and history[end].by == SIDES[side] and self._run_of(plays[end - 1]) == run:
            end += 1
        swings, chance, within_reach = [], None, 0.0
        for entry in reversed(range(first, end)):
            play = plays[entry - 1]
            given, better = self.replay.given(entry), policy(play)
            if chance is None:
                chance = within_reach = self._finished(play, given)
            best = usual = chance if given == better else self._finished(play, better)
            if searching:
                better, best = self._best(play, usual)
            cost = best - within_reach if best - within_reach > TINY else 0  # none, if it could still be had later
            swings.append(Swing(entry, for_side(side, chance), 0, side, chance - usual, cost, better if cost else None))
            chance, within_reach = usual, within_reach + cost
        return _one_to_a_deed(self.replay, swings[::-1])
