"""The one guess at what a terminal can show, and the themes' forms for it."""

from typing import get_args

import pytest
from rich.style import Style
from rich.terminal_theme import TerminalTheme

from tests.terminal import WOTH, Terminal
from tests.ui.harness import running, settle
from woth_tui.ui.palette import PALETTES, palette_for
from woth_tui.ui.settings import Settings, ThemeName, save_settings
from woth_tui.ui.terminal.guess import guess

TERMS = {
    "256": "xterm-ghostty alacritty foot foot-extra xterm-kitty wezterm rio tmux st xterm-direct xterm-256color "
    "screen-256color screen.xterm-256color rxvt-unicode-256color vte-256color vte putty-256color not-yet-written",
    "16": "xterm xterm-color xterm-16color linux linux-16color screen screen.linux rxvt ansi cons25 cygwin",
    "none": "dumb vt52 vt100 vt220 vt100-am xterm-mono linux-m",
}
XTERM = TerminalTheme(
    (0, 0, 0),
    (0, 0, 0),
    [(0, 0, 0), (205, 0, 0), (0, 205, 0), (205, 205, 0), (0, 0, 238), (205, 0, 205), (0, 205, 205), (229, 229, 229)],
    [(127,) * 3, (255, 0, 0), (0, 255, 0), (255, 255, 0), (92, 92, 255), (255, 0, 255), (0, 255, 255), (255,) * 3],
)


@pytest.mark.parametrize("colours", TERMS)
def test_colours_follow_the_terminals_name(colours):
    terms = TERMS[colours].split()
    assert {term: guess({"TERM": term}).colours for term in terms} == dict.fromkeys(terms, colours)


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, ("256", False)),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, ("256", False)),
        ({"TERM": "foot", "COLORTERM": "24bit", "NO_COLOR": "1"}, ("none", False)),
        ({"TERM": "foot", "NO_COLOR": ""}, ("256", False)),
        ({"TERM": "dumb", "LANG": "C.UTF-8"}, ("none", True)),
        ({"TERM": "vt100", "COLORTERM": "truecolor"}, ("none", True)),
        ({"LC_CTYPE": "UTF-8", "LANG": "C"}, ("256", False)),
        ({"LC_ALL": "", "LANG": "C.utf8"}, ("256", False)),
        ({"LC_ALL": "C", "LANG": "en_GB.UTF-8"}, ("256", True)),
        ({"LANG": "de_DE.ISO-8859-1"}, ("256", True)),
    ],
)
def test_the_other_variables(environment, expected):
    assert guess(environment) == expected


@pytest.mark.parametrize(
    "environment",
    [
        {"TERM": "xterm-ghostty", "LANG": "", "LC_CTYPE": "UTF-8"},
        {"TERM": "foot", "LANG": "C"},
        {"TERM": "vt100", "LANG": "C.UTF-8"},
        {"TERM": "dumb", "LANG": "C.UTF-8"},
    ],
    ids=lambda environment: environment["TERM"],
)
def test_the_program_draws_as_guessed_whatever_python_makes_of_the_locale(environment):
    with Terminal(*WOTH, "play", "woth", size=(100, 30), **environment) as terminal:
        terminal.wait("set up for me")
        terminal.wait("? help")
        colours, ascii_only = guess(environment)
        assert (b"38;5;" in terminal.output, terminal.output.isascii()) == (colours == "256", ascii_only)


def drawn(app):
    """The ink and paper of everything legible on the screen."""
    with app._context():
        strips = app.screen._compositor.render_strips()
    return {(part.style.color, part.style.bgcolor) for strip in strips for part in strip if part.text.strip()}


async def test_the_setting_overrides_the_guess_at_once(home):
    async with running(home, colours="16") as pilot:
        for colours, standard in [("auto", True), ("256", False), ("16", True)]:
            pilot.app.change_settings(Settings(colours=colours))
            await settle(pilot)
            await pilot.pause()
            assert {colour.is_system_defined for pair in drawn(pilot.app) for colour in pair} == {standard}


def test_each_theme_keeps_a_form_of_its_own_in_sixteen_colours():
    forms = [palette_for(theme, "16") for theme in get_args(ThemeName)]
    assert len(set(forms)) == len(forms)
    assert palette_for("16-colour", "256") is palette_for("16-colour", "16")
    for form in forms:
        colours = [colour for tone in form.tones for colour in (form.style(tone).color, form.style(tone).bgcolor)]
        assert all(colour.is_system_defined for colour in colours if colour)


def contrast(ink, paper):
    """WCAG's ratio, in xterm's colours."""

    def luminance(colour):
        red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in colour.get_truecolor(XTERM).normalized)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, (ink, paper)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", ["dark", "light", "colour-blind"])
async def test_sixteen_colours_can_be_read_on_their_paper(home, theme):
    save_settings(home, Settings(theme=theme))
    async with running(home, "help", colours="16") as pilot:
        palette, pairs = pilot.app.palette, drawn(pilot.app)
    base = Style.parse("black on bright_white" if theme == "light" else "white on black")
    assert (base.color.number, base.bgcolor.number) in {(ink.number, paper.number) for ink, paper in pairs}
    grounds = ("forest", "hill", "water", "wall", "reach", "target", "path", "actor")
    for tones in [*palette.tones, *(f"{side} behind:{ground}" for side in ("p1", "p2") for ground in grounds)]:
        style = base + palette.style(tones)
        assert contrast(style.color, style.bgcolor) >= 3, tones
    assert min(contrast(*pair) for pair in pairs) >= 3


def test_the_colour_blind_form_has_neither_red_nor_green():
    assert not [style for style in PALETTES["colour-blind-16"].tones.values() if "red" in style or "green" in style]
