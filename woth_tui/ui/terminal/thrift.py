"""Fewer bytes for the same picture: Textual resets and restates the whole style for every run of text."""

import re
from functools import lru_cache
from typing import NamedTuple

_RUN = re.compile(r"\x1b\[([\d;]+)m([^\x1b]*)\x1b\[0m|(\x1b\[\d+;\d+H|\n)|(\x1b.|[^\x1b\n]+)", re.DOTALL)
_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
RESET = "\x1b[0m"


class Pen(NamedTuple):
    effects: frozenset[str] = frozenset()
    ink: str = "39"
    paper: str = "49"


@lru_cache(maxsize=1024)
def _pen(codes: str) -> Pen:
    pen = Pen()
    for code in _CODE.findall(codes):
        if len(code) > 1 and code[0] in "39":
            pen = pen._replace(ink=code)
        elif len(code) > 1 and (code[0] == "4" or code.startswith("10")):
            pen = pen._replace(paper=code)
        else:
            pen = pen._replace(effects=pen.effects | {code})
    return pen


@lru_cache(maxsize=1024)
def _change(held: Pen, wanted: Pen, blank: bool) -> tuple[str, Pen]:
    """The code that takes up a pen, and the pen then held. A blank shows neither its ink nor that it is bold."""
    if blank and held.effects | wanted.effects <= {"1"}:
        wanted = held._replace(paper=wanted.paper)
    codes = []
    if held.effects - wanted.effects == {"1"}:
        codes, held = ["22"], held._replace(effects=held.effects - {"1", "2"})
    elif held.effects - wanted.effects:
        codes, held = ["0"], Pen()
    codes += sorted(wanted.effects - held.effects)
    codes += [new for old, new in ((held.ink, wanted.ink), (held.paper, wanted.paper)) if new != old]
    return f"\x1b[{';'.join(codes)}m" if codes else "", wanted


def thrifty(output: str) -> str:
    """Each run states only what differs from the last. It starts and ends with the terminal's plain pen."""
    parts: list[str] = []
    held = Pen()
    for codes, text, move, other in _RUN.findall(output):
        if codes:
            change, held = _change(held, _pen(codes), text.isspace())
            parts += change, text
        elif move:
            parts.append(move)
        else:
            parts += RESET if held != Pen() else "", other
            held = Pen()
    return "".join(parts) + (RESET if held != Pen() else "")
