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
from woth_tui.games import GAMES, find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.summary import list_saves
from woth_tui.storage.home import Home

RANDOM = ("random", "random")
ROUNDS = 7
GAMES_A_ROUND = {"woth": 200, "deadwars": 10, "hex": 10}


def chess_rate(seed):
    """Moves a CPU-second in random games. Only mate, stalemate and the 75-move rule end one, as they cost least."""
    pick, moves, started = random.Random(seed).choice, 0, time.process_time()
    for _ in range(40):
        board = chess.Board()
        while board.halfmove_clock < 150 and (legal := list(board.legal_moves)):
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
        rounds = [(*game_rates(home, game_id, seed), chess_rate(seed)) for seed in range(ROUNDS)]
        decisions, games, moves = map(statistics.median, zip(*rounds, strict=True))
        ratios = sorted(ours / theirs for ours, _, theirs in rounds)
        print(
            f"{game_id}: {decisions:,.0f} decisions and {games:,.0f} games a second; python-chess {moves:,.0f} moves; "
            f"{statistics.median(ratios):.2f}x (range {ratios[0]:.2f} to {ratios[-1]:.2f} in {ROUNDS} rounds)"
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
