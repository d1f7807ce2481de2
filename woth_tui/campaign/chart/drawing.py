"""The one drawing of a campaign's map, at any size: ground, then roads, then signs. Its tones are those of a board."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product
from typing import NamedTuple

from woth_tui.campaign.chart.survey import Survey
from woth_tui.game.picture import Spot
from woth_tui.game.view import Line, Span
from woth_tui.text import cut

Place = tuple[int, int]  # a column and a row of characters

GROUNDS = {".": "open", "&": "forest", "^": "hill", "~": "water"}
FILLS = {glyph: f"{ground}/1/" for glyph, ground in GROUNDS.items()}
NARROWEST = 4  # columns to a hex, for a land to be shown whole
ROOMIER = 1.15  # how much wider than that it is drawn, if it cannot be
SPARSE = 6  # columns of map to each place, with which a land of few places is shown whole in less
EDGE = 5  # columns from the middle of a sign to the edge of a view, for it and its brackets
MARGIN = 3  # columns at each end, for half a sign
NAMED_FROM = 8  # columns of map to each place, for those that are known to have their names written
TITLES = ("The", "Old", "Sir", "Mr", "Mrs", "Miss", "Lord", "Lady", "King", "Queen", "Dame")
CHASER = "the nemesis"  # stands where a place's key would; no key has a space


class Paving(NamedTuple):
    """A road is a ribbon of `fill` where half blocks can shape it, and otherwise a row of dots."""

    dot: Spot
    fill: str


LATER, TRAIL = Paving((".", "ruler"), "rampart/0/"), Paving(("o", "p1"), "p1-base/0/")
NEXT = Paving((".", "bold"), "wall/0/")  # on from the place that is picked
OPEN, PICKED = Paving(("+", "bold"), "wall/0/"), Paving(("*", "path"), "open/0/cursor")


def width_for(survey: Survey, room: int) -> int:
    """The whole land if it can be read in that room; otherwise wider, to be looked along."""
    columns = len(survey.land.rows[0])
    needed = min(NARROWEST * columns, max(SPARSE * len(survey.places), 2.8 * columns))
    return room if room >= needed else round(needed * ROOMIER)


def _centre(rows: Sequence[str], width: int, height: int, column: int, row: int) -> tuple[float, float]:
    across = (width - 2 * MARGIN) / (len(rows[0]) - 0.5)
    return MARGIN + (column + row % 2 / 2) * across, (row + 0.5) * height / len(rows)


@lru_cache(maxsize=4)
def _halves(rows: tuple[str, ...], width: int, height: int) -> list[str]:
    """For each half of each character, the glyph of the hex whose centre is nearest."""
    columns, halves = len(rows[0]), []
    across = (width - 2 * MARGIN) / (columns - 0.5)
    for half in range(2 * height):
        down = (half + 0.5) * len(rows) / (2 * height) - 0.5
        beside = {max(int(down), 0), min(int(down) + 1, len(rows) - 1)}
        owners = []
        for x in range(width):
            found = []
            for row in beside:
                along = (x + 0.5 - MARGIN) / across - row % 2 / 2
                column = min(max(round(along), 0), columns - 1)
                found.append(((along - column) ** 2 + 0.75 * (down - row) ** 2, column, row))
            _, column, row = min(found)
            owners.append(rows[row][column])
        halves.append("".join(owners))
    return halves


def _between(start: Place, end: Place, apart: int) -> Iterator[Place]:
    """The points of a line, at most so many columns `apart`."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across) // apart, abs(down), 1)
    for step in range(1, steps):
        yield start[0] + round(across * step / steps), start[1] + round(down * step / steps)


def _room(left: int, y: int, length: int) -> set[Place]:
    return {(x, y) for x in range(left, left + length)}


def nickname(name: str) -> str:
    """Its shortest word, in ASCII as all letters on a map are: Gor Ear-Taker is Gor, and The Missing Link is Link."""
    words = [word for word in re.findall(r"[A-Z][A-Za-z'-]+", name) if word not in TITLES]
    return cut(min(words, key=len), 9) if words else "Foe"


class Drawing:
    """`painted` is for 256 colours, where ground is a background. A sign can be clicked, as `@place=KEY`."""

    def __init__(
        self,
        survey: Survey,
        width: int,
        height: int,
        painted: bool = False,
        half_blocks: bool = False,
        pins: bool = True,
    ) -> None:
        self.survey, self.width, self.height, self.pins = survey, width, height, pins
        self.painted, self.ribbons = painted, painted and half_blocks
        self.halves = _halves(survey.land.rows, width, height)
        self.signs: dict[str, tuple[Place, Span]] = {}  # with where each begins
        self._taken: set[Place] = set()
        shown = survey.places if painted else {*survey.walked, *survey.ahead}  # without colour, none can be faded
        for key in sorted(
            (key for key in survey.places if key in shown), key=lambda key: (key != survey.here, not survey.known(key))
        ):
            x, y = _centre(survey.land.rows, width, height, *survey.land.spots[key])
            self._put(key, (int(x), int(y)), survey.sign(key))
        if (behind := survey.chased_from) is not None:
            name = ("<" if behind < 0 else "") + nickname(survey.roster.grudge.name)
            self._put(CHASER, self._beside(survey.walked[max(behind, 0)], len(name)), Span(name, "p2-counter"))

    def _beside(self, key: str, length: int) -> Place:
        """Just over or under a place, where a sign so long hides least of the trail and the open roads."""
        survey, (x, y) = self.survey, self.middle(key)
        roads = [*pairwise(survey.walked), *((survey.here, road) for road in survey.near)]
        used = self._taken.union(*(_between(self.middle(start), self.middle(end), 1) for start, end in roads))
        rows = [row for row in (y - 1, y + 1, y - 2, y + 2) if 0 <= row < self.height]
        left = max(x - length // 2, 1)
        return x, min(rows, key=lambda row: len(_room(left, row, length) & used) + abs(row - y), default=y)

    def _put(self, key: str, at: Place, sign: Span) -> None:
        """On the nearest row where it touches no other."""
        left = max(min(at[0] - len(sign.text) // 2, self.width - len(sign.text) - 1), 1)
        rows = sorted(range(self.height), key=lambda y: abs(y - at[1]))
        y = next((y for y in rows if self._taken.isdisjoint(_room(left - 1, y, len(sign.text) + 2))), at[1])
        self.signs[key] = (left, y), sign
        self._taken |= _room(left, y, len(sign.text))

    def middle(self, key: str) -> Place:
        (left, y), sign = self.signs[key]
        return left + len(sign.text) // 2, y

    def left_for(self, key: str, room: int) -> int:
        """Where a narrower view begins: with the force a third of the way in, or less to show all the next places.

        It moves from there only as far as it must to show the sign with this key.
        """
        here, x = self.middle(self.survey.here)[0], self.middle(key)[0]
        farthest = max((self.middle(each)[0] for each in self.survey.near), default=here)
        left = min(max(here - room // 3, farthest + EDGE - room), here - EDGE)
        edge = EDGE if key == self.survey.here or key in self.survey.near else room // 4
        left = min(max(left, x + edge - room), x - edge)
        return max(min(left, self.width - room), 0)

    def rows(self, picked: str = "", way: Sequence[str] = (), left: int = 0, room: int | None = None) -> list[Line]:
        """With brackets round the sign that is picked, and the way to it lit."""
        room = min(room or self.width, self.width - left)
        ink: dict[Place, Spot] = {}
        paved: dict[Place, str] = {}  # by column and half row
        for (x, y), (to_x, to_y), paving in self._roads(way):
            if self.ribbons:
                half, to_half = 2 * y + int(to_y >= y), 2 * to_y + int(to_y <= y)
                paved |= dict.fromkeys(_between((x, half), (to_x, to_half), 1), paving.fill)
            else:
                ink |= dict.fromkeys(_between((x, y), (to_x, to_y), 2), paving.dot)
        ink |= self._names({*ink, *((x, half // 2) for x, half in paved)}, left, room)
        words = self._signs(picked, left, room)
        if not self.painted:  # so that a sign and a road are not one word
            ink |= {(x + step, y): (" ", "") for x, y in words for step in (-1, 1)}
        ink |= words
        return [self._row(y, range(left, left + room), ink, paved) for y in range(self.height)]

    def _roads(self, way: Sequence[str]) -> Iterator[tuple[Place, Place, Paving]]:
        """Those that matter most come last, to lie on top."""
        survey = self.survey
        for roads, paving in (
            (survey.roads, LATER),
            ([road for road in survey.roads if way and road[0] == way[-1] != survey.here], NEXT),
            (pairwise(survey.walked), TRAIL),
            ([(survey.here, key) for key in survey.near if survey.roster.stage == "road"], OPEN),
            (pairwise(way), PICKED),
        ):
            yield from ((self.middle(start), self.middle(end), paving) for start, end in roads)

    def _names(self, roads: set[Place], left: int, room: int) -> dict[Place, Spot]:
        """Under or over its sign, wherever that hides least of the roads."""
        survey = self.survey
        ink: dict[Place, Spot] = {}
        if self.width < NAMED_FROM * len(survey.places) and self.height < 20:
            return ink
        for key in dict.fromkeys((*survey.near, *survey.ends, *reversed(survey.walked))):
            (x, y), name = self.middle(key), survey.places[key].name.removeprefix("The ")
            if not name.isascii() or len(name) > room or not left + 2 <= x <= left + room - 2:
                continue
            wanted = (x - len(name) // 2, x + 2 - len(name), x - 1)
            starts = [max(min(start, left + room - len(name)), left) for start in wanted]
            rooms = {at: _room(at[0] - 1, at[1], len(name) + 2) for at in product(starts, (y + 1, y - 1))}
            free = [at for at in rooms if 0 <= at[1] < self.height and rooms[at].isdisjoint(self._taken | ink.keys())]
            if free:
                start, row = min(free, key=lambda at: len(rooms[at] & roads))
                if key not in survey.walked or rooms[start, row].isdisjoint(roads):
                    ink |= {(start + n, row): (letter, "label") for n, letter in enumerate(f" {name} ", -1)}
        return ink

    def _signs(self, picked: str, left: int, room: int) -> dict[Place, Spot]:
        """With `pins`, the end and the nemesis are never out of sight: they wait at the edge of the view."""
        ink: dict[Place, Spot] = {}
        right, always = left + room, (*self.survey.ends[:1], CHASER) if self.pins else ()
        for key in sorted(self.signs, key=lambda key: (key == picked, key == self.survey.here, key in always)):
            (x, y), (text, tone) = self.signs[key]
            if x < left or x + len(text) > right:
                if key not in always:
                    continue
                text = f"<{text.lstrip('<')}" if x < left else f"{text}>"
                x = left if x < left else right - len(text)
                rows = sorted(range(self.height), key=lambda row: abs(row - y))
                y = next((row for row in rows if self._taken.isdisjoint(_room(x - 1, row, len(text) + 2))), y)
            if key == picked:
                ink |= {(x - 1, y): ("[", "title"), (x + len(text), y): ("]", "title")}
                tone = f"{tone} pointed" if key not in (self.survey.here, CHASER) else tone
            ink |= {(x + n, y): (letter, f"{tone} @place={key}") for n, letter in enumerate(text)}
        return ink

    def _row(self, y: int, columns: range, ink: dict[Place, Spot], paved: dict[Place, str]) -> Line:
        spots = (self._spot(x, y, ink, paved) for x in columns)
        return tuple(Span("".join(c for c, _ in run), tone) for tone, run in groupby(spots, key=lambda spot: spot[1]))

    def _spot(self, x: int, y: int, ink: dict[Place, Spot], paved: dict[Place, str]) -> Spot:
        glyph = self.halves[2 * y + 1][x]
        under = f"on:{FILLS[glyph]} " if self.painted else ""
        if (x, y) in ink:
            return ink[x, y][0], under + ink[x, y][1]
        if self.ribbons:
            above, below = (paved.get((x, half), FILLS[self.halves[half][x]]) for half in (2 * y, 2 * y + 1))
            if above != below:
                return "▀", f"on:{below} ink:{above}"
            if (x, 2 * y) in paved:
                return " ", f"on:{below}"
        if glyph == ".":
            return " ", under.strip()
        clear = (x - 1, y) not in ink and (x + 1, y) not in ink  # so that a road stands out from the ground
        return glyph if clear and (x + 2 * y) % 4 == 0 else " ", under + GROUNDS[glyph]
