"""A whole game played out as the battle screen would, with no terminal: the board, the log and the result.

It shows the game's own events only, so never a seed or anyone's talk.
"""

from collections.abc import Mapping
from itertools import groupby, zip_longest
from typing import Any

from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from woth_tui.game.picture import Picture, top_ruler
from woth_tui.game.view import SIDES, Beat, Line, Mark, Span, Tile, Told, fitted, heading, line, plain
from woth_tui.geometry.layout import Size
from woth_tui.match.replay import CHANGED, Replay
from woth_tui.text import fit
from woth_tui.ui.battle import motion, sidebar
from woth_tui.ui.palette import PALETTES
from woth_tui.ui.review.asciicast import Asciicast
from woth_tui.ui.terminal.ascii import AsciiOnly
from woth_tui.ui.typeset import wrap, wrap_all
from woth_tui.ui.widgets.board import board_size, largest_scale

BOARD_ROOM = Size(80, 30)
SIDE = 38  # columns
LEAST_ROWS, SUMMARY_ROWS = 24, 8
# In seconds. A long game is played faster, to last about LONGEST, but never at under half the time.
BEAT, A_LETTER, SET_UP_BEAT, OPENING, PAGE, ENDING, LONGEST = 0.65, 0.008, 0.15, 2.0, 7.0, 6.0, 300.0
PALETTE = PALETTES["dark"]
PAPER = Style(color=PALETTE.theme.foreground, bgcolor=PALETTE.theme.background)


class Film:
    def __init__(self, replay: Replay, ascii_only: bool = False) -> None:
        self.replay, self.game, self.rules, self.ascii_only = replay, replay.game, replay.rules, ascii_only
        self.picture: Picture | None = None
        self.board = Size(0, 0)
        if grid := self.game.grid:
            scale = largest_scale(grid, *BOARD_ROOM)
            self.picture, self.board = Picture(grid.layout(scale), True, not ascii_only), board_size(grid, scale)
        self.rows = max(self.board.rows, LEAST_ROWS)
        title = f"{self.game.title}: {' v '.join(replay.names)}"
        self.cast = Asciicast(Size(self.board.columns + 1 + SIDE + 1, self.rows + 1), title)
        self.log: list[list[Line]] = []  # the beats in view, each wrapped
        self._words: list[Line] = []
        self._drawn: list[tuple[Any, dict[int, Tile], list[Line]]] = []

    def shoot(self) -> Asciicast:
        replay = self.replay
        self._opening()
        times = [self._seconds(told, replay.entry_of[beat]) for beat, told in enumerate(replay.told, 1)]
        haste = max(min(LONGEST / (sum(times) or 1), 1), 0.5)
        events, when, warned = replay.match.events, "", False
        for number, told in enumerate(replay.told):
            entry = replay.entry_of[number + 1]
            if replay.when(entry) != when:
                self.cast.mark(when := replay.when(entry))
            if entry >= len(replay.plays) and not warned:
                warned = True
                self.log.append(wrap(line(Span(CHANGED, "warn")), SIDE, 1))
            self.log.append(wrap(told.line, SIDE, 1))
            if not told.minor:
                beat = Beat(events[number], replay.pos(max(entry - 1, 0)), replay.pos(entry))
                self._beat(beat, told, times[number] * haste, moving=not warned)
        self.cast.mark("The end")
        self._show(replay.match.play.pos, {}, self._ending(), ENDING)
        return self.cast

    def _seconds(self, told: Told, entry: int) -> float:
        if told.minor:
            return 0
        if self.replay.when(entry) == "Set-up":
            return SET_UP_BEAT
        return BEAT + A_LETTER * len(plain(told.line)) * (4 if told.notice else 1)

    def _opening(self) -> None:
        pos = self.replay.pos(0)
        header = self._header(pos)
        first, second = (Span(name, tone) for name, tone in zip(self.replay.names, SIDES, strict=True))
        names = wrap(line(first, " v ", second), SIDE)
        self._show(pos, {}, [*header, (), line(Span(self.game.title, "title")), *names], OPENING)
        if card := self.game.presenter.briefing(pos, self.rules, None):
            for page in sidebar.paged(card.lines, SIDE, self.rows - len(header) - 1):
                self._show(pos, card.marks, [*header, heading(card.title, SIDE, "key"), *page], PAGE)

    def _beat(self, beat: Beat, told: Told, seconds: float, moving: bool) -> None:
        """The action first, and then the words and figures that give away how it ends."""
        frames = motion.frames(beat, told) if moving else []
        action = min(seconds * 0.6, motion.LONGEST) if frames else 0
        for frame in frames:
            self._show(frame.pos, frame.marks, None, action / len(frames), frame.walker)
        self._show(beat.pos, told.marks if moving else {}, self._beside(beat.pos), seconds - action)

    # Beside the board

    def _header(self, pos: Any) -> list[Line]:
        referee = self.game.referee
        return sidebar.header(referee.status(pos, self.rules), referee.names(pos), None, SIDE)

    def _drawing(self, pos: Any) -> tuple[dict[int, Tile], list[Line]]:
        """A position's tiles and panels. The last two are kept, since an action goes between them."""
        for known, tiles, panels in self._drawn:
            if known is pos:
                return tiles, panels
        presenter = self.game.presenter
        tiles = presenter.tiles(pos, self.rules, self.picture.layout.scale.counter) if self.picture else {}
        progress = presenter.progress(pos, self.rules, Size(SIDE, SUMMARY_ROWS // 2))
        summary = presenter.summary(pos, self.rules, Size(SIDE, max(SUMMARY_ROWS - len(progress), 5)))
        panels = [*self._header(pos), *progress, *summary]
        self._drawn = [*self._drawn[-1:], (pos, tiles, panels)]
        return tiles, panels

    def _beside(self, pos: Any) -> list[Line]:
        """The log fills its room and then starts again from its last beat: scrolling is harder to read, and larger."""
        panels = self._drawing(pos)[1]
        room = self.rows - len(panels) - 1
        if sum(map(len, self.log)) > room:
            self.log = self.log[-3:]
            while len(self.log) > 1 and sum(map(len, self.log)) > room // 2:
                del self.log[0]
        return [*panels, heading("Log", SIDE, "dim"), *(row for rows in self.log for row in rows)]

    def _ending(self) -> list[Line]:
        match, presenter = self.replay.match, self.game.presenter
        pos, result = match.play.pos, match.play.result
        if result is None:
            return [*self._header(pos), (), line(Span("The game is not over yet.", "title"))]
        words, tone = "A draw", "counter"
        if result.winner is not None:
            words, tone = f"Victory to {match.names[result.winner]}", f"{SIDES[result.winner]}-counter"
        verdict = [line(Span(f" {words} ", tone)), line(f"{result.reason[:1].upper()}{result.reason[1:]}.")]
        rows = [*self._header(pos), (), *wrap_all([*verdict, *presenter.ending(pos, self.rules)], SIDE), ()]
        for what, first, second in presenter.story(match.events, pos, self.rules):
            figures = line(Span(first.rjust(7), "p1"), "  ", Span(second.rjust(7), "p2"))
            if (room := SIDE - len(plain(figures))) > len(what):
                rows.append(line(Span(fit(what, room), "dim"), figures))
            else:
                rows += [line(Span(what, "dim")), line(" " * room, figures)]
        return rows

    # The screen

    def _board(self, pos: Any, marks: Mapping[int, Mark], walker: tuple[int, int] | None) -> list[Line]:
        if self.picture is None:
            return []
        self.picture.update(motion.walked(self._drawing(pos)[0], walker), marks)
        layout = self.picture.layout
        rows = [line(Span(" " * layout.margin + top_ruler(layout), "dim"))]
        for y, spots in enumerate(self.picture.spots):
            runs = groupby(spots, key=lambda spot: spot[1])
            number = Span(
                layout.numbers.get(y, "").rjust(2 if len(layout.numbers) > 9 else 1).ljust(layout.margin), "dim"
            )
            rows.append((number, *(Span("".join(spot[0] for spot in run), tone) for tone, run in runs)))
        return rows

    def _show(
        self,
        pos: Any,
        marks: Mapping[int, Mark],
        beside: list[Line] | None,
        seconds: float,
        walker: tuple[int, int] | None = None,
    ) -> None:
        """With nothing `beside`, what is there stays."""
        if beside is not None:
            self._words = [fitted(row, SIDE) for row in beside[: self.rows]]
        rows: list[list[Segment]] = []
        for _, left, right in zip_longest(range(self.rows + 1), self._board(pos, marks, walker), self._words):
            spans = (*(left or line(" " * self.board.columns)), Span(" "), *(right or line(" " * SIDE)), Span(" "))
            rows.append(PALETTE.segments(spans, PAPER))
        if self.ascii_only:
            rows = [AsciiOnly().apply(row, Color(0, 0, 0)) for row in rows]
        self.cast.show(rows, seconds)
