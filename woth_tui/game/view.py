"""The plain data in which a game describes itself to the battle screen and to line play.

Text is never markup. A *tone* names a meaning, which the theme turns into colour; several may be joined by spaces.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct
from rich.cells import cell_len

from woth_tui.engine.questions import Answer
from woth_tui.engine.values import Modifier
from woth_tui.geometry.grid import Grid
from woth_tui.text import fit

SIDES = ("p1", "p2")  # also the sides' tones
TEXT_TONES = (*SIDES, "dim", "bold", "title", "chosen", "good", "bad", "warn", "blood", "dice", "green", "blue", "red")
GROUND_TONES = ("open", "forest", "hill", "water", "rock", "wall", "cover", "zone")
MARK_TONES = ("reach", "target", "path", "danger", "actor")


class Span(NamedTuple):
    text: str
    tone: str = ""


Line = tuple[Span, ...]


def line(*parts: str | Span | Line) -> Line:
    """Join strings, spans and lines into one line."""
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            spans.append(Span(part))
        elif isinstance(part, Span):
            spans.append(part)
        else:
            spans += part
    return tuple(span for span in spans if span.text)


def plain(spans: Line) -> str:
    return "".join(span.text for span in spans)


def fitted(spans: Line, width: int) -> Line:
    """Pad or cut a line to exactly `width` columns."""
    result = []
    for text, tone in spans:
        result.append(Span(text if cell_len(text) <= width else fit(text, width), tone))
        width -= cell_len(result[-1].text)
    return line(*result, " " * width)


def side_by_side(left: list[Line], right: list[Line], width: int) -> list[Line]:
    half = (width + 1) // 2
    rows = max(len(left), len(right))
    left, right = (column + [()] * (rows - len(column)) for column in (left, right))
    return [line(fitted(a, half - 1), " ", fitted(b, width - half)) for a, b in zip(left, right, strict=True)]


def dice(faces: Iterable[int]) -> Span:
    """Dice as every log shows them: `[3][5]`."""
    return Span("".join(f"[{face}]" for face in faces), "dice")


def terms(modifiers: Iterable[Modifier]) -> str:
    """Modifiers as every log and preview shows them: ` +2 Blood +1 Chief`."""
    return "".join(f" {modifier.value:+} {modifier.reason}" for modifier in modifiers)


class Tile(Struct, frozen=True):
    """One cell of the board: ASCII rows of exactly the grid's tile size, on a ground tone."""

    rows: tuple[Line, ...]
    ground: str = "open"
    solid: bool = False  # a figure stands here, so marks must not cover its letters


def sketch(grid: Grid, tiles: Mapping[int, Tile], large: bool = False) -> list[str]:
    """The board as plain text."""
    rows = [list(row) for row in grid.backdrop(large)]
    for cell, tile in tiles.items():
        x, y = grid.origin(cell, large)
        for dy, spans in enumerate(tile.rows):
            text = plain(spans)
            rows[y + dy][x : x + len(text)] = text
    return ["".join(row).rstrip() for row in rows]


class Mark(Struct, frozen=True):
    """A highlight on a cell. The one-character glyph is what shows it without colour."""

    tone: str
    glyph: str = ""


class Status(Struct, frozen=True):
    turn: int  # 0 during set-up
    phases: tuple[str, ...]
    phase: str
    active: int | None  # whose turn it is
    score: tuple[int, int] | None
    turn_word: str = "Turn"
    turns: int = 0  # the last turn, where that is fixed

    @property
    def when(self) -> str:
        return f"{self.turn_word} {self.turn}" + (f"/{self.turns}" if self.turns else "")


class Panel(Struct, frozen=True):
    title: str
    lines: list[Line]
    tone: str = "title"


class Offer(Struct, frozen=True):
    """How one option of a choice is shown. Several offers may share a cell; the cursor takes the first."""

    answer: Answer
    label: str
    cell: int | None = None
    key: str = ""  # a one-key shortcut; of offers that share a key, the one under the cursor is taken
    key_label: str = ""  # the shortcut's words in the key line, if not the label
    mark: Mark = Mark("target")
    minor: bool = False  # one of a mass of cells, which Tab and option lists pass over


class Preview(Struct, frozen=True):
    """What an answer would do: odds and modifiers in words, and marks on the board."""

    lines: list[Line] = []
    marks: Mapping[int, Mark] = {}
    warning: str = ""  # shown in alarm, as when the choice may kill the player's own figure
    confirm: str = ""  # a yes-or-no question that the screen asks before it takes the answer


class Told(Struct, frozen=True):
    """An event in words, with the cells to mark while it is shown."""

    line: Line
    cells: tuple[int, ...] = ()
    minor: bool = False  # playback need not pause for it

    @property
    def marks(self) -> dict[int, Mark]:
        """The first cell is the actor's, the last its target's, and any between are the way there."""
        marks = dict.fromkeys(self.cells, Mark("path", "*")) | dict.fromkeys(self.cells[:1], Mark("actor"))
        return marks | dict.fromkeys(self.cells[1:][-1:], Mark("danger", "*"))
