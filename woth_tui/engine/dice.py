"""Where randomness comes from. All of it follows from a seed, alike on every Python version."""

import random
import secrets
from collections.abc import Iterable, Sequence
from hashlib import blake2b, sha256
from typing import TypeVar

from woth_tui.engine.questions import Roll
from woth_tui.engine.values import Dice

T = TypeVar("T")


def fresh_seed() -> int:
    return secrets.randbits(128)


def derive(seed: int, *purpose: object) -> int:
    """A seed for one purpose, which tells nothing about the seed it came from."""
    return int.from_bytes(blake2b("/".join(map(str, (seed, *purpose))).encode(), digest_size=16).digest())


def seal(seed: int) -> str:
    """Shown before a game, this commits to the seed without giving it away."""
    return sha256(str(seed).encode()).hexdigest()


def throw(seed: int, counter: int, roll: Roll) -> Dice:
    """The dice of a game's `counter`th roll: the base-`sides` digits, lowest first, of a hash of `seed:counter`."""
    number = int.from_bytes(blake2b(b"%d:%d" % (seed, counter)).digest())
    sides = roll.sides
    if roll.count == 1:
        return (number % sides + 1,)
    dice = []
    for _ in range(roll.count):
        number, die = divmod(number, sides)
        dice.append(die + 1)
    return tuple(dice)


class Stream:
    """Randomness that is no roll of the game's: scenery, names, the computer's whims and its imagined dice.

    Built on `random()` alone, the one method whose results Python promises not to change.
    """

    def __init__(self, seed: int, *purpose: object) -> None:
        self.random = random.Random(derive(seed, *purpose)).random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def dice(self, roll: Roll) -> Dice:
        return tuple([int(self.random() * roll.sides) + 1 for _ in range(roll.count)])
