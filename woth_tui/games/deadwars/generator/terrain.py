"""Generating a table: a place's pieces, each with its twin half a circle away."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from woth_tui.engine.dice import Stream
from woth_tui.games.deadwars.rules.ground import HARD, OPEN, SOFT, WALL, Ground
from woth_tui.games.deadwars.rules.tables import Amounts, Piece, Place
from woth_tui.geometry.square import CELLS, EVERYWHERE, SIZE, at, rectangle

BARE = (OPEN * SIZE,) * SIZE
SLACK = 5  # how far from its amount each kind of terrain may be
# Walls leave room to deploy at every edge and to fight round the centre shrine.
_NO_LANDMARK = EVERYWHERE ^ rectangle(2, 2, SIZE - 4, SIZE - 4) | rectangle(SIZE // 2 - 2, SIZE // 2 - 2, 4, 4)
_NO_SCATTER = EVERYWHERE ^ rectangle(1, 1, SIZE - 2, SIZE - 2) | rectangle(SIZE // 2 - 1, SIZE // 2 - 1, 2, 2)


def generate(place: Place, amounts: Amounts, stream: Stream) -> tuple[str, ...]:
    """The first try that has the right amounts; if house rules allow none, the nearest."""
    amounts = place.amounts or amounts
    wanted = {WALL: amounts.wall, HARD: amounts.hard, SOFT: amounts.soft}
    best, least = BARE, max(wanted.values())
    for _ in range(30):
        draft = _Draft(wanted, place.upright, stream)
        draft.lay_middle(place.middle)
        roads = 0
        for road in place.roads:
            roads |= rectangle(*road)
        draft.fill(place.landmarks, (WALL,), _NO_LANDMARK | roads)
        draft.fill(place.scatter, (HARD, SOFT), _NO_SCATTER)
        miss = max(abs(draft.count[kind] - amount) for kind, amount in wanted.items())
        if miss < least and Ground(draft.rows()).connected():
            best, least = draft.rows(), miss
        if least <= SLACK:
            break
    return _transposed(best) if stream.below(2) else best


def _transposed(rows: Sequence[str]) -> tuple[str, ...]:
    return tuple(map("".join, zip(*rows, strict=True)))


@lru_cache(maxsize=256)
def _with_twin(piece: Piece) -> Counter[str]:
    return Counter("".join(piece) * 2)


@lru_cache(maxsize=1024)
def _oriented(piece: Piece, flipped: int, mirrored: int, turned: bool) -> Piece:
    rows = tuple(row.ljust(max(map(len, piece)), OPEN) for row in piece)
    if flipped:
        rows = rows[::-1]
    if mirrored:
        rows = tuple(row[::-1] for row in rows)
    return _transposed(rows) if turned else rows


class _Draft:
    def __init__(self, wanted: dict[str, int], upright: bool, stream: Stream) -> None:
        self.wanted, self.upright, self.stream = wanted, upright, stream
        self.cells = [OPEN] * len(CELLS)
        self.count: Counter[str] = Counter()
        self.taken = 0  # the pieces, and a lane round each

    def rows(self) -> tuple[str, ...]:
        return tuple("".join(self.cells[y * SIZE : (y + 1) * SIZE]) for y in range(SIZE))

    def lay_middle(self, piece: Sequence[str]) -> None:
        for y, row in enumerate(piece, (SIZE - len(piece)) // 2):
            for x, kind in enumerate(row, (SIZE - len(row)) // 2):
                for cell in (at(x, y), CELLS[-1] - at(x, y)):
                    self.cells[cell] = kind
                self.taken |= rectangle(x - 1, y - 1, 3, 3) | rectangle(SIZE - x - 2, SIZE - y - 2, 3, 3)
        self.count = Counter(kind for kind in self.cells if kind != OPEN)

    def fill(self, pieces: Sequence[Piece], kinds: tuple[str, ...], barred: int) -> None:
        short, room = self.wanting(kinds)
        for tries in range(60):
            if not short:
                return
            # Large pieces are listed first, and must go down while there is room for them.
            piece = self.stream.pick(pieces[: len(pieces) // 2 + 1 + tries])
            adds = _with_twin(piece)
            fits = not adds.keys().isdisjoint(short) and all(adds[kind] <= most for kind, most in room)
            if fits and self.place(self.oriented(piece), barred):
                short, room = self.wanting(kinds)

    def wanting(self, kinds: tuple[str, ...]) -> tuple[list[str], list[tuple[str, int]]]:
        """Which of these kinds are still short, and how much more of every kind may be laid."""
        short = [kind for kind in kinds if self.count[kind] < self.wanted[kind] - 2]
        return short, [(kind, amount + SLACK - self.count[kind]) for kind, amount in self.wanted.items()]

    def oriented(self, piece: Piece) -> Piece:
        toss = self.stream.below
        return _oriented(piece, toss(2), toss(2), not (self.upright or toss(2)))

    def place(self, piece: Piece, barred: int) -> bool:
        width, height, random = len(piece[0]), len(piece), self.stream.random
        shape, unfit = rectangle(0, 0, width, height), barred | self.taken
        columns, rows = SIZE - width + 1, SIZE - height + 1
        for _ in range(25):
            x, y = int(random() * columns), int(random() * rows)  # Stream.below, spelled out for speed
            if shape << y * SIZE + x & unfit:
                continue
            lane = rectangle(x - 1, y - 1, width + 2, height + 2)
            twin_x, twin_y = SIZE - x - width, SIZE - y - height
            if not shape << at(twin_x, twin_y) & (barred | lane):
                self.taken |= lane | rectangle(twin_x - 1, twin_y - 1, width + 2, height + 2)
                for dy, row in enumerate(piece):
                    start, twin_start = at(x, y + dy), at(twin_x, twin_y + height - 1 - dy)
                    self.cells[start : start + width] = row
                    self.cells[twin_start : twin_start + width] = row[::-1]
                self.count.update(_with_twin(piece))
                return True
        return False
