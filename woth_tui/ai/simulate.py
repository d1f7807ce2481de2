"""Many games between computer seats. Each game has its own seed, so the number of processes changes nothing."""

import signal
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from math import sqrt
from multiprocessing import Pool
from typing import Any, TypeVar

from woth_tui.ai.players import PLAYERS
from woth_tui.engine.dice import Stream, derive, throw
from woth_tui.engine.questions import Choice, Roll
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.referee import Request
from woth_tui.storage.home import Home

T = TypeVar("T")
_task: Callable[[int], Any]  # set once in each worker process, so that its caches last from game to game


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    first: int | None  # who had the first turn
    turns: int
    decisions: int


def play_out(game: AnyGame, play: AnyPlay, seats: tuple[str, str], seed: int) -> Outcome:
    """Finish a game with no history and no saving. Its events stay on `play`."""
    players, whim = [PLAYERS[seat] for seat in seats], Stream(seed, "whim")
    rolls = decisions = 0
    first = None
    while (question := play.question) is not None:
        if type(question) is Roll:
            play.roll(throw(seed, rolls, question))
            rolls += 1
        elif isinstance(question, Choice):
            if first is None and (status := game.referee.status(play.pos, play.rules)).turn:
                first = status.active
            decisions += not question.continues
            play.choose(players[question.player](game, play, whim))
    assert play.result is not None
    return Outcome(play.result.winner, first, game.referee.status(play.pos, play.rules).turn, decisions)


def new_play(game: AnyGame, home: Home, options: Mapping[str, str], seed: int) -> AnyPlay:
    """A fresh game from settled options."""
    rules = game.rules_for(home.content, options)
    return game.start(rules, game.referee.setup(rules, Request(options, derive(seed, "setup"), (home, home))))


def _adopt(task: Callable[[int], Any]) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles ctrl+c


def _run(number: int) -> Any:
    return _task(number)


def spread(task: Callable[[int], T], count: int, jobs: int) -> Iterator[T]:
    """`task(0)` to `task(count - 1)`, in order, over several processes. The task must pickle."""
    if min(jobs, count) <= 1:
        yield from map(task, range(count))
        return
    with Pool(min(jobs, count), _adopt, (task,)) as pool:
        yield from pool.imap(_run, range(count), chunksize=max(1, min(20, count // (jobs * 25))))


def _one_game(
    game: AnyGame, home: Home, options: Mapping[str, str], seats: tuple[str, str], seed: int, number: int
) -> Outcome:
    own_seed = derive(seed, "game", number)
    return play_out(game, new_play(game, home, options, own_seed), seats, own_seed)


def interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Draws only narrow the true one, so it errs on the wide side."""
    z2 = 1.96**2
    middle = (score + z2 / (2 * games)) / (1 + z2 / games)
    half = sqrt(z2 * (score * (1 - score) / games + z2 / (4 * games**2))) / (1 + z2 / games)
    return max(0.0, middle - half), min(1.0, middle + half)


def scored(points: float, games: int) -> str:
    """A score as every report gives it, a draw being half a point."""
    low, high = interval(points / games, games)
    return f"{points / games:.1%} (95% interval {low:.1%} to {high:.1%}, n={games})"


@dataclass
class Tally:
    games: int = 0
    p1_wins: int = 0
    p2_wins: int = 0
    draws: int = 0
    first_player_wins: int = 0
    turns: int = 0
    decisions: int = 0
    seconds: float = 0.0

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.p1_wins += outcome.winner == 0
        self.p2_wins += outcome.winner == 1
        self.draws += outcome.winner is None
        self.first_player_wins += outcome.winner is not None and outcome.winner == outcome.first
        self.turns += outcome.turns
        self.decisions += outcome.decisions

    @property
    def p1_points(self) -> float:
        return self.p1_wins + self.draws / 2


def simulate(
    game: AnyGame,
    home: Home,
    given: Mapping[str, str],
    seats: tuple[str, str],
    games: int,
    seed: int,
    jobs: int = 1,
    progress: Callable[[], object] = lambda: None,
) -> Tally:
    options = game.settle(game.referee.rules(home.content), (home, home), given)
    tally, started = Tally(), time.perf_counter()
    for outcome in spread(partial(_one_game, game, home, options, seats, seed), games, jobs):
        tally.add(outcome)
        progress()
    tally.seconds = time.perf_counter() - started
    return tally
