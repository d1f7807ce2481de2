"""A theme put to use: tones become styles."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.theme import Theme

from woth_tui.game.view import Line
from woth_tui.ui import themes
from woth_tui.ui.terminal.guess import Colours
from woth_tui.ui.themes import Paint

_DICE = re.compile(r"(\[[\d?]+\])+")


def _rgb_theme(name: str, dark: bool, accent: str) -> Theme:
    paper, ink, panel = ("#121212", "#d0d0d0", "#262626") if dark else ("#ffffff", "#262626", "#e4e4e4")
    cursor = {
        "block-cursor-background": accent,
        "block-cursor-foreground": paper,
        "rule": "#585858" if dark else "#b2b2b2",
    }
    return Theme(
        name, accent, foreground=ink, background=paper, surface=paper, panel=panel, dark=dark, variables=cursor
    )


def _ansi_theme(name: str, accent: str, ink: str = "ansi_default", paper: str = "ansi_default") -> Theme:
    variables = {
        **dict.fromkeys(("ansi-foreground", "block-cursor-foreground", "input-cursor-foreground"), ink),
        **dict.fromkeys(("ansi-background", "block-cursor-background", "input-cursor-background"), paper),
        **dict.fromkeys(("border-blurred", "rule"), ink),
        **dict.fromkeys(("block-cursor-text-style", "input-cursor-text-style"), "reverse"),
    }
    colours: dict[str, Any] = dict.fromkeys(("primary", "secondary", "warning", "error", "success", "accent"), accent)
    colours |= dict.fromkeys(("background", "surface", "panel", "boost"), paper)
    return Theme(name, foreground=ink, ansi=True, variables=variables, **colours)


def _as_dice(text: str, style: Style, base: Style) -> Iterator[Segment]:
    """Half blocks take the place of the brackets, so that each die stands apart."""
    edge = base + Style(color=style.bgcolor)
    for face in text[1:-1].split("]["):
        yield from (Segment("▐", edge), Segment(face, style), Segment("▌", edge))


class Palette:
    def __init__(self, theme: Theme, tones: dict[str, str], paint: Paint | None = None) -> None:
        self.theme, self.tones, self.paint = theme, tones, paint
        self.painted = paint is not None  # is the board's ground a background colour?
        self._styles: dict[str, Style] = {}
        self._laid: dict[Style, dict[str, Style]] = {}  # by the base, and then by the tone

    def style(self, tones: str) -> Style:
        """Later tones are laid over earlier ones."""
        if tones not in self._styles:
            style = Style()
            for word in tones.split():
                style += self._layer(word, style)
            self._styles[tones] = style
        return self._styles[tones]

    def _layer(self, word: str, under: Style) -> Style:
        use, _, fill = word.partition(":")
        if self.paint and use == "on":
            return Style(bgcolor=self._fill(self.paint, fill))
        if self.paint and use == "ink":
            return Style(color=self._fill(self.paint, fill))
        if self.paint and word in self.paint.counters:
            return Style(bgcolor=self.paint.counters[word].get(under.bgcolor.name if under.bgcolor else ""))
        return Style.parse(self.tones.get(word, "none"))

    def _fill(self, paint: Paint, fill: str) -> str:
        ground, shade, tint = fill.split("/")
        tinted = paint.tinted.get(tint, {})
        shades = tinted.get(ground) or tinted.get("") or paint.grounds[ground]
        return shades[int(shade) % len(shades)]

    def segments(self, spans: Iterable[tuple[str, str]], base: Style) -> list[Segment]:
        segments: list[Segment] = []
        laid = self._laid.setdefault(base, {})
        for text, tone in spans:
            if (style := laid.get(tone)) is None:
                style = laid[tone] = base + self.style(tone)
            if self.painted and "die" in tone and _DICE.fullmatch(text):
                segments += _as_dice(text, style, base)
            else:
                segments.append(Segment(text, style))
        return segments

    def text(self, *lines: Line) -> Text:
        """For Textual's own widgets. A Text is never read as markup."""
        return Text("\n").join(Text.assemble(*((text, self.style(tone)) for text, tone in spans)) for spans in lines)


PALETTES = {
    "dark": Palette(_rgb_theme("woth-dark", True, "#d7af5f"), themes.DARK, themes.DARK_PAINT),
    "light": Palette(_rgb_theme("woth-light", False, "#875f00"), themes.LIGHT, themes.LIGHT_PAINT),
    "colour-blind": Palette(
        _rgb_theme("woth-colour-blind", True, "#d7af5f"), themes.COLOUR_BLIND, themes.COLOUR_BLIND_PAINT
    ),
    "16-colour": Palette(_ansi_theme("woth-16-colour", "ansi_yellow"), themes.SIXTEEN),
    "monochrome": Palette(_ansi_theme("woth-monochrome", "ansi_default"), themes.MONO),
    # These paint their own paper, as the terminal's may be of either shade.
    "dark-16": Palette(_ansi_theme("woth-dark-16", "ansi_yellow", "ansi_white", "ansi_black"), themes.DARK_16),
    "light-16": Palette(_ansi_theme("woth-light-16", "ansi_blue", "ansi_black", "ansi_bright_white"), themes.LIGHT_16),
    "colour-blind-16": Palette(
        _ansi_theme("woth-colour-blind-16", "ansi_yellow", "ansi_white", "ansi_black"), themes.COLOUR_BLIND_16
    ),
}


def palette_for(theme: str, colours: Colours) -> Palette:
    """The form of a theme that needs no more than these colours."""
    if colours == "none":
        return PALETTES["monochrome"]
    if colours == "16" and not PALETTES[theme].theme.ansi:
        return PALETTES[f"{theme}-16"]
    return PALETTES[theme]
