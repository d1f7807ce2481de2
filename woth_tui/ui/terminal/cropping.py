"""Textual resends a changed line from its widget's left edge. Over SSH it pays to send only what changed."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.strip import Strip


def _cut(strip: Strip, text: str, start: int, stop: int) -> Strip:
    """For a strip with a column for each character. `Strip.crop` measures every segment, and keeps what it makes."""
    segments, at = [], 0
    for words, style, _ in strip:
        if (end := at + len(words)) > start:
            segments.append(Segment(text[max(at, start) : min(end, stop)], style))
        if (at := end) >= stop:
            break
    return Strip(segments, stop - start)


def changed_pieces(row: dict[int, Strip], changes: list[tuple[int, int]]) -> dict[int, Strip]:
    """The parts of a row's strips that lie in the changed ranges. Both are keyed by their first column."""
    pieces: dict[int, Strip] = {}
    for x, strip in row.items() if changes else ():
        ranges = [(max(left - x, 0), min(right - x, strip.cell_length)) for left, right in changes]
        if not (ranges := [(start, stop) for start, stop in ranges if start < stop]):
            continue
        text = strip.text
        if text.isascii() or all(cell_len(character) == 1 for character in set(text)):
            pieces |= {x + start: _cut(strip, text, start, stop) for start, stop in ranges}
        else:  # a cut could halve a wide character, or part a letter from its accent
            pieces[x] = strip
    return dict(sorted(pieces.items()))
