"""The table of games. A new game is one folder here and one entry below."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from woth_tui.text import pick

if TYPE_CHECKING:
    from woth_tui.game import AnyGame


class Listing(NamedTuple):
    title: str
    blurb: str
    load: Callable[[], "AnyGame"]  # imported only when it is played, so the menu opens quickly


def _woth() -> "AnyGame":
    from woth_tui.games.woth.game import GAME

    return GAME


def _deadwars() -> "AnyGame":
    from woth_tui.games.deadwars.game import GAME

    return GAME


def _hex() -> "AnyGame":
    from woth_tui.games.hexbattle.game import GAME

    return GAME


def _scenario() -> "AnyGame":
    from woth_tui.games.hexbattle.generator.game import GAME

    return GAME


def _woth_aftermath() -> "AnyGame":
    from woth_tui.games.woth.campaign import GAME

    return GAME


def _deadwars_aftermath() -> "AnyGame":
    from woth_tui.games.deadwars.campaign import GAME

    return GAME


def _hex_aftermath() -> "AnyGame":
    from woth_tui.games.hexbattle.campaign import GAME

    return GAME


GAMES = {
    "woth": Listing("W.O.T.H", "Ape-men, rocks and Blood. Short and violent.", _woth),
    "deadwars": Listing("Dead Wars 2000", "Warbands, danger and gods' dice.", _deadwars),
    "hex": Listing("Hex battles", "Battle lines, and leaders to hold them.", _hex),
}
# These run on the engine, and are saved and shown like games, but nobody wins them.
WORKSHOPS = {
    "scenario": Listing("Scenario", "A hex scenario, made step by step.", _scenario),
    "woth-aftermath": Listing("Aftermath", "Between two battles.", _woth_aftermath),
    "deadwars-aftermath": Listing("Aftermath", "Between two battles.", _deadwars_aftermath),
    "hex-aftermath": Listing("Aftermath", "Between two battles.", _hex_aftermath),
}


def find_game(name: str) -> "AnyGame":
    listing = WORKSHOPS.get(name) or GAMES[pick(name, GAMES, "game")]
    return listing.load()
