"""The monkey's long run: `python -m tests.benchmarks.monkey [INPUTS] [SEED]`. It starts on each screen in turn."""

import asyncio
import sys
import tempfile
import traceback
from itertools import cycle
from pathlib import Path

from tests.monkey import STARTS, Monkey

VISIT = 100  # inputs before it is put back on a fresh start


def main(inputs=20_000, seed=1):
    monkey, failures = Monkey(seed), 0
    with tempfile.TemporaryDirectory() as folder:
        for number, name in enumerate(cycle(STARTS)):
            if monkey.sent >= inputs:
                break
            try:
                asyncio.run(monkey.visit(Path(folder, str(number)), name, VISIT))
            except Exception:
                failures += 1
                monkey.unseen.clear()
                print(f"From {name}, after {list(monkey.story)[-3:]}:\n{traceback.format_exc(-4)}", flush=True)
    print(f"{monkey.sent} inputs, {monkey.answers} answers, {failures} crashes or answers given unseen")
    print("Inputs by screen:", ", ".join(f"{name} {count}" for name, count in monkey.met.most_common()))
    return failures


if __name__ == "__main__":
    sys.exit(1 if main(*map(int, sys.argv[1:])) else 0)
