"""Floors under the computer's play, and proof that a broken player falls through them.

They are far below the figures in docs/figures.md, so that a change of rules does not trip them.
"""

import pytest

from woth_tui.ai.players import PLAYERS
from woth_tui.ai.simulate import new_play, play_out
from woth_tui.games.catalogue import GAMES, find_game

# Against `easy`, a player must win so many games before it has failed to win so many. `easy` is the rival because
# even a reversed ranking is of plausible answers, and can beat `random`. W.O.T.H has the most luck in it.
RACES = {
    "normal": {"woth": (40, 27), "deadwars": (3, 3), "hex": (3, 3)},
    "hard": {"woth": (5, 6), "deadwars": (1, 2), "hex": (2, 2)},
}
each_game = pytest.mark.parametrize("game_id", GAMES)


def beats_easy(home, game_id, player):
    game, (to_win, to_lose) = find_game(game_id), RACES[player][game_id]
    options = game.settle(game.referee.rules(home.content), (home, home), {})
    won = played = 0
    while won < to_win and played - won < to_lose:
        side = played % 2
        seats = ("easy", player) if side else (player, "easy")
        won += play_out(game, new_play(game, home, options, played), seats, played).winner == side
        played += 1
    return won == to_win


@each_game
@pytest.mark.parametrize("player", RACES)
def test_it_beats_easy(home, game_id, player):
    assert beats_easy(home, game_id, player)


@each_game
def test_hard_playing_at_random_is_caught(home, game_id, monkeypatch):
    monkeypatch.setitem(PLAYERS, "hard", PLAYERS["random"])
    assert not beats_easy(home, game_id, "hard")


@each_game
def test_a_reversed_ranking_is_caught(home, game_id, monkeypatch):
    kind = type(find_game(game_id).evaluator)
    rank = find_game(game_id).evaluator.rank
    monkeypatch.setattr(kind, "rank", lambda _, play: rank(play)[::-1])
    monkeypatch.setattr(kind, "best", lambda evaluator, play: evaluator.rank(play)[0])
    assert not beats_easy(home, game_id, "normal")
