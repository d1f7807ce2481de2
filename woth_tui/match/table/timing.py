"""How long the players of a game on a server may take."""

from typing import Annotated

from msgspec import Meta

from woth_tui.engine.values import Count, Value
from woth_tui.text import plural


class Timing(Value, frozen=True):
    minutes: Count = 0  # on each player's clock, in a live game
    increment: Count = 0  # seconds added to a player's clock each time the game passes to the other
    days: Annotated[int, Meta(ge=0, le=60)] = 0  # for each move, in a slow game
    by_turns: bool = False  # standing orders answer for the player whose turn it is not

    def __str__(self) -> str:
        if self.minutes:
            return f"{self.minutes} min each" + (f" +{self.increment} s" if self.increment else "")
        limit = f"{plural(self.days, 'day')} a move" if self.days else "no clock"
        return f"by turns, {limit}" if self.by_turns else limit


UNTIMED = Timing()
# What a challenge or a season offers, by the words that are shown.
TIMINGS = {
    str(timing): timing
    for timing in (
        UNTIMED,
        *(Timing(minutes, increment) for minutes, increment in ((5, 5), (15, 10), (30, 15))),
        *(Timing(days=days, by_turns=True) for days in (1, 3, 7, 0)),
    )
}
