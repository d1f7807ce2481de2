import gc
import os
import random

import pytest
from hypothesis import HealthCheck, settings

from tests import shortcuts
from woth_tui.storage.home import Home

pytest.register_assert_rewrite("tests.conformance", "tests.scripted")

os.environ.pop("NO_COLOR", None)  # snapshots are in full colour, whatever terminal the tests run in
os.environ.update(TERM="xterm-256color", COLORTERM="truecolor")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each program that a test starts would compile itself anew
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
if not os.environ.get("WOTH_NO_SHORTCUTS"):
    shortcuts.take()
# Textual makes so many small objects that, at the usual thresholds, collecting takes a quarter of a screen's test.
gc.set_threshold(100_000, 5, 10)


def pytest_collection_finish():
    gc.collect()
    gc.freeze()  # modules and tests stay to the end, so no collection need look at them again


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home, which is also the one that the command line finds."""
    monkeypatch.setenv("WOTH_HOME", str(tmp_path / "home"))
    return Home(tmp_path / "home")


@pytest.fixture(autouse=True)
def seeded_lobby(request, monkeypatch):
    """A server's games take their maps from their ids, and their dice from chance. A test always has the same."""
    chance = random.Random(request.node.nodeid)
    monkeypatch.setattr("woth_tui.lobby.lobby.new_key", lambda: chance.randbytes(6).hex())
    monkeypatch.setattr("woth_tui.lobby.lobby.fresh_seed", lambda: chance.getrandbits(128))
