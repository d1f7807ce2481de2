"""Standing orders: answers given for a player in the other's turn, so that a game changes hands once a turn."""

from collections.abc import Mapping, Sequence

from woth_tui.engine.questions import Answer, Choice
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.reactions import ANY_REACTION, Reaction
from woth_tui.game.view import Ask


def reaction_to(game: AnyGame, play: AnyPlay) -> Reaction | None:
    """The kind of the pending question, if it is one for standing orders. No choice in a player's own turn is."""
    if not isinstance(play.question, Choice):
        return None
    status = game.referee.status(play.pos, play.rules)
    set_up = not status.turn
    if not set_up and status.active != 1 - play.question.player:
        return None
    kinds = (kind for kind in game.referee.reactions if kind.set_up == set_up and kind.covers(play))
    return next(kinds, None if set_up else ANY_REACTION)


def standing_answer(game: AnyGame, play: AnyPlay, orders: Sequence[Mapping[str, str]]) -> Answer | None:
    """The answer to the pending question, or None if its player must give it. `orders` are p1's and p2's.

    The dice to come are no part of a play, so neither an order nor the computer can see them.
    """
    if (kind := reaction_to(game, play)) is None:
        return None
    answer = kind.order(orders[play.choice.player]).answer(play)
    if answer is Ask.THE_PLAYER:
        return None
    if answer is not None and answer in play.choice.options:
        return answer
    return game.evaluator.best(play.copy())
