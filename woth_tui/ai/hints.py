"""Hints: the best few answers to a choice, each with its chance of winning and a reason."""

from dataclasses import dataclass

from woth_tui.ai.search import weigh
from woth_tui.engine.questions import Answer
from woth_tui.game import AnyGame, AnyPlay

SHOWN = 3


@dataclass(frozen=True)
class Hint:
    answer: Answer
    chance: float | None  # of winning, for the asked player; None where there is no evaluation to say
    reason: str


def hints(game: AnyGame, play: AnyPlay) -> list[Hint]:
    """Best first. `play` is only read, so this may run on another thread."""
    ranked = game.evaluator.rank(play)
    if not play.rules.evaluation:
        return [Hint(answer, None, hint_reason(game, play, answer)) for answer in ranked[:SHOWN]]
    chances = weigh(game, play, dict.fromkeys([game.evaluator.default_policy(play), *ranked]))
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:SHOWN]
    return [Hint(answer, chances[answer], hint_reason(game, play, answer)) for answer in best]


def hint_reason(game: AnyGame, play: AnyPlay, answer: Answer) -> str:
    """The first half of a split choice is spoken for by its best second half."""
    view, trial, lead = game.presenter, play.copy(), ""
    trial.choose(answer)
    if not play.choice.continues and trial.continues(play.choice.player):
        play, answer = trial, game.evaluator.best(trial)
        lead = f"{view.offer(play, answer).label}: "
    parts = [*view.hint_reasons(play, answer), view.preview(play, answer).warning]
    said = "; ".join(" ".join(part.split()).rstrip(".:") for part in parts if part)
    return lead + (said or "a sound choice")


def compare(game: AnyGame, play: AnyPlay, given: Answer, better: Answer) -> str:
    """Why `better` beats `given`, in one sentence with no full stop."""
    instead = game.presenter.offer(play, given).label
    return f"{hint_reason(game, play, better)}; whereas {instead}: {hint_reason(game, play, given)}"
