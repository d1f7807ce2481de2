"""Looking ahead through the real rules: expectimax over the dice, as far as a quiet position.

That is the first glance. The few answers that look best are then played on, through the enemy's reply (`planning.py`).

Work is counted in lines of play, never in seconds, and the imagined dice are the same every time. So a search always
gives the same answer, and knows nothing of the dice to come.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import comb
from typing import Any

from woth_tui.ai import planning
from woth_tui.ai.evaluation import chance, for_side
from woth_tui.engine.dice import Stream
from woth_tui.engine.odds import throws
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Answer, Choice, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice
from woth_tui.game import AnyGame, AnyPlay

MOST_THROWS = 500  # a roll with more results than this is sampled
MOST_TRIED = 36  # and of more than this, only a few are played out
DEEPEST = 60  # answers in one line of play
HOPEFUL = 0.003  # one that looks no further than this behind the default may yet be better
GOLDEN = 0.6180339887498949  # its multiples spread evenly between 0 and 1


@cache
def likely_throws(roll: Roll) -> list[tuple[Dice, float]]:
    """From low to high, so that an even sample of them is a fair one."""
    faces = len(roll.cuts) + 1 if roll.cuts else roll.sides
    if (faces**roll.count if roll.reads == "order" else comb(faces + roll.count - 1, roll.count)) <= MOST_THROWS:
        return sorted(((dice, float(share)) for dice, share in throws(roll)), key=lambda throw: sum(throw[0]))
    stream = Stream(0, "sample")
    return [(dice, 1 / 100) for dice in sorted((stream.dice(roll) for _ in range(100)), key=sum)]


def thinned(shares: list[float], lines: float, offset: float) -> dict[int, float]:
    """About `lines` of some outcomes, by index, with weights that sum to 1.

    Those likely enough to earn a line keep their exact share. The rest are sampled at even steps from `offset`.
    """
    kept = {index: share for index, share in enumerate(shares) if share * lines >= 1}
    if rare := [index for index, share in enumerate(shares) if share and share * lines < 1]:
        rest = sum(shares[index] for index in rare)
        left = max(round(rest * lines), 1)
        step = rest / left
        ahead = offset * step
        for index in rare:
            ahead -= shares[index]
            while left and (ahead < 0 or index == rare[-1]):  # counted, since rounding could add a step or lose one
                kept[index] = kept.get(index, 0) + step
                ahead, left = ahead + step, left - 1
    return kept


def after(play: AnyPlay, answer: Answer | Dice) -> AnyPlay:
    twin = play.copy()
    if type(play.question) is Choice:
        twin.choose(answer)
    else:
        twin.roll(answer)
    return twin


def results(play: AnyPlay, roll: Roll, lines: float, offset: float = 0.5) -> tuple[list[AnyPlay], list[float]]:
    """What a roll can lead to, and how likely each is. Throws that come to the same thing are merged."""
    plays: list[AnyPlay] = []
    shares: list[float] = []
    seen: dict[Any, int] = {}
    tried = likely_throws(roll)
    if len(tried) > MOST_TRIED:
        tried = [(tried[n][0], share) for n, share in thinned([share for _, share in tried], lines, offset).items()]
    for dice, share in tried:
        twin = after(play, dice)
        index = seen.setdefault((twin.pos, *twin.stack), len(plays))
        if index == len(plays):
            plays.append(twin)
            shares.append(share)
        else:
            shares[index] += share
    return plays, shares


def expect(game: AnyGame, play: AnyPlay, lines: float, offset: float = 0.5, depth: int = 0) -> float:
    """p1's chance, averaged over about `lines` ways that the dice may fall. Choices on the way are by default."""
    question = play.question
    if question is None or depth > DEEPEST or game.evaluator.quiet(play):
        return chance(game, play)
    if isinstance(question, Choice):
        return expect(game, after(play, game.evaluator.default_policy(play)), lines, offset, depth + 1)
    if lines < 2:
        throws = likely_throws(question)
        [index] = thinned([share for _, share in throws], 0, offset)
        return expect(game, after(play, throws[index][0]), 1, (offset * 7 + GOLDEN) % 1, depth + 1)
    plays, shares = results(play, question, lines, offset)
    value, open_ = 0.0, 1.0
    # A result that ends the matter needs one line however likely it is, which leaves the more for the others.
    for index, result in enumerate(plays):
        if shares[index] * lines >= 1 and (result.question is None or game.evaluator.quiet(result)):
            value += shares[index] * chance(game, result)
            open_, shares[index] = open_ - shares[index], 0
    if any(shares):
        lines -= shares.count(0)
        for index, weight in thinned([share / open_ for share in shares], lines, offset).items():
            further = expect(game, plays[index], lines * weight, (offset * 7 + (index + 1) * GOLDEN) % 1, depth + 1)
            value += open_ * weight * further
    return value


@lru_cache(maxsize=2048)
def _after_choosing(game: AnyGame, rules: Any, pos: Any, stack: tuple[Step, ...], asking: Any, answer: Answer) -> float:
    """Remembered, since the second half of a split choice has been weighed already along with the first."""
    play = Play(rules, pos, stack[::-1], asking=asking)
    side = play.choice.player
    play.choose(answer)
    if play.continues(side):
        second = best_at_a_glance(game, play)
        return weigh(game, play, [second])[second]
    return for_side(side, expect(game, play, game.evaluator.lines))


def weigh(game: AnyGame, play: AnyPlay, answers: Iterable[Answer]) -> dict[Answer, float]:
    """The asked player's chance after each answer. The first half of a split choice is as good as its best second."""
    state = game, play.rules, play.pos, tuple(play.stack), play.asking
    return {answer: _after_choosing(*state, answer) for answer in answers}


def luck(game: AnyGame, before: AnyPlay, then: AnyPlay) -> tuple[float, float]:
    """p1's chance after a roll, and how far that is above the average of all that could have been thrown."""
    assert isinstance(before.question, Roll)
    now, average = expect(game, then, game.evaluator.lines), 0.0
    for index, (play, share) in enumerate(zip(*results(before, before.question, MOST_TRIED / 2), strict=True)):
        same = (play.pos, play.stack) == (then.pos, then.stack)
        average += share * (now if same else expect(game, play, 3 * game.evaluator.lines * share, index * GOLDEN % 1))
    return now, now - average


def _first_glance(game: AnyGame, play: AnyPlay) -> tuple[Answer, dict[Answer, float]]:
    """The default policy's answer, and each candidate's chance; none where there is nothing to choose."""
    usual, *others = answers = game.evaluator.candidates(play) if play.rules.evaluation else [game.evaluator.best(play)]
    return usual, weigh(game, play, answers) if others else {}


def _at_stake(chance: float) -> float:
    """What is left to play for, which a margin shrinks with: 1 in an even game."""
    return 4 * chance * (1 - chance)


def best_at_a_glance(game: AnyGame, play: AnyPlay) -> Answer:
    """The default policy's answer, unless another is clearly better at the next quiet position."""
    usual, chances = _first_glance(game, play)
    if not chances:
        return usual
    best = max(chances, key=chances.__getitem__)
    return best if chances[best] - chances[usual] > game.evaluator.margin(play) * _at_stake(chances[usual]) else usual


def carried_out(game: AnyGame, play: AnyPlay, answer: Answer) -> AnyPlay:
    """After an answer and the rest of its split choice."""
    side, play = play.choice.player, after(play, answer)
    while play.continues(side):
        play.choose(best_at_a_glance(game, play))
    return play


def strongest(game: AnyGame, play: AnyPlay) -> Answer:
    """The default policy's answer, unless another is clearly better once the turn and the reply are played out."""
    effort = game.evaluator.effort(play)
    if not effort.work or not game.referee.status(play.pos, play.rules).turn:
        return best_at_a_glance(game, play)
    usual, chances = _first_glance(game, play)
    if not chances:
        return usual
    margin = effort.margin * _at_stake(chances[usual])
    leads = {answer: chances[answer] - chances[usual] for answer in chances if answer != usual}
    if not effort.to_the_end:
        leads = {answer: lead for answer, lead in leads.items() if lead and lead > margin / 2 - HOPEFUL}
    if not (rivals := sorted(leads, key=leads.__getitem__, reverse=True)[: effort.rivals]):
        return usual
    plans = {answer: carried_out(game, play, answer) for answer in (usual, *rivals)}
    gains = planning.gains(game, plans, chances, play.choice.player, effort)
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > margin else usual
