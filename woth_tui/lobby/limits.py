"""What a host allows."""

from msgspec import Struct

MINUTE, HOUR, DAY = 60, 3600, 86400


class Limits(Struct, frozen=True):
    connections: int = 100
    per_player: int = 4  # connections
    players: int = 500  # names that may be registered
    login_seconds: float = 30
    idle_minutes: float = 60
    storage_mib: float = 50  # for each player
    claim_days: float = 7  # without a move, after which the waiting player may claim the game

    input_rate: int = 4 << 10  # bytes a second, kept up
    input_burst: int = 256 << 10  # bytes at once, which is room for pasting a file

    # These bound what a player can add to the shared folders.
    challenges: int = 5
    games: int = 20  # unfinished, with leagues
    finished: int = 30  # kept to look back on
