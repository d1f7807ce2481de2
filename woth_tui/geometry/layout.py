"""Where a board's cells fall among a terminal's characters. With half blocks, one character can hold two."""

from typing import NamedTuple

NOWHERE = -1


class Size(NamedTuple):
    columns: int
    rows: int


class Scale(NamedTuple):
    across: int  # columns from one cell to the next
    down: int  # half rows from one row of cells to the next
    counter: Size  # the room for a figure or a sign


class Layout(NamedTuple):
    scale: Scale
    owners: list[list[int]]  # for each half row, the cell in each column, or NOWHERE
    origins: list[tuple[int, int]]  # the column and row at which each cell's counter starts
    shades: list[int]  # neighbours differ, so that cells can be counted
    letters: dict[int, str]  # the ruler along the top, by column
    numbers: dict[int, str]  # and that down the side, by row
    margin: int  # columns for the numbers
    seams: frozenset[tuple[int, int]] = frozenset()  # where the board's sections meet

    @property
    def size(self) -> Size:
        """Without the rulers."""
        return Size(len(self.owners[0]), len(self.owners) // 2)

    def cell_at(self, x: int, y: int) -> int | None:
        if not (0 <= x < self.size.columns and 0 <= y < self.size.rows):
            return None
        sharing = {self.owners[2 * y][x], self.owners[2 * y + 1][x]} - {NOWHERE}
        return max(sharing, key=lambda cell: (self._on_counter(cell, x, y), cell), default=None)

    def _on_counter(self, cell: int, x: int, y: int) -> bool:
        (left, top), (columns, rows) = self.origins[cell], self.scale.counter
        return left <= x < left + columns and top <= y < top + rows
