"""The app holds what every screen shares: the player's home, settings and palette."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.binding import Binding
from textual.filter import LineFilter
from textual.geometry import Size
from textual.screen import Screen

from woth_tui.errors import UserError
from woth_tui.storage.home import Home
from woth_tui.text import one_line
from woth_tui.ui.keymap import actions_for
from woth_tui.ui.palette import PALETTES, palette_for
from woth_tui.ui.settings import Settings, load_settings, save_settings
from woth_tui.ui.terminal.ascii import filters_for
from woth_tui.ui.terminal.gate import GatedApp
from woth_tui.ui.terminal.guess import Colours

if TYPE_CHECKING:
    from woth_tui.match.match import Match

T = TypeVar("T")
ScreenClass = Callable[..., Screen[Any]]
LARGEST = 400, 150
TO_MENU = "menu"  # a screen dismisses with this to stay in the program, even if it was opened from the command line


class WothApp(GatedApp):
    """Opens on the menu, or on a route with the menu behind it; leaving that first screen leaves the program."""

    TITLE = "woth"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # its screenshot command writes files, which a remote player must not
    ALLOW_SELECT = False
    last_input = 0.0  # by time.monotonic(), in this process
    BINDINGS = [
        Binding("ctrl+q,ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+l", "redraw", show=False, priority=True),
        Binding("ctrl+z", "suspend", show=False, priority=True),
    ]

    def __init__(
        self,
        home: Home,
        route: str = "",
        *arguments: Any,
        routes: Callable[[str], ScreenClass | None],
        notifier: Callable[["WothApp"], None] | None = None,
        ascii_only: bool = False,
        colours: Colours = "256",
        lobby: Any = None,
    ) -> None:
        self.home, self.lobby = home, lobby
        self.routes, self._keep_watch = routes, notifier
        self.notifier: Any = None  # on a server, what announces the club's news
        self.settings, self._settings_problem = load_settings(home)
        self.palette = PALETTES["dark"]
        self.exit_message = ""  # printed once the terminal is restored
        self._first, self._ascii_terminal, self._guessed_colours = (route, arguments), ascii_only, colours
        self._ours: list[LineFilter] = []
        self._skipped, self._clamped, self._told_of_layout = 0, False, False
        super().__init__()
        self.animation_level = "none"
        for palette in PALETTES.values():
            self.register_theme(palette.theme)
        self._apply_settings()

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"rule": "#585858"}

    def get_default_screen(self) -> Screen[Any]:
        return self._screen_for("menu")

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.action_redraw())
        if self._keep_watch:
            self._keep_watch(self)
        route, arguments = self._first
        if route == "battle":
            self.open_match(arguments[0], self._first_left)
        elif route:
            self.open(route, *arguments, then=self._first_left)
        if self._settings_problem:
            self.tell(f"Using the default settings. {self._settings_problem}")

    def _first_left(self, outcome: object) -> None:
        if outcome != TO_MENU:
            self.exit()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste):
            WothApp.last_input = time.monotonic()
        # A terminal can claim any size, and memory grows with it.
        if isinstance(event, events.Resize) and (event.size.width > LARGEST[0] or event.size.height > LARGEST[1]):
            event.size = event.virtual_size = event.container_size = Size(*map(min, event.size, LARGEST))
            if not self._clamped:
                self._clamped = True
                self.tell(f"Only {LARGEST[0]}x{LARGEST[1]} of this window is used.")
        await super().on_event(event)

    # Keys that work everywhere

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "redraw" or "ctrl+l" not in actions_for(self.settings.keys)

    def action_redraw(self) -> None:
        self.refresh(layout=True)

    def action_suspend(self) -> None:
        if self.home.remote:
            self.tell("There is no shell here to go back to. ctrl+q leaves.")
        else:
            self.action_suspend_process()

    def other_layout(self) -> None:
        if not self._told_of_layout:
            self._told_of_layout = True
            self.tell("That letter is no key here. If your keyboard has a Latin layout, switch to it.")

    # Settings

    def _apply_settings(self) -> None:
        colours = self._guessed_colours if self.settings.colours == "auto" else self.settings.colours
        self.palette = palette_for(self.settings.theme, colours)
        self.ascii_only = self._ascii_terminal or self.settings.ascii
        self._ours = filters_for(self.palette, self.ascii_only)
        self.theme = self.palette.theme.name

    def change_settings(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        self._apply_settings()
        self.refresh_css()
        with self.reporting():
            save_settings(self.home, settings, before)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ours]

    def ring(self) -> None:
        if self.settings.bell:
            self.bell()

    # Going places

    def _screen_for(self, route: str, *arguments: object) -> Screen[Any]:
        screen_class = self.routes(route)
        assert screen_class is not None, f"no route is called {route}"
        return screen_class(*arguments)

    def open(self, route: str, *arguments: object, then: Callable[[Any], object] = lambda _: None) -> None:
        """`then` is given whatever the screen dismisses with, None included."""

        def left(outcome: Any) -> None:
            with self.reporting():
                then(outcome)

        with self.reporting():
            self.push_screen(self._screen_for(route, *arguments), left)

    def ask(self, dialog: Screen[T], then: Callable[[T], object]) -> None:
        """Call `then` with a dialog's answer, unless it was cancelled, and report any UserError that it raises."""

        def answered(answer: T | None) -> None:
            with self.reporting():
                if answer is not None:
                    then(answer)

        self.push_screen(dialog, answered)

    def open_match(self, match: "Match", then: Callable[[Any], object] = lambda _: None) -> None:
        """Play a match and any rematches. One that has no save yet is given one."""
        from woth_tui.match.lesson import resumed

        with self.reporting():
            if match.file is None:
                match.keep_in(self.home)
            lesson = resumed(match, self.home)
            route = "lesson" if lesson else "battle"
            self.open(route, lesson or match, then=lambda outcome: self.play_rematch(outcome, then))

    def play_rematch(self, outcome: object, then: Callable[[Any], object] = lambda _: None) -> None:
        """Take what a battle screen dismissed with: play it if it is a match or a lesson, or else pass it on."""
        from woth_tui.match.lesson import Lesson
        from woth_tui.match.match import Match

        if isinstance(outcome, Match):
            self.open_match(outcome, then)
        elif isinstance(outcome, Lesson):
            self.open("lesson", outcome, then=lambda after: self.play_rematch(after, then))
        else:
            then(outcome)

    # Telling the player

    def tell(self, message: str) -> None:
        """A passing note."""
        self.notify(self.home.without_paths(one_line(message)), markup=False, timeout=4 + len(message) / 20)

    def tell_skipped(self) -> None:
        """Name each broken house-rule file, once."""
        for problem in self.home.content.problems[self._skipped :]:
            self.tell(f"Skipped {problem}")
        self._skipped = len(self.home.content.problems)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a UserError in a dialog, and carry on after the `with`."""
        try:
            yield
        except UserError as error:
            message = self.home.without_paths(one_line(str(error)))
            if ":" not in message:  # or it may begin with a file's name
                message = message[:1].upper() + message[1:]
            self.push_screen(self._screen_for("notice", message))
        self.tell_skipped()

    def in_background(self, work: Callable[[], T], done: Callable[[T], object], owner: Screen[Any]) -> None:
        """Run `work` on a thread that never delays quitting, then `done` on the owner's, if it is still there.

        Textual's thread workers run in asyncio's executor, which is joined at exit: quitting would wait for a search.
        """
        loop = asyncio.get_running_loop()

        def run() -> None:
            try:
                reply: tuple[Any, ...] = (owner.call_later, done, work())
            except Exception as error:
                reply = (self.crash, error)
            with suppress(RuntimeError):  # the program has ended
                loop.call_soon_threadsafe(*reply)

        Thread(target=run, daemon=True).start()

    def crashed(self, error: BaseException | None) -> None:
        self.exit_message = f"woth: {self.home.log_crash(error)}"
