"""The real program on a pty, beside a bare Textual app: `python -m tests.benchmarks.terminal [league]`."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median

from tests.terminal import LEFT, RIGHT, WOTH, Terminal
from woth_tui.campaign.store import list_campaigns
from woth_tui.games.catalogue import GAMES
from woth_tui.storage.home import Home
from woth_tui.ui.settings import Settings, save_settings

STARTS, KEYS, IDLE, BATTLES, WATCHED = 15, 60, 3, 60, 30
OPENING = 2  # seconds in which the screen is first drawn, which is no animation
TO_A_MOVE = {"woth": "a\ra", "deadwars": "as", "hex": "a"}  # from set-up to a choice of cell, with its preview
BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    presses = 0

    def compose(self):
        yield Static("New game")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"key {self.presses}")

Bare().run()
"""


def start_time(command, **env):
    began = time.perf_counter()
    with Terminal(*command, **env) as terminal:
        while b"New game" not in terminal.output:
            assert terminal.read(30)
        return time.perf_counter() - began


def drain(terminal, quiet):
    before = len(terminal.output)
    while terminal.read(quiet):
        pass
    return len(terminal.output) - before


def press(terminal, key):
    """Seconds to the last byte that a key causes, and how many there were."""
    before, began = len(terminal.output), time.perf_counter()
    terminal.send(key)
    assert terminal.read(5)
    ended = time.perf_counter()
    while terminal.read(0.08):
        ended = time.perf_counter()
    return ended - began, len(terminal.output) - before


def peak(terminal):
    """In MiB."""
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def league(folder):
    """Memory over one long sitting. Enter and `a`, in turn, get through every briefing, battle and aftermath."""
    new = (*WOTH, "campaign", "new", "woth-league", "--seed", "1", "--battles", str(BATTLES))
    subprocess.run(new, env=os.environ | {"WOTH_HOME": folder}, check=True, capture_output=True)
    campaign, peaks = list_campaigns(Home(Path(folder)))[0].campaign, {}
    with Terminal(*WOTH, "campaign", "play", WOTH_HOME=folder) as terminal:
        terminal.wait("to battle")
        for key in cycle("\ra"):
            campaign.refresh()
            if (fought := len(campaign.roster.log)) not in peaks:
                peaks[fought] = peak(terminal)
                if fought == 1 or fought % 10 == 0:
                    print(f"Peak memory after {fought} league battles: {peaks[fought]:.1f} MiB", flush=True)
            if fought == BATTLES:
                break
            assert terminal.process.poll() is None, terminal.output
            terminal.output = b""
            terminal.send(key)
            terminal.read(0.1)
            drain(terminal, 0.005)


def row(name, terminal):
    drain(terminal, 1)
    seconds, sizes = zip(*(press(terminal, (RIGHT, LEFT)[n // 3 % 2]) for n in range(KEYS)), strict=True)
    figures = f"{median(seconds) * 1000:.1f} ms | {median(sizes):.0f} | {max(sizes)} | {drain(terminal, IDLE)}"
    print(f"| {name} | {figures} | {peak(terminal):.0f} MiB |", flush=True)


def playback(game, folder):
    """The busiest second, in KiB, while the computer plays both sides for half a minute at the usual pace."""
    with Terminal(*WOTH, "play", game, "--seed", 1, "--p1", "normal", WOTH_HOME=folder) as terminal:
        terminal.wait("skip")
        sizes = []
        for _ in range(OPENING + WATCHED):
            before, end = len(terminal.output), time.monotonic() + 1
            while (left := end - time.monotonic()) > 0:
                terminal.read(left)
            sizes.append(len(terminal.output) - before)
    return max(sizes[OPENING:]) / 1024


def main(folder):
    bare = (sys.executable, "-c", BARE)
    starts = [(start_time(bare), start_time(WOTH, WOTH_HOME=folder)) for _ in range(STARTS)]
    theirs, ours = map(median, zip(*starts, strict=True))
    print(f"Start: bare {theirs * 1000:.0f} ms, menu {ours * 1000:.0f} ms, {ours / theirs:.2f}x\n")
    print("| Program | Key to screen | Bytes, median | Bytes, most | Bytes idle | Peak memory |\n" + "|---" * 6 + "|")
    with Terminal(*bare) as terminal:
        terminal.wait("New game")
        row("Bare Textual app", terminal)
    for game, listing in GAMES.items():
        with Terminal(*WOTH, "play", game, "--seed", 1, WOTH_HOME=folder) as terminal:
            terminal.wait("set up for me")
            for key in TO_A_MOVE[game]:
                terminal.send(key)
                drain(terminal, 1)
            row(listing.title, terminal)
    with tempfile.TemporaryDirectory() as unhurried:
        print("\nPlayback:", ", ".join(f"{game} {playback(game, unhurried):.1f} KiB/s" for game in GAMES))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        save_settings(Home(Path(scratch)), Settings(pace="instant"))
        (league if "league" in sys.argv else main)(scratch)
