"""Draw the README's pictures from the real program: `python -m tests.pictures`."""

import asyncio
import os
import re
import tempfile
from functools import partial
from pathlib import Path

from tests.lobby.people import begin, join, take
from tests.ui.harness import SMALL, new_match, running
from woth_tui.club.chat import Chat
from woth_tui.club.notice import NoticeBoard
from woth_tui.club.seasons.organising import start
from woth_tui.club.seasons.season import Terms
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table.timing import TIMINGS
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
        keep(pilot, game, f"woth play {game}")


async def draw_lobby(home):
    server_home = ServerHome(home)
    ann, bob, cat, dan, eve = (join(server_home, name) for name in ("ann", "bob", "cat", "dan", "eve"))
    server_home.organisers.appoint("dan")
    start(server_home, "dan", Terms("Winter Cup", "hex"), ["ann", "bob", "cat", "dan"])
    for first, second, game, timing in (
        (ann, bob, "woth", "by turns, 3 days a move"),
        (cat, ann, "deadwars", "by turns, 1 day a move"),
        (bob, eve, "hex", "no clock"),
    ):
        match = take(second, first.challenge(game, {}, second.name, timing=TIMINGS[timing]))
        for _ in range(40):
            match.choose(match.game.evaluator.best(match.play), match.number)
    begin(dan, ann).resign(0)
    cat.challenge("deadwars", {"mission": "carry"}, "ann", timing=TIMINGS["15 min each +10 s"])
    NoticeBoard(server_home).post("dan", "Club night is Thursday at eight.")
    for name, text in (("bob", "evening all"), ("cat", "ann, have you half an hour for Dead Wars?"), ("ann", "soon")):
        Chat(server_home).say(name, text)
    with server_home.present("bob"), server_home.present("cat"), server_home.present("dan"):
        async with running(ann.home, "lobby", lobby=ann, size=(120, 34)) as pilot:
            keep(pilot, "lobby", "ssh -p 2222 ann@your.host")


def keep(pilot, name, title):
    picture = pilot.app.export_screenshot(title=title)
    (FOLDER / f"{name}.svg").write_text(re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL))


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    os.environ.update(TERM="xterm-256color", COLORTERM="truecolor")
    with tempfile.TemporaryDirectory() as scratch:
        for game_id, scene in SCENES.items():
            asyncio.run(draw(Home(Path(scratch)), game_id, *scene))
        asyncio.run(draw_lobby(Home(Path(scratch))))
