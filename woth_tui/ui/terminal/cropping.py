"""Textual resends a changed line from its widget's left edge. Over SSH it pays to send only what changed."""

from rich.cells import cell_len
from textual.strip import Strip


def _can_be_cut(strip: Strip) -> bool:
    """`Strip.crop` turns half of a wide character into a space, and can part a letter from its accent."""
    return strip.text.isascii() or all(cell_len(character) == 1 for character in set(strip.text))


def changed_pieces(row: dict[int, Strip], changes: list[tuple[int, int]]) -> dict[int, Strip]:
    """The parts of a row's strips that lie in the changed ranges. Both are keyed by their first column."""
    pieces = {}
    for left, right in changes:
        for x, strip in row.items():
            start, stop = max(left - x, 0), min(right - x, strip.cell_length)
            if start >= stop:
                continue
            if _can_be_cut(strip):
                pieces[x + start] = strip.crop(start, stop)
            else:
                pieces[x] = strip
    return pieces
