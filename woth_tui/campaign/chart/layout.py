"""A land with a spot for every place. What the author has not placed is laid out from the roads, west to east."""

from itertools import product

from woth_tui.campaign.definition import Battle, Definition, Land
from woth_tui.engine.dice import Stream

COLUMNS, ROWS = 26, 9
STACKED = 5  # places, one above another
APART = 2  # columns, at the least, from one day's places to the next's
HEXES_TO_A_PATCH = 22


def exits(definition: Definition, key: str) -> list[str]:
    """The places that a place can lead to."""
    places = definition.places
    place = places[key]
    ways = [outcome.roads for outcome in place.outcomes.values()] if isinstance(place, Battle) else [place.roads]
    roads = [road for way in ways for road in way]
    if definition.clock and any(len(way) > 1 for way in ways):
        roads.append(definition.clock.then)
    return [road for road in dict.fromkeys(roads) if road in places and road != key]


def _depths(definition: Definition) -> dict[str, int]:
    """Each place comes after all that lead to it, but for those that it also leads back to."""
    roads = {key: exits(definition, key) for key in definition.places}
    depths, waiting = {definition.start: 0}, [definition.start]
    for key in waiting:
        for road in roads[key]:
            if road not in depths:
                depths[road] = depths[key] + 1
                waiting.append(road)
    depths |= {key: 0 for key in roads if key not in depths}
    beyond = {key: definition.onward([key]) for key in roads}
    one_way = [(key, road) for key in depths for road in roads[key] if key not in beyond[road]]
    while early := [(key, road) for key, road in one_way if depths[road] <= depths[key]]:
        for key, road in early:
            depths[road] = max(depths[road], depths[key] + 1)
    return depths


def _stacks(definition: Definition) -> list[list[str]]:
    depths = _depths(definition)
    days = ([key for key in depths if depths[key] == depth] for depth in sorted(set(depths.values())))
    return [day[n : n + STACKED] for day in days for n in range(0, len(day), STACKED)]


def _country(name: str, columns: int) -> list[str]:
    """Woods, hills and a river, the same for every playing of a story."""
    stream, cells = Stream(0, "country", name), [["."] * columns for _ in range(ROWS)]
    for patch in range(columns * ROWS // HEXES_TO_A_PATCH):
        x, y = stream.below(columns), stream.below(ROWS)
        for _ in range(6):
            cells[y][x] = "&^"[patch % 2]
            x, y = min(max(x + stream.below(3) - 1, 0), columns - 1), min(max(y + stream.below(3) - 1, 0), ROWS - 1)
    x = columns // 3 + stream.below(columns // 3)
    for y, row in enumerate(cells):
        row[x] = "~"
        x += y % 2 - stream.below(2)  # to one of the two hexes below
    return ["".join(row) for row in cells]


def land_of(definition: Definition) -> Land:
    """Its rows are all of one length."""
    given = definition.land
    spots, rows = (dict(given.spots), list(given.rows)) if given else ({}, [])
    columns = max(map(len, rows), default=COLUMNS)
    if spots.keys() < definition.places.keys():
        stacks = _stacks(definition)
        columns = max(columns, APART * len(stacks))
        rows = rows or _country(definition.name, columns)
        rows += [""] * (ROWS - len(rows))
        for number, stack in enumerate(stacks):
            column = round(number * (columns - 1) / max(len(stacks) - 1, 1))
            bend = (0, -1, 2, -2, 1)[number % 5] if len(stack) == 1 else 0  # so that no road hides another
            for n, key in enumerate(stack):
                if key not in spots:
                    wanted = column, (2 * n + 1) * len(rows) // (2 * len(stack)) + bend
                    spots[key] = _free_near(wanted, columns, len(rows), set(spots.values()))
    return Land(tuple(row.ljust(columns, ".") for row in rows), spots)


def _free_near(wanted: tuple[int, int], columns: int, rows: int, taken: set[tuple[int, int]]) -> tuple[int, int]:
    free = (spot for spot in product(range(columns), range(rows)) if spot not in taken)
    return min(free, key=lambda spot: 2 * abs(spot[0] - wanted[0]) + abs(spot[1] - wanted[1]), default=wanted)
