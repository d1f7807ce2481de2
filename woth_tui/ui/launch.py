"""Running the app on a terminal."""

from textual.app import App

from woth_tui.storage.home import Home


def launch(home: Home, route: str = "", *arguments: object, ascii_only: bool = False) -> int:
    App().run()
    return 0
