"""The computer's seats. Each sees the position and the stack, never the dice to come."""

from collections.abc import Callable

from woth_tui.ai.search import strongest
from woth_tui.engine.dice import Stream
from woth_tui.engine.questions import Answer
from woth_tui.game import AnyGame, AnyPlay

Player = Callable[[AnyGame, AnyPlay, Stream], Answer]
SLIP = 0.5  # how often `easy` passes over the best answer


def random(game: AnyGame, play: AnyPlay, whim: Stream) -> Answer:
    return whim.pick(play.choice.options)


def easy(game: AnyGame, play: AnyPlay, whim: Stream) -> Answer:
    ranked = game.evaluator.rank(play)
    return whim.pick(ranked[1:] or ranked) if whim.random() < SLIP else ranked[0]


def normal(game: AnyGame, play: AnyPlay, whim: Stream) -> Answer:
    return game.evaluator.best(play)


def hard(game: AnyGame, play: AnyPlay, whim: Stream) -> Answer:
    return strongest(game, play)


PLAYERS: dict[str, Player] = {"random": random, "easy": easy, "normal": normal, "hard": hard}
