"""A finished game's dice, as a short program that checks them against the seed with no help from ours."""

from woth_tui.engine.dice import seal
from woth_tui.engine.questions import Roll
from woth_tui.match.answers import read_dice
from woth_tui.match.replay import Replay

PROGRAM = """\
# Copy this, and run it with Python 3. The hash stood at the top of the log
# from the start, so the seed, and with it every roll, was fixed by then.
from hashlib import blake2b, sha256

seed = "{seed}"
shown = "{shown}"
rolls = [  # each is the number of sides, and then the dice as they fell
{rolls}]

assert sha256(seed.encode()).hexdigest() == shown
for count, (sides, dice) in enumerate(rolls):
    digest = blake2b(f"{{seed}}:{{count}}".encode()).digest()
    number = int.from_bytes(digest, "big")
    assert dice == [number // sides**n % sides + 1 for n in range(len(dice))]
print(len(rolls), "rolls follow from the seed.")
"""


def audit_text(replay: Replay) -> str:
    """It holds only numbers and our own words, so nothing that an opponent typed is ever run."""
    rows = [
        f"    ({roll.sides}, {list(read_dice(entry.answer))}),  # {replay.when(number)}\n"
        for number, (play, entry) in enumerate(zip(replay.plays, replay.history[1:], strict=False), 1)
        if entry.by == "dice" and isinstance(roll := play.question, Roll)
    ]
    seed = replay.match.record.seed
    return PROGRAM.format(seed=seed, shown=seal(int(seed)), rolls="".join(rows))
