"""Writing screens as an asciicast, version 2: a line of JSON for the heading, and one for each change."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style

from woth_tui.errors import FileError, UserError
from woth_tui.geometry.layout import Size
from woth_tui.scenarios.sheet.exports import check_target
from woth_tui.storage import files
from woth_tui.text import clean, one_line
from woth_tui.ui.terminal.thrift import RESET, thrifty

Cell = tuple[str, str]  # a character, and the codes of its style
JUMP = 8  # unchanged cells that cost more to write again than to pass over
BEGIN = "\x1b[?25l\x1b[2J"  # with the cursor hidden


@lru_cache(4096)
def _codes(style: Style) -> str:
    """In 256 colours, which every player shows."""
    effects = {"1": style.bold, "3": style.italic, "4": style.underline, "7": style.reverse}
    codes = [code for code, wanted in effects.items() if wanted]
    for colour, is_ink in ((style.color, True), (style.bgcolor, False)):
        if colour:
            codes += colour.downgrade(ColorSystem.EIGHT_BIT).get_ansi_codes(is_ink)
    return ";".join(codes)


def _cells(row: Iterable[Segment]) -> list[Cell]:
    cells: list[Cell] = []
    for text, style, _ in row:
        codes = _codes(style or Style())
        cells += [(character, codes) for character in clean(text).replace("\n", " ")]
    return cells


def _stretches(old: list[Cell], new: list[Cell]) -> Iterator[tuple[int, int]]:
    """What must be written again. A row with wide or combining characters goes whole."""
    if len(old) != len(new) or any(cell_len(character) != 1 for character, _ in (*old, *new) if character > "\u02ff"):
        yield 0, len(new)
        return
    changed = [x for x, (before, now) in enumerate(zip(old, new, strict=True)) if before != now]
    start = changed[0]
    for x, following in zip(changed, [*changed[1:], len(new) + JUMP + 1], strict=True):
        if following - x > JUMP:
            yield start, x + 1
            start = following


class Asciicast:
    def __init__(self, size: Size, title: str) -> None:
        self.size, self.title = size, one_line(title)
        self.seconds = 0.0
        self._events: list[tuple[float, str, str]] = [(0.0, "o", BEGIN)]
        self._shown: list[list[Cell]] = [[] for _ in range(size.rows)]

    def show(self, rows: Sequence[Iterable[Segment]], seconds: float) -> None:
        """A whole screen, which stays for so long."""
        parts = []
        for y, row in enumerate(map(_cells, rows)):
            for start, end in _stretches(self._shown[y], row) if row != self._shown[y] else ():
                parts.append(f"\x1b[{y + 1};{start + 1}H")
                for codes, run in groupby(row[start:end], key=lambda cell: cell[1]):
                    parts.append(f"\x1b[{codes}m{''.join(character for character, _ in run)}{RESET}")
            self._shown[y] = row
        if parts:
            self._add("o", thrifty("".join(parts)))
        self.seconds += seconds

    def mark(self, label: str) -> None:
        """A place that a player can jump to."""
        self._add("m", one_line(label))

    def _add(self, kind: str, text: str) -> None:
        self._events.append((round(self.seconds, 2), kind, text))

    def encoded(self) -> bytes:
        """It ends by giving the cursor back, in the last row. Keep that row empty."""
        (width, height), duration = self.size, round(self.seconds, 2)
        heading = {"version": 2, "width": width, "height": height, "duration": duration, "title": self.title}
        end = duration, "o", f"\x1b[{height};1H\x1b[?25h"
        lines = (heading | {"env": {"TERM": "xterm-256color"}}, *self._events, end)
        return "".join(json.dumps(each, ensure_ascii=False, separators=(",", ":")) + "\n" for each in lines).encode()


def check_destination(path: Path) -> None:
    """Raise UserError unless a cast may go here. An older cast may be replaced, and nothing else."""
    exists = check_target(path)
    if path.suffix.lower() != ".cast":
        raise UserError(f"{path}: an export is an asciicast, so its name must end in .cast")
    if not path.parent.is_dir():
        raise UserError(f"Cannot write {path}: there is no folder {path.parent}")
    if exists and not _is_cast(path):
        raise UserError(f"{path} exists and is not an asciicast, so it is left alone. Name another file.")


def _is_cast(path: Path) -> bool:
    """An empty file will do too, as it has nothing to lose."""
    try:
        with path.open("rb") as file:
            first = file.readline(1 << 16)
        heading = json.loads(first) if first else None
    except OSError as error:
        raise FileError(f"Cannot write {path}: {files.reason(error)}") from error
    except (ValueError, RecursionError):
        return False
    return not first or (isinstance(heading, dict) and "version" in heading and bool({"width", "term"} & set(heading)))
