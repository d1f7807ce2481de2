import pytest

pytest.register_assert_rewrite("tests.ssh.rig")

from tests.ssh.rig import Rig  # noqa: E402


@pytest.fixture
async def rig(tmp_path, monkeypatch):
    """A server for one test, which starts it."""
    rig = Rig(tmp_path)
    monkeypatch.setenv("HOME", str(rig.user))
    yield rig
    rig.stop()
    await rig.hang_up()
    assert "Traceback" not in rig.log


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    rig = Rig(tmp_path_factory.mktemp("server")).start("--open")
    yield rig
    rig.stop()


@pytest.fixture
async def server(running_server, monkeypatch):
    """A server that is open to all and shared between tests, which therefore use names of their own."""
    monkeypatch.setenv("HOME", str(running_server.user))
    yield running_server
    await running_server.hang_up()
    assert "Traceback" not in running_server.log
