"""Playing a plan out: the rest of this activation or turn, and then the enemy's reply.

Rival plans are given the same imagined dice for the same roll, so that what differs between them is mostly the plan.
"""

from collections import Counter
from collections.abc import Mapping
from math import sqrt
from statistics import fmean, stdev

from woth_tui.ai.evaluation import chance, for_side
from woth_tui.engine.dice import derive, throw
from woth_tui.engine.questions import Answer, Roll
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.evaluator import Effort

LONGEST = 150  # choices in one line of play
FEWEST, MOST = 3, 48  # lines for each plan


def played_on(game: AnyGame, play: AnyPlay, side: int, line: int, to_the_end: bool = False) -> tuple[AnyPlay, int]:
    """Where one line of play stands when `side` is next to move after the enemy, and how many choices that took."""
    play, thrown, choices, replied = play.copy(), Counter[str](), 0, False
    while (question := play.question) is not None and choices < LONGEST:
        if isinstance(question, Roll):
            what = repr(play.step)
            play.roll(throw(derive(line, what), thrown[what], question))
            thrown[what] += 1
            continue
        active = game.referee.status(play.pos, play.rules).active
        if replied and not to_the_end and active == side and game.evaluator.quiet(play):
            break
        replied = replied or active == 1 - side
        play.choose(game.evaluator.default_policy(play))
        choices += 1
    return play, choices


def gains(
    game: AnyGame, plans: Mapping[Answer, AnyPlay], glances: Mapping[Answer, float], side: int, effort: Effort
) -> dict[Answer, float]:
    """How much better than the first plan each of the others can be relied on to be, for `side`.

    `glances` are their chances at first sight, which the lines played correct. Plans that fall behind are dropped, and
    play stops when the `work` is spent or the choice is plain.
    """
    usual, *rivals = plans
    leads: dict[Answer, list[float]] = {answer: [] for answer in rivals}
    found = {answer: glances[answer] - glances[usual] for answer in rivals}
    work = 0
    for line in range(MOST):
        ends = {answer: played_on(game, plans[answer], side, line, effort.to_the_end) for answer in (usual, *rivals)}
        chances = {answer: for_side(side, chance(game, end)) for answer, (end, _) in ends.items()}
        work += sum(choices + 1 for _, choices in ends.values())
        for answer in rivals:
            leads[answer].append(chances[answer] - chances[usual])
        if line + 1 < FEWEST:
            continue
        share, open_ = (line + 1) / (line + 1 + effort.glance), []
        for answer in rivals:
            lead = share * fmean(leads[answer]) + (1 - share) * (glances[answer] - glances[usual])
            error = share * stdev(leads[answer]) / sqrt(line + 1)
            found[answer] = lead - effort.doubt * error
            if lead + error > 0 and error > 0:
                open_.append(answer)
        rivals = open_
        if not rivals or work >= effort.work:
            break
    return found
