"""No screen tells a remote player where the host keeps things, even about a file that is damaged."""

import pytest

from tests.ui.harness import LARGE, press, running, screen_text
from woth_tui.lobby.server_home import ServerHome


@pytest.mark.parametrize(
    ("route", "file", "keys"),
    [
        ("saves", "saves/broken.json", "enter enter v"),
        ("warbands", "warbands/broken.json", "e enter v"),
        ("councils", "councils/broken.json", "e enter v"),
        ("scenarios", "scenarios/broken.json", "e enter x"),
        ("campaigns", "rosters/broken/roster.json", "enter"),
    ],
)
async def test_a_damaged_file_is_named_without_its_folder(home, tmp_path, route, file, keys):
    theirs = ServerHome(home).home("ann")
    (path := theirs.root / file).parent.mkdir(parents=True)
    path.write_text("{")
    async with running(theirs, route, size=LARGE) as pilot:
        for key in ("home", *keys.split()):
            await press(pilot, key)
            text = "".join(screen_text(pilot.app).replace("│", "").split())
            assert path.name in text and "/ann/" not in text and tmp_path.name not in text
