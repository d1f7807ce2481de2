from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.hexbattle.field import AT
from woth_tui.geometry.arcs import FRONT, NORTH, ahead, arc, in_sight, sight_line
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import DISTANCE, HEXES, NEIGHBOURS, XY

cells = st.sampled_from(HEXES)


def test_facing_north_a_row_is_a_battle_line():
    around = {"F4": "front", "G4": "front", "F5": "left", "H5": "right", "F6": "rear", "G6": "rear"}
    assert {name: arc(AT["G5"], NORTH, AT[name]) for name in around} == around
    assert ahead(AT["G5"], NORTH) == AT["G3"]


@pytest.mark.parametrize(
    ("name", "expected"), [("H4", "right"), ("E4", "left"), ("H6", "right"), ("I3", "front"), ("J3", "right")]
)
def test_exactly_sixty_degrees_is_a_flank(name, expected):
    assert arc(AT["G5"], NORTH, AT[name]) == expected


@given(cells, st.integers(0, 5))
def test_front_hexes_are_the_neighbours_in_the_front_arc(cell, facing):
    assert FRONT[cell][facing] == bits(n for n in NEIGHBOURS[cell] if arc(cell, facing, n) == "front")


def test_along_a_hex_side_both_hexes_must_block():
    one, both = bits([AT["F4"]]), bits([AT["F4"], AT["G4"]])
    assert in_sight(AT["G5"], AT["G3"], one)
    assert not in_sight(AT["G5"], AT["G3"], both)
    assert in_sight(AT["A1"], AT["A3"], bits([AT["A2"]]))  # the other hex is off the board


def cuts(start, end, cell):
    """Whether the line passes through the inside of a hex, by clipping it exactly against the six sides."""
    (ax, ay), (bx, by), (cx, cy) = XY[start], XY[end], XY[cell]
    low, high = Fraction(0), Fraction(1)
    for nx, ny in ((2, 0), (-2, 0), (1, 3), (1, -3), (-1, 3), (-1, -3)):
        slack, rate = 2 - nx * (ax - cx) - ny * (ay - cy), nx * (bx - ax) + ny * (by - ay)
        if rate == 0 and slack <= 0:
            return False
        if rate:
            low, high = (low, min(high, Fraction(slack, rate))) if rate > 0 else (max(low, Fraction(slack, rate)), high)
    return low < high


@pytest.mark.parametrize("start", ["G5", "A1", "L8"])
def test_sight_is_blocked_by_exactly_the_hexes_it_crosses(start):
    for end in (cell for cell in HEXES if 0 < DISTANCE[AT[start]][cell] <= 6):
        near = (c for c in HEXES if c not in (AT[start], end) and DISTANCE[c][end] <= DISTANCE[AT[start]][end])
        single = {next(cells_of(spot)) for spot in sight_line(AT[start], end) if spot.bit_count() == 1}
        assert single == {cell for cell in near if cuts(AT[start], end, cell)}
        assert set(sight_line(AT[start], end)) == set(sight_line(end, AT[start]))
