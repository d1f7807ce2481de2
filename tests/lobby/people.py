"""Players for tests, and games between them."""

from base64 import b64encode

from msgspec.structs import replace

from woth_tui.lobby.lobby import Lobby


def key_of(name):
    return f"ssh-ed25519 {b64encode(name.encode()).decode()}"


def join(server_home, name):
    return Lobby(server_home, server_home.players.register(name, key_of(name)).name)


def begin(first, second, game="woth"):
    return take(second, first.challenge(game, {}, second.name))


def take(lobby, key, options=None):
    lobby.accept(key, options or {})
    return lobby.open(key)


def id_of(match):
    return match.file.path.stem


def age(match, seconds):
    """Make the last move that much older."""
    summary = match.record.summary
    since = summary.since and summary.since - seconds
    match.record.summary = replace(summary, saved=summary.saved - seconds, since=since)
    match.file.write(match.record)
