"""A game that the program has never heard of needs one entry in the catalogue, and nothing else."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests import hilltop
from tests.conformance import Conformance
from tests.hilltop.game import GAME
from tests.terminal import ROOT
from tests.ui.harness import new_match, press, running, screen_text
from woth_tui.ai.hints import hints
from woth_tui.ai.simulate import simulate
from woth_tui.games.catalogue import GAMES, Listing


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(GAMES, "hilltop", Listing("Hilltop", "Run for the flag.", lambda: GAME))


class TestHilltop(Conformance):
    game_id = "hilltop"


def test_it_is_small():
    assert sum(len(path.read_text().splitlines()) for path in Path(hilltop.__file__).parent.glob("*.py")) < 200


async def test_it_is_played_on_the_battle_screen_to_its_result(home):
    async with running(home, "battle", match := new_match(home, "hilltop")) as pilot:
        assert "Who runs up to" in screen_text(pilot.app)
        await press(pilot, "tab enter ? q")
        assert match.record.history[-1].answer == "cy"
        while not match.play.result:
            await press(pilot, "enter")
        assert "Hilltop: the result" in screen_text(pilot.app)


def woth(*arguments, typed):
    """In a process of its own, as the commands read the catalogue when they are imported."""
    program = """
from tests.hilltop.game import GAME
from woth_tui.games.catalogue import GAMES, Listing
GAMES["hilltop"] = Listing("Hilltop", "", lambda: GAME)
from woth_tui.cli.main import main
main()"""
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, input=typed, capture_output=True, text=True, cwd=ROOT, check=True).stdout


def test_it_is_played_in_lines_and_resumed():
    last = woth("play", "hilltop", "--json", "--seed", "1", typed="cy\n").splitlines()[-1]
    assert "K1" in json.loads(last)["question"]["options"]
    assert "Cy runs to K1." in woth("resume", "--plain", typed="k1\n")


def test_hard_searches_it_and_beats_random(home):
    best, *others = hints(GAME, new_match(home, "hilltop", seed=3).play)
    assert 0 < others[-1].chance <= best.chance < 1
    assert simulate(GAME, home, {}, ("hard", "random"), 10, 1).p1_wins >= 9
