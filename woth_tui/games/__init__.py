"""The table of games. A new game is one folder here and one line below."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from woth_tui.text import pick

if TYPE_CHECKING:
    from woth_tui.game import AnyGame


class Listing(NamedTuple):
    title: str
    blurb: str
    source: str  # imported only when it is played, so the menu opens quickly


GAMES = {
    "woth": Listing("W.O.T.H", "Ape-men, rocks and Blood. Short and violent.", "woth_tui.games.woth.game:GAME"),
    "deadwars": Listing("Dead Wars 2000", "Warbands, danger and gods' dice.", "woth_tui.games.deadwars.game:GAME"),
    "hex": Listing("Hex battles", "Battle lines, and leaders to hold them.", "woth_tui.games.hexbattle.game:GAME"),
}
# These run on the engine, and are saved and shown like games, but nobody wins them.
WORKSHOPS = {
    "scenario": Listing(
        "Scenario", "A hex scenario, made step by step.", "woth_tui.games.hexbattle.generator.game:GAME"
    ),
    "woth-aftermath": Listing("Aftermath", "Between two battles.", "woth_tui.games.woth.campaign:GAME"),
    "deadwars-aftermath": Listing("Aftermath", "Between two battles.", "woth_tui.games.deadwars.campaign:GAME"),
    "hex-aftermath": Listing("Aftermath", "Between two battles.", "woth_tui.games.hexbattle.campaign:GAME"),
}


def find_game(name: str) -> "AnyGame":
    listing = WORKSHOPS.get(name) or GAMES[pick(name, GAMES, "game")]
    game: AnyGame = resolve_name(listing.source)
    return game
