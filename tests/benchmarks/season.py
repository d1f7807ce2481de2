"""Whole seasons of six through OpenSSH's client, with the server killed often. It fails if a result is lost."""

import asyncio
import tempfile
import time
from pathlib import Path

import click

from tests.ssh.killed_season import KilledSeason
from tests.ssh.rig import Rig


@click.command(help=__doc__)
@click.option("--seasons", default=3, show_default=True)
@click.option("--kills", default=15, show_default=True, type=click.IntRange(0, 45), help="In each season.")
@click.option("--seed", default=1, show_default=True)
def main(seasons, kills, seed):
    for number in range(seed, seed + seasons):
        with tempfile.TemporaryDirectory() as folder:
            began, rig = time.monotonic(), Rig(Path(folder))
            season = KilledSeason(rig, number, kills)
            asyncio.run(season.play())
            season.check()
            assert "Traceback" not in rig.log, rig.log
        took = time.monotonic() - began
        print(f"seed {number}: {len(season.players)} results, each once, after {season.kills} kills, in {took:.0f} s")


if __name__ == "__main__":
    main()
