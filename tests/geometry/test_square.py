from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from woth_tui.geometry.grid import Cells, bits, cells_of
from woth_tui.geometry.square import CELLS, CONTACT, TABLE, XY, between, gap2, ray, within

cells = st.sampled_from(CELLS)


def enters(a, b, cell):
    """Clip the segment to the cell's open square, in exact fractions."""
    low, high = Fraction(0), Fraction(1)
    for start, end, middle in zip(XY[a], XY[b], XY[cell], strict=True):
        if start == end:
            if start != middle:
                return False
            continue
        edges = sorted(Fraction(2 * (middle - start) + side, 2 * (end - start)) for side in (-1, 1))
        low, high = max(low, edges[0]), min(high, edges[1])
    return low < high


@settings(max_examples=100)
@given(cells, cells)
def test_a_line_crosses_every_cell_whose_inside_it_enters(a, b):
    crossed = {cell for cell in CELLS if enters(a, b, cell)} - {a}
    assert set(ray(a, b)) == crossed
    assert between(a, b) == bits(crossed - {b})


@given(cells, st.integers(0, 34))
def test_within_is_a_true_circle(cell, inches):
    assert list(cells_of(within(cell, inches))) == [other for other in CELLS if gap2(cell, other) <= inches**2]


def test_contact_is_the_eight_neighbours_and_does_not_wrap():
    assert [TABLE.names[cell] for cell in cells_of(CONTACT[TABLE.index["X1"]])] == ["W1", "W2", "X2"]
    assert CONTACT[TABLE.index["M12"]].bit_count() == 8


@given(st.sets(cells))
def test_cell_options_behave_as_the_list_they_stand_for(chosen):
    options, listed = Cells(bits(chosen), ("stay",)), ["stay", *sorted(chosen)]
    assert [options[n] for n in range(len(options))] == list(options) == listed
    assert [name for name in ("stay", "go", *range(-1, 600)) if name in options] == listed


def test_ways_are_told_in_words():
    assert TABLE.way(TABLE.index["C3"], TABLE.index["F7"]) == "5 inches south-east"
    assert TABLE.way(TABLE.index["C3"], TABLE.index["C2"]) == "1 inch north"
