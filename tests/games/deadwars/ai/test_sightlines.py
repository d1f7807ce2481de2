"""The short cuts that find sight, cover and reach for the whole table at once agree with the rules for one cell."""

import pytest

from tests.games.deadwars.table import RULES
from woth_tui.engine.dice import Stream
from woth_tui.games.deadwars.ai.sightlines import sightlines
from woth_tui.games.deadwars.generator.terrain import generate
from woth_tui.games.deadwars.rules.ground import Range, flood, ground
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import CELLS


@pytest.fixture(params=range(3))
def scene(request):
    """A table, with its corners and a few cells of each kind."""
    stream = Stream(request.param)
    table = ground(generate(stream.pick(list(RULES.places.values())), RULES.terrain, stream))
    kinds = (table.open, table.open, table.hard, table.soft)
    return table, [0, 23, 552, 575, *(stream.pick(list(cells_of(cells))) for cells in kinds)]


def test_sightlines_are_the_rules_for_every_pair(scene):
    table, viewers = scene
    for viewer in viewers:
        sight, seen = sightlines(table, viewer), [cell for cell in CELLS if table.sees(viewer, cell)]
        assert sight.seen == bits(seen)
        for cover, there in (("", sight.bare), ("soft", sight.soft), ("hard", sight.hard)):
            assert there == bits(cell for cell in seen if table.cover(viewer, cell) == cover)
        for cover, there in (("soft", sight.soft_from), ("hard", sight.hard_from)):
            assert there == bits(cell for cell in seen if table.cover(cell, viewer) == cover)


def test_a_range_is_what_a_flood_covers_in_whatever_order_it_is_asked(scene):
    table, starts = scene
    for start in starts:
        rings, walked = list(flood(table.exits, 1 << start, 45)), Range(table.exits, 1 << start)
        for inches in (2, 0, 17, 3, 10, 45, 24, 41):
            assert walked.within(inches) == sum(ring for length, ring in rings if length <= inches)
