"""How a season stands, from its file and the record alone."""

from collections import Counter
from dataclasses import dataclass

from woth_tui.club.seasons.pairings import Pair, bracket, round_robin
from woth_tui.club.seasons.season import WON_BY, Ruling, Season
from woth_tui.lobby.results import Results

LAST_ROUNDS = ("final", "semi-final", "quarter-final")
DECIDER = "decider"


@dataclass(frozen=True)
class Fixture:
    key: str  # the id of its challenge, its game and its result
    round: int  # from 0
    players: Pair
    part: str  # which of a tie's games it is, if there are several
    deadline: int | None  # None until it opens
    outcome: Ruling | None

    @property
    def open(self) -> bool:
        return self.deadline is not None and self.outcome is None

    @property
    def winner(self) -> int | None:
        if self.outcome and self.outcome.verdict in WON_BY:
            return self.players[WON_BY.index(self.outcome.verdict)]
        return None


@dataclass(frozen=True)
class Tie:
    """Two places in a bracket. One is empty for a bye, after a double forfeit, or while an earlier tie goes on."""

    players: tuple[int | None, int | None]
    fixtures: tuple[Fixture, ...] = ()
    decided: bool = False
    winner: int | None = None

    def wins(self, player: int | None) -> int:
        return sum(fixture.winner == player for fixture in self.fixtures)

    @property
    def by_lot(self) -> bool:
        return bool(self.fixtures) and self.winner is not None and len(set(map(self.wins, self.players))) == 1


class State:
    def __init__(self, season_id: str, season: Season, record: Results) -> None:
        self.id, self.season, self.terms = season_id, season, season.terms
        self.record, self.results = record, record.all()
        self.left = {name for name in season.players if record.removals(name) > season.removals.get(name, 0)}
        self.names = season.players
        self.knockout = self.terms.kind == "knockout"
        self.ties: list[list[Tie]] = []
        self.rounds: list[list[Fixture]] = []
        if self.knockout:
            self._draw_bracket()
        else:
            for number, pairs in enumerate(round_robin(len(self.names), self.terms.twice)):
                self.rounds.append([self._fixture(number, pair) for pair in pairs])
        self.fixtures = {fixture.key: fixture for fixtures in self.rounds for fixture in fixtures}

    @property
    def finished(self) -> bool:
        return all(fixture.outcome for fixture in self.fixtures.values())

    @property
    def over(self) -> bool:
        return self.season.cancelled or self.finished

    @property
    def open(self) -> list[Fixture]:
        return [] if self.season.cancelled else [fixture for fixture in self.fixtures.values() if fixture.open]

    def ready(self, now: float) -> list[Fixture]:
        """Those that should open now. A game that runs past its deadline does not hold a round robin up."""
        found = []
        for fixtures in self.rounds:
            undecided = [fixture for fixture in fixtures if fixture.outcome is None]
            found += [fixture for fixture in undecided if fixture.deadline is None]
            if not self.knockout and any(f.deadline is None or f.deadline > now for f in undecided):
                break
        return found

    def round_name(self, number: int) -> str:
        to_come = len(self.rounds) - 1 - number
        return LAST_ROUNDS[to_come] if self.knockout and to_come < len(LAST_ROUNDS) else f"round {number + 1}"

    def stage(self, fixture: Fixture) -> str:
        return f"{self.round_name(fixture.round)} {fixture.part}".strip()

    def named(self, fixture: Fixture) -> tuple[str, str]:
        return self.names[fixture.players[0]], self.names[fixture.players[1]]

    def _fixture(self, number: int, players: Pair, part: str = "") -> Fixture:
        """Its id holds its players, so a pairing that a correction has changed is a new fixture."""
        key = f"{self.id}-{number + 1}-{players[0] + 1}v{players[1] + 1}{'d' if part == DECIDER else ''}"
        outcome = self.season.rulings.get(key)
        if outcome is None and (result := self.results.get(key)):
            outcome = Ruling("draw" if result.winner is None else WON_BY[result.winner], "played")
            if result.corrected_by:
                outcome = Ruling(outcome.verdict, "organiser", result.corrected_by)
        return Fixture(key, number, players, part, self.season.deadlines.get(key), outcome)

    def _draw_bracket(self) -> None:
        earlier = [Tie((place, None), decided=True, winner=place) for place in bracket(len(self.names))]
        lead: Counter[int] = Counter()  # how much more often each has begun a tie as p1 than as p2
        while len(earlier) > 1:
            earlier = [self._tie(*earlier[n : n + 2], lead=lead) for n in range(0, len(earlier), 2)]
            self.ties.append(earlier)
            self.rounds.append([fixture for tie in earlier for fixture in tie.fixtures])

    def _tie(self, *earlier: Tie, lead: Counter[int]) -> Tie:
        upper, lower = players = earlier[0].winner, earlier[1].winner
        if not all(tie.decided for tie in earlier):
            return Tie(players)
        if upper is None or lower is None:
            return Tie(players, decided=True, winner=lower if upper is None else upper)
        first, second = sorted((upper, lower), key=lambda player: (lead[player], player))
        lead.update({first: 1, second: -1})
        number, twice = len(self.rounds), self.terms.twice
        games = [self._fixture(number, (first, second), "leg 1" if twice else "")]
        if twice:
            games.append(self._fixture(number, (second, first), "leg 2"))
        if _level(games) and not all(map(_both_forfeit, games)):
            games.append(self._fixture(number, (second, first), DECIDER))
        tie = Tie(players, tuple(games))
        if not all(game.outcome for game in games):
            return tie
        if _level(games) and _both_forfeit(games[-1]):
            return Tie(players, tie.fixtures, decided=True)
        return Tie(players, tie.fixtures, decided=True, winner=max(sorted((upper, lower)), key=tie.wins))


def _level(games: list[Fixture]) -> bool:
    wins = Counter(game.winner for game in games)
    first, second = games[0].players
    return all(game.outcome for game in games) and wins[first] == wins[second]


def _both_forfeit(fixture: Fixture) -> bool:
    return fixture.outcome is not None and fixture.outcome.verdict == "neither"
