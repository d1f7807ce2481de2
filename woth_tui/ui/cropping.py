"""Textual resends a changed line from its widget's left edge. Over SSH it pays to send only what changed."""

from rich.cells import split_graphemes
from textual.strip import Strip


def whole_characters(strip: Strip, start: int, stop: int) -> tuple[int, int]:
    """Widen a range of cells until it splits no character: `Strip.crop` turns half of a wide one into a space."""
    if strip.text.isascii():
        return start, stop
    left = 0
    for _, _, width in split_graphemes(strip.text)[0]:
        right = left + width
        if left < start < right:
            start = left
        if left < stop < right:
            stop = right
        left = right
    return start, stop


def changed_pieces(row: dict[int, Strip], changes: list[tuple[int, int]]) -> dict[int, Strip]:
    """The parts of a row's strips that lie in the changed ranges. Both are keyed by their first column."""
    pieces = {}
    for left, right in changes:
        for x, strip in row.items():
            start, stop = max(left - x, 0), min(right - x, strip.cell_length)
            if start < stop:
                start, stop = whole_characters(strip, start, stop)
                pieces[x + start] = strip.crop(start, stop)
    return pieces
