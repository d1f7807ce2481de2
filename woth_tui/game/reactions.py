"""What a game asks of a player out of turn, and the standing orders that can answer it in a game by turns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from woth_tui.engine.play import Play
from woth_tui.engine.questions import Answer
from woth_tui.game.view import Ask


@dataclass(frozen=True)
class Order:
    key: str  # stored in saves and homes
    label: str  # of up to 21 characters
    about: str
    answer: Callable[[Play[Any, Any]], Answer | Ask | None]  # None leaves it to the computer


COMPUTER = Order("computer", "as the computer would", "The computer chooses for you, at level normal.", lambda _: None)
ASK = Order("ask", "ask me", "Slower: the game changes hands to ask you.", lambda _: Ask.THE_PLAYER)


@dataclass(frozen=True)
class Reaction:
    """A kind of question that is put to a player in the other's turn or, with `set_up`, before the first."""

    key: str
    label: str  # of up to 19 characters
    about: str
    covers: Callable[[Play[Any, Any]], bool]
    orders: tuple[Order, ...] = (COMPUTER, ASK)  # the first is the default
    set_up: bool = False

    def order(self, given: Mapping[str, str]) -> Order:
        """The one of a player's orders that is for this kind, or the default if none is that we know."""
        return next((order for order in self.orders if order.key == given.get(self.key)), self.orders[0])


ANY_REACTION = Reaction("any", "Reactions", "Whatever you are asked in your opponent's turn.", lambda _: True)
