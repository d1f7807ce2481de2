"""A round robin's table, and a season's champion."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from woth_tui.club.seasons.state import Fixture, State
from woth_tui.club.standings import DRAW_POINTS, WIN_POINTS

WIN, DRAW, LOSS, FORFEIT = "W", "D", "L", "F"
POINTS = {WIN: WIN_POINTS, DRAW: DRAW_POINTS, LOSS: 0, FORFEIT: 0}
TIE_BREAKS = ("head-to-head", "fewer forfeits", "more wins", "lot")
FORFEITS = ("unanswered", "unoffered", "left", "stalled")


@dataclass
class Place:
    player: int
    marks: list[str] = field(default_factory=list)  # one for each game, in the order of the rounds
    against: Counter[int] = field(default_factory=Counter)  # the points taken from each rival
    ahead_by: str = ""  # the tie-break that puts it above the next, who is level on points

    @property
    def points(self) -> int:
        return self.against.total()


def mark(fixture: Fixture, player: int) -> str:
    """How a decided fixture went for one of its players."""
    assert fixture.outcome
    if fixture.winner == player:
        return WIN
    if fixture.outcome.verdict == "draw":
        return DRAW
    return FORFEIT if fixture.outcome.cause in FORFEITS or fixture.winner is None else LOSS


def table(state: State) -> list[Place]:
    places = [Place(player) for player in range(len(state.names))]
    for fixture in state.fixtures.values():
        if fixture.outcome:
            for player, rival in (fixture.players, fixture.players[::-1]):
                places[player].marks.append(got := mark(fixture, player))
                places[player].against[rival] += POINTS[got]
    places.sort(key=lambda place: -place.points)
    return [place for _, level in groupby(places, lambda place: place.points) for place in _parted(list(level))]


def _parted(level: list[Place]) -> list[Place]:
    def breaks(place: Place) -> tuple[int, ...]:
        between = sum(place.against[other.player] for other in level)
        return -between, place.marks.count(FORFEIT), -place.marks.count(WIN), place.player

    ordered = sorted(level, key=breaks)
    for upper, lower in pairwise(ordered):
        compared = zip(TIE_BREAKS, breaks(upper), breaks(lower), strict=True)
        upper.ahead_by = next(name for name, first, second in compared if first != second)
    return ordered


def champion(state: State) -> int | None:
    """Nobody, until it has been played out, or if nobody who is left has earned it."""
    if state.season.cancelled or not state.finished:
        return None
    if state.knockout:
        return state.ties[-1][0].winner
    first = table(state)[0]
    return first.player if first.points else None
