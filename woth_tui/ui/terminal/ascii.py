"""Last passes over everything drawn, for terminals that show only ASCII, or few colours."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter, NoColor
from textual.theme import Theme

from woth_tui.ui.palette import PALETTES, Palette

_ALIKE = {"-": "─━═–—▔▁╴╶╸╺", "|": "│┃║▏▎▊▕▌▐", "*": "•●", ".": "…·", "'": "‘’", '"': "“”", ">": "▶►›", "<": "◀◄‹"}
_STAND_IN = {character: plain for plain, characters in _ALIKE.items() for character in characters}


@lru_cache(maxsize=4096)
def _ascii(character: str) -> str:
    """ASCII of the same width."""
    base = _STAND_IN.get(character) or unicodedata.normalize("NFKD", character)[0]
    if not base.isascii():
        base = "?"
        if "─" <= character <= "╿":
            base = "+"
        elif "▀" <= character <= "▟":
            base = "#"
    return base * cell_len(character)


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text="".join(map(_ascii, segment.text)))
            for segment in segments
        ]


def _one_of_sixteen(colour: RichColor | None, default: RichColor) -> RichColor:
    return default if colour is None or colour.is_default else colour.downgrade(ColorSystem.STANDARD)


@lru_cache(maxsize=1024)
def _in_sixteen(style: Style | None, ink: RichColor, paper: RichColor) -> Style:
    style = style or Style()
    return style + Style(color=_one_of_sixteen(style.color, ink), bgcolor=_one_of_sixteen(style.bgcolor, paper))


class SixteenColours(LineFilter):
    """Under an ANSI theme, Textual's widgets take the terminal's ink and paper. This gives them the theme's."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.ink = Color.parse(theme.variables["ansi-foreground"]).rich_color
        self.paper = Color.parse(theme.variables["ansi-background"]).rich_color

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, _in_sixteen(style, self.ink, self.paper), control) for text, style, control in segments]


def filters_for(palette: Palette, ascii_only: bool) -> list[LineFilter]:
    filters: list[LineFilter] = [AsciiOnly()] if ascii_only else []
    if palette is PALETTES["monochrome"]:
        filters.append(NoColor())
    elif palette.theme.ansi:
        filters.append(SixteenColours(palette.theme))
    return filters
