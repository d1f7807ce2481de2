"""The standing orders that a player last gave in each game, which go with them into their next game by turns."""

from collections.abc import Mapping
from pathlib import Path

from woth_tui.engine.values import Key, Value
from woth_tui.errors import Damaged, FileError
from woth_tui.storage import files
from woth_tui.storage.formats import Format
from woth_tui.storage.home import Home


class Usual(Value, frozen=True):
    games: dict[Key, dict[Key, Key]] = {}  # by game, the order for each kind of reaction


ORDERS = Format("woth-orders", Usual)


def _path(home: Home) -> Path:
    return home.root / "orders.json"


def usual_orders(home: Home, game_id: str) -> dict[str, str]:
    """Empty, which means the defaults, if the file is missing or cannot be read: that must not stop a game."""
    try:
        return ORDERS.load(_path(home)).games.get(game_id, {})
    except FileError:
        return {}


def remember_orders(home: Home, game_id: str, orders: Mapping[str, str]) -> None:
    path = _path(home)
    with files.locked(path):
        try:
            games = ORDERS.load(path).games
        except Damaged:  # or missing
            games = {}
        files.write_atomic(path, ORDERS.dumps(Usual(games | {game_id: dict(orders)})))
