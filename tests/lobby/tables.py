"""Games with a timing, on a server whose time the test sets."""

from woth_tui.games.catalogue import find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.table.timing import UNTIMED, Timing

LIVE, SLOW = Timing(5, 5), Timing(days=3, by_turns=True)
KEY = "abc123"


class Time:
    def __init__(self, monkeypatch):
        self.now = 1_000_000.0
        monkeypatch.setattr("woth_tui.lobby.uptime.Uptime.now", lambda _: self.now)


def lay(server_home, timing=UNTIMED, game="woth", seed=1, key=KEY):
    """As the lobby does it: saved, and not yet opened."""
    seats = Seat("human", "ann"), Seat("human", "bob")
    match = Match.new(find_game(game), server_home.host, seats, None, seed, ("ann", "bob"), timing=timing)
    match.keep(server_home.games.path(key))


def move(match):
    match.choose(match.game.evaluator.best(match.play), match.number)


def play_until(match, wanted):
    match.refresh()
    while not wanted():
        move(match)
    return match


def status(match):
    return match.game.referee.status(match.play.pos, match.play.rules)


def to_the_turn_of(side, match):
    return play_until(match, lambda: status(match).turn and status(match).active == match.player == side)
