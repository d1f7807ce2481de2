"""What rests on Textual's private names. A failure here after an upgrade means that ui/internals.py needs mending."""

import gc
import inspect
import re
import weakref
from pathlib import Path

import pytest
import textual
from rich.cells import cell_len
from rich.segment import Segment
from textual.app import App
from textual.screen import Screen
from textual.strip import Strip
from textual.widgets import Input, OptionList, Static

from tests.terminal import WOTH, Terminal
from tests.ui.harness import new_match, press, running
from woth_tui import ui
from woth_tui.games.woth.ai.expectation import expectation
from woth_tui.games.woth.rules.odds import fates
from woth_tui.ui.terminal.cropping import changed_pieces
from woth_tui.ui.terminal.internals import BaseApp

TOAST = """
from textual.geometry import Region
from textual.widgets import Static
from woth_tui.ui.terminal.internals import BaseApp

class Toasting(BaseApp):
    def compose(self):
        yield Static("\\n".join("x" * (row % 2) + "日本語" * 13 for row in range(24)))

    def key_t(self):
        self.notify("A toast", timeout=600)

    def key_c(self):
        self.clear_notifications()

    def key_r(self):
        self.query_one(Static).refresh(Region(3, 0, 4, 2))

Toasting().run()
"""


@pytest.mark.parametrize("name", [name for name in vars(BaseApp) if name in ("panic",) or name[0] == "_" != name[1]])
def test_textual_still_has_each_hook_that_is_overridden(name):
    ours, theirs = getattr(BaseApp, name), getattr(App, name)
    if inspect.isfunction(ours):
        assert list(inspect.signature(ours).parameters) == list(inspect.signature(theirs).parameters)
        assert inspect.iscoroutinefunction(ours) == inspect.iscoroutinefunction(theirs)
        assert any(f".{name}(" in inspect.getsource(module) for module in (textual.app, textual.screen))


def test_textual_still_has_each_name_that_is_set():
    from textual.drivers import linux_driver

    assert {"_return_code", "_exception"} <= set(vars(App()))
    assert "_color_system" in vars(App().console)
    source = inspect.getsource(linux_driver.LinuxDriver)
    assert "getincrementaldecoder(" in source
    assert source.count("Event()") == source.count("self.exit_event = Event()") == 1
    assert set(re.findall(r"selectors\.(\w+)", source)) == {"SelectSelector", "EVENT_READ", "SelectorKey"}


def private_names(*owners):
    return {name for owner in owners for name in dir(owner) if name[0] == "_" != name[1:2]}


def test_no_other_module_uses_a_private_name_of_textuals():
    of_app, of_widgets = private_names(App()), private_names(Screen(), Input(), OptionList(), Static())
    for path in Path(ui.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        on_self = set(re.findall(r"(?:def |self\.|super\(\)\.)(_\w+)", source))
        names = on_self & (of_app if path.stem in ("app", "internals") else of_widgets)
        names |= set(re.findall(r"\b(?:app|screen|widget|console|event|textual[.\w]*)\._[a-z]\w*", source))
        assert bool(names) == (path.stem == "internals"), (path.name, names)


@pytest.mark.parametrize("text", ["a日本語z", "a🎲z", "cafe\u0301s"])
def test_no_change_cuts_a_character(text):
    strip = Strip([Segment(text)])
    for left in range(cell_len(text)):
        for right in range(left + 1, cell_len(text) + 1):
            assert changed_pieces({5: strip}, [(5 + left, 5 + right)]) == {5: strip}


def test_otherwise_only_the_changed_cells_are_sent():
    row = {0: Strip([Segment("日本")]), 4: Strip([Segment("ab▀▄éf")]), 10: Strip([Segment("ghi")])}
    pieces = changed_pieces(row, [(5, 7), (9, 11)])
    assert {x: piece.text for x, piece in pieces.items()} == {5: "b▀", 9: "f", 10: "g"}


def test_japanese_text_is_whole_after_a_toast_and_after_a_change_that_ends_in_mid_character():
    whole = ["x" * (row % 2) + "日本語" * 13 for row in range(24)]
    with Terminal(WOTH[0], "-c", TOAST) as terminal:
        terminal.wait(lambda: terminal.text.splitlines() == whole)
        terminal.send("t")
        terminal.wait(lambda: b"A toast" in terminal.output)
        terminal.send("c")
        terminal.wait(lambda: terminal.text.splitlines() == whole)
        sent = len(terminal.output)
        terminal.send("r")
        terminal.wait(lambda: "本".encode() in terminal.output[sent:])
        assert terminal.text.splitlines() == whole


async def test_closed_screens_are_freed_with_their_matches_and_their_lines(home):
    async with running(home) as pilot:
        closed = []
        for _ in range(2):
            pilot.app.open_match(new_match(home))
            await press(pilot, "a")
            screen = pilot.app.screen
            parts = [screen, screen.match, *screen.query("*")]
            closed += map(weakref.ref, [*parts, *(widget._styles_cache for widget in screen.query("*"))])
            del screen, parts
            await press(pilot, "q")
        await pilot.pause()
        gc.collect()
        assert [each() for each in closed if each()] == []


async def test_leaving_a_battle_frees_what_was_worked_out_for_it(home):
    async with running(home) as pilot:
        pilot.app.open_match(new_match(home))
        await press(pilot, "a a")
        assert fates.cache_info().currsize and expectation.cache_info().currsize
        await press(pilot, "q")
        await pilot.pause()
        assert fates.cache_info().currsize == expectation.cache_info().currsize == 0
