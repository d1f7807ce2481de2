"""Exact odds, found by giving the rules every answer that a roll could have."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, pairwise, product
from math import factorial, prod
from typing import Any, TypeVar

from woth_tui.engine.play import Play
from woth_tui.engine.questions import Answer, Choice, Roll
from woth_tui.engine.values import Dice

G = TypeVar("G", bound=Play[Any, Any])


@cache
def throws(roll: Roll) -> tuple[tuple[Dice, Fraction], ...]:
    """One throw for each result that the rule can tell apart, with its chance."""
    edges = sorted({1, roll.sides + 1, *(c for c in roll.cuts or range(roll.sides + 1) if 1 < c <= roll.sides)})
    width = {low: high - low for low, high in pairwise(edges)}
    ways: Counter[Dice] = Counter()
    if roll.reads == "order":
        ways.update({dice: prod(width[die] for die in dice) for dice in product(width, repeat=roll.count)})
    else:
        by_sum: dict[int, Dice] = {}
        for dice in combinations_with_replacement(width, roll.count):
            orders = factorial(roll.count) // prod(map(factorial, Counter(dice).values()))
            example = by_sum.setdefault(sum(dice), dice) if roll.reads == "sum" else dice
            ways[example] += orders * prod(width[die] for die in dice)
    return tuple((dice, Fraction(count, roll.sides**roll.count)) for dice, count in ways.items())


def outcomes(
    play: G, decide: Callable[[G], Answer | None] = lambda _: None, stop: Callable[[G], bool] = lambda _: False
) -> Iterator[tuple[Fraction, G]]:
    """Every way that play can go, with its chance; each ending carries all the events that led to it.

    A line of play ends when the stack is empty, `stop` is true, or `decide` has no answer to a choice. To study
    one rule, start from `Play(rules, pos, [step])`.
    """
    waiting = [(Fraction(1), play)]
    while waiting:
        chance, now = waiting.pop()
        if now.question is None or stop(now):
            yield chance, now
        elif isinstance(now.question, Roll):
            for dice, share in throws(now.question):
                after = _branch(now)
                after.roll(dice)
                waiting.append((chance * share, after))
        elif (answer := decide(now)) is None:
            yield chance, now
        else:
            after = _branch(now)
            after.choose(answer)
            waiting.append((chance, after))


def _branch(play: G) -> G:
    twin = play.copy()
    twin.events += play.events
    return twin


def mean(endings: list[tuple[Fraction, G]], measure: Callable[[G], int]) -> Fraction:
    """The expected value of a measure; of a yes-or-no measure, its chance."""
    return sum((chance * value for chance, end in endings if (value := measure(end))), Fraction(0))


def endings(play: G, decide: Callable[[G], Answer]) -> dict[Any, Fraction]:
    """The chance of each position in which play can end. Lines that meet again are followed only once, so this
    copes with far longer chains than `outcomes`, at the price of their events."""
    known: dict[Any, dict[Any, Fraction]] = {}

    def follow(now: G) -> dict[Any, Fraction]:
        while isinstance(now.question, Choice):
            now.choose(decide(now))
        if now.question is None:
            return {now.pos: Fraction(1)}
        state = now.pos, tuple(now.stack)
        if state not in known:
            branches: Counter[Any] = Counter()
            for dice, share in throws(now.question):
                after = now.copy()
                after.roll(dice)
                branches[after.pos, tuple(after.stack)] += share  # type: ignore[assignment]
            chances = known.setdefault(state, {})
            for (pos, stack), weight in branches.items():
                for end, chance in follow(type(now)(now.rules, pos, stack[::-1], asking=play.asking)).items():
                    chances[end] = chances.get(end, 0) + weight * chance
        return known[state]

    return follow(play.copy())
