"""One progression for each game. A new game's is one module here, one line below and one in `games.WORKSHOPS`."""

from importlib import import_module
from typing import TYPE_CHECKING

from woth_tui.text import pick

if TYPE_CHECKING:
    from woth_tui.aftermath.game import Aftermath
    from woth_tui.aftermath.progression import Progression

MODULES = {"woth": "woth", "deadwars": "deadwars", "hex": "hexbattle"}


def aftermath_game(game: str) -> "Aftermath":
    found: Aftermath = import_module(f"woth_tui.games.{MODULES[pick(game, MODULES, 'game')]}.campaign").GAME
    return found


def progression_type(game: str) -> "type[Progression]":
    return aftermath_game(game).rules_type
