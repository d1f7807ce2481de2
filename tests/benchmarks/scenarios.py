"""The scenario generator at full size: `python -m tests.benchmarks.scenarios [SEEDS] [BATTLES]`.

Checks SEEDS scenarios of each size and variant with the separate checker, compares their dice with the exact odds,
times the generator, and lets the computer fight BATTLES of them to see if either side is favoured.
"""

import sys
import tempfile
import time
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from tests.games.hexbattle.generator.checker import faults
from tests.games.hexbattle.generator.helpers import EVERY_KIND, RULES, TABLE, as_file, faults_of, play_on, start
from woth_tui.ai.simulate import scored, simulate
from woth_tui.games.catalogue import find_game
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.sectors import dues
from woth_tui.storage.home import Home


def compare(what, values, exact):
    margin = 1.96 * stdev(values) / sqrt(len(values))
    print(f"{what}: {fmean(values):.4f} +- {margin:.4f} (n={len(values)}); exact {exact:.4f}")


def main(seeds=2000, battles=1000):
    broken, sectors, rivers, allowances = Counter(), [], [], []
    for number, options in enumerate(EVERY_KIND):
        began = time.process_time()
        made = [generate(RULES, seed, options) for seed in range(number * seeds, (number + 1) * seeds)]
        rate = seeds / (time.process_time() - began)
        found = Counter(fault for scenario in made for fault in faults(as_file(scenario)))
        found += Counter(
            fault for n in range(seeds // 10) for fault in faults_of(play_on(start(**options), number * seeds + n))
        )
        print(f"{options}: {rate:.0f} a CPU-second; broken rules: {dict(found) or 'none'}", flush=True)
        broken += found
        sectors += [dues(sector, TABLE)[0] for scenario in made for sector in scenario.sectors]
        rivers += [any(terrain.kind == "river" for terrain in scenario.terrain) for scenario in made]
        allowances += [scenario.allowance for scenario in made if options["vp"] == "6"]
    compare("Sectors with a river", [due.river for due in sectors], 1 / 6)
    compare("Sectors with no terrain", [not any(due) for due in sectors], 17 / 96)
    compare("Hills and forests in a sector", [sum(due[1:]) for due in sectors], 73 / 36)
    compare("Boards with a river", rivers, 31031 / 46656)
    compare("Units a side at 6 points", allowances, 15.5)
    if battles:
        with tempfile.TemporaryDirectory() as folder:
            tally = simulate(find_game("hex"), Home(Path(folder)), {}, ("normal", "normal"), battles, 1)
        print(f"North scored {scored(tally.p1_points, tally.games)}")
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
