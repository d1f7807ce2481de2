"""Looking ahead through the real rules: expectimax over the dice, as far as a quiet position.

Work is counted in lines of play, never in seconds, and the imagined dice are the same every time. So a search always
gives the same answer, and knows nothing of the dice to come.
"""

from collections.abc import Iterable
from functools import cache
from math import comb
from typing import Any

from woth_tui.ai.evaluation import chance, for_side
from woth_tui.engine.dice import Stream
from woth_tui.engine.odds import throws
from woth_tui.engine.questions import Choice, Roll
from woth_tui.engine.values import Dice
from woth_tui.game import AnyGame, AnyPlay

MOST_THROWS = 500  # a roll with more results than this is sampled
DEEPEST = 60  # answers in one line of play
GOLDEN = 0.6180339887498949  # its multiples spread evenly between 0 and 1


@cache
def likely_throws(roll: Roll) -> list[tuple[Dice, float]]:
    faces = len(roll.cuts) + 1 if roll.cuts else roll.sides
    if (faces**roll.count if roll.reads == "order" else comb(faces + roll.count - 1, roll.count)) <= MOST_THROWS:
        return [(dice, float(share)) for dice, share in throws(roll)]
    stream = Stream(0, "sample")
    return [(dice, 1 / 100) for dice in sorted((stream.dice(roll) for _ in range(100)), key=sum)]


def thinned(shares: list[float], lines: float, offset: float) -> dict[int, float]:
    """About `lines` of some outcomes, by index, with weights that sum to 1.

    Those likely enough to earn a line keep their exact share. The rest are sampled at even steps from `offset`.
    """
    kept = {index: share for index, share in enumerate(shares) if share * lines >= 1}
    if rest := sum(share for share in shares if share * lines < 1):
        step = rest / max(round(rest * lines), 1)
        ahead = offset * step
        for index, share in enumerate(shares):
            if share * lines < 1:
                ahead -= share
                while ahead < 0:
                    kept[index] = kept.get(index, 0) + step
                    ahead += step
    return kept


def after(play: AnyPlay, answer: str | Dice) -> AnyPlay:
    twin = play.copy()
    if isinstance(answer, str):
        twin.choose(answer)
    else:
        twin.roll(answer)
    return twin


def results(play: AnyPlay, roll: Roll) -> tuple[list[AnyPlay], list[float]]:
    """What a roll can lead to, and how likely each is. Throws that come to the same thing are merged."""
    plays: list[AnyPlay] = []
    shares: list[float] = []
    seen: dict[Any, int] = {}
    for dice, share in likely_throws(roll):
        twin = after(play, dice)
        index = seen.setdefault((twin.pos, *twin.stack), len(plays))
        if index == len(plays):
            plays.append(twin)
            shares.append(share)
        else:
            shares[index] += share
    return plays, shares


def expect(game: AnyGame, play: AnyPlay, lines: float, offset: float = 0.5, depth: int = 0) -> float:
    """p1's chance, averaged over about `lines` ways that the dice may fall. Choices on the way are `normal`'s."""
    question = play.question
    if question is None or depth > DEEPEST or game.quiet(play):
        return chance(game, play)
    if isinstance(question, Choice):
        return expect(game, after(play, game.best(play)), lines, offset, depth + 1)
    if lines < 2:
        throws = likely_throws(question)
        [index] = thinned([share for _, share in throws], 0, offset)
        return expect(game, after(play, throws[index][0]), 1, (offset * 7 + GOLDEN) % 1, depth + 1)
    plays, shares = results(play, question)
    value, open_ = 0.0, 1.0
    # A result that ends the matter needs one line however likely it is, which leaves the more for the others.
    for index, result in enumerate(plays):
        if shares[index] * lines >= 1 and (result.question is None or game.quiet(result)):
            value += shares[index] * chance(game, result)
            open_, shares[index] = open_ - shares[index], 0
    if any(shares):
        lines -= shares.count(0)
        for index, weight in thinned([share / open_ for share in shares], lines, offset).items():
            further = expect(game, plays[index], lines * weight, (offset * 7 + (index + 1) * GOLDEN) % 1, depth + 1)
            value += open_ * weight * further
    return value


def weigh(game: AnyGame, play: AnyPlay, answers: Iterable[str], lines: float) -> dict[str, float]:
    """The asked player's chance after each answer. The first half of a split choice is as good as its best second."""
    side, chances = play.choice.player, {}
    for answer in answers:
        then = after(play, answer)
        if isinstance(then.question, Choice) and then.question.continues and then.question.player == side:
            chances[answer] = max(weigh(game, then, game.candidates(then), lines).values())
        else:
            chances[answer] = for_side(side, expect(game, then, lines))
    return chances


def luck(game: AnyGame, before: AnyPlay, then: AnyPlay) -> tuple[float, float]:
    """p1's chance after a roll, and how far that is above the average of all that could have been thrown."""
    assert isinstance(before.question, Roll)
    plays, shares = results(before, before.question)
    chances = {(play.pos, *play.stack): expect(game, play, game.lines) for play in plays}
    now = chances.get((then.pos, *then.stack)) or expect(game, then, game.lines)
    return now, now - sum(share * value for share, value in zip(shares, chances.values(), strict=True))


def strongest(game: AnyGame, play: AnyPlay) -> str:
    if not play.rules.evaluation:
        return game.best(play)
    answers = game.candidates(play)
    if len(answers) == 1:
        return answers[0]
    chances = weigh(game, play, answers, game.lines)
    return max(chances, key=chances.__getitem__)
