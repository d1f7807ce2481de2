"""A table's terrain as sets of cells, and what follows from it alone: sight, cover and shortest paths."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import sqrt

from woth_tui.games.deadwars.rules.state import Edge
from woth_tui.geometry.square import BIT, CELLS, CONTACT, EVERYWHERE, SIZE, between, rectangle

WALL, HARD, SOFT, OPEN = "#=~."
CENTRE = rectangle(SIZE // 2 - 1, SIZE // 2 - 1, 2, 2)
OPPOSITE: dict[Edge, Edge] = {"north": "south", "south": "north", "west": "east", "east": "west"}
HEADINGS = ((1, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1))
OFFSETS = tuple(dx + dy * SIZE for dx, dy in HEADINGS)
# Every length that a path can have, shortest first, with its straight and its diagonal steps.
_LENGTHS = sorted((a + b * sqrt(2), a, b) for a, b in product(range(121), range(85)) if 0 < a + b * sqrt(2) <= 120)

_AREA = len(CELLS)
_DIGITS = [str.maketrans(WALL + HARD + SOFT + OPEN, digits) for digits in ("1000", "0100", "0010")]

Exits = tuple[int, ...]  # for each heading, the cells from which a step that way is allowed


def before(cells: int, offset: int) -> int:
    """The cells from which one step leads into these. It wraps at the table's sides, which `Exits` rule out."""
    return cells >> offset if offset > 0 else cells << -offset


def straight(exits: Sequence[int], cells: int) -> int:
    return (cells & exits[0]) << 1 | (cells & exits[1]) << SIZE | (cells & exits[4]) >> 1 | (cells & exits[5]) >> SIZE


def diagonal(exits: Sequence[int], cells: int) -> int:
    south = (cells & exits[2]) << SIZE + 1 | (cells & exits[3]) << SIZE - 1
    return south | (cells & exits[6]) >> SIZE + 1 | (cells & exits[7]) >> SIZE - 1


def flood(exits: Exits, start: int, inches: float) -> Iterator[tuple[float, int]]:
    """Each distance from a set of cells, rising, with the cells whose shortest path is that long."""
    yield 0, start
    unseen = EVERYWHERE ^ start
    waiting = {(1, 0): straight(exits, start), (0, 1): diagonal(exits, start)}
    for length, a, b in _LENGTHS:
        if length > inches or not waiting:
            return
        if ring := waiting.pop((a, b), 0) & unseen:
            unseen ^= ring
            waiting[a + 1, b] = waiting.get((a + 1, b), 0) | straight(exits, ring)
            waiting[a, b + 1] = waiting.get((a, b + 1), 0) | diagonal(exits, ring)
            yield length, ring


class Range:
    """The cells within any whole number of inches of a start: what `flood` finds, in far fewer operations.

    Copies of the table lie end to end in one number, and copy `d` holds the cells reached with `d` diagonal steps,
    so that one step is taken along every path at once.
    """

    def __init__(self, exits: Exits, start: int) -> None:
        self.exits, self.start = exits, start
        self.steps = [start]  # after at most 0, 1, 2... steps; enough for a path of as many inches

    def within(self, inches: int) -> int:
        """Ask for the longest first, which does the work for the rest."""
        if inches >= len(self.steps):
            self._walk(inches)
        found, steps = 0, self.steps
        for count, shift in _longest_paths(inches):
            found |= steps[count] >> shift
        return found & EVERYWHERE

    def _walk(self, inches: int) -> None:
        copies = int((inches - 1) / sqrt(2)) + 1  # from which there is still a step to take
        exits = (
            [int.from_bytes(each.to_bytes(_AREA // 8) * copies) for each in self.exits] if copies > 1 else self.exits
        )
        cells = self.start
        self.steps = [cells]
        for short_enough in _short_enough(inches):
            cells = (cells | straight(exits, cells) | diagonal(exits, cells) << _AREA) & short_enough
            self.steps.append(cells)


def _most_diagonals(inches: int, steps: int) -> int:
    return min(steps, int((inches - steps) / (sqrt(2) - 1)))


@lru_cache(maxsize=128)
def _short_enough(inches: int) -> list[int]:
    """For 1, 2, 3... steps, the copies of the table whose paths are no longer than this."""
    return [(1 << _AREA * (_most_diagonals(inches, steps) + 1)) - 1 for steps in range(1, inches + 1)]


@lru_cache(maxsize=128)
def _longest_paths(inches: int) -> list[tuple[int, int]]:
    """For each number of diagonals, the most steps that fit in these inches, and where that copy begins."""
    return [(int(inches - d * (sqrt(2) - 1)), d * _AREA) for d in range(int(inches / sqrt(2)) + 1)]


class Ground:
    def __init__(self, terrain: tuple[str, ...]) -> None:
        cells = "".join(terrain)[::-1]  # the first cell is the lowest bit
        self.wall, self.hard, self.soft = (int(cells.translate(digits), 2) for digits in _DIGITS)
        self.open = EVERYWHERE ^ self.wall
        # A diagonal needs both cells beside it open, so that no step cuts a wall's corner.
        self.exits: Exits = tuple(
            rectangle(-dx, -dy, SIZE, SIZE)
            & self.open
            & before(self.open, dx)
            & before(self.open, dy * SIZE)
            & before(self.open, dx + dy * SIZE)
            for dx, dy in HEADINGS
        )

    def sees(self, a: int, b: int) -> bool:
        return not between(a, b) & self.wall

    def cover(self, firer: int, target: int) -> str:
        """`hard`, `soft` or nothing: what the target stands on, or the line crosses next to it."""
        return self.cover_along(between(firer, target), target)

    def cover_along(self, line: int, target: int) -> str:
        shelter = line & CONTACT[target] | BIT[target]
        if shelter & self.hard:
            return "hard"
        return "soft" if shelter & self.soft else ""

    def edge(self, edge: Edge, depth: int) -> int:
        """The open cells within so many rows of an edge."""
        x, y = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}[edge]
        return rectangle(x * (SIZE - depth), y * (SIZE - depth), SIZE, SIZE) & self.open

    def connected(self) -> bool:
        reached, found = 0, self.open & -self.open
        while found != reached:
            reached, found = found, found | straight(self.exits, found)
        return reached == self.open


ground = lru_cache(maxsize=16)(Ground)
