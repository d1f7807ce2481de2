"""The keeper's rounds."""

from tests.lobby.people import begin, id_of, join
from woth_tui.club.keeper import Rounds, kept_by_players
from woth_tui.errors import FileError
from woth_tui.lobby.server_home import ServerHome


def test_a_chore_that_fails_stops_no_other_and_is_logged_once(caplog):
    def failing():
        raise FileError("the disk is full")

    done = []
    rounds = Rounds(failing, lambda: done.append(True))
    rounds.make()
    rounds.make()
    assert (len(done), caplog.text.count("the disk is full")) == (2, 1)


def test_under_a_stock_sshd_whoever_comes_in_catches_the_club_up(home):
    club = ServerHome(home)
    (match := begin(join(club, "ann"), join(club, "bob"))).resign(0)
    with kept_by_players(club):
        assert club.results.all()[id_of(match)].winner == 1
