"""Draw the README's pictures from the real program: `python -m tests.pictures`."""

import asyncio
import os
import re
import tempfile
from functools import partial
from pathlib import Path

from tests.ui.harness import SMALL, new_match, running
from woth_tui.storage.home import Home

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
# The window, the seed, the turn, and the step at which p1 is asked
SCENES = {
    "woth": (SMALL, 3, 3, "enrage"),
    "deadwars": ((140, 38), 8, 3, "declare"),
    "hex": ((180, 48), 8, 3, "orders"),
}


async def draw(home, game, size, seed, turn, tag):
    match = new_match(home, game, seed=seed)
    status = partial(match.game.referee.status, rules=match.play.rules)
    while (match.play.step.tag, match.player) != (tag, 0) or status(match.play.pos).turn < turn:
        match.choose(match.game.evaluator.best(match.play), match.number)
    async with running(home, "battle", match, size=size) as pilot:
        picture = pilot.app.export_screenshot(title=f"woth play {game}")
    (FOLDER / f"{game}.svg").write_text(re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL))


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    os.environ.update(TERM="xterm-256color", COLORTERM="truecolor")
    with tempfile.TemporaryDirectory() as scratch:
        for game_id, scene in SCENES.items():
            asyncio.run(draw(Home(Path(scratch)), game_id, *scene))
