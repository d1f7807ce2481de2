"""A club with a season, for tests."""

from tests.lobby.people import join
from woth_tui.club.seasons import advance, due_fixtures, organising
from woth_tui.club.seasons.season import Terms, load
from woth_tui.club.seasons.state import State
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.results import Result

NAMES = ["ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", *(f"player{n}" for n in range(9, 34))]


class Cup:
    """Ann organises it, and plays in it."""

    def __init__(self, server_home, count=4, name="Winter Cup", game="woth", seed=1, **terms):
        self.server_home = server_home
        for player in NAMES[:count]:
            if not server_home.players.get(player):
                join(server_home, player)
        server_home.organisers.appoint("ann")
        self.id = organising.start(server_home, "ann", Terms(name, game, **terms), NAMES[:count], seed)

    @property
    def state(self):
        return State(self.id, load(self.server_home, self.id), self.server_home.results)

    def due(self, player=None):
        return [due for due in due_fixtures(self.server_home, player) if due.key.startswith(self.id)]

    def offer(self, due, side=0):
        Lobby(self.server_home, due.players[side]).offer(due.challenge(due.players[side]), due.key)

    def begin(self, due, side=0):
        self.offer(due, side)
        lobby = Lobby(self.server_home, due.players[1 - side])
        lobby.accept(due.key, {})
        return lobby.open(due.key)

    def end(self, due, winner):
        """Record a result without the trouble of a game."""
        self.server_home.results.add(Result(due.key, due.game, due.players, winner, 0))
        advance(self.server_home)

    def play_round(self, winner=lambda due: due.players.index(min(due.players))):
        for due in self.due():
            self.end(due, winner(due))

    def organise(self, act, *arguments, by="ann"):
        getattr(organising, act)(self.server_home, by, self.id, *arguments)

    def outcome(self, due):
        outcome = self.state.fixtures[due.key].outcome
        return outcome and (outcome.verdict, outcome.cause)
