"""Hints: the best few answers to a choice, each with its chance of winning and a reason."""

from dataclasses import dataclass

from woth_tui.ai.search import weigh
from woth_tui.game import AnyGame, AnyPlay

SHOWN = 3


@dataclass(frozen=True)
class Hint:
    answer: str
    chance: float | None  # of winning, for the asked player; None where there is no evaluation to say
    reason: str


def hints(game: AnyGame, play: AnyPlay) -> list[Hint]:
    """Best first. `play` is only read, so this may run on another thread."""
    ranked = game.rank(play)
    if not play.rules.evaluation:
        return [Hint(answer, None, game.reason(play, answer)) for answer in ranked[:SHOWN]]
    chances = weigh(game, play, dict.fromkeys([game.hunch(play), *ranked]))
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:SHOWN]
    return [Hint(answer, chances[answer], game.reason(play, answer)) for answer in best]
