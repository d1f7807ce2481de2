"""One player's visit: the app, on the terminal that this process has been given."""

import os
import re
from collections.abc import Mapping

from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.venue import Venue
from woth_tui.ui.launch import launch


def ascii_terminal(environment: Mapping[str, str]) -> bool:
    """Many clients send no locale, and nearly all of those can show UTF-8."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "UTF-8")
    return not re.search("utf-?8", locale, re.IGNORECASE) or bool(re.match(r"vt\d|dumb", environment.get("TERM", "")))


def visit(venue: Venue, name: str) -> int:
    """Returns the exit status. A player with a game going arrives in the lobby, one key from the board."""
    lobby = Lobby(venue, name)
    with venue.present(name):
        route = "lobby" if lobby.has_business() else ""
        return launch(lobby.home, route, ascii_only=ascii_terminal(os.environ), lobby=lobby)
