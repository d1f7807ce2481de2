"""Standing orders: the leaders' abilities in the enemy's turn, and set-up."""

from woth_tui.engine.questions import Answer
from woth_tui.game.reactions import ASK, COMPUTER, Order, Reaction
from woth_tui.games.hexbattle.ai import policy
from woth_tui.games.hexbattle.rules.abilities.base import ANY_PHASE, When
from woth_tui.games.hexbattle.rules.abilities.defensive import HoldBack
from woth_tui.games.hexbattle.rules.deployment import PlaceLeader, WhoStarts
from woth_tui.games.hexbattle.rules.moves import Move
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.state import Play
from woth_tui.games.hexbattle.rules.windows import Aim, LeaderAbility, Window


def _at(play: Play, *moments: When) -> bool:
    """Is this a window at one of these moments, or the unit or the facing for an ability that was picked in one?"""
    window = next((step for step in reversed(play.stack) if isinstance(step, Window | Aim)), None)
    return window is not None and window.moment.when in moments and not isinstance(play.step, HoldBack)


def _always(play: Play) -> Answer | None:
    if not isinstance(play.step, Window):
        return None
    return next(answer for answer in policy.rank(play) if isinstance(answer, LeaderAbility))


def _never(play: Play) -> Answer | None:
    return Word.PASS if isinstance(play.step, Window) else None


def _for_a_leader(play: Play) -> Answer | None:
    if not isinstance(play.step, Window) or play.step.moment.unit is None:
        return None
    return Word.PASS if play.pos.leader_of(play.step.moment.unit) is None else _always(play)


def _places_own(play: Play) -> bool:
    return isinstance(play.step, PlaceLeader) or (isinstance(play.step, Move) and play.step.how == "creature")


REACTIONS = (
    Reaction(
        "bolster",
        "Bolster Morale",
        "A leader's one attempt in a turn lets a unit retake a failed Break Test.",
        lambda play: _at(play, "failed-test"),
        (
            COMPUTER,
            Order("always", "always", "The best leader in reach tries.", _always),
            Order("led", "only a leader's unit", "Only for a unit that a leader has joined.", _for_a_leader),
            Order("never", "never", "The unit is left to break.", _never),
            ASK,
        ),
    ),
    Reaction(
        "abilities",
        "Defensive abilities",
        "Testudo, Rally and the like. None is tried if you have chosen 'only when I ask'.",
        lambda play: _at(play, *ANY_PHASE),
        (
            COMPUTER,
            Order("always", "whenever one helps", "Even if no leader is left to Bolster Morale.", _always),
            Order("never", "never", "Leaders keep their attempts for later.", _never),
            ASK,
        ),
    ),
    Reaction(
        "relief",
        "Relieving a unit",
        "With a Support ability, a friend takes the place of a unit that is hit or destroyed.",
        lambda play: _at(play, "hit", "destroyed"),
        (
            COMPUTER,
            Order("always", "whenever one can", "The best placed friend steps in.", _always),
            Order("never", "never", "Your units keep their places.", _never),
            ASK,
        ),
    ),
    Reaction(
        "hold-back",
        "Narrow Frontage",
        "When the enemy uses it, you pick which of your units makes no Attacks.",
        lambda play: isinstance(play.step, HoldBack),
    ),
    Reaction(
        "who-starts",
        "Set-up: who starts",
        "The winner of a roll-off says which side uses a set-up ability first.",
        lambda play: isinstance(play.step, WhoStarts),
        (
            COMPUTER,
            Order("we", "we start", "You use the first.", lambda _: Word.WE_START),
            Order("they", "they start", "You see your opponent's first.", lambda _: Word.THEY_START),
            ASK,
        ),
        set_up=True,
    ),
    Reaction("leaders", "Set-up: leaders", "Placing your leaders and creatures.", _places_own, (ASK, COMPUTER), True),
    Reaction(
        "redeploying",
        "Set-up: abilities",
        "Reserve and Deployment abilities, which the sides take turns to use.",
        lambda _: True,
        (ASK, COMPUTER),
        set_up=True,
    ),
)
