"""The one rule for when input may answer: only if the player could see the question, and meant it.

Every key, click and paste passes here, one at a time, each after the one before has had its whole effect.
"""

import asyncio
from collections import deque
from math import inf
from time import monotonic
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.await_complete import AwaitComplete
from textual.screen import Screen
from textual.widgets import Input

from woth_tui.ui.keymap import key_of
from woth_tui.ui.terminal.internals import BaseApp, binding_name
from woth_tui.ui.terminal.keyboard import Keyboard, is_modifier

T = TypeVar("T")
Given = events.Key | events.Paste | events.MouseEvent

CHOOSING = ("enter", "space", "click")  # one gesture, as far as repeating it goes
QUITTING = ("ctrl+c", "ctrl+q")
LEAVING = ("q", "escape")
LOOKING = ("up", "down", "left", "right", "tab", "shift+tab", "home", "end", "pageup", "pagedown", "h", "j", "k", "l")
AGAIN = 0.7  # seconds within which a key that skipped or closed is still doing so; keys start repeating by then
HELD = 0.12  # presses closer than this are a key held down
READ = 1.5  # a question shown this long has been seen, however its key is drummed
STARTLE = 0.35  # a key this soon after the screen changes by itself was meant for what was there before
PATIENCE = 2.0  # the longest that input waits for a screen to settle


class Guarded(Screen[T]):
    """The base of every screen and dialog."""

    TAKES_TEXT: ClassVar[bool] = False
    _closed_with: tuple[T | None] | None = None

    @property
    def covered(self) -> bool:
        """Is it hidden behind a notice, so that it can only be left?"""
        return False

    @property
    def typing(self) -> bool:
        return self.TAKES_TEXT or isinstance(self.focused, Input)

    def knows(self, key: str) -> bool:
        return key in self.active_bindings

    def answers(self, key: str) -> bool:
        """Could this key, or a `click`, decide something? Those that only look around or leave do not."""
        return key not in (*LEAVING, *LOOKING)

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Close this screen, once. Textual would close whichever is on top, as often as it was asked."""
        if self._closed_with is None:
            self._closed_with = (result,)
        if not self.is_active:
            return AwaitComplete()
        if isinstance(self.app, GatedApp):
            self.app.spend_key()
        return super().dismiss(self._closed_with[0])

    def on_screen_resume(self) -> None:
        if self._closed_with is not None:  # it was told to close while a dialog lay over it
            self.dismiss()


class GatedApp(BaseApp):
    def __init__(self) -> None:
        super().__init__()
        self.waiting: deque[Given] = deque()
        self._keyboard = Keyboard()
        self._draining: asyncio.Task[None] | None = None
        self._admitted: Given | None = None
        self._top: Screen[Any] | None = None
        self._shown = inf  # when the top screen was first drawn
        self._asked = -inf  # when its latest question was
        self._startled = self._typed_ahead = self._pressed = self._covered = False
        self._latest = ("", -inf)  # the last key let through, and when it was made
        self._spent = ("", -inf)  # one that skipped or closed something, and so must not answer next

    # What screens say

    def new_question(self, after_playback: bool = False) -> None:
        """The top screen asks something new. No input answers it until it has been drawn."""
        self._asked, self._startled = inf, after_playback
        self.call_after_refresh(self._mark_drawn)

    def spend_key(self) -> None:
        """The latest key has skipped or closed something, so pressing it again at once answers nothing."""
        self._spent = self._latest

    def other_layout(self) -> None:
        """A letter came that no Latin keyboard has."""

    # Knowing what has been drawn

    def drawing(self) -> None:
        self._follow_screen()
        self._mark_drawn()

    def _follow_screen(self) -> None:
        if self.screen_stack and self.screen is not self._top:
            self._startled = self._top is not None and self._latest[0] != "" and not self.holding_input
            self._top, self._shown, self._asked, self._typed_ahead = self.screen, inf, -inf, False
            if self._latest[0] == "click":  # the other half of a double click would land on the new screen
                self.spend_key()
            self.screen.call_after_refresh(self._mark_drawn)
        covered = isinstance(self._top, Guarded) and self._top.is_mounted and self._top.covered
        if self._covered and not covered:
            self._shown = inf
            self.call_after_refresh(self._mark_drawn)
        self._covered = covered

    def _mark_drawn(self) -> None:
        if self._top is not None and self._top.is_mounted:
            now = monotonic()
            self._shown, self._asked = min(self._shown, now), min(self._asked, now)

    def _settled(self) -> bool:
        self._follow_screen()
        if not self.screen_stack:
            return True
        if inf in (self._shown, self._asked):
            return False
        return not any(node.message_queue_size for node in (self, *self.screen.walk_children(with_self=True)))

    # Letting input through

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, Given) or event.is_forwarded or event is self._admitted:
            await super().on_event(event)
        elif isinstance(event, events.MouseMove):
            if self.screen_stack and self.screen.is_mounted:
                await super().on_event(event)
        elif not (isinstance(event, events.Key) and is_modifier(event)):
            self.waiting.append(event)
            if self._draining is None or self._draining.done():
                self._draining = asyncio.create_task(self._drain())

    @property
    def holding_input(self) -> bool:
        return self._draining is not None and not self._draining.done()

    async def _drain(self) -> None:
        try:
            if not self._settled():
                await self._settle()
            while self.waiting and self.screen_stack:
                event = self._translated(self.waiting.popleft())
                if self._admits(event):
                    self._admitted = event
                    self.post_message(event)
                    await self._settle()
        except Exception as error:
            self.crash(error)

    async def _settle(self) -> None:
        """Wait until nothing has stirred for a few turns of the event loop, as a handler may be between two."""
        quiet, deadline = 0, monotonic() + PATIENCE
        while quiet < 4 and monotonic() < deadline:
            await asyncio.sleep(0.002 if inf in (self._shown, self._asked) else 0)
            quiet = quiet + 1 if self._settled() else 0

    def _translated(self, event: Given) -> Given:
        screen = self.screen
        if not isinstance(event, events.Key) or not isinstance(screen, Guarded):
            return event
        if screen.typing and event.is_printable:
            return event
        key = self._keyboard.meant(event, screen.knows)
        if key == key_of(event):
            if len(key) == 1 and key.isalpha() and key > "\u036f" and not screen.knows(key):
                self.other_layout()
            if event.key == binding_name(key):
                return event
        meant = events.Key(binding_name(key), key if len(key) == 1 else None)
        meant.time = event.time
        return meant

    def _admits(self, event: Given) -> bool:
        if isinstance(event, events.MouseUp):  # Textual makes a click of it, if its press was let through
            pressed, self._pressed = self._pressed, False
            return pressed
        if isinstance(event, events.MouseDown):
            self._pressed = event.button == 1 and self._was_meant("click", event.time)
            return self._pressed
        if isinstance(event, events.MouseEvent):  # the wheel
            return event.time >= self._shown
        key = key_of(event) if isinstance(event, events.Key) else "paste"
        return key in QUITTING or self._was_meant(key, event.time)

    def _was_meant(self, key: str, when: float) -> bool:
        screen = self.screen
        assert isinstance(screen, Guarded)
        if screen.covered and key not in LEAVING:
            return False
        text = screen.typing and (len(key) == 1 or key in ("space", "backspace", "paste"))
        if text:  # whoever types ahead into a box knows that it is coming
            self._typed_ahead = True
        elif when < self._shown and not (screen.typing and self._typed_ahead and key != "click"):
            return False
        if not text and screen.answers(key) and not self._may_answer(key, when):
            return False
        self._latest, self._spent = (key, when), ("", -inf)
        if when >= max(self._shown, self._asked):  # the player is evidently looking
            self._startled = False
        return True

    def _may_answer(self, key: str, when: float) -> bool:
        spent, last = self._spent
        in_view = when - max(self._shown, self._asked)
        same = key == spent or (key in CHOOSING and spent in CHOOSING)
        if same and when - last < (AGAIN if in_view < READ else HELD):
            self._spent = key, when
            return False
        if self._startled and key in CHOOSING and in_view < STARTLE:
            return False
        return when >= self._asked
