"""The server under load, on loopback: `python -m tests.benchmarks.server`. Needs Linux, for /proc.

Players are paired in games of all three kinds, each at a random point of its course. Every game gets a move a second,
which is one every two seconds for each player. A move is the Enter key, which takes the suggested answer. With the pace
set to instant a screen is silent but for moves, so a delay is measured to the last byte that a move caused.

With `--veterans`, that many of the players first play an hour's moves in a row of battles, as fast as they can.
"""

import argparse
import asyncio
import os
import random
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from tests.lobby.people import take
from tests.ssh.rig import LOBBY, Client, Rig, descendants, until
from woth_tui.games.catalogue import GAMES
from woth_tui.match.match import Match
from woth_tui.match.summary import Summary
from woth_tui.match.table.timing import TIMINGS, UNTIMED

LOST_AFTER = 5  # seconds
QUIET = 0.25  # seconds without output, after which a screen counts as drawn
SETTLING = 25  # seconds for news to fade and for clocks to start


class Head(msgspec.Struct):
    summary: Summary
    number: int


class Timed(Client):
    last = 0.0

    def data_received(self, data, datatype):
        self.last = time.perf_counter()
        self.output += data

    async def shows(self, words):
        """Searches the bytes, since fifty emulated terminals would load the machine more than the server does."""
        await until(lambda: words.encode() in self.output, lambda: self.text)
        self.output.clear()


@dataclass
class Tally:
    own: list = field(default_factory=list)
    opponent: list = field(default_factory=list)
    sent: int = 0
    answers: int = 0  # keys that moved the save on; the rest turn a card's page or pick a line's end
    lost: int = 0  # keys that neither moved the save on nor brought a question or a card
    unseen: int = 0  # moves that changed nothing on the opponent's screen


def head_of(path):
    return msgspec.json.decode(path.read_bytes(), type=Head)


def deal(rig, names, game, moves, whim, timing=UNTIMED):
    """A game wound on to a random point that leaves enough of it to play."""
    first, second = map(rig.lobby, names)
    path = take(second, first.challenge(game, {}, second.name, timing=timing)).file.path
    match = Match.open(path)
    match.file, course = None, [match.record]
    while not match.play.result:
        match.choose(match.game.evaluator.best(match.play), match.number)
        course.append(match.record)
    record = whim.choice(course[: max(len(course) - moves - 2, 1)])
    record.seen = (len(record.history),) * 2
    Match(match.game, record).keep(path)
    return path


async def arrive(rig, name, size):
    started = time.perf_counter()
    client = await rig.session(name, size=size, kind=Timed)
    await client.shows(LOBBY)
    return client, client.last - started


async def quiet(*clients, seconds=QUIET):
    since = time.perf_counter()
    await until(lambda: max(since, *(client.last for client in clients)) < time.perf_counter() - seconds)


async def sit_down(client):
    """At the game that heads the lobby's list."""
    client.output.clear()
    client.send("\x1b[H\r")
    await until(lambda: b"quit" in client.output or b" more" in client.output, lambda: client.text)


async def grow_old(rig, names, clients, options):
    """An hour's moves, through whole battles of each game in turn. Returns the number of battles."""
    moves, battles = 3600 / (options.every / 2), 0
    while moves > 0:
        path = rig.game(*names, options.games[battles % len(options.games)]).file.path
        await quiet(*clients, seconds=1)
        for client in clients:
            await sit_down(client)
        stuck = 0
        while not (before := head_of(path)).summary.over:
            mover = clients[before.summary.waiting]
            mover.send("y" if stuck and b"yes" in mover.output else "\r")
            mover.output.clear()
            await quiet(*clients, seconds=0.03 * (1 + stuck))
            stuck = stuck + 1 if head_of(path).number == before.number else 0
            assert stuck < 30, mover.text
            moves -= not stuck
        battles += 1
        await quiet(*clients, seconds=1)
        for client in clients:
            client.output.clear()
            client.send("q")
            await client.shows(LOBBY)
    return battles


async def resting(pids, seconds):
    """The share of a core that they use."""
    await asyncio.sleep(SETTLING)
    before = cpu_seconds(pids)
    await asyncio.sleep(seconds)
    return (cpu_seconds(pids) - before) / seconds


async def play(path, clients, start, moves, period, tally):
    now, key = head_of(path), "\r"
    for turn in range(moves):
        await asyncio.sleep(start + turn * period - time.perf_counter())
        if now.summary.over or time.perf_counter() > start + (moves + 5) * period:
            return
        before, mover, other = now, clients[now.summary.waiting], clients[1 - now.summary.waiting]
        mover.output.clear()
        sent = time.perf_counter()
        mover.send(key)
        await asyncio.sleep(period * 0.7)
        while (clock := time.perf_counter()) < sent + LOST_AFTER:
            if min(mover.last, other.last) > sent and max(mover.last, other.last) < clock - QUIET:
                break
            if mover.last > sent and b"yes" in mover.output:
                break
            await asyncio.sleep(0.05)
        now = head_of(path)
        tally.own.append(mover.last - sent if mover.last > sent else LOST_AFTER)
        key = "y" if now.number == before.number and b"yes" in mover.output else "\r"  # a risky move asks first
        if key == "\r":
            tally.sent += 1
            tally.lost += now.number == before.number and mover.last < sent
            tally.answers += now.number != before.number
            tally.unseen += other.last < sent
            tally.opponent += [other.last - sent] if other.last > sent else []


def cpu_seconds(pids):
    fields = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(row[11]) + int(row[12]) for row in fields) / os.sysconf("SC_CLK_TCK")


def proportional_mib(pid):
    rows = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(row.split()[1]) for row in rows if row.startswith("Pss:")) / 1024


def spread(seconds):
    """The 95% interval of the 95th percentile is by ranks."""
    ranked, count = sorted(seconds), len(seconds)
    margin = 1.96 * (0.95 * 0.05 / count) ** 0.5
    median, p95, low, high, worst = (
        round(1e3 * ranked[min(int(share * count), count - 1)])
        for share in (0.5, 0.95, 0.95 - margin, 0.95 + margin, 1)
    )
    return f"median {median} ms, p95 {p95} ms ({low}-{high}), worst {worst} ms"


async def measure(rig, options):
    whim, pairs, size = random.Random(1), options.players // 2, tuple(map(int, options.size.split("x")))
    period = options.every / 2
    moves = int(options.seconds / period)
    names = [(f"a{n}", f"b{n}") for n in range(pairs)]
    for pair in names:
        for name in pair:
            rig.lobby(name)
    rig.server_home.organisers.appoint("a0")  # in a club, everyone arrives in the lobby

    started = time.perf_counter()
    rig.start("--open", "--max-connections", str(options.players + 1))
    print(f"Listening (target 3 s) after {time.perf_counter() - started:.2f} s")
    (await rig.login("first", sees=LOBBY)).drop()
    print(f"First screen of all after {time.perf_counter() - started:.2f} s")
    arrivals = [[await arrive(rig, name, size) for name in pair] for pair in names]
    print(f"Connecting to first screen: {spread([waited for pair in arrivals for _, waited in pair])}")
    seated = [[client for client, _ in pair] for pair in arrivals]
    server, family = [rig.process.pid], descendants(rig.process.pid)
    print(f"CPU with everyone in the lobby (target 5%): {await resting(server + family, options.rest):.1%} of a core")

    old = options.veterans // 2
    battles = await asyncio.gather(*(grow_old(rig, names[n], seated[n], options) for n in range(old)))
    timing, dealing = TIMINGS[options.timing], -cpu_seconds(family)
    paths = [
        await asyncio.to_thread(deal, rig, names[n], options.games[n % len(options.games)], moves, whim, timing)
        for n in range(pairs)
    ]
    await asyncio.sleep(5)
    print(f"CPU for a game's beginning, in all the lobbies: {(dealing + cpu_seconds(family)) / pairs:.2f} s")
    for pair in seated:
        for client in pair:
            await sit_down(client)
    print(f"CPU with everyone at a board (target 5%): {await resting(server + family, options.rest):.1%} of a core")
    if timing.minutes:  # a ticking screen is never silent, so its delays cannot be measured
        return

    tally, start = Tally(), time.perf_counter()
    spent = -cpu_seconds(server), -cpu_seconds(family), -time.process_time()
    async with asyncio.TaskGroup() as group:
        for path, clients in zip(paths, seated, strict=True):
            group.create_task(play(path, clients, start + whim.random() * period, moves, period, tally))
    seconds = time.perf_counter() - start
    spent = spent[0] + cpu_seconds(server), spent[1] + cpu_seconds(family), spent[2] + time.process_time()
    memory = [proportional_mib(pid) for pid in server + family]

    each = [f"{cpu / tally.sent * 1e3:.1f} ms" for cpu in spent]
    print(f"{2 * pairs} players at {options.size}: {tally.sent} moves in {seconds:.0f} s")
    print(f"{tally.answers} moved the game on, and {tally.lost} did nothing")
    print(f"Key to own screen (target p95 100 ms): {spread(tally.own)}")
    print(f"Key to opponent's screen (target 250 ms): {spread(tally.opponent)}; {tally.unseen} changed nothing there")
    print(
        f"Proportional memory (target 30 MiB): {sum(memory) / (2 * pairs):.1f} MiB a player, server included; "
        f"the largest player's process {max(memory[2:]):.1f} MiB"
    )
    print(f"CPU for each move: {each[1]} in the players' processes, {each[0]} in the server, {each[2]} in the clients")
    if old:
        aged = sorted(memory[2:])[-2 * old :]
        print(f"After an hour's moves, in {min(battles)} battles or more: {aged[0]:.1f} to {aged[-1]:.1f} MiB")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=80)
    parser.add_argument("--veterans", type=int, default=0)
    parser.add_argument("--timing", choices=list(TIMINGS), default=str(UNTIMED))
    parser.add_argument("--rest", type=float, default=30, help="seconds over which idleness is measured")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--every", type=float, default=2, help="seconds between one player's moves")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--games", nargs="+", choices=list(GAMES), default=list(GAMES))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rig = Rig(Path(folder))
        os.environ["HOME"] = str(rig.user)
        try:
            asyncio.run(measure(rig, options))
        finally:
            rig.stop()


if __name__ == "__main__":
    main()
