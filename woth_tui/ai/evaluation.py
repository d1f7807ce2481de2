"""The chance of winning, judged at a glance: a logistic curve over a game's features, with fitted weights."""

from math import isfinite, tanh

from woth_tui.game import AnyGame, AnyPlay


def chance(game: AnyGame, play: AnyPlay) -> float:
    """p1's expected score, a draw being half. A feature with no weight, or a weight with no feature, counts nothing."""
    if play.question is None:
        winner = play.result.winner if play.result else None
        return 0.5 if winner is None else 1.0 - winner
    weights, lead = play.rules.evaluation, 0.0
    for name, amount in game.evaluator.features(play).items():
        lead += weights.get(name, 0.0) * amount
    return 0.5 + 0.5 * tanh(lead / 2) if isfinite(lead) else 0.5


def for_side(side: int, p1_chance: float) -> float:
    return 1 - p1_chance if side else p1_chance
