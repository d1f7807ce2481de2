"""One player's visit: the app, on the terminal that this process has been given."""

from woth_tui.club.hall import arrives_in_lobby
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ui.launch import launch


def visit(server_home: ServerHome, name: str) -> int:
    """Returns the exit status."""
    lobby = Lobby(server_home, name)
    with server_home.present(name):
        route = "lobby" if arrives_in_lobby(lobby) else ""
        return launch(lobby.home, route, lobby=lobby)
