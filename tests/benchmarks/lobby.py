"""Opening the lobby of a big club, over SSH on loopback: `python -m tests.benchmarks.lobby`.

Every visit is a fresh process, and is timed to the last byte of the drawn lobby.
"""

import asyncio
import random
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import msgspec

from tests.benchmarks.server import Timed
from tests.lobby.people import begin, id_of, join
from tests.ssh.rig import MENU, Rig
from woth_tui.club.chat import KEPT, Chat
from woth_tui.club.notice import NoticeBoard
from woth_tui.club.seasons.organising import start
from woth_tui.club.seasons.season import Terms
from woth_tui.games.catalogue import GAMES
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.results import Result
from woth_tui.storage import files

PLAYERS, RESULTS, SAVES, GOING, ON, CHALLENGES, IN_SEASON = 500, 10_000, 5_000, 60, 79, 20, 32
VISITS, QUIET = 10, 0.5
DRAWN = "mute"  # the lobby has this word under its chat


def build(rig):
    """Returns the names. The first has games and a fixture, and so arrives in the lobby; the last has neither."""
    server_home, whim, games = rig.server_home, random.Random(1), list(GAMES)
    names = [f"player{number}" for number in range(PLAYERS)]
    for name in names:
        rig.lobby(name) if name in (names[0], names[-1]) else join(server_home, name)

    (finished := begin(*(Lobby(server_home, name) for name in names[1:3]))).resign(0)
    ended = int(time.time()) - RESULTS
    results = [
        Result(f"{number:012x}", whim.choice(games), tuple(whim.sample(names, 2)), whim.randrange(2), ended + number)
        for number in range(RESULTS)
    ]
    server_home.results.add(*results)
    for result in results[-SAVES:]:  # the lobby lists these from the record, so any finished save will do
        path = server_home.games.path(result.id)
        for copy in (path, files.previous_copy(path)):
            copy.hardlink_to(server_home.games.path(id_of(finished)))

    server_home.limits = msgspec.structs.replace(server_home.limits, finished=RESULTS)  # so that none is pruned
    for number in range(GOING):
        pair = names[0 if number < 5 else number + GOING], names[number + 1]
        match = begin(*(Lobby(server_home, name) for name in pair), games[number % len(games)])
        path, match.file = match.file.path, None
        for _ in range(60):
            if match.play.question:
                match.choose(match.game.evaluator.best(match.play), match.number)
        match.keep(path)
    for name in names[1 : CHALLENGES + 1]:
        Lobby(server_home, name).challenge(whim.choice(games), {})
    for name in names[:KEPT]:
        Chat(server_home).say(name, "Is anyone free for a game of something this evening?")
    server_home.organisers.appoint(names[1])
    start(server_home, names[1], Terms("Cup", "hex", twice=True), names[:IN_SEASON], seed=1)
    NoticeBoard(server_home).post(names[1], "Club night is Thursday at eight.")
    server_home.organisers.appoint(names[1], False)  # or everyone would arrive in the lobby, with no key to time
    return names


async def last_byte(client, words):
    await client.shows(words)
    while time.perf_counter() < client.last + QUIET:
        await asyncio.sleep(0.05)
    return client.last


async def by_key(rig, name, size):
    client = await rig.session(name, size=size, kind=Timed)
    await last_byte(client, MENU)
    pressed = time.perf_counter()
    client.send("\r")
    return client, await last_byte(client, DRAWN) - pressed


async def on_arrival(rig, name, size):
    began = time.perf_counter()
    client = await rig.session(name, size=size, kind=Timed)
    return client, await last_byte(client, DRAWN) - began


async def main(folder):
    rig = Rig(folder)
    names = build(rig)
    print(f"{PLAYERS} players, {RESULTS} results, {SAVES} finished saves, {GOING} games in play, {ON + 1} on")
    with ExitStack() as stack:
        for name in names[1 : ON + 1]:
            stack.enter_context(rig.server_home.present(name))
        stack.callback(rig.start("--open").stop)
        for size in ((80, 24), (140, 45)):
            for what, visit, name in (("Key to lobby", by_key, names[-1]), ("Connect to lobby", on_arrival, names[0])):
                seconds = []
                for _ in range(VISITS):
                    client, taken = await visit(rig, name, size)
                    seconds.append(taken)
                    client.send("\x11")
                    await client.ended()
                figures = f"median {median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"
                print(f"{what}, {size[0]}x{size[1]}: {figures}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
