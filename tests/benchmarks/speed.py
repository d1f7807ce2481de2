"""How fast the engine, the simulator and the saves are. The wall-clock figures need a quiet machine."""

import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import chess
import click

from woth_tui.ai.simulate import simulate
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.summary import list_saves
from woth_tui.storage.home import Home

RANDOM = ("random", "random")
ROUNDS = 7
# python-chess as its users write it, and at its fastest: with no test for repetition or dead positions.
CHESS = {"whole rules": chess.Board.is_game_over, "fewest tests": lambda board: board.halfmove_clock >= 150}
GAMES_A_ROUND = {"woth": 200, "deadwars": 10, "hex": 10}


def chess_rate(seed, is_over):
    """Moves a CPU-second in random games."""
    pick, moves, started = random.Random(seed).choice, 0, time.process_time()
    for _ in range(25):
        board = chess.Board()
        while not is_over(board) and (legal := list(board.legal_moves)):
            board.push(pick(legal))
            moves += 1
    return moves / (time.process_time() - started)


def game_rates(home, game_id, seed):
    """Decisions and games a CPU-second, with set-up, events and the real dice."""
    started = time.process_time()
    tally = simulate(find_game(game_id), home, {}, RANDOM, GAMES_A_ROUND[game_id], seed)
    seconds = time.process_time() - started
    return tally.decisions / seconds, tally.games / seconds


def engine(home):
    """The rivals take turns, so that a busy machine slows them alike."""
    for game_id in GAMES:
        game_rates(home, game_id, -1)  # imports and caches
        ours, theirs = [], {name: [] for name in CHESS}
        for seed in range(ROUNDS):
            ours.append(game_rates(home, game_id, seed))
            for name, is_over in CHESS.items():
                theirs[name].append(chess_rate(seed, is_over))
        decisions, games = map(statistics.median, zip(*ours, strict=True))
        print(f"{game_id}: {decisions:,.0f} decisions and {games:,.0f} games a second")
        for name, moves in theirs.items():
            ratios = sorted(rates[0] / rate for rates, rate in zip(ours, moves, strict=True))
            print(
                f"  {statistics.median(ratios):.2f}x python-chess, {name} ({statistics.median(moves):,.0f} moves); "
                f"{ratios[0]:.2f}x to {ratios[-1]:.2f}x in {ROUNDS} rounds"
            )


def jobs(home):
    game = find_game("woth")
    simulate(game, home, {}, RANDOM, 1, 0)
    one, two = (simulate(game, home, {}, RANDOM, 4000, 1, count).seconds for count in (1, 2))
    print(f"4,000 games: {one:.1f} s with one job, {two:.1f} s with two; {one / two:.2f}x")


def long_battle(home):
    """The longest of ten hex battles between random players."""
    matches = [Match.new(find_game("hex"), home, (Seat("random"), Seat("random")), seed=seed) for seed in range(10)]
    for match in matches:
        match.run_computer()
    return max(matches, key=lambda match: len(match.record.history))


def saves(home):
    played = long_battle(home)
    answers = [entry.answer for entry in played.record.history if entry.by in ("p1", "p2")]
    match, times = Match.new(played.game, home, (Seat("human"), Seat("human")), seed=int(played.record.seed)), []
    for answer in answers[:-50]:
        match.answer(answer, match.number)
    match.keep_in(home)
    for answer in answers[-50:]:
        started = time.perf_counter()
        match.answer(answer, match.number)
        times.append(1000 * (time.perf_counter() - started))
    path = match.file.path
    print(
        f"The last 50 of {len(answers)} answers, each with its autosave ({path.stat().st_size // 1024} KiB): "
        f"median {statistics.median(times):.1f} ms, longest {max(times):.1f} ms"
    )
    for number in range(999):
        shutil.copy(path, path.with_stem(f"copy-{number}"))
    started = time.perf_counter()
    listed = list_saves(home.saves)
    print(f"Listing {sum(bool(save.summary) for save in listed)} such saves: {time.perf_counter() - started:.2f} s")


PARTS = {"engine": engine, "jobs": jobs, "saves": saves}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts):
    with tempfile.TemporaryDirectory() as folder:
        for part in parts or PARTS:
            PARTS[part](Home(Path(folder)))


if __name__ == "__main__":
    main()
