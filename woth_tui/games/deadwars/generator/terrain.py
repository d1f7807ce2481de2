"""Generating a table: a place's pieces, each with its twin half a circle away."""

from collections import Counter
from collections.abc import Sequence

from woth_tui.engine.dice import Stream
from woth_tui.games.deadwars.rules.ground import HARD, OPEN, SOFT, WALL, Ground
from woth_tui.games.deadwars.rules.tables import Amounts, Place
from woth_tui.geometry.grid import bits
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
    return tuple("".join(column) for column in zip(*rows, strict=True))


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

    def fill(self, pieces: Sequence[Sequence[str]], kinds: tuple[str, ...], barred: int) -> None:
        for tries in range(60):
            short = [kind for kind in kinds if self.count[kind] < self.wanted[kind] - 2]
            if not short:
                return
            # Large pieces are listed first, and must go down while there is room for them.
            piece = self.stream.pick(pieces[: len(pieces) // 2 + 1 + tries])
            adds = Counter("".join(piece) * 2)
            fits = all(self.count[kind] + adds[kind] <= amount + SLACK for kind, amount in self.wanted.items())
            if fits and any(adds[kind] for kind in short):
                self.place(self.oriented(piece), barred)

    def oriented(self, piece: Sequence[str]) -> Sequence[str]:
        rows: Sequence[str] = [row.ljust(max(map(len, piece)), OPEN) for row in piece]
        if self.stream.below(2):
            rows = rows[::-1]
        if self.stream.below(2):
            rows = [row[::-1] for row in rows]
        return rows if self.upright or self.stream.below(2) else _transposed(rows)

    def place(self, piece: Sequence[str], barred: int) -> None:
        width, height = len(piece[0]), len(piece)
        for _ in range(25):
            x, y = self.stream.below(SIZE - width + 1), self.stream.below(SIZE - height + 1)
            here, lane = rectangle(x, y, width, height), rectangle(x - 1, y - 1, width + 2, height + 2)
            if here & (barred | self.taken):
                continue
            drawn = {at(x + dx, y + dy): kind for dy, row in enumerate(piece) for dx, kind in enumerate(row)}
            twin = {CELLS[-1] - cell: kind for cell, kind in drawn.items()}
            if not bits(twin) & (barred | lane):
                self.taken |= lane | rectangle(SIZE - x - width - 1, SIZE - y - height - 1, width + 2, height + 2)
                for cell, kind in (drawn | twin).items():
                    self.cells[cell] = kind
                    self.count[kind] += 1
                return
