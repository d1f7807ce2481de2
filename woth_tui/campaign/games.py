"""Each game's part in a campaign."""

from typing import TYPE_CHECKING

from woth_tui.game import Game
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.text import pick

if TYPE_CHECKING:
    from woth_tui.aftermath.camp import Camp
    from woth_tui.aftermath.progression import Progression


def aftermath_game(game: str) -> "Game[Camp, Progression]":
    return find_game(f"{pick(game, GAMES, 'game')}-aftermath")


def progression_type(game: str) -> "type[Progression]":
    return aftermath_game(game).referee.rules_type
