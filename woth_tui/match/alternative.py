"""A costly choice beside the better one: each carried out to the end of its deed, and why they differ."""

from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from woth_tui.ai.hints import compare
from woth_tui.ai.search import DEEPEST, after
from woth_tui.engine.questions import Answer
from woth_tui.game import AnyPlay
from woth_tui.game.view import Offer
from woth_tui.match.judge import Swing, in_mid_deed
from woth_tui.match.replay import Replay


class Deed(NamedTuple):
    """An answer and those that complete it: who moves, where to, and facing which way."""

    parts: list[tuple[AnyPlay, Offer]]
    then: AnyPlay

    @property
    def label(self) -> str:
        """A label may end in what its answer presumes (`D4, face south`), which the next one settles."""
        labels = [offer.label for _, offer in self.parts]
        for index, following in enumerate(labels[1:]):
            labels[index] = labels[index].partition(f", {following.partition(' ')[0].lower()} ")[0]
        return " > ".join(labels)


def _deed(replay: Replay, side: int, play: AnyPlay, answer: Answer, entry: int | None = None) -> Deed:
    """Carried on as it was from `entry` of the history, or else as the computer would."""
    game, parts = replay.game, []
    while True:
        parts.append((play, game.presenter.offer(play, answer)))
        play = after(play, answer)
        if not in_mid_deed(game, play, side) or len(parts) == DEEPEST:
            return Deed(parts, play)
        if entry is None:
            answer = game.evaluator.default_policy(play)
        elif (given := replay.given(entry + len(parts))) is not None:
            answer = given
        else:
            return Deed(parts, play)


def deeds(replay: Replay, swing: Swing) -> tuple[Deed, Deed]:
    """What was done, and what was better."""
    assert swing.side is not None
    play = replay.plays[swing.entry - 1]
    given = _deed(replay, swing.side, play, replay.given(swing.entry), swing.entry)
    return given, _deed(replay, swing.side, play, swing.better)


def reason(replay: Replay, swing: Swing) -> str:
    """`compare` finishes each answer as the computer would, so it is given one that would do just these deeds."""
    given, better = deeds(replay, swing)
    script = {(play.pos, *play.stack): offer.answer for play, offer in (*given.parts[1:], *better.parts[1:])}

    def scripted(play: AnyPlay) -> Answer:
        answer = script.get((play.pos, *play.stack))
        return replay.game.evaluator.default_policy(play) if answer is None else answer

    evaluator: Any = copy(replay.game.evaluator)
    evaluator.default_policy, evaluator.candidates = scripted, lambda play: [scripted(play)]
    play, offer = given.parts[0]
    return compare(replace(replay.game, evaluator=evaluator), play, offer.answer, swing.better)
