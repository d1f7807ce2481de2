"""Textual resends a changed line from its widget's left edge. Over SSH it pays to send only what changed."""

from collections import defaultdict

from textual._compositor import ChopsUpdate
from textual.strip import Strip


def cropped(update: ChopsUpdate) -> ChopsUpdate:
    pieces: defaultdict[int, dict[int, Strip | None]] = defaultdict(dict)
    ends: defaultdict[int, list[int]] = defaultdict(list)
    for y, left, right in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            start, stop = max(x, left), min(end, right)
            if strip is not None and start < stop:
                pieces[y][start] = strip.crop(start - x, stop - x)
                ends[y].append(stop)
    rows = range(len(update.chops))
    return ChopsUpdate([pieces[y] for y in rows], update.spans, [ends[y] for y in rows])
