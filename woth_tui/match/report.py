"""A review in words, for the screen and for plain text."""

from woth_tui.ai.evaluation import for_side
from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.match.alternative import deeds
from woth_tui.match.judge import Swing
from woth_tui.match.replay import Replay
from woth_tui.match.review import NOTABLE, Review, fairness
from woth_tui.text import percent, plural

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


def instead(replay: Replay, swing: Swing) -> Line:
    given, better = deeds(replay, swing)
    return line(f"{given.label}; better: ", Span(better.label, "bold"))


def moment(replay: Replay, swing: Swing) -> Line:
    """A lucky roll or a costly choice, in one line."""
    when = Span(f"{replay.when(swing.entry)}, ", "dim")
    if swing.better is not None:
        what = line(instead(replay, swing), Span(f" ({asked(replay, swing)})", "dim"))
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
    left, swing = (round(abs(amount) * 100) for amount in (review.unexplained(), review.moved()))
    rest = f"; of a swing of {swing}, {left} cannot be put down to either."
    return line("In all, dice ", toward(dice), " and choices ", toward(choices), rest)


def costliest_title(review: Review) -> str:
    return "Costliest choices" + ("" if review.pupil is None else f" of {review.replay.names[review.pupil]}")


def fair_dice(replay: Replay) -> list[str]:
    """Each side's throws against a fair die's."""
    lines = []
    for name, counts in zip(replay.names, replay.faces, strict=True):
        if thrown := sum(counts):
            faces = ", ".join(f"{count} x {face}" for face, count in enumerate(counts, 1))
            average = sum(face * count for face, count in enumerate(counts, 1)) / thrown
            chance = fairness(counts)
            uneven = "too few to say" if chance is None else f"{percent(chance)} of the time"
            fair = f"a fair die averages {(len(counts) + 1) / 2}, and is as uneven: {uneven}"
            lines += [
                f"{name} threw {plural(thrown, 'die', 'dice')}: {faces}.",
                f"  They average {average:.2f}; {fair}.",
            ]
    return lines or ["Neither side threw a die."]
