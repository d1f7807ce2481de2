"""What a player should hear of, whatever they are looking at."""

from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.shared import Shared


class News:
    """Each thing is told once. What stood when the player came in is not news."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self._told, self._visited = self._standing(), ""

    def fresh(self) -> dict[str, str]:
        """A sentence for each game or challenge that has some, by its id."""
        before, self._told = self._told, self._standing()
        # A game on the screen rings for itself, and a player who has just left one knows how it stood.
        seen, self._visited = (self._visited, self.lobby.visiting), self.lobby.visiting
        return {key: text for key, text in self._told.items() if text and before.get(key) != text and key not in seen}

    def _standing(self) -> dict[str, str]:
        lobby = self.lobby
        challenges = {
            key: f"{challenge.by} challenges you to {challenge.offer}."
            for key, challenge in lobby.challenges().items()
            if challenge.to == lobby.name
        }
        return challenges | {game.id: self._of_game(game) for game in lobby.my_games()}

    def _of_game(self, game: Shared) -> str:
        against = f"{game.title}{' league' * game.league} against {game.opponent(self.lobby.name)}"
        if game.over:
            return f"{against} is over: {game.outcome}."
        return f"Your move in {against}." if game.waits_for(self.lobby.name) else ""
