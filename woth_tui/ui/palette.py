"""Themes: what each tone looks like. Colours are from the 256-colour cube, so most terminals show them exactly."""

from collections.abc import Iterable
from typing import Any

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.theme import Theme

from woth_tui.game.view import Line
from woth_tui.ui.terminal.guess import Colours

_MONO = {
    "p1": "bold", "p2": "bold", "bold": "bold", "title": "bold", "key": "bold", "chosen": "reverse", "warn": "bold",
    "bad": "bold", "cursor": "reverse", "target": "underline", "danger": "underline", "actor": "underline",
}  # fmt: skip
_DARK = _MONO | {
    "p1": "bold #ffaf5f", "p2": "bold #5fd7ff", "dim": "#808080", "title": "bold #ffffff", "key": "bold #ffd787",
    "chosen": "bold #121212 on #d7af5f", "good": "#87d787", "bad": "bold #ff5f5f", "warn": "bold #ffd75f",
    "blood": "#ff5f5f", "dice": "bold #ffffff", "green": "#5fd75f", "blue": "#5f87ff", "red": "#ff5f5f",
    "forest": "#5faf5f on #1c1c1c", "hill": "#d7af5f on #1c1c1c", "water": "#5f87d7 on #1c1c1c",
    "rock": "#af875f on #1c1c1c", "wall": "#949494 on #444444", "cover": "#af875f on #1c1c1c",
    "zone": "#d787ff on #262626", "reach": "#87d787 on #303030", "target": "underline #ffd75f on #3a3a3a",
    "path": "#ffd75f on #303030", "danger": "underline #ff8787 on #5f0000", "actor": "#ffffff on #005f00",
    "cursor": "bold not underline #000000 on #ffffd7",
}  # fmt: skip
_LIGHT = _MONO | {
    "p1": "bold #af5f00", "p2": "bold #005faf", "dim": "#808080", "title": "bold #000000", "key": "bold #875f00",
    "chosen": "bold #ffffff on #875f00", "good": "#008700", "bad": "bold #d70000", "warn": "bold #af5f00",
    "blood": "#d70000", "dice": "bold #000000", "green": "#008700", "blue": "#0000d7", "red": "#d70000",
    "forest": "#008700 on #d7ffd7", "hill": "#875f00 on #ffffd7", "water": "#005fd7 on #d7ffff",
    "rock": "#875f5f on #eeeeee", "wall": "#444444 on #bcbcbc", "cover": "#875f00 on #eeeeee",
    "zone": "#8700af on #ffd7ff", "reach": "#008700 on #e4e4e4", "target": "underline #875f00 on #ffffaf",
    "path": "#875f00 on #e4e4e4", "danger": "underline #af0000 on #ffd7d7", "actor": "#000000 on #afffaf",
    "cursor": "bold not underline #ffffff on #303030",
}  # fmt: skip
# Nothing here sets red against green: pairs differ along the blue-yellow axis, or in lightness.
_COLOUR_BLIND = _DARK | {
    "p1": "bold #ffaf00", "p2": "bold #5fafff", "good": "#87d7ff", "bad": "bold #ff8700", "blood": "#ff87d7",
    "green": "#ffffaf", "blue": "#5f87ff", "red": "#ff5f00", "forest": "#00af87 on #1c1c1c",
    "reach": "#87d7ff on #303030", "danger": "underline #ffd7af on #875f00", "actor": "#ffffff on #00005f",
}  # fmt: skip
_SIXTEEN = _MONO | {
    "p1": "bold yellow", "p2": "bold cyan", "key": "bold yellow", "good": "green", "bad": "bold red",
    "warn": "bold yellow", "blood": "red", "dice": "bold", "green": "green", "blue": "bright_blue", "red": "red",
    "forest": "green", "hill": "yellow", "water": "bright_blue", "rock": "yellow", "cover": "yellow",
    "zone": "magenta", "reach": "green", "path": "yellow", "danger": "underline bright_white on red",
    "actor": "bright_white on blue",
}  # fmt: skip
_DARK_16 = _SIXTEEN | {"chosen": "bold reverse yellow"}
# Only black, red, blue and magenta can be read on white, so the other colours go behind the ink.
_LIGHT_16 = _MONO | {
    "p1": "bold magenta", "p2": "bold blue", "key": "bold blue", "chosen": "bold bright_white on blue", "good": "blue",
    "bad": "bold red", "warn": "bold magenta", "blood": "red", "dice": "bold", "green": "black on bright_green",
    "blue": "blue", "red": "red", "forest": "black on bright_green", "hill": "black on bright_yellow",
    "water": "blue on bright_cyan", "rock": "red", "wall": "black on white", "cover": "red", "zone": "magenta",
    "reach": "blue on white", "target": "underline black on bright_yellow", "path": "red on white",
    "danger": "underline red on white", "actor": "black on bright_cyan",
    "cursor": "bold not underline bright_white on black",
}  # fmt: skip
_COLOUR_BLIND_16 = _DARK_16 | {
    "good": "bright_cyan", "bad": "bold bright_magenta", "blood": "bright_magenta", "green": "bright_white",
    "red": "yellow", "forest": "cyan", "reach": "bright_cyan", "danger": "underline bright_white on magenta",
}  # fmt: skip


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


class Palette:
    def __init__(self, theme: Theme, tones: dict[str, str]) -> None:
        self.theme, self.tones = theme, tones
        self._styles: dict[str, Style] = {}

    def style(self, tones: str) -> Style:
        """Later tones are laid over earlier ones. `behind:TONE` takes all but that tone's ink."""
        if tones not in self._styles:
            style = Style()
            for word in tones.split():
                layer = Style.parse(self.tones.get(word.removeprefix("behind:"), "none"))
                style += (
                    Style(bgcolor=layer.bgcolor, underline=layer.underline) if word.startswith("behind:") else layer
                )
            self._styles[tones] = style
        return self._styles[tones]

    def segments(self, spans: Iterable[tuple[str, str]], base: Style) -> list[Segment]:
        return [Segment(text, base + self.style(tone)) for text, tone in spans]

    def text(self, *lines: Line) -> Text:
        """For Textual's own widgets. A Text is never read as markup."""
        return Text("\n").join(Text.assemble(*((text, self.style(tone)) for text, tone in spans)) for spans in lines)


PALETTES = {
    "dark": Palette(_rgb_theme("woth-dark", True, "#d7af5f"), _DARK),
    "light": Palette(_rgb_theme("woth-light", False, "#875f00"), _LIGHT),
    "colour-blind": Palette(_rgb_theme("woth-colour-blind", True, "#d7af5f"), _COLOUR_BLIND),
    "16-colour": Palette(_ansi_theme("woth-16-colour", "ansi_yellow"), _SIXTEEN),
    "monochrome": Palette(_ansi_theme("woth-monochrome", "ansi_default"), _MONO),
    # These paint their own paper, as the terminal's may be of either shade.
    "dark-16": Palette(_ansi_theme("woth-dark-16", "ansi_yellow", "ansi_white", "ansi_black"), _DARK_16),
    "light-16": Palette(_ansi_theme("woth-light-16", "ansi_blue", "ansi_black", "ansi_bright_white"), _LIGHT_16),
    "colour-blind-16": Palette(
        _ansi_theme("woth-colour-blind-16", "ansi_yellow", "ansi_white", "ansi_black"), _COLOUR_BLIND_16
    ),
}


def palette_for(theme: str, colours: Colours) -> Palette:
    """The form of a theme that needs no more than these colours."""
    if colours == "none":
        return PALETTES["monochrome"]
    if colours == "16" and not PALETTES[theme].theme.ansi:
        return PALETTES[f"{theme}-16"]
    return PALETTES[theme]
