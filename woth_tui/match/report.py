"""A review in words, for the screen and for plain text."""

from woth_tui.ai.evaluation import for_side
from woth_tui.ai.hints import hint_reason
from woth_tui.game.view import SIDES, Line, Offer, Span, line
from woth_tui.match.replay import Replay
from woth_tui.match.review import NOTABLE, Review, Swing, fairness
from woth_tui.text import percent

ESTIMATES = "These are the computer's estimates, in points of winning chance."
UNJUDGED = "This game keeps no evaluation, so its chances cannot be estimated."


def points(amount: float) -> str:
    return f"{round(amount * 100):+}" if abs(amount) >= NOTABLE else "0"


def who(replay: Replay, side: int) -> Span:
    return Span(replay.names[side], SIDES[side])


def chances(replay: Replay, chance: float) -> Line:
    first, second = (line(who(replay, side), f" {percent(for_side(side, chance))}") for side in (0, 1))
    return line(first, ", ", second)


def lucky(replay: Replay, swing: Swing) -> Line:
    return line(Span(points(abs(swing.luck)), "good"), " for ", who(replay, swing.luck < 0))


def costly(replay: Replay, swing: Swing) -> Line:
    assert swing.side is not None
    return line(Span(points(-swing.cost), "bad"), " for ", who(replay, swing.side))


def asked(replay: Replay, swing: Swing) -> str:
    play = replay.plays[swing.entry - 1]
    return play.step.prompt(play)


def answers(replay: Replay, swing: Swing) -> tuple[Offer, Offer]:
    """The answer given, and the better one."""
    play = replay.plays[swing.entry - 1]
    return replay.game.presenter.offer(
        play, play.answer_called(replay.history[swing.entry].answer)
    ), replay.game.presenter.offer(play, swing.better)


def reason(replay: Replay, swing: Swing) -> str:
    return hint_reason(replay.game, replay.plays[swing.entry - 1], swing.better)


def moment(replay: Replay, swing: Swing) -> Line:
    """A lucky roll or a costly choice, in one line."""
    when = Span(f"{replay.when(swing.entry)}, ", "dim")
    if swing.better is not None:
        given, better = answers(replay, swing)
        what = line(f"{given.label}; better: ", Span(better.label, "bold"), Span(f" ({asked(replay, swing)})", "dim"))
        return line(when, costly(replay, swing), ": ", what)
    told = replay.told[replay.beat_after[swing.entry - 1] : replay.beat_after[swing.entry]]
    thrown = f"{asked(replay, swing)} {replay.history[swing.entry].answer}"
    return line(when, lucky(replay, swing), ":", *[line(" ", each.line) for each in told[:2]] or [line(f" {thrown}")])


def verdict(review: Review) -> Line:
    def toward(amount: float) -> Line:
        if abs(amount) < NOTABLE:
            return line("were even")
        return line("gave ", who(review.replay, amount < 0), f" {round(abs(amount) * 100)}")

    dice, choices = review.dice(0) - review.dice(1), review.choices(0) - review.choices(1)
    rest = f"; {round(abs(review.unexplained()) * 100)} cannot be put down to either."
    return line("In all, dice ", toward(dice), " and choices ", toward(choices), rest)


def average(counts: list[int]) -> str:
    thrown = sum(counts)
    return f"{sum(face * count for face, count in enumerate(counts, 1)) / thrown:.2f}" if thrown else "-"


def evenness(counts: list[int]) -> str:
    """How often a fair die is as uneven."""
    chance = fairness(counts)
    return "too few to say" if chance is None else f"{percent(chance)} of the time"
