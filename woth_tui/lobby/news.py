"""What a player should hear of, whatever they are looking at."""

from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.shared import Shared


class News:
    """Each thing is told once. What stood when the player came in is not news."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self._told, self._visited = self._standing(), ""
        self._away = ""  # the game on the screen, if its other player is known to be away

    def fresh(self) -> dict[str, str]:
        """A sentence for each game or challenge that has some, by its id."""
        before, self._told = self._told, self._standing()
        # A game on the screen rings for itself, and a player who has just left one knows how it stood.
        seen, self._visited = (self._visited, self.lobby.visiting), self.lobby.visiting
        return {key: text for key, text in self._told.items() if text and before.get(key) != text and key not in seen}

    def company(self) -> str:
        """A word when the opponent in the game on the screen turns out to be away, or comes back."""
        lobby, before, self._away = self.lobby, self._away, ""
        for game in self._games:
            if game.id == lobby.visiting and not game.over:
                if lobby.server_home.is_on(rival := game.opponent(lobby.name)):
                    return f"{rival} is back." if before == game.id else ""
                self._away = game.id
                return "" if before == game.id else f"{rival} is away. The game waits."
        return ""

    def _standing(self) -> dict[str, str]:
        lobby, self._games = self.lobby, self.lobby.my_games()
        challenges = {
            key: f"{challenge.by} challenges you to {challenge.offer}."
            for key, challenge in lobby.challenges().items()
            if challenge.to == lobby.name
        }
        return challenges | {game.id: self._of_game(game) for game in self._games}

    def _of_game(self, game: Shared) -> str:
        against = f"{game.title}{' league' * game.league} against {game.opponent(self.lobby.name)}"
        if game.over:
            return f"{against} is over: {game.outcome}."
        return f"Your move in {against}." if game.waits_for(self.lobby.name) else ""
