"""A whole season of six, played by key presses through OpenSSH's client, while the server is killed again and again."""

import asyncio
import json
import os
import random
import signal
import time
from collections import Counter
from contextlib import suppress

from tests.club.seasons import NAMES, Cup
from tests.ssh.rig import LOBBY, MENU, PATIENCE, descendants, on_a_pty
from woth_tui.club.seasons.table import table
from woth_tui.ui.settings import Settings, save_settings

SIX = NAMES[:6]
UNHEEDED = 0.8  # seconds after which a key that changed nothing is pressed again
LOST = 15  # and after which a player whom a stray key has led astray connects again
DEEDS = ("> Offer it", "> Accept", "Resign for")
UP, HOME = "k", "\x1b[H"


def steps_of(server_home, key):
    """How far a fixture has come: 1 offered, 2 begun, 3 over."""
    offered = server_home.challenge_path(key).exists()  # first, as it goes once the game is there
    if server_home.games.holds(key):
        return 3 if server_home.games.read(key).over else 2
    return int(offered)


class KilledSeason:
    def __init__(self, rig, seed, kills):
        self.rig, self.server_home, self.dice = rig, rig.server_home, random.Random(seed)
        for name in SIX:
            save_settings(
                rig.lobby(name).home, Settings(pace="instant", theme="monochrome")
            )  # quicker to draw and read
        self.cup = Cup(self.server_home, 6, seed=seed)
        state = self.cup.state
        self.players = {key: state.named(fixture) for key, fixture in state.fixtures.items()}
        self.offerer = {key: self.dice.choice(pair) for key, pair in self.players.items()}
        self.loser = {key: self.dice.choice(pair) for key, pair in self.players.items()}
        # Each kill follows one of the keys that offer, accept or resign, within about the time that its writes take.
        self.kill_after = sorted(self.dice.sample(range(1, 3 * len(self.players) + 1), kills))
        self.deeds, self.kills, self.screens = set(), 0, {}
        self.reached, self.seeds, self.opened = Counter(), {}, {}
        self.doomed = asyncio.Event()

    async def play(self):
        while not self.cup.state.season.closed:
            self.rig.start("--open")
            commands = {name: self.rig.openssh(name) for name in SIX}  # each rewrites a file that all of them read
            players = [asyncio.create_task(self.player(*each)) for each in commands.items()]
            try:
                await self.until_doomed(players)
                await asyncio.sleep(self.dice.random() ** 2 * 0.3)
            finally:
                self.kill()
                for player in players:
                    player.cancel()
                await asyncio.gather(*players, return_exceptions=True)
            self.check_nothing_went_back(self.players)

    async def until_doomed(self, players):
        self.doomed.clear()
        progress, deadline = None, 0
        while not self.doomed.is_set():
            season = self.cup.state.season
            self.opened = season.deadlines
            if season.closed:
                return
            if progress != (progress := self.check_nothing_went_back(k for k in self.players if self.reached[k] < 3)):
                deadline = time.monotonic() + PATIENCE
            assert time.monotonic() < deadline, "\n".join(screen.text for screen in self.screens.values())
            for player in players:
                assert not player.done(), player.result()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.doomed.wait(), 0.1)
        self.kills += 1

    def kill(self):
        """The server that this started, and every process that it has."""
        server, self.rig.process = self.rig.process, None
        for pid in [server.pid, *descendants(server.pid)]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        server.communicate(timeout=PATIENCE)

    def check_nothing_went_back(self, keys):
        for key in keys:
            steps = steps_of(self.server_home, key)
            assert steps >= self.reached[key], key
            if steps >= 2 > self.reached[key]:
                self.seeds[key] = self.server_home.games.open(key).record.seed
            self.reached[key] = steps
        return self.reached.total()

    async def player(self, name, command):
        while True:
            async with on_a_pty(command, self.rig.environment) as ssh:
                self.screens[name] = ssh
                await self.press_keys(name, ssh)

    async def press_keys(self, name, ssh):
        """Read the screen and press a key, as a player would. The files say only when there is something to do."""
        seen, changed, pressed = "", time.monotonic(), 0
        while not ssh.closed:
            await asyncio.sleep(0.05)
            (fixture, deed), text, now = self.task_of(name), ssh.text, time.monotonic()
            if text != seen or not deed:
                changed = now
            if now - changed > LOST:
                return
            if (text != seen or now - pressed > UNHEEDED) and (key := next_key(text, deed)):
                ssh.send(key)
                pressed = now
                if any(words in text for words in DEEDS):
                    self.note_deed(fixture, deed)
            seen = text

    def task_of(self, name):
        for key, pair in self.players.items():
            if name in pair and self.reached[key] < 3:
                if key not in self.opened:
                    break
                offers = self.offerer[key] == name
                mine = (offers, not offers, self.loser[key] == name)[steps := self.reached[key]]
                return key, ("offer it", "see terms", "play")[steps] if mine else ""
        return "", ""

    def note_deed(self, fixture, deed):
        if deed:
            self.deeds.add((fixture, deed))
        if self.kill_after and len(self.deeds) >= self.kill_after[0] and not self.doomed.is_set():
            self.kill_after.pop(0)
            self.doomed.set()

    def check(self):
        lines = [json.loads(row) for row in self.server_home.results.path.read_text().splitlines()[1:]]
        assert sorted(line["id"] for line in lines) == sorted(self.players)
        assert {line["id"]: line["players"][1 - line["winner"]] for line in lines} == self.loser
        assert {key: self.server_home.games.open(key).record.seed for key in self.players} == self.seeds
        assert self.server_home.games.keys() == self.players.keys()
        state, lost = self.cup.state, Counter(self.loser.values())
        games = len(self.players) // 3
        assert {state.names[p.player]: p.points for p in table(state)} == {n: 3 * (games - lost[n]) for n in SIX}
        assert not state.season.rulings
        assert not list(self.server_home.root.glob("homes/*/crash.log"))


def next_key(text, deed):
    """`deed` is what Enter should say on this player's fixture, if there is anything for them to do."""
    if MENU in text:
        return "\r" if "> Lobby" in text else ""
    if LOBBY in text:
        return "" if not deed else "\r" if f"enter {deed}" in text else HOME
    if "> Offer it" in text or "> Accept" in text:
        return "\r" if deed and "Winter Cup" in text else ""
    if "Resign for" in text:
        return "y"
    if "Back to the game" in text:
        return "\r" if "> Resign" in text else UP
    if "the result" in text:
        return "q"
    return "m" if deed == "play" and "C chat" in text else ""
