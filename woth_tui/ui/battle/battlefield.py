"""The layout of a battle at any size: the board, what stands beside it, the news and the keys."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.message import Message

from woth_tui.game import AnyGame
from woth_tui.game.view import Card, Line, Mark, Panel, Span, Tile, fitted, heading, line
from woth_tui.geometry.layout import Scale, Size
from woth_tui.ui.battle import sidebar
from woth_tui.ui.battle.motion import walked
from woth_tui.ui.battle.sidebar import Prompt
from woth_tui.ui.typeset import wrap_all
from woth_tui.ui.widgets.board import BoardView, board_size, largest_scale
from woth_tui.ui.widgets.sheet import Sheet

SIDE, WIDE_SIDE = 26, 37  # columns for the side, with the gap before it: the least, and the least beside a larger board
CARD = 40  # a panel's width
ROOMY_ROWS = 32
LEAST_SUMMARY = 5  # rows
STRIP = 4  # with this many rows under the board, the news goes there


def panel_rows(panels: Sequence[Panel], width: int) -> list[Line]:
    """Panels in as many columns as fit, each going into the shortest."""
    count = max((width + 2) // (CARD + 2), 1)
    each = (width + 2) // count - 2
    columns: list[list[Line]] = [[] for _ in range(count)]
    for panel in panels:
        min(columns, key=len).extend([heading(panel.title, each, panel.tone), *wrap_all(panel.lines, each, 2)])
    return [line(*(line(fitted(cell, each), "  ") for cell in row)) for row in zip_longest(*columns, fillvalue=())]


class Drawing(NamedTuple):
    """All that depends only on a position and the room."""

    pos: Any
    tiles: dict[int, Tile]
    header: list[Line]
    progress: list[Line]
    summary: list[Line]


class Battlefield(Container):
    """Set `log_lines`, then call `show_board` and `show_words`.

    `you` is the side of the one player at this screen, if there is just one.
    """

    class Resized(Message):
        """The room has changed, so show it all again."""

    def __init__(self, game: AnyGame, rules: Any, you: int | None = None) -> None:
        super().__init__()
        self.game, self.rules, self.you = game, rules, you
        self.board = BoardView(game.grid) if game.grid else None
        self.side, self.under, self.keys = Sheet(id="side"), Sheet(id="under"), Sheet(id="battle-keys")
        self.left = Vertical(*([self.board] if self.board else []), self.under, id="left")
        self.log_lines: list[Line] = []
        self._tags = "", ""
        self._clocks: Line = ()
        self._clocks_at: int | None = None  # their row in the side, as it was last shown
        self.roomy = False
        self.side_size = Size(0, 0)
        self._under_size = Size(0, 0)
        self._key_rows = 0  # across the foot of the window; with none, the keys are beside the board
        self._zoomed: Scale | None = None
        self._drawn: list[Drawing] = []  # the last two, since playback goes between them

    def compose(self) -> ComposeResult:
        yield Horizontal(self.left, self.side)
        yield self.keys

    def _fitting(self, board: BoardView) -> Scale:
        return largest_scale(board.grid, self.size.width - WIDE_SIDE, self.size.height)

    def zoom(self) -> str:
        """Go on to the next size of board, and after the largest to the smallest. Says which that is."""
        if self.board is None:
            return "There is no board to zoom."
        scales = self.board.grid.scales
        number = (scales.index(self.board.scale) + 1) % len(scales)
        self._zoomed = None if scales[number] == self._fitting(self.board) else scales[number]
        self.on_resize()
        return f"Zoom {number + 1} of {len(scales)}" + ("." if self._zoomed else ", which fits the window.")

    def on_resize(self) -> None:
        width, height = self.size
        across, down = width * 11 // 20, 0
        if self.board:
            self.board.scale = self._zoomed or self._fitting(self.board)
            whole = board_size(self.board.grid, self.board.scale)
            side = WIDE_SIDE if width >= 120 else SIDE
            across, down = max(min(whole.columns, width - side), 1), min(whole.rows, height)
            self.board.styles.height = down
        spare = height - down
        self._key_rows = min(spare, 2 if spare > STRIP + 1 or spare < STRIP else 1)
        self.left.styles.width, self.keys.styles.height = across, self._key_rows
        self.side_size = Size(max(width - across - 1, 4), height - self._key_rows)
        self._under_size = Size(across, spare - self._key_rows if spare >= STRIP else 0)
        self.roomy = self.side_size.columns >= WIDE_SIDE - 1 and height >= ROOMY_ROWS
        self._drawn = []
        self.post_message(self.Resized())

    def _drawing(self, pos: Any) -> Drawing:
        for drawing in self._drawn:
            if drawing.pos is pos:
                return drawing
        game, (width, height) = self.game, self.side_size
        tiles = game.presenter.tiles(pos, self.rules, self.board.scale.counter) if self.board else {}
        header = sidebar.header(
            game.referee.status(pos, self.rules), game.referee.names(pos), self.you, width, self._tags
        )
        if self.rules.as_written:
            header.append(line(Span("Rules as written", "dim")))
        room = Size(width, height * 9 // 20 - 2 if self.roomy else (height + 1) // 3)
        progress = game.presenter.progress(pos, self.rules, Size(width, max(room.rows // 2, 2)))
        room = Size(width, max(room.rows - len(progress), min(room.rows, LEAST_SUMMARY)))
        drawing = Drawing(pos, tiles, header, progress, game.presenter.summary(pos, self.rules, room))
        self._drawn = [*self._drawn[-1:], drawing]
        return drawing

    def has_figure(self, pos: Any, cell: int | None) -> bool:
        return cell is not None and bool(self.board and self.side_size.columns) and self._drawing(pos).tiles[cell].solid

    def tag(self, tags: tuple[str, str]) -> None:
        """Set the word beside each side's name."""
        if tags != self._tags:
            self._tags, self._drawn = tags, []

    def show_clocks(self, row: Line) -> None:
        """They have the row under the header, and nothing else is redrawn."""
        self._clocks = row
        if (at := self._clocks_at) is not None:
            self.side.show([*self.side.rows[:at], row, *self.side.rows[at + 1 :]])

    def _top(self, pos: Any) -> list[Line]:
        header = self._drawing(pos).header
        self._clocks_at = len(header) if self._clocks else None
        return [*header, self._clocks] if self._clocks else header

    def show_words(self, pos: Any, prompt: Prompt) -> None:
        if not self.side_size.columns:
            return
        drawing, (width, height) = self._drawing(pos), self.side_size
        keys = [] if self._key_rows else sidebar.key_rows(prompt, width)
        self.keys.show(sidebar.key_rows(prompt, self.size.width, self._key_rows) if self._key_rows else [])
        below = self._under_size
        if not below.rows:
            self.under.show([])
        else:
            self.under.show(sidebar.news_rows(Prompt() if self.roomy else prompt, self.log_lines, *below))
        compose = sidebar.roomy if self.roomy else sidebar.cramped
        top = [*self._top(pos), *drawing.progress]
        room = height - len(top) - len(keys)
        middle = compose(prompt, drawing.summary, None if below.rows else self.log_lines, width, room)
        self.side.show([*top, *middle, *keys])

    def pages(self, pos: Any, card: Card) -> list[list[Line]]:
        """A card's rows, as many at a time as fit beside the board between its title and its keys."""
        width, height = self.side_size
        if not width:
            return [[]]
        rows = height - len(self._top(pos)) - (1 if self._key_rows else 2)
        return sidebar.paged(card.lines, width, max(rows, 1))

    def show_card(self, pos: Any, card: Card, page: int, keys: Prompt) -> None:
        """In place of everything beside the board but the header."""
        if not self.side_size.columns:
            return
        pages, (width, height) = self.pages(pos, card), self.side_size
        page = min(page, len(pages) - 1)
        title = card.title + (f", {page + 1} of {len(pages)}" if pages[1:] else "")
        top = [*self._top(pos), heading(title, width, "key"), *pages[page]]
        foot = [] if self._key_rows else sidebar.key_rows(keys, width, 1)
        self.keys.show(sidebar.key_rows(keys, self.size.width, 1) if self._key_rows else [])
        self.under.show([])
        self.side.show([*top, *[()] * (height - len(top) - len(foot)), *foot])

    def show_board(
        self,
        pos: Any,
        marks: Mapping[int, Mark],
        cursor: int | None = None,
        threats: int = 0,
        walker: tuple[int, int] | None = None,
    ) -> None:
        if self.board and self.side_size.columns:
            self.board.show(walked(self._drawing(pos).tiles, walker), marks, cursor, threats)
