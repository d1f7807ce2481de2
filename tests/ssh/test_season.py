"""A season survives its server."""

import shutil

import pytest

pytest.register_assert_rewrite("tests.ssh.killed_season")

from tests.ssh.killed_season import KilledSeason  # noqa: E402


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
async def test_a_season_of_six_loses_and_doubles_nothing_when_the_server_is_killed(rig):
    season = KilledSeason(rig, seed=1, kills=3)
    await season.play()
    season.check()
    assert season.kills == 3
