"""Hints: the best few answers to a choice, each with its chance of winning and what sets it apart."""

from dataclasses import dataclass
from functools import partial

from woth_tui.ai import reasons
from woth_tui.ai.search import best_at_a_glance, strongest, weigh
from woth_tui.engine.questions import Answer
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.account import Account
from woth_tui.text import percent, some

SHOWN = 3
LEVEL = 0.005  # chances that are closer than this cannot be told apart


@dataclass(frozen=True)
class Hint:
    answer: Answer
    chance: float | None  # of winning, for the asked player; None where there is no evaluation to say
    reason: str
    plan: str = ""  # how it is carried on: the cell after the figure
    level: bool = False  # with the hint before it, whose chance it shares
    alike: tuple[Answer, ...] = ()  # answers that are not shown, since they come to the same as this one

    @property
    def told(self) -> str:
        return _told(self.plan, self.reason)


def _told(plan: str, reason: str) -> str:
    return ": ".join(filter(None, (plan, reason)))


def _account(game: AnyGame, play: AnyPlay, answer: Answer) -> Account:
    return reasons.account_of(game, play, answer, partial(best_at_a_glance, game))


def ranked(game: AnyGame, play: AnyPlay) -> dict[Answer, float | None]:
    """What `hard` would do, and then the other plausible answers by their chances."""
    if not play.rules.evaluation:
        return dict.fromkeys(game.evaluator.rank(play))
    first = strongest(game, play)
    chances = weigh(game, play, dict.fromkeys([first, *game.evaluator.candidates(play), *game.evaluator.rank(play)]))
    return {answer: chances[answer] for answer in (first, *sorted(chances, key=chances.__getitem__, reverse=True))}


def hints(game: AnyGame, play: AnyPlay) -> list[Hint]:
    """Best first. An answer that comes to the same thing as an earlier one is left out.

    `play` is only read, so this may run on another thread.
    """
    (first, top), *others = ranked(game, play).items()
    best = _account(game, play, first)
    rivals: list[Account] = []
    found: list[Hint] = []
    alike = []
    for answer, chance in others:
        if len(found) == SHOWN - 1:
            break
        account = _account(game, play, answer)
        reason = reasons.for_a_rival(account, best, rivals)
        said = [reasons.for_the_best(best, [*rivals, account]), *(hint.reason for hint in found), reason]
        if best.facts and (not reason or len(set(said)) < len(said)):
            if _level(top, chance) and not (reasons.differences(account, best) or reasons.differences(best, account)):
                alike.append(answer)
            continue
        above = found[-1].chance if found else top
        level = _level(above, chance)
        found.append(Hint(answer, above if level else chance, reason, account.plan, level))
        rivals.append(account)
    return [Hint(first, top, reasons.for_the_best(best, rivals), best.plan, alike=tuple(alike)), *found]


def _level(above: float | None, chance: float | None) -> bool:
    """One that looks better than `hard`'s own answer is level with it, since `hard` did not trust the difference."""
    return above is not None and chance is not None and (above - chance < LEVEL or percent(above) == percent(chance))


def all_level(found: list[Hint]) -> str:
    """What to say once, in place of each chance, if there is nothing to choose between the hints."""
    first, *others = found
    if first.chance is None or not others or not all(hint.level for hint in others):
        return ""
    return f"Level: each wins {percent(first.chance)}."


def likewise(game: AnyGame, play: AnyPlay, hint: Hint) -> str:
    """The answers that come to the same as a hint."""
    labels = [game.presenter.offer(play, answer).label for answer in hint.alike]
    return f"Much the same: {some(labels, 2)}." if labels else ""


def hint_reason(game: AnyGame, play: AnyPlay, answer: Answer) -> str:
    """What there is to say of one answer, with no search and no rival."""
    account = reasons.account_of(game, play, answer, game.evaluator.default_policy)
    return _told(account.plan, reasons.on_its_own(account))


def compare(game: AnyGame, play: AnyPlay, given: Answer, better: Answer) -> str:
    """Why `better` beats `given`, in one sentence with no full stop."""
    ours, theirs = _account(game, play, better), _account(game, play, given)
    good, bad = reasons.contrast(ours, theirs)
    if not (good or bad):
        return "they differ only in what the search expects of the play to follow"
    name = game.presenter.offer(play, given).label + (f" ({theirs.plan})" if theirs.plan else "")
    merit = _told(ours.plan, good or reasons.on_its_own(ours))
    return f"{merit}; whereas {name}: {bad}" if bad else f"{merit}, unlike {name}"
