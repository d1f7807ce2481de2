import os

import pytest
from hypothesis import HealthCheck, settings

from woth_tui.storage.home import Home

pytest.register_assert_rewrite("tests.conformance", "tests.scripted")

os.environ.pop("NO_COLOR", None)  # snapshots are in full colour, whatever terminal the tests run in
os.environ.update(TERM="xterm-256color", COLORTERM="truecolor")
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home, which is also the one that the command line finds."""
    monkeypatch.setenv("WOTH_HOME", str(tmp_path / "home"))
    return Home(tmp_path / "home")
