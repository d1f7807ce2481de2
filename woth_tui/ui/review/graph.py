"""The graph of p1's chance of winning. Clicking a column sends `entry` to its Sheet."""

from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.match.review import Review

EIGHTHS = " ▁▂▃▄▅▆▇█"


def column_of(review: Review, entry: int, width: int) -> int:
    return min(round(entry * (width - 1) / max(review.size - 1, 1)), width - 1)


def graph(review: Review, width: int, height: int) -> list[Line]:
    """Bars in the tone of whoever is ahead. With an odd height, the middle row is dotted at even chances."""
    rows: list[list[Span]] = [[] for _ in range(height)]
    for x in range(width):
        entry = round(x * (review.size - 1) / max(width - 1, 1))
        chance = review.swings[entry].chance if entry < len(review.swings) else None
        level = 0 if chance is None else max(round(chance * height * 8), 1)
        for y, row in enumerate(reversed(rows)):
            if chance is not None and level > y * 8:
                row.append(Span(EIGHTHS[min(level - y * 8, 8)], f"{SIDES[chance < 0.5]} @entry={entry}"))
            else:
                row.append(Span("·" if y == height // 2 else " ", f"dim @entry={entry}"))
    return [tuple(row) for row in rows]


def axis(review: Review, width: int, pointer: int | None) -> Line:
    """Turn numbers, where they fit, and a `^` under one entry."""
    replay, text = review.replay, ""
    for entry in replay.turns:
        x, number = column_of(review, entry, width), str(replay.statuses[entry].turn)
        if (x > len(text) or not text) and x + len(number) <= width:
            text = text.ljust(x) + number
    text = text.ljust(width)
    if pointer is None:
        return line(Span(text, "dim"))
    x = column_of(review, pointer, width)
    return line(Span(text[:x], "dim"), Span("^", "key"), Span(text[x + 1 :], "dim"))
