"""Moving seasons on: opening fixtures, and deciding those that were not played in time."""

from contextlib import suppress

from msgspec.structs import replace

from woth_tui.club.seasons.due import offer_of
from woth_tui.club.seasons.season import WON_BY, Ruling, Season, load, running, save, season_ids
from woth_tui.club.seasons.state import Fixture, State
from woth_tui.errors import FileError
from woth_tui.lobby.limits import DAY
from woth_tui.lobby.server_home import ServerHome
from woth_tui.storage import files


def advance(server_home: ServerHome) -> None:
    """It may be called at any time, by any program. It takes no lock, and writes nothing, unless something is due."""
    seasons = running(server_home)
    due = [key for key, season in seasons.items() if _step(server_home, key, season) != season]
    if due or _spent_offers(server_home):
        with server_home.locked():  # so that no offer is accepted while its fixture is being forfeited
            for season_id in due:
                move_on(server_home, season_id, load(server_home, season_id))
            withdraw_spent(server_home)


def move_on(server_home: ServerHome, season_id: str, season: Season) -> None:
    """Save a season, with all that follows from it, in one write. The caller holds the lobby's lock."""
    server_home.settle()
    while (later := _step(server_home, season_id, season)) != season:
        season = later
    save(server_home, season_id, season)


def overtime(state: State) -> int:
    """How long past its deadline a game under way may run."""
    return state.terms.days * DAY


def patience(state: State) -> int:
    """How long a player must have kept such a game waiting, to lose it when its overtime ends."""
    return max(state.terms.timing.days, 1) * DAY


def _step(server_home: ServerHome, season_id: str, season: Season) -> Season:
    if season.cancelled:
        return replace(season, closed=True)
    now = server_home.uptime.now()
    state = State(season_id, season, server_home.results)
    undecided = (fixture for fixture in state.fixtures.values() if fixture.outcome is None)
    if rulings := {f.key: ruling for f in undecided if (ruling := _ruling(server_home, state, f, now))}:
        return replace(season, rulings=season.rulings | rulings)
    # A pairing that a correction has undone loses its deadline, and has a new one if it comes back.
    deadlines = {key: deadline for key, deadline in season.deadlines.items() if key in state.fixtures}
    deadlines |= {fixture.key: int(now) + season.terms.days * DAY for fixture in state.ready(now)}
    return replace(season, deadlines=deadlines, closed=state.finished)


def _ruling(server_home: ServerHome, state: State, fixture: Fixture, now: float) -> Ruling | None:
    """How an undecided fixture must be decided now, if it must."""
    first_left, second_left = (name in state.left for name in state.named(fixture))
    if first_left or second_left:
        return Ruling("neither" if first_left and second_left else WON_BY[first_left], "left")
    if fixture.deadline is None or now < fixture.deadline:
        return None
    if server_home.games.holds(fixture.key):
        return _adjudged(server_home, state, fixture, now) if now >= fixture.deadline + overtime(state) else None
    if offer := offer_of(server_home, fixture.key):
        return Ruling(WON_BY[offer.side], "unanswered")
    return Ruling("neither", "unoffered")


def _adjudged(server_home: ServerHome, state: State, fixture: Fixture, now: float) -> Ruling | None:
    """A game still going is drawn, unless one player has plainly stopped. Having the move is not enough to lose."""
    with suppress(FileError):
        game = server_home.games.read(fixture.key)
        if game.over:  # it is about to be recorded
            return None
        if game.since is not None and now - game.since >= patience(state):
            return Ruling(WON_BY[1 - game.waiting[0]], "stalled")
    return Ruling("draw", "unfinished")


def _spent_offers(server_home: ServerHome) -> list[str]:
    """The ids of challenges whose fixtures can no longer be played."""
    keys = [path.stem for path in files.listing(server_home.root / "challenges", ".json")]
    spent = []
    for season_id in {key.partition("-")[0] for key in keys} & set(season_ids(server_home)):
        with suppress(FileError):
            state = State(season_id, load(server_home, season_id), server_home.results)
            open_keys = {fixture.key for fixture in state.open}
            spent += [key for key in keys if key.startswith(f"{season_id}-") and key not in open_keys]
    return spent


def withdraw_spent(server_home: ServerHome) -> None:
    """The caller holds the lobby's lock."""
    for key in _spent_offers(server_home):
        files.remove(server_home.challenge_path(key))
