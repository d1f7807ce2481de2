"""Playing plans out through the enemy's reply."""

from itertools import islice

import pytest

from tests.conformance import HUMANS, walk
from woth_tui.ai import planning
from woth_tui.ai.evaluation import chance
from woth_tui.engine.questions import Choice
from woth_tui.game.evaluator import Effort
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.match.match import Match

EFFORT = Effort(work=150, margin=0)


def own_turns(home, game_id):
    """Each position in which the side whose turn it is has a choice, with that side."""
    match = Match.new(find_game(game_id), home, HUMANS, {}, 1)
    for _ in walk(match, 1):
        play = match.play
        status = match.game.referee.status(play.pos, play.rules)
        if status.turn and isinstance(play.question, Choice) and play.question.player == status.active:
            yield play.copy(), status.active


@pytest.mark.parametrize("game_id", GAMES)
def test_a_line_runs_through_the_reply_to_the_next_own_move_and_is_always_the_same(home, monkeypatch, game_id):
    game, (play, side) = find_game(game_id), next(own_turns(home, game_id))
    before, choosers, policy = play.pos, [], game.evaluator.default_policy
    monkeypatch.setattr(game.evaluator, "default_policy", lambda at: choosers.append(at.choice.player) or policy(at))
    end, choices = planning.played_on(game, play, side, 0)
    assert (choosers[0], 1 - side in choosers, len(choosers)) == (side, True, choices)
    assert game.referee.status(end.pos, end.rules).active == side
    assert play.pos is before
    assert planning.played_on(game, play, side, 0)[0].pos == end.pos
    assert any(planning.played_on(game, play, side, line)[0].pos != end.pos for line in (1, 2, 3))


def test_like_plans_meet_like_dice_and_so_are_level(home):
    game, (play, side) = find_game("woth"), next(own_turns(home, "woth"))
    assert planning.gains(game, {"a": play, "b": play.copy()}, {"a": 0.5, "b": 0.5}, side, EFFORT) == {"b": 0}


def test_the_lines_played_overturn_a_first_glance_that_is_wrong(home):
    game = find_game("woth")
    plays = sorted((play for play, _ in own_turns(home, "woth")), key=lambda play: chance(game, play))
    worse, better = plays[0], plays[-1]
    assert planning.gains(game, {"a": worse, "b": better}, {"a": 0.51, "b": 0.5}, 0, EFFORT)["b"] > 0
    assert planning.gains(game, {"a": better, "b": worse}, {"a": 0.5, "b": 0.51}, 0, EFFORT)["b"] < 0


def test_the_work_is_bounded(home, monkeypatch):
    game, lines = find_game("woth"), []
    (first, side), (second, _) = islice(own_turns(home, "woth"), 2)
    monkeypatch.setattr(planning, "played_on", lambda game, play, side, line, _: lines.append(line) or (play, 9))
    monkeypatch.setattr(planning, "chance", lambda game, play: 0.5 + (0.1 * (-1) ** lines[-1] if play is second else 0))
    planning.gains(game, {"a": first, "b": second}, {"a": 0.5, "b": 0.5}, side, Effort(work=200, margin=0))
    assert len(lines) == 20
