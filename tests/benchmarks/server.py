"""The server under load, on loopback: `python -m tests.benchmarks.server`. Needs Linux, for /proc.

Players are paired in games of all three kinds, each at a random point of its course. Every game gets a move a second,
which is one every two seconds for each player. A move is the Enter key, which takes the suggested answer. With the pace
set to instant a screen is silent but for moves, so a delay is measured to the last byte that a move caused.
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

from tests.ssh.rig import LOBBY, Client, Rig, descendants, until
from woth_tui.games.catalogue import GAMES
from woth_tui.match.match import Match
from woth_tui.match.summary import Summary

LOST_AFTER = 5  # seconds
QUIET = 0.25  # seconds without output, after which a screen counts as drawn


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
    unseen: int = 0  # moves that changed nothing on the opponent's screen


def deal(rig, names, game, moves, whim):
    """A game wound on to a random point that leaves enough of it to play."""
    path = rig.game(*names, game).file.path
    match = Match.open(path)
    match.file, course = None, [match.record]
    while not match.play.result:
        match.choose(match.game.evaluator.best(match.play), match.number)
        course.append(match.record)
    record = whim.choice(course[: max(len(course) - moves - 2, 1)])
    record.seen = (len(record.history),) * 2
    Match(match.game, record).keep(path)
    return path


def answers_in(path):
    return sum(entry.by in ("p1", "p2") for entry in Match.open(path).record.history)


async def sit_down(rig, name, size):
    started = time.perf_counter()
    client = await rig.session(name, size=size, kind=Timed)
    await client.shows(LOBBY)
    waited = client.last - started
    client.send("\r")
    await client.shows("quit")
    return client, waited


async def play(path, clients, start, moves, period, tally):
    def head():
        return msgspec.json.decode(path.read_bytes(), type=Head)

    now, key = head(), "\r"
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
        now = head()
        tally.own.append(mover.last - sent if mover.last > sent else LOST_AFTER)
        key = "y" if now.number == before.number and b"yes" in mover.output else "\r"  # a risky move asks first
        if key == "\r":
            tally.sent += 1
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
    paths = [deal(rig, names[n], options.games[n % len(options.games)], moves, whim) for n in range(pairs)]
    recorded = -sum(map(answers_in, paths))

    started = time.perf_counter()
    rig.start("--open", "--max-connections", str(options.players + 1))
    print(f"Listening (target 3 s) after {time.perf_counter() - started:.2f} s")
    (await rig.login("first")).drop()
    print(f"First screen of all after {time.perf_counter() - started:.2f} s")
    seated = [[await sit_down(rig, name, size) for name in pair] for pair in names]
    print(f"Connecting to first screen: {spread([waited for pair in seated for _, waited in pair])}")

    await asyncio.sleep(5)  # for the last notes of who is away to fade
    server, family = [rig.process.pid], descendants(rig.process.pid)
    resting = -cpu_seconds(server + family)
    await asyncio.sleep(3)
    resting += cpu_seconds(server + family)

    tally, start = Tally(), time.perf_counter()
    spent = -cpu_seconds(server), -cpu_seconds(family), -time.process_time()
    async with asyncio.TaskGroup() as group:
        for path, pair in zip(paths, seated, strict=True):
            clients = [client for client, _ in pair]
            group.create_task(play(path, clients, start + whim.random() * period, moves, period, tally))
    seconds = time.perf_counter() - start
    spent = spent[0] + cpu_seconds(server), spent[1] + cpu_seconds(family), spent[2] + time.process_time()
    memory = [proportional_mib(pid) for pid in server + family]
    recorded += sum(map(answers_in, paths))

    each = [f"{cpu / tally.sent * 1e3:.1f} ms" for cpu in spent]
    print(f"{2 * pairs} players at {options.size}: {tally.sent} moves in {seconds:.0f} s, {tally.sent - recorded} lost")
    print(f"Key to own screen (target p95 100 ms): {spread(tally.own)}")
    print(f"Key to opponent's screen (target 250 ms): {spread(tally.opponent)}; {tally.unseen} changed nothing there")
    print(
        f"Proportional memory (target 30 MiB): {sum(memory) / (2 * pairs):.1f} MiB a player, server included; "
        f"the largest player's process {max(memory[2:]):.1f} MiB"
    )
    print(f"CPU for each move: {each[1]} in the players' processes, {each[0]} in the server, {each[2]} in the clients")
    print(f"CPU with everyone waiting: {resting / 3:.0%} of a core")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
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
