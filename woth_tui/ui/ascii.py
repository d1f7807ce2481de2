"""A last pass over everything drawn, for terminals that show only ASCII."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_ALIKE = {"-": "─━═–—▔▁╴╶╸╺", "|": "│┃║▏▎▊▕▌▐", "*": "•●", ".": "…·", "'": "‘’", '"': "“”", ">": "▶►›", "<": "◀◄‹"}
_STAND_IN = {character: plain for plain, characters in _ALIKE.items() for character in characters}


@lru_cache(maxsize=4096)
def _ascii(character: str) -> str:
    """ASCII of the same width."""
    base = _STAND_IN.get(character) or unicodedata.normalize("NFKD", character)[0]
    if not base.isascii():
        base = "+" if "─" <= character <= "╿" else "#" if "▀" <= character <= "▟" else "?"
    return base * cell_len(character)


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text="".join(map(_ascii, segment.text)))
            for segment in segments
        ]
