import pytest

from tests.lobby.people import join
from woth_tui.lobby.server_home import ServerHome


@pytest.fixture
def server_home(home):
    return ServerHome(home)


@pytest.fixture
def ann(server_home):
    return join(server_home, "Ann")


@pytest.fixture
def bob(server_home):
    return join(server_home, "bob")


@pytest.fixture
def cat(server_home):
    return join(server_home, "cat")
