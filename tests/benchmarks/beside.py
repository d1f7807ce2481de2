"""A game's speed beside another checkout's: `python -m tests.benchmarks.beside GAME FOLDER [ROUNDS]`.

For 1.0.0, fill FOLDER with `git archive 70b5217 | tar -x -C FOLDER`. The two take turns, each in a process of its own,
on the same seeds. Only what both have in common is used, so the other may be any release.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GAMES_A_ROUND = {"woth": 40, "deadwars": 3, "hex": 3}
MEASURES = ("a random decision", "a decision of normal's", "an evaluation")


def microseconds(game_id, home, seed):
    """Each position is evaluated once, in the order of play, after its game is over."""
    from woth_tui.ai.evaluation import chance
    from woth_tui.ai.players import PLAYERS
    from woth_tui.ai.simulate import new_play, play_out
    from woth_tui.engine.dice import Stream
    from woth_tui.engine.questions import Choice

    try:
        from woth_tui.games.catalogue import find_game
    except ImportError:  # where 1.0.0 had it
        from woth_tui.games import find_game

    game, found, positions = find_game(game_id), [], []
    evaluator, referee = getattr(game, "evaluator", game), getattr(game, "referee", game)
    options = game.settle(referee.rules(home.content), (home, home), {})
    seeds = range(seed * 100, seed * 100 + GAMES_A_ROUND[game_id])
    for seat in ("random", "normal"):
        started = time.process_time()
        played = [play_out(game, new_play(game, home, options, each), (seat, seat), each) for each in seeds]
        found.append((time.process_time() - started) / sum(outcome.decisions for outcome in played))
    for each in seeds[:10]:
        play, stream = new_play(game, home, options, each + 50), Stream(each)
        while (question := play.question) is not None:
            if not isinstance(question, Choice):
                play.roll(stream.dice(question))
                continue
            if evaluator.quiet(play) and referee.status(play.pos, play.rules).turn:
                positions.append(play.copy())
            play.choose(PLAYERS["normal"](game, play, stream))
    started = time.process_time()
    for play in positions:
        chance(game, play)
    return [1e6 * seconds for seconds in (*found, (time.process_time() - started) / len(positions))]


def serve(game_id):
    from woth_tui.storage.home import Home

    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for seed in sys.stdin:
            print(*microseconds(game_id, home, int(seed)), flush=True)


def main(game_id, other, rounds=5):
    def start(root):
        command, pipes = [sys.executable, "-P", __file__, game_id], {"stdin": -1, "stdout": -1, "text": True}
        return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(root)}, **pipes)

    def timed(program, seed):
        print(seed, file=program.stdin, flush=True)
        return [float(word) for word in program.stdout.readline().split()]

    with start(Path(__file__).parents[2]) as ours, start(other) as theirs:
        _, *pairs = [(timed(ours, seed), timed(theirs, seed)) for seed in range(int(rounds) + 1)]  # the first warms up
    for n, measure in enumerate(MEASURES):
        here, there = (statistics.median(pair[side][n] for pair in pairs) for side in (0, 1))
        ratio = statistics.median(old[n] / new[n] for new, old in pairs)
        print(f"{measure}: {here:.0f} µs against {there:.0f}; {ratio:.2f} times as fast")


if __name__ == "__main__":
    (main if sys.argv[2:] else serve)(*sys.argv[1:])
