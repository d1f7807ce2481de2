"""One player's visit: the app, on the terminal that this process has been given."""

from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ui.launch import launch


def visit(server_home: ServerHome, name: str) -> int:
    """Returns the exit status. A player with a game going arrives in the lobby, one key from the board."""
    lobby = Lobby(server_home, name)
    with server_home.present(name):
        route = "lobby" if lobby.has_business() else ""
        return launch(lobby.home, route, lobby=lobby)
