"""Tables and ratings. They are worked out from the record, and nothing of them is stored."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from woth_tui.lobby.results import Result, has_left
from woth_tui.text import fold

WIN_POINTS, DRAW_POINTS = 3, 1
FORM = 5  # of the latest games, to show
PROVISIONAL = 5  # a rating is so until it rests on this many games
# A newcomer's rating, and the points to one of openskill's. A lead then means about what it does in Elo's system.
START, SCALE = 1500, 30


def outcome(result: Result, side: int) -> str:
    return "D" if result.winner is None else "W" if result.winner == side else "L"


@dataclass(frozen=True, slots=True)
class Tally:
    outcomes: str = ""  # W, D or L for each game, the latest last

    @property
    def played(self) -> int:
        return len(self.outcomes)

    @property
    def won(self) -> int:
        return self.outcomes.count("W")

    @property
    def drawn(self) -> int:
        return self.outcomes.count("D")

    @property
    def lost(self) -> int:
        return self.outcomes.count("L")

    @property
    def points(self) -> int:
        return WIN_POINTS * self.won + DRAW_POINTS * self.drawn

    @property
    def form(self) -> str:
        return self.outcomes[-FORM:]


class Standing(NamedTuple):
    place: int  # shared by those whom nothing parts
    name: str
    tally: Tally


def table(results: Iterable[Result], game: str | None = None) -> list[Standing]:
    """By points, then wins, then fewer losses. A removed player has no row, but still counts for their opponents."""
    outcomes: dict[str, str] = defaultdict(str)
    for result in results:
        if game in (None, result.game):
            outcomes[result.players[0]] += outcome(result, 0)
            outcomes[result.players[1]] += outcome(result, 1)
    tallies = {name: Tally(letters) for name, letters in outcomes.items() if not has_left(name)}
    merit = {name: (-tally.points, -tally.won, tally.lost) for name, tally in tallies.items()}
    rows: list[Standing] = []
    for place, name in enumerate(sorted(tallies, key=lambda name: (merit[name], fold(name))), 1):
        level = rows and merit[rows[-1].name] == merit[name]
        rows.append(Standing(rows[-1].place if level else place, name, tallies[name]))
    return rows


def head_to_head(results: Iterable[Result], name: str, game: str | None = None) -> dict[str, Tally]:
    """How a player has done against each opponent, the most often met first."""
    outcomes: dict[str, str] = defaultdict(str)
    for result in results:
        if name in result.players and game in (None, result.game):
            side = result.players.index(name)
            outcomes[result.players[1 - side]] += outcome(result, side)
    rivals = sorted(outcomes, key=lambda rival: (-len(outcomes[rival]), fold(rival)))
    return {rival: Tally(outcomes[rival]) for rival in rivals}


class Rating(NamedTuple):
    mu: float
    sigma: float
    games: int = 0

    @property
    def number(self) -> int:
        return round(START + SCALE * (self.mu - _NEWCOMER.mu))

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL

    def __str__(self) -> str:
        return f"{self.number}?" if self.provisional else f"{self.number} "


Ratings = Mapping[tuple[str, str], Rating]  # by game and player
_NEWCOMER = Rating(25, 25 / 3)  # openskill's own
_rated: tuple[list[Result], Ratings] = [], {}  # the last that was worked out; replaced whole, as threads share it


def ratings(results: Iterable[Result]) -> Ratings:
    """Slow for a long record, so a screen calls it on a thread. If games have only been added, it carries on."""
    global _rated
    from openskill.models import BradleyTerryFull

    model, results, (done, known) = BradleyTerryFull(), list(results), _rated
    if results[: len(done)] != done:
        done, known = [], {}
    found = dict(known)
    for result in results[len(done) :]:
        keys = [(result.game, name) for name in result.players]
        before = [found.get(key, _NEWCOMER) for key in keys]
        ranks = [float(result.winner == 1), float(result.winner == 0)]  # the lower is the better
        after = model.rate([[model.rating(old.mu, old.sigma)] for old in before], ranks=ranks)
        for key, old, (new,) in zip(keys, before, after, strict=True):
            found[key] = Rating(new.mu, new.sigma, old.games + 1)
    _rated = results, found
    return found
