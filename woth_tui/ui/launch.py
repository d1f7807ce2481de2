"""Running the app on a real terminal, and leaving that terminal as it was found."""

import asyncio
import codecs
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from threading import Timer
from typing import Any

from woth_tui.storage.home import Home
from woth_tui.ui.app import WothApp

GRACE = 2.0  # seconds to shut down after a signal; writing to a dead terminal can block for ever


def _decode_leniently() -> None:
    """Textual's input thread dies on the first byte that is not UTF-8."""
    from textual.drivers import linux_driver

    def lenient(encoding: str) -> Any:
        return partial(codecs.getincrementaldecoder(encoding), errors="ignore")

    vars(linux_driver)["getincrementaldecoder"] = lenient


async def _run(app: WothApp) -> None:
    def stop(number: int) -> None:
        watchdog = Timer(GRACE, os._exit, [128 + number])
        watchdog.daemon = True
        watchdog.start()
        app.exit()

    if sys.platform != "win32":
        _decode_leniently()
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop, number)
    await app.run_async()


def launch(home: Home, route: str = "", *arguments: object, ascii_only: bool = False, lobby: Any = None) -> int:
    """Run until the player leaves, and return the exit status."""
    no_colour = bool(os.environ.pop("NO_COLOR", ""))  # Textual would answer it with shades of grey
    if os.environ.pop("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        os.environ["TERM"] = "xterm-256color"  # every colour of ours is one of these, whose codes are half as long
    app = WothApp(home, route, *arguments, ascii_only=ascii_only, no_colour=no_colour, lobby=lobby)
    asyncio.run(_run(app))
    if app.farewell:
        with suppress(OSError):
            print(home.without_paths(app.farewell), file=sys.stderr)
    return app.return_code or 0
