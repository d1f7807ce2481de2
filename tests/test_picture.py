"""The one drawing of a board, on every grid and at every scale."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from woth_tui.game.picture import Picture
from woth_tui.game.view import Mark, Span, Tile
from woth_tui.geometry.hexes import BOARD
from woth_tui.geometry.square import TABLE

LAYOUTS = [grid.layout(scale) for grid in (TABLE, BOARD) for scale in grid.scales]
MARKS = [Mark("reach"), Mark("danger"), Mark("path"), Mark("struck"), Mark("fallen"), Mark("target", "1")]


def counter(layout):
    columns, rows = layout.scale.counter
    return Tile("open", "", ((Span("A" * columns, "p1-counter"),),) * rows, True)


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: str(layout.size))
def test_a_click_anywhere_on_a_counter_is_on_its_cell(layout):
    columns, rows = layout.scale.counter
    for cell, (left, top) in enumerate(layout.origins):
        assert {layout.cell_at(left + x, top + y) for x in range(columns) for y in range(rows)} == {cell}
    assert layout.cell_at(-1, 0) is layout.cell_at(0, layout.size.rows) is None


cells = st.integers(0, 30)
scenes = st.tuples(st.sets(cells), st.dictionaries(cells, st.sampled_from(MARKS)), st.integers(0, 2**30), cells)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.sampled_from(LAYOUTS), st.booleans(), st.lists(scenes, min_size=2, max_size=3))
def test_redrawing_what_changed_gives_the_same_as_drawing_afresh(layout, painted, series):
    kept = Picture(layout, painted, True)
    for figures, marks, threats, cursor in series:
        tiles = {cell: counter(layout) if cell in figures else Tile("open") for cell in range(len(layout.origins))}
        kept.update(tiles, marks, threats, cursor)
    fresh = Picture(layout, painted, True)
    fresh.update(tiles, marks, threats, cursor)
    assert kept.spots == fresh.spots


def test_a_tint_leaves_a_wall_s_glyph_alone_without_colour():
    layout = LAYOUTS[0]
    picture = Picture(layout, painted=False, half_blocks=False)
    tiles = dict.fromkeys(range(len(layout.origins)), Tile("open")) | {0: Tile("wall", "#")}
    picture.update(tiles, {1: Mark("reach")})
    assert "".join(character for character, _ in picture.spots[0][:6]) == "##+ . "
