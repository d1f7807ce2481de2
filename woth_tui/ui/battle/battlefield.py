"""The layout of a battle at any size: the board, the game's panels, a prompt, the log and the keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.message import Message

from woth_tui.game import AnyGame
from woth_tui.game.view import SIDES, Line, Mark, Panel, Span, Tile, fitted, line, plain
from woth_tui.text import cut
from woth_tui.ui.typeset import apart, flow, heading, width_of, wrap, wrap_all
from woth_tui.ui.widgets.board import BoardView, board_size
from woth_tui.ui.widgets.sheet import Sheet

SIDE = 26  # the narrowest side panel, with its rule
CARD = 40  # a panel's width
ROOMY_ROWS = 32
LISTED = 7  # options shown at once on a small screen
ALWAYS_LISTED = 3  # however cramped it is


@dataclass
class Prompt:
    """What the screen says to the player. Of `options`, as many as fit are shown around the one `at`."""

    lines: list[Line] = field(default_factory=list)
    options: list[Line] = field(default_factory=list)
    at: int = 0
    listing: bool = False  # the options are not on the board, so show several even when cramped
    details: list[Line] = field(default_factory=list)
    keys: list[Line] = field(default_factory=list)
    more_keys: list[Line] = field(default_factory=list)  # these two are shown where there is room
    rule: list[Line] = field(default_factory=list)


def panel_rows(panels: Sequence[Panel], width: int) -> list[Line]:
    """Panels in as many columns as fit, each going into the shortest."""
    count = max((width + 2) // (CARD + 2), 1)
    each = (width + 2) // count - 2
    columns: list[list[Line]] = [[] for _ in range(count)]
    for panel in panels:
        min(columns, key=len).extend([heading(panel.title, each, panel.tone), *wrap_all(panel.lines, each, 2)])
    return [line(*(line(fitted(cell, each), "  ") for cell in row)) for row in zip_longest(*columns, fillvalue=())]


class Battlefield(Container):
    """Set `log_lines`, then call `show`."""

    class Resized(Message):
        """The room has changed, so call `show` again."""

    def __init__(self, game: AnyGame, rules: Any) -> None:
        super().__init__()
        self.game, self.rules = game, rules
        self.board = BoardView(game.grid) if game.grid else None
        self.side, self.under = Sheet(id="side"), Sheet()
        self.left = Vertical(*([self.board] if self.board else []), self.under, id="left")
        self.log_lines: list[Line] = []
        self.roomy = False
        self._drawn: tuple[Any, dict[int, Tile], list[Line], list[Line]] | None = None  # for one position and size
        self._wrapped: dict[tuple[Line, int], list[Line]] = {}
        self._side_width = self._left_width = self._under_rows = 0

    def compose(self) -> ComposeResult:
        yield self.left
        yield self.side

    def on_resize(self) -> None:
        width, height = self.size
        across, down = width * 11 // 20, 0
        if self.board:
            wide, tall = board_size(self.board.grid, True)
            large = width >= wide + 3 + CARD and height >= tall
            self.board.set_large(large)
            across, down = board_size(self.board.grid, large)
            across, down = max(min(across + large, width - SIDE), 1), min(down, height)
            self.board.styles.height = down
        self.left.styles.width = self._left_width = across
        self._side_width, self._under_rows = max(width - across - 2, 4), height - down
        self.roomy = self._side_width >= CARD and height >= ROOMY_ROWS
        self._drawn = None
        self.post_message(self.Resized())

    def show(self, pos: Any, prompt: Prompt, marks: Mapping[int, Mark], cursor: int | None = None) -> None:
        if not self._side_width:
            return
        game, width = self.game, self._side_width
        if self._drawn is None or self._drawn[0] is not pos:
            tiles = game.presenter.tiles(pos, self.rules, self.board.large) if self.board else {}
            cards = (
                panel_rows(game.presenter.panels(pos, self.rules), width)
                if self.roomy
                else game.presenter.summary(pos, self.rules, width)
            )
            self._drawn = pos, tiles, self._status(pos), cards
        _, tiles, status, cards = self._drawn
        if self.board:
            self.board.show(tiles, marks, cursor)
        log_below = self._under_rows >= 3
        if log_below:
            title = [heading("Log", self._left_width - 1)] if self._under_rows >= 8 else []
            self.under.show(title + self._log(self._left_width - 1, self._under_rows - len(title)))
        else:
            self.under.show([])
        self.side.show(self._side(status, cards, prompt, with_log=not log_below))

    def _status(self, pos: Any) -> list[Line]:
        status, width = self.game.referee.status(pos, self.rules), self._side_width
        turn = line(Span(status.when if status.turn else status.phase.capitalize(), "title"))
        score = f" {status.score[0]}:{status.score[1]} " if status.score else " v "
        room = (width - width_of(turn) - len(score) - 1) // 2
        names = [Span(cut(name, room), side) for name, side in zip(self.game.referee.names(pos), SIDES, strict=True)]
        tone = "bold" if status.active is None else SIDES[status.active]
        phases = [Span(f"[{p.upper()}] ", tone) if p == status.phase else Span(f"{p} ", "dim") for p in status.phases]
        if width_of(tuple(phases)) > width + 1:
            phases = [span for span in phases if span.tone != "dim"]
        return [
            apart(turn, line(names[0], Span(score, "bold"), names[1]), width),
            *[line(*phases)] * (len(status.phases) > 1),
        ]

    def _log(self, width: int, height: int) -> list[Line]:
        rows: list[Line] = []
        for told in reversed(self.log_lines):
            if len(rows) >= height:
                break
            if (told, width) not in self._wrapped:
                self._wrapped[told, width] = wrap(told, width, 1)
            rows[:0] = self._wrapped[told, width]
        return rows[-height:] if height > 0 else []

    def _side(self, status: list[Line], cards: list[Line], prompt: Prompt, with_log: bool) -> list[Line]:
        """The question and its keys always show whole; the log gives way first, then the options, then the cards."""
        width, height = self._side_width, self.size.height
        keys = flow(prompt.keys + prompt.more_keys * self.roomy, width)
        asked, details = wrap_all(prompt.lines, width), wrap_all(prompt.details, width)
        wanted = min(len(prompt.options), 12 if self.roomy else LISTED if prompt.listing else 1)
        free = height - len(status) - len(keys) - len(asked) - len(details)
        count = min(wanted, max(free - len(cards) - 1, ALWAYS_LISTED if prompt.listing else 1))
        first = max(min(prompt.at - count // 2, len(prompt.options) - count), 0)
        options = [
            row
            for n, option in enumerate(prompt.options[first : first + count], first)
            for row in (wrap(option, width, 2) if n == prompt.at else [option])
        ]
        free -= len(options)
        # A large screen keeps the cards' height steady, so that the question does not jump as the cursor moves.
        cards = cards[: max(min(free - 1, height - 16) if self.roomy else free, 0)]
        if cards and plain(cards[-1]).startswith("─"):  # a heading with nothing left under it
            cards = cards[:-1]
        free -= len(cards)
        rule = [line(Span("─" * width, "dim"))][: max(free, 0)]
        top = [*status, *cards, *rule, *asked, *options, *[()] * (self.roomy and free > 2), *details]
        spare = height - len(top) - len(keys)
        log = self._log(width, min(spare - 1, height // 3) if self.roomy else spare - (spare > 2)) if with_log else []
        log = [heading("Log", width, "dim"), *log] if 0 < len(log) < spare else log
        explained = wrap_all(prompt.rule, width)
        log = [*explained, (), *log] if explained and len(explained) + len(log) + 2 <= spare else log
        return [*top[: height - len(keys)], *[()] * (spare - len(log)), *log, *keys]
