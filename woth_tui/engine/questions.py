"""The two things a step can ask for: a player's choice, or a roll."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

# Any hashable value but None, of the game's own choosing: a figure's number, a cell, a member of an enum, a record.
# Its step derives its text, which is what people type and saves store.
Answer = Any
# Words that line play and the battle screen's prompt keep for themselves. No game may offer one as an option.
COMMANDS = (
    "auto",
    "back",
    "help",
    "hint",
    "look",
    "map",
    "odds",
    "options",
    "quit",
    "resign",
    "rules",
    "save",
    "threats",
    "undo",
)


class Choice(Struct, frozen=True, gc=False):
    """One player picks one of the options."""

    player: int
    options: Sequence[Answer]
    continues: bool = False  # the second half of a split choice: the cell after the figure


class Roll(Struct, frozen=True, gc=False):
    """`count` dice, each 1 to `sides`. A draw from a bag or a pack is one die with a side for each token.

    `reads` and `cuts` say what the rule cares about, so that odds need not try every throw: the dice in
    `order`, as an unordered `pool`, or only their `sum`. With `cuts=(5,)`, 1-4 are alike and so are 5-6.
    """

    count: int = 1
    sides: int = 6
    reads: Literal["order", "pool", "sum"] = "pool"
    cuts: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}D{self.sides}"


Question = Choice | Roll

D3 = Roll(1, 3)
D6 = Roll(1, 6)
TWO_D6 = Roll(2, 6, "sum")
D6_EACH = Roll(2, 6, "order")
