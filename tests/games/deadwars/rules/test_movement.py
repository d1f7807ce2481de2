"""The bit-set flood against a plain search, one step at a time."""

import heapq
from math import hypot

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.games.deadwars.table import RULES, figure, position
from woth_tui.engine.dice import Stream
from woth_tui.games.deadwars.generator.terrain import generate
from woth_tui.games.deadwars.rules.movement import path, reach
from woth_tui.games.deadwars.rules.state import Activation
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import CELLS, CONTACT, TABLE, XY, at


def distances(walls, enemies, start):
    found, waiting = {}, [(0.0, start)]
    while waiting:
        length, cell = heapq.heappop(waiting)
        if cell in found:
            continue
        found[cell] = length
        for step in cells_of(CONTACT[cell]):
            (x, y), (nx, ny) = XY[cell], XY[step]
            leaves = any(CONTACT[enemy] >> cell & 1 and not CONTACT[enemy] >> step & 1 for enemy in enemies)
            if not ({step, at(x, ny), at(nx, y)} & walls or step in enemies or leaves):
                heapq.heappush(waiting, (length + hypot(nx - x, ny - y), step))
    return found


@given(st.integers(0, 10**9))
def test_reach_and_paths_agree_with_a_plain_search(seed):
    stream = Stream(seed)
    terrain = generate(RULES.places["ruins"], RULES.terrain, stream)
    walls = {cell for cell in CELLS if "".join(terrain)[cell] == "#"}
    start, *enemies = stream.shuffled(set(CELLS) - walls)[:7]
    figures = [figure("AA", TABLE.names[start]), *(figure("yy", TABLE.names[cell]) for cell in enemies)]
    pos, act = replace(position(*figures), terrain=terrain), Activation(0, "sp")
    far = distances(walls, enemies, start)
    for ap, band in enumerate(reach(pos, RULES, act, 6), 1):
        assert set(cells_of(band)) == {
            cell for cell, length in far.items() if 3 * ap - 3 + 1e-9 < length <= 3 * ap + 1e-9
        }
        if band:
            end = band.bit_length() - 1
            length, cells = path(pos, act, end, 3 * ap)
            steps = [(XY[a], XY[b]) for a, b in zip([start, *cells], cells, strict=False)]
            assert (
                abs(sum(hypot(a[0] - b[0], a[1] - b[1]) for a, b in steps) - far[end]) + abs(length - far[end]) < 1e-9
            )
