"""Fitting lines of spans to a width."""

import re
from collections.abc import Iterable

from rich.cells import cell_len, chop_cells

from woth_tui.game.view import Line, Span, fitted, line, plain


def width_of(spans: Line) -> int:
    return len(text) if (text := plain(spans)).isascii() else cell_len(text)


def wrap(spans: Line, width: int, indent: int = 0) -> list[Line]:
    """Break between words; rows after the first are indented."""
    if width_of(spans) <= width:
        return [spans]
    words: list[list[Span]] = []
    for text, tone in spans:
        for piece in re.findall(r" +|[^ ]+", text):
            for part in chop_cells(piece, max(width - indent, 2)):
                joined = words and part[0] != " " and words[-1][-1].text[0] != " "
                if joined and width_of((*words[-1], Span(part))) <= width - indent:
                    words[-1].append(Span(part, tone))
                else:
                    words.append([Span(part, tone)])
    rows: list[list[Span]] = [[]]
    used = 0
    for word in words:
        size = width_of(tuple(word))
        if used + size > width and word[0].text[0] != " ":
            rows.append([Span(" " * indent)])
            used = indent
        rows[-1] += word
        used += size
    return [line(*row) for row in rows]


def wrap_all(lines: Iterable[Line], width: int, indent: int = 0) -> list[Line]:
    return [row for spans in lines for row in wrap(spans, width, indent)]


def flow(items: Iterable[Line], width: int, gap: int = 2) -> list[Line]:
    """As many whole items to a row as fit."""
    rows: list[Line] = []
    for item in items:
        if rows and width_of(rows[-1]) + gap + width_of(item) <= width:
            rows[-1] = line(rows[-1], " " * gap, item)
        else:
            rows.append(item)
    return rows


def key_item(key: str, label: str) -> Line:
    """A key and what it does. Clicking it presses the key."""
    return (Span(key, f"key @key={key}"), Span(f" {label}", f"dim @key={key}"))


def apart(left: Line, right: Line, width: int) -> Line:
    return line(fitted(left, max(width - width_of(right), 0)), right)


def paragraphs(text: str, tone: str = "") -> list[Line]:
    return [line(Span(row, tone)) for row in text.splitlines()]
