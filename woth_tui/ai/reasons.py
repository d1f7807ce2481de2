"""Reasons: follow each answer to where it leads, and say what sets it apart from its rivals."""

import re
from collections.abc import Callable, Hashable, Sequence

from woth_tui.engine.questions import Answer, Roll
from woth_tui.engine.values import Dice
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.account import Account, Course, Fact

LONGEST = 60  # answers and rolls in one course
SLIGHT = 0.002  # a smaller difference of worth is none
MINOR = 0.1  # a second fact is left out if it weighs less than this share of the first
AMOUNT = re.compile(r"[<>]?(?P<number>[\d.]+)(?P<unit>.*?)s?")


def average_throw(roll: Roll) -> Dice:
    """The dice spread evenly over the faces."""
    return tuple(1 + roll.sides * (2 * n + 1) // (2 * roll.count) for n in range(roll.count))


def account_of(game: AnyGame, play: AnyPlay, answer: Answer, finish: Callable[[AnyPlay], Answer]) -> Account:
    """`finish` gives the second half of a split choice. Later choices are by default, as the search presumes."""
    side, choices, now = play.choice.player, [(play, answer)], play.copy()
    now.choose(answer)
    for _ in range(LONGEST):
        if now.question is None or not (now.continues(side) or game.presenter.unfinished(now)):
            break
        if isinstance(now.question, Roll):
            now.roll(average_throw(now.question))
        else:
            choices.append((now.copy(), finish(now) if now.continues(side) else game.evaluator.default_policy(now)))
            now.choose(choices[-1][1])
    return game.presenter.account(Course(choices, now, now.events))


def _matter(fact: Fact) -> tuple[str, Hashable]:
    return fact.kind, fact.subject


def _is_less(amount: str, other: str) -> bool:
    """19% is not `only` 19% beside 14%, even where it is worth less. Amounts of unlike things go by their worth."""
    ours, theirs = AMOUNT.fullmatch(amount), AMOUNT.fullmatch(other)
    if not ours or not theirs or ours["unit"] != theirs["unit"]:
        return True
    return float(ours["number"]) < float(theirs["number"])


def differences(account: Account, rival: Account) -> list[tuple[float, Fact]]:
    """The facts that the rival lacks, each with how much better it is, and worded for that. The weightiest first."""
    found = []
    shared, theirs = {fact.words for fact in rival.facts}, {_matter(fact): fact for fact in rival.facts}
    for fact in (fact for fact in account.facts if fact.words not in shared):
        other = theirs.get(_matter(fact))
        edge = fact.worth - (other.worth if other else 0)
        sign = 0 if abs(edge) <= SLIGHT else 1 if edge > 0 else -1
        if other and fact.turned and sign == -fact.tone and _is_less(fact.amount, other.amount):
            fact = fact._replace(words=fact.turned, tone=sign)
        found.append((edge if sign else 0, fact._replace(tone=fact.tone or sign)))
    return sorted(found, key=lambda difference: -abs(difference[0]))


def _leaning(account: Account, rival: Account, sign: int) -> list[Fact]:
    """Its merits beside the rival, or with -1 its faults."""
    found = [(abs(edge), fact) for edge, fact in differences(account, rival) if edge * sign > 0 and fact.tone == sign]
    return [fact for weight, fact in found if weight >= MINOR * found[0][0]]


def _other_ways(account: Account, rivals: Sequence[Account]) -> list[Fact]:
    """For when nothing is plainly better or worse: what differs at all, praise first, in the game's own words."""
    differing = {_matter(fact) for rival in rivals for _, fact in differences(account, rival)}
    found = [fact for fact in account.facts if _matter(fact) in differing]
    return sorted(found, key=lambda fact: (-fact.tone, -abs(fact.worth)))


def _two(facts: Sequence[Fact]) -> list[Fact]:
    """The first, and the next of another kind."""
    return [*facts[:1], *[fact for fact in facts if fact.kind != facts[0].kind][:1]]


def _said(account: Account, facts: Sequence[Fact]) -> str:
    """Praise before blame, and otherwise in the game's own order."""
    order = [_matter(fact) for fact in account.facts]
    facts = sorted(facts, key=lambda fact: order.index(_matter(fact)))
    halves = ([fact.words for fact in facts if (fact.tone < 0) == blame] for blame in (False, True))
    return ", but ".join(", and ".join(half) for half in halves if half)


def on_its_own(account: Account) -> str:
    """With no rival to compare it with, what weighs the most."""
    return _said(account, _two(sorted(account.facts, key=lambda fact: -abs(fact.worth))))


def for_the_best(best: Account, rivals: Sequence[Account]) -> str:
    """Its greatest merit over each rival. Where the search saw more than the facts tell, whatever else differs."""
    each = [_leaning(best, rival, 1) for rival in rivals]
    merits = [facts[0] for facts in each if facts] + [fact for facts in each for fact in facts]
    return _said(best, _two(merits or _other_ways(best, rivals))) or on_its_own(best)


def for_a_rival(account: Account, best: Account, others: Sequence[Account] = ()) -> str:
    """Where it falls short of the best, and what it has over it. Empty if nothing tells it from one of the others."""
    faults, merits = _leaning(account, best, -1), _leaning(account, best, 1)
    facts = _two([*faults[:1], *merits, *faults[1:]] or _other_ways(account, [best]))
    for other in others:
        apart = [fact for _, fact in differences(account, other)]
        if not apart or not facts:
            return ""
        if set(map(_matter, apart)).isdisjoint(map(_matter, facts)):
            facts = [facts[0], apart[0]]
    return _said(account, facts)


def contrast(better: Account, given: Account) -> tuple[str, str]:
    """What to say of each. The given answer's fault is on the same matter as the other's first merit, if it can be."""
    merits, faults = _leaning(better, given, 1), _leaning(given, better, -1)
    if not (merits or faults):
        merits, faults = _other_ways(better, [given])[:1], _other_ways(given, [better])
    faults.sort(key=lambda fact: not merits or _matter(fact) != _matter(merits[0]))
    return _said(better, _two(merits)), _said(given, faults[:1] if merits else _two(faults))
