"""Standing orders: answers given for a player in the other's turn, so that a game changes hands once a turn."""

from collections.abc import Mapping, Sequence

from woth_tui.engine.questions import Answer, Choice
from woth_tui.game import AnyGame, AnyPlay


def standing_answer(game: AnyGame, play: AnyPlay, orders: Sequence[Mapping[str, str]]) -> Answer | None:
    """The answer to the pending question, or None if its player must give it."""
    if isinstance(play.question, Choice) and len(play.question.options) == 1:
        return play.question.options[0]
    return None
