"""Keys pressed on the real screen, against the questions that the rules asked: `python -m tests.benchmarks.keys`."""

import asyncio
import tempfile
from pathlib import Path

from tests.ui.harness import new_match, press, running
from woth_tui.games.catalogue import GAMES
from woth_tui.storage.home import Home

BATTLES = 10
ALL_AT_ONE = {"woth": "f", "hex": "v"}


async def keys_and_questions(home, game, seed, turns=99):
    """Takes the suggested answers one by one, but for "all at this one". Also says how many turns that took."""
    match = new_match(home, game, seed=seed)

    def status():
        return match.game.referee.status(match.play.pos, match.play.rules)

    while not status().turn:
        match.choose(match.game.evaluator.best(match.play), match.number)
    start, keys, played = len(match.record.history), 0, set()
    async with running(home, "battle", match) as pilot:
        while not match.play.result and status().turn <= turns:
            picker, number = pilot.app.screen.picker, match.number
            played.add(status().turn)
            key = ALL_AT_ONE.get(game)
            await press(pilot, key if key in picker.shortcuts() else "enter")
            keys += 1
            if match.number == number:  # a warning wants its word
                await press(pilot, "y")
                keys += 1
            assert match.number > number
    return keys, sum(entry.by == "p1" for entry in match.record.history[start:]), len(played)


if __name__ == "__main__":
    for game in GAMES:
        with tempfile.TemporaryDirectory() as scratch:
            home = Home(Path(scratch))
            runs = [asyncio.run(keys_and_questions(home, game, seed)) for seed in range(1, BATTLES + 1)]
            first = [asyncio.run(keys_and_questions(home, game, seed, 2)) for seed in range(1, BATTLES + 1)]
        for name, counts in (("whole battles", runs), ("first two turns", first)):
            keys, questions, turns = map(sum, zip(*counts, strict=True))
            print(f"{game}, {name}: {keys} keys, {questions} questions ({keys / questions:.0%}), {turns} turns")
