"""Scheduling, for every size of field, and whole seasons with any results."""

import random
from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from woth_tui.club.seasons.pairings import bracket, round_robin
from woth_tui.club.seasons.season import FEWEST, MOST, Act, Ruling, Season, Terms
from woth_tui.club.seasons.state import DECIDER, State
from woth_tui.club.seasons.table import champion, table
from woth_tui.game.view import plain
from woth_tui.ui.club.season_pictures import draw
from woth_tui.ui.typeset import width_of

SIZES = range(FEWEST, MOST + 1)


class NoRecord:
    def all(self):
        return {}

    def removals(self, name):
        return 0


def played_out(count, verdict_of, **terms):
    """Each state that a season passes through."""
    names = tuple(f"player-{n}" for n in range(count))
    season = Season(Terms("Cup", "woth", **terms), names, (Act("ann", 0, "started"),))
    while True:
        yield (state := State("s1", season, NoRecord()))
        if state.finished:
            return
        ready = state.ready(0)
        assert ready
        rulings = {fixture.key: Ruling(verdict_of(fixture), "played") for fixture in ready}
        season = replace(season, rulings=season.rulings | rulings)


def test_a_round_robin_has_each_pairing_once_with_fair_sides_and_byes():
    for count in SIZES:
        rounds = round_robin(count, twice=False)
        games = [pair for pairs in rounds for pair in pairs]
        assert sorted(tuple(sorted(pair)) for pair in games) == list(combinations(range(count), 2))
        assert len(rounds) == count - 1 + count % 2
        byes = Counter()
        for pairs in rounds:
            playing = [player for pair in pairs for player in pair]
            assert len(set(playing)) == len(playing) == count - count % 2
            byes.update(set(range(count)) - set(playing))
        assert byes == (Counter(range(count)) if count % 2 else Counter())
        for player in range(count):
            sides = [pair.index(player) for pair in games if player in pair]
            assert abs(sides.count(0) - sides.count(1)) <= 1
            assert sum(first == second for first, second in pairwise(sides)) <= 1


def test_twice_swaps_the_sides_of_every_pairing():
    for count in SIZES:
        games = [pair for pairs in round_robin(count, twice=True) for pair in pairs]
        assert sorted(games) == list(permutations(range(count), 2))


def test_a_bracket_holds_everyone_and_no_bye_meets_a_bye():
    for count in SIZES:
        places = bracket(count)
        assert sorted(place for place in places if place is not None) == list(range(count))
        assert len(places) in (4, 8, 16, 32) and count <= len(places) < 2 * count
        assert None not in places[::2]
        half = len(places) // 2
        assert abs(places[:half].count(None) - places[half:].count(None)) <= 1


@given(st.integers(FEWEST, MOST), st.booleans(), st.integers(0, 999))
def test_a_knockout_puts_out_all_but_one_whatever_the_results(count, twice, seed):
    dice = random.Random(seed)
    *_, state = played_out(count, lambda _: dice.choice(["p1", "p2", "draw"]), kind="knockout", twice=twice)
    ties = [tie for ties in state.ties for tie in ties if tie.fixtures]
    out = [player for tie in ties for player in tie.players if player != tie.winner]
    assert sorted([*out, champion(state)]) == list(range(count))
    assert all(tie.fixtures for ties in state.ties[1:] for tie in ties)  # byes are in the first round only
    assert len(state.fixtures) == sum(len(tie.fixtures) for tie in ties)  # no two share an id
    lead = Counter()
    for tie in ties:
        legs = [fixture for fixture in tie.fixtures if fixture.part != DECIDER]
        first, second = legs[0].players
        assert [leg.players for leg in legs] == [(first, second), (second, first)][: 1 + twice]
        assert lead[first] <= lead[second]
        lead.update({first: 1, second: -1})
        assert tie.wins(tie.winner) == max(map(tie.wins, tie.players))
        assert not tie.by_lot or (tie.fixtures[-1].part == DECIDER and tie.winner == min(tie.players))


@given(st.integers(FEWEST, MOST), st.sampled_from(["round robin", "knockout"]), st.booleans(), st.integers(0, 999))
def test_any_season_ends_and_can_be_drawn(count, kind, twice, seed):
    dice, count = random.Random(seed), count if kind == "knockout" else min(count, 12)
    states = [*played_out(count, lambda _: dice.choice(["p1", "p2", "draw", "neither"]), kind=kind, twice=twice)]
    for state in (dice.choice(states), states[-1]):
        picture = draw(state, "player-1", (78, dice.choice([10, 70])))
        assert max(map(width_of, picture.rows)) <= 78
        assert all((f.round, player) in picture.spots for f in state.fixtures.values() for player in f.players)
        assert "player-2" in "".join(map(plain, picture.rows))
    if kind == "round robin":
        verdicts = Counter(fixture.outcome.verdict for fixture in state.fixtures.values())
        points = [place.points for place in table(state)]
        assert sum(points) == 3 * (verdicts["p1"] + verdicts["p2"]) + 2 * verdicts["draw"]
        assert points == sorted(points, reverse=True)


@pytest.mark.parametrize(
    ("wins", "forfeited", "pair", "reason"),
    [
        ("3>2 2>0 2>1 3>0 1>3 4>0 4>1 4>2 4>3 0>1", "", [3, 2], "head-to-head"),
        ("3>0 2>1 4>2 4>0 4>1 4>3 0>1 0>2", "1x3", [2, 3], "fewer forfeits"),
        ("3>0 1>3 4>3 4>0 4>1", "", [3, 2], "more wins"),
        ("", "", [0, 1], "lot"),
    ],
)
def test_tie_breaks(wins, forfeited, pair, reason):
    def verdict(fixture):
        first, second = fixture.players
        if forfeited in (f"{first}x{second}", f"{second}x{first}"):
            return "neither"
        return "p1" if f"{first}>{second}" in wins else "p2" if f"{second}>{first}" in wins else "draw"

    *_, state = played_out(5, verdict)
    places = table(state)
    at = [place.player for place in places].index(pair[0])
    assert (places[at + 1].player, places[at].ahead_by) == (pair[1], reason)
    assert places[at].points == places[at + 1].points
