"""Trying out a save as it is opened, and telling a damaged file from a fault of ours."""

from typing import Any

from woth_tui.engine.dice import Stream
from woth_tui.engine.events import Ended
from woth_tui.engine.questions import Roll
from woth_tui.errors import Damaged, OurFault, UserError
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.geometry.layout import Size
from woth_tui.match.answers import read_dice
from woth_tui.match.record import AnyRecord, Entry, Snapshot

TRIALS, TRIAL_ANSWERS = 3, 1000  # all must fail, so that a rare fault in the rules cannot shut a good save


def replay_entry(play: AnyPlay, entry: Entry[Any]) -> None:
    """Give a game the answer that a history entry records. Raises IllegalAnswer if it no longer fits."""
    if entry.by == "dice":
        play.roll(read_dice(entry.answer))
    elif entry.by != "match":
        play.choose(play.answer_called(entry.answer))


def try_out(game: AnyGame, record: AnyRecord, source: object) -> None:
    """Do once whatever a screen will do, so that nonsense is refused now rather than in the middle of a game.

    When that fails, the history is the witness: a position that follows from it is one that we made.
    """
    if bool(record.now.stack) == bool(record.now.result) or not record.history:
        raise Damaged(f"{source}: damaged: it must have a history, and either steps to play or a result")
    if len(record.undo) >= len(record.history):
        raise Damaged(f"{source}: damaged: it has more to undo than it has history")
    try:
        _use(game, record)
    except UserError as error:
        if _follows(record):
            raise OurFault(source, error) from error
        raise Damaged(f"{source}: {error}") from error
    except Exception as error:
        if _follows(record) is False:
            raise Damaged(f"{source}: damaged: its position, steps and history do not fit together") from error
        raise OurFault(source, error) from error


def _use(game: AnyGame, record: AnyRecord) -> None:
    pos, rules = record.now.position, record.rules
    for snapshot in (record.start, record.now, *(snapshot for _, snapshot in record.undo)):
        game.referee.check(snapshot.position, rules)
    if record.now.stack:
        _play_on(game, record)
    game.presenter.tiles(pos, rules, game.grid.scales[0].counter if game.grid else Size(0, 0))
    game.presenter.summary(pos, rules, Size(30, 8))
    game.presenter.panels(pos, rules)
    for entry in record.history:
        for event in entry.events:
            game.tell(event, pos, rules)


def _play_on(game: AnyGame, record: AnyRecord) -> None:
    failure: Exception = UserError("damaged: its steps cannot be played to the end of the turn")
    for seed in range(TRIALS):
        try:
            if _goes_on(game, record.now.resume(record.rules), seed):
                return
        except Exception as error:
            failure = error
    raise failure


def _goes_on(game: AnyGame, play: AnyPlay, seed: int) -> bool:
    """Answering at random to the end of the turn, is there still a game? The answers are thrown away."""
    whim, turn = Stream(seed, "trial"), game.referee.status(play.pos, play.rules).turn
    for _ in range(TRIAL_ANSWERS):
        if play.question is None or game.referee.status(play.pos, play.rules).turn != turn:
            break
        if isinstance(play.question, Roll):
            play.roll(whim.dice(play.question))
        else:
            play.choose(whim.pick(play.question.options))
    return bool(play.question or play.result)


def _follows(record: AnyRecord) -> bool | None:
    """Does the history lead to the save's snapshots? None if today's rules cannot replay it."""
    try:
        play = record.start.resume(record.rules)
        reached = [Snapshot.of(play)]
        for entry in record.history[1:]:
            play.events.clear()
            replay_entry(play, entry)
            if entry.by == "match" and isinstance(ended := entry.events[-1], Ended):
                play.finish(ended.winner, ended.reason)
            if tuple(play.events) != entry.events:
                return None
            reached.append(Snapshot.of(play))
    except Exception:
        return None
    kept = [*(snapshot for _, snapshot in record.undo), record.now]
    return reached[-len(kept) :] == kept
