"""Any grid's picture, with its rulers. Only the characters that change are redrawn."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import itemgetter

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from woth_tui.game.labels import Place
from woth_tui.game.picture import Picture, Spot, top_ruler
from woth_tui.game.view import Mark, Tile
from woth_tui.geometry.grid import Grid
from woth_tui.geometry.layout import Scale, Size
from woth_tui.ui.widgets.drawn import Drawn, Row

IN_VIEW = 2  # cells kept in view around the cursor when the board scrolls


def board_size(grid: Grid, scale: Scale) -> Size:
    """With its rulers. In one row fewer, the letters are written on the ground instead."""
    layout = grid.layout(scale)
    return Size(layout.margin + layout.size.columns, 1 + layout.size.rows)


def largest_scale(grid: Grid, columns: int, rows: int) -> Scale:
    """The largest that shows the whole board in this room, or else the smallest."""
    for scale in reversed(grid.scales):
        if (size := board_size(grid, scale)).columns <= columns and size.rows - 1 <= rows:
            return scale
    return grid.scales[0]


class BoardView(Drawn):
    """Give it a size in CSS or through `styles`; where that is too small, it scrolls with the cursor."""

    class Clicked(Message):
        def __init__(self, cell: int) -> None:
            super().__init__()
            self.cell = cell

    def __init__(self, grid: Grid, id: str | None = None) -> None:
        super().__init__(id=id)
        self.grid, self.scale = grid, grid.scales[0]  # after changing `scale`, `show` tiles of its counter's size
        self._picture: Picture | None = None
        self._follow: int | None = None
        self._corner = 0, 0
        self._height = 0  # Textual's `size` is too slow to ask for on every row

    def show(
        self,
        tiles: Mapping[int, Tile],
        marks: Mapping[int, Mark] | None = None,
        cursor: int | None = None,
        threats: int = 0,
    ) -> None:
        """With no cursor, a board that scrolls follows the first mark."""
        marks, picture = marks or {}, self._picture
        wanted = self.grid.layout(self.scale), self.app.palette.painted, not self.app.ascii_only
        if picture is None or wanted != (picture.layout, picture.painted, picture.half_blocks):
            self._picture = picture = Picture(*wanted)
            self.refresh()
        redrawn = picture.update(tiles, marks, threats, cursor)
        self._follow = next(iter(marks), self._follow) if cursor is None else cursor
        if self._scroll():
            self.refresh()
        elif redrawn:
            self.refresh(*self._regions(redrawn))

    def offset_of(self, cell: int) -> tuple[int, int]:
        """Where in this widget a cell's counter starts."""
        return self._on_screen(*self.grid.layout(self.scale).origins[cell])

    @property
    def _ruler_rows(self) -> int:
        return int(self._height != self.grid.layout(self.scale).size.rows)

    def _on_screen(self, x: int, y: int) -> tuple[int, int]:
        return x - self._corner[0] + self.grid.layout(self.scale).margin, y - self._corner[1] + self._ruler_rows

    def _regions(self, places: set[Place]) -> list[Region]:
        """Runs of changed characters. A short gap costs less to send than to jump."""
        runs: list[Region] = []
        for y, x in sorted((y, x) for x, y in places):
            if runs and runs[-1].y == y and x - runs[-1].right < 2:
                runs[-1] = Region(runs[-1].x, y, x + 1 - runs[-1].x, 1)
            else:
                runs.append(Region(x, y, 1, 1))
        shift = self._on_screen(0, 0)
        return [run.translate(shift) for run in runs]

    def _scroll(self) -> bool:
        self._height = self.size.height
        layout, before = self.grid.layout(self.scale), self._corner
        shown = self.size.width - layout.margin, self.size.height - self._ruler_rows
        around = IN_VIEW * self.scale.across, IN_VIEW * self.scale.down // 2
        corner = list(before)
        for axis in (0, 1):
            if self._follow is not None:
                start = layout.origins[self._follow][axis]
                end = start + self.scale.counter[axis]
                spare = min(around[axis], max((shown[axis] - self.scale.counter[axis]) // 2, 0))
                corner[axis] = min(max(corner[axis], end + spare - shown[axis]), start - spare)
            corner[axis] = max(min(corner[axis], layout.size[axis] - shown[axis]), 0)
        self._corner = corner[0], corner[1]
        return self._corner != before

    def on_resize(self) -> None:
        self._scroll()
        self.refresh()

    def _row(self, picture: Picture, y: int) -> list[Spot]:
        layout, ruler_rows = picture.layout, self._ruler_rows
        if y < ruler_rows:
            return [(" " * layout.margin + top_ruler(layout)[self._corner[0] :], "dim")]
        y += self._corner[1] - ruler_rows
        if y >= layout.size.rows:
            return []
        spots = picture.spots[y]
        if not ruler_rows and y in (0, layout.size.rows - 1):
            spots = spots.copy()
            for x, (character, tones) in enumerate(spots):
                if picture.is_bare(x, y) and (x in layout.letters or picture.painted) and character != "▀":
                    spots[x] = layout.letters.get(x, " "), f"{tones} ruler"
        number = f"{layout.numbers.get(y, ''):>2}" if len(layout.numbers) > 9 else layout.numbers.get(y, "")
        return [(number.ljust(layout.margin), "dim"), *spots[self._corner[0] :]]

    def render_lines(self, crop: Region) -> list[Strip]:
        self._height = self.size.height
        return super().render_lines(crop)

    def row(self, y: int) -> Row:
        return self._row(self._picture, y) if self._picture else ()

    def spans(self, row: Row) -> Iterable[tuple[str, str]]:
        return (("".join(map(itemgetter(0), run)), tone) for tone, run in groupby(row, key=itemgetter(1)))

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            left, top = self._on_screen(0, 0)
            cell = self.grid.layout(self.scale).cell_at(offset.x - left, offset.y - top)
            if cell is not None:
                event.stop()
                self.post_message(self.Clicked(cell))
