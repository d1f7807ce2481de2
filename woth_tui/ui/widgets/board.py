"""Any grid, with its tiles, marks and cursor. Only the cells that change are redrawn."""

from collections.abc import Mapping
from itertools import groupby

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from woth_tui.game.view import Mark, Tile
from woth_tui.geometry.grid import Grid
from woth_tui.ui.widgets.drawn import Drawn

Look = tuple[Tile, Mark | None, bool]  # a cell's tile and mark, and whether the cursor is on it
Spot = tuple[str, str, bool]  # a character, its tones, and whether it is part of a figure
MARGIN = 2  # kept in view around the cursor when the board scrolls


def board_size(grid: Grid, large: bool) -> tuple[int, int]:
    backdrop = grid.backdrop(large)
    return len(backdrop[0]), len(backdrop)


class BoardView(Drawn):
    """Give it a size in CSS or through `styles`; where that is too small, it scrolls with the cursor."""

    class Clicked(Message):
        def __init__(self, cell: int) -> None:
            super().__init__()
            self.cell = cell

    def __init__(self, grid: Grid, large: bool = False, id: str | None = None) -> None:
        super().__init__(id=id)
        self.grid = grid
        self.cursor: int | None = None
        self._follow: int | None = None
        self._corner = 0, 0
        self.set_large(large)

    def set_large(self, large: bool) -> None:
        """Call `show` afterwards, with tiles of the new size."""
        self.large = large
        self._canvas: list[list[Spot]] = [[(c, "dim", False) for c in row] for row in self.grid.backdrop(large)]
        self._looks: dict[int, Look] = {}
        self.refresh()

    def show(
        self, tiles: Mapping[int, Tile], marks: Mapping[int, Mark] | None = None, cursor: int | None = None
    ) -> None:
        """With no cursor, a board that scrolls follows the first mark."""
        marks, self.cursor = marks or {}, cursor
        changed = []
        for cell, tile in tiles.items():
            look = tile, marks.get(cell), cell == cursor
            if look != self._looks.get(cell):
                self._looks[cell] = look
                changed.append(self._paint(cell, *look))
        self._follow = next(iter(marks), self._follow) if cursor is None else cursor
        if self._scroll():
            self.refresh()
        elif changed:
            self.refresh(*(region.translate((-self._corner[0], -self._corner[1])) for region in changed))

    def _paint(self, cell: int, tile: Tile, mark: Mark | None, cursor: bool) -> Region:
        left, top = self.grid.origin(cell, self.large)
        over = (f" behind:{mark.tone}" if mark else "") + (" cursor" if cursor else "")
        spots = [
            [(c, f"{tile.ground} {tone}{over}", tile.solid) for text, tone in row for c in text] for row in tile.rows
        ]
        if mark and mark.glyph and not tile.solid:
            spots[-1][-1] = mark.glyph[0], f"{tile.ground} {mark.tone}" + " cursor" * cursor, False
        for y, row in enumerate(spots, top):
            self._canvas[y][left : left + len(row)] = row
        return Region(left - 1, top, len(spots[0]) + 2, len(spots))  # with room for the cursor's brackets

    def _scroll(self) -> bool:
        before, shown = self._corner, self.size
        whole = len(self._canvas[0]), len(self._canvas)
        corner = list(before)
        for axis in (0, 1):
            if self._follow is not None:
                start = self.grid.origin(self._follow, self.large)[axis]
                end = start + self.grid.tile_size(self.large)[axis]
                corner[axis] = min(max(corner[axis], end + MARGIN - shown[axis]), start - MARGIN - 1)
            corner[axis] = max(min(corner[axis], whole[axis] - shown[axis]), 0)
        if whole[1] > shown.height:
            corner[1] = max(corner[1], 1)  # the ruler along the top is the first thing to go
        self._corner = corner[0], corner[1]
        return self._corner != before

    def on_resize(self) -> None:
        if self._scroll():  # rows may already have been drawn from the old corner
            self.refresh()

    def render_line(self, y: int) -> Strip:
        base, y = self.base, y + self._corner[1]
        row = list(self._canvas[y]) if y < len(self._canvas) else []
        if self.cursor is not None:
            (left, top), (width, height) = self.grid.origin(self.cursor, self.large), self.grid.tile_size(self.large)
            for x, bracket in ((left - 1, "["), (left + width, "]")):
                if top <= y < top + height and x < len(row) and not row[x][2]:
                    row[x] = bracket, "key", False
        runs = groupby(row[self._corner[0] :], key=lambda spot: spot[1])
        spans = (("".join(spot[0] for spot in run), tone) for tone, run in runs)
        return Strip(self.app.palette.segments(spans, base)).adjust_cell_length(self.size.width, base)

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            cell = self.grid.cell_at(offset.x + self._corner[0], offset.y + self._corner[1], self.large)
            if cell is not None:
                event.stop()
                self.post_message(self.Clicked(cell))
