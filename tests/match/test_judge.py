"""The review's accounting, on a game small enough to work out by hand."""

from types import SimpleNamespace

import pytest
from msgspec import Struct

from woth_tui.ai.evaluation import chance
from woth_tui.ai.search import after
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import Step
from woth_tui.game import Game
from woth_tui.game.evaluator import Evaluator
from woth_tui.match.judge import Judge

WORTH = {"charge": 1.0, "left": 0.1, "right": 0.1, "flank": 0.5}


class Orders(Step, frozen=True, tag="test-orders"):
    """The position is the set of orders given. Each may be given once, in any order, until `end`."""

    def ask(self, play):
        return Choice(0, [*(order for order in WORTH if order not in play.pos), "end", "rest"])

    def chosen(self, play, answer):
        if answer in WORTH:
            play.pos |= {answer}
            play.then(self)


class Reply(Step, frozen=True, tag="test-reply"):
    def ask(self, play):
        return Choice(1, ["this", "that"])


class Captain(Evaluator):
    """It gives every order but `flank`, which only a search finds."""

    def rank(self, play):
        return [order for order in ("charge", "left", "right", "end", "flank") if order in play.choice.options]

    def features(self, play):
        return {"orders": sum(WORTH[order] for order in sorted(play.pos))}


class Rules(Struct):
    evaluation: dict


REFEREE = SimpleNamespace(status=lambda pos, rules: SimpleNamespace(turn=1, active=0))
GAME = Game("orders", "Orders", "", None, REFEREE, None, Captain())


def play_after(*orders):
    return Play(Rules({"orders": 1}), frozenset(orders), [Orders(), Reply()])


def worth(*orders):
    return chance(GAME, play_after(*orders))


def judged(*answers, searching=False):
    plays = [play_after()]
    for answer in answers:
        plays.append(after(plays[-1], answer))
    history = [SimpleNamespace(by=by) for by in ("match", *["p1"] * len(answers))]
    replay = SimpleNamespace(game=GAME, plays=plays, history=history, given=lambda entry: answers[entry - 1])
    return Judge(replay).run(1, searching)


def test_the_order_of_a_turns_moves_costs_nothing():
    assert [(swing.cost, swing.gain) for swing in judged("right", "left", "charge", "end")] == [(0, 0)] * 4


def test_a_good_move_passed_over_is_charged_once_where_it_was_given_up():
    left, right, end = judged("left", "right", "end")
    lost = worth("left", "right", "charge") - worth("left", "right")
    assert (left.cost, right.cost, end.better) == (0, 0, "charge")
    assert end.cost == pytest.approx(lost) == -end.gain


def test_so_is_one_that_only_the_search_finds():
    *moves, end = judged("charge", "left", "right", "end", searching=True)
    assert [swing.cost for swing in moves] == [0, 0, 0]
    assert (end.better, end.gain) == ("flank", 0)
    assert end.cost == pytest.approx(worth(*WORTH) - worth("charge", "left", "right"))


def test_a_move_better_than_the_computers_own_is_a_gain():
    swings = judged("flank", "charge", "left", "right", "end", searching=True)
    assert not any(swing.cost for swing in swings)
    assert sum(swing.gain for swing in swings) == pytest.approx(worth(*WORTH) - worth("charge", "left", "right"))
