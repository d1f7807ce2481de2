"""Running the app on a real terminal, and leaving that terminal as it was found."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from threading import Timer
from typing import Any

from woth_tui.storage.home import Home
from woth_tui.ui.app import WothApp
from woth_tui.ui.routes import screen_class
from woth_tui.ui.terminal.guess import guess, starting_environment
from woth_tui.ui.terminal.internals import decode_leniently, wait_patiently

GRACE = 2.0  # seconds to shut down after a signal; writing to a dead terminal can block for ever


def new_app(home: Home, route: str = "", *arguments: object, **options: Any) -> WothApp:
    """The app with its routes, and with a notifier if it has a lobby."""
    if options.get("lobby") is not None:
        from woth_tui.ui.lobby.notifier import keep_watch

        options["notifier"] = keep_watch
    return WothApp(home, route, *arguments, routes=screen_class, **options)


async def _run(app: WothApp) -> None:
    def stop(number: int) -> None:
        watchdog = Timer(GRACE, os._exit, [128 + number])
        watchdog.daemon = True
        watchdog.start()
        app.exit()

    if sys.platform != "win32":
        decode_leniently()
        wait_patiently()
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop, number)
    await app.run_async()


def launch(home: Home, route: str = "", *arguments: object, ascii_only: bool = False, lobby: Any = None) -> int:
    """Run until the player leaves, and return the exit status."""
    terminal = guess(starting_environment())
    os.environ.pop("NO_COLOR", None)  # Textual would answer it with shades of grey
    ascii_only = ascii_only or terminal.ascii_only
    app = new_app(home, route, *arguments, ascii_only=ascii_only, colours=terminal.colours, lobby=lobby)
    asyncio.run(_run(app))
    if app.exit_message:
        with suppress(OSError):
            print(home.without_paths(app.exit_message), file=sys.stderr)
    return app.return_code or 0
