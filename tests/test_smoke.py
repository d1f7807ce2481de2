"""Each way in starts and works. `.ci/lowest` runs this on the lowest declared version of every dependency."""

import json
import subprocess
import sys

import pytest

from tests.ssh.rig import Rig
from tests.terminal import DOWN, RIGHT, ROOT, WOTH, Terminal

WITHOUT_FLOCK = """
import errno, fcntl, runpy

def flock(*arguments):
    raise OSError(errno.ENOSYS, "Function not implemented")

fcntl.flock = flock
runpy.run_module("woth_tui", run_name="__main__")
"""


def output(*command, typed=""):
    ran = subprocess.run(command, input=typed, capture_output=True, text=True, cwd=ROOT, timeout=120)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_the_menu_leads_to_a_battle(home):
    with Terminal(*WOTH) as terminal:
        terminal.wait("New game")
        terminal.send("\r")
        terminal.wait("Fight now")
        terminal.send(DOWN * 2 + "\r")
        terminal.wait("Set-up")
        terminal.wait("set up for me")
        terminal.send("?")
        terminal.wait("q back")
        terminal.send("\x03")
        terminal.ended()
        assert terminal.restored
    assert "W.O.T.H" in output(*WOTH, "saves")
    assert not (home.root / "crash.log").exists()


def test_a_changed_setting_is_kept(home):
    def open_settings(terminal):
        terminal.wait("Settings")
        rows = [row for row in terminal.text.splitlines() if row.strip()]
        first, wanted = (next(n for n, row in enumerate(rows) if word in row) for word in ("Learn to play", "Settings"))
        terminal.send(DOWN * (wanted - first) + "\r")
        terminal.wait("Theme")

    with Terminal(*WOTH) as terminal:
        open_settings(terminal)
        terminal.send(RIGHT)
        terminal.wait(lambda: home.settings.exists() and 'theme = "light"' in home.settings.read_text())
    with Terminal(*WOTH) as terminal:
        open_settings(terminal)
        terminal.wait("light")


def test_plain_play():
    assert "resigned" in output(*WOTH, "play", "hex", "--seed", "1", "--plain", typed="auto\nlook\nresign\n")


def test_a_game_is_saved_where_there_is_no_flock():
    played = output(sys.executable, "-c", WITHOUT_FLOCK, "play", "deadwars", "--seed", "1", "--json", typed="auto\n")
    resumed = output(*WOTH, "resume", "--json")
    assert json.loads(resumed)["question"] == json.loads(played.splitlines()[-1])["question"]


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    yield rig
    rig.stop()


async def test_the_server_shows_a_player_the_menu(rig):
    client = await rig.start("--open").login("ann")
    client.send("q")
    assert await client.ended() == 0
    await rig.hang_up()
