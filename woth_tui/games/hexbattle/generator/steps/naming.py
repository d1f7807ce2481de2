"""A name for a battle, from the chief feature of its map."""

from collections import defaultdict

from woth_tui.engine.dice import Stream
from woth_tui.games.hexbattle.generator.state import Draft
from woth_tui.games.hexbattle.generator.tables import Generator
from woth_tui.geometry.hexes import XY
from woth_tui.text import tidy_name

_PROMINENCE = {"bridge": 6.0, "ford": 6.0, "rampart": 5.0, "hill": 1.0, "forest": 1.0, "river": 0.0}


def name_for(pos: Draft, table: Generator) -> str:
    prominence: dict[str, float] = defaultdict(float, open=4)
    for terrain in pos.terrain:  # the middle matters most
        prominence[terrain.kind] += _PROMINENCE[terrain.kind] * (1 - abs(XY[terrain.cell][1] - 4) / 6)
    stream = Stream(pos.seed, "name")
    place = stream.pick(table.places[max(table.places, key=prominence.__getitem__)])
    if stream.random() < 0.3:
        return tidy_name(f"{place} of {stream.pick(table.names.after)}")
    return tidy_name(f"{stream.pick(table.names.before)} {place}")
