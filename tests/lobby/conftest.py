import pytest

from tests.lobby.people import join
from woth_tui.lobby.venue import Venue


@pytest.fixture
def venue(home):
    return Venue(home)


@pytest.fixture
def ann(venue):
    return join(venue, "Ann")


@pytest.fixture
def bob(venue):
    return join(venue, "bob")


@pytest.fixture
def cat(venue):
    return join(venue, "cat")
