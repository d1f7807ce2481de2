"""What an organiser can do. Each act is checked here, and written into the season for all to see."""

import random
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import get_args

from msgspec.structs import replace

from woth_tui.club.seasons.deadlines import move_on, withdraw_spent
from woth_tui.club.seasons.season import (
    FEWEST,
    LONGEST,
    MOST,
    WON_BY,
    Act,
    Kind,
    Ruling,
    Season,
    Terms,
    Verdict,
    load,
    running,
    save,
    season_path,
    seasons_folder,
)
from woth_tui.club.seasons.state import Fixture, State
from woth_tui.errors import UserError
from woth_tui.game.referee import Option
from woth_tui.games.catalogue import find_game
from woth_tui.lobby.challenges import is_a_sides
from woth_tui.lobby.limits import DAY
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick, plural, tidy_name

MOST_RUNNING = 12  # at once, as each is looked at every few seconds


def common_home(server_home: ServerHome) -> Home:
    """A home with no files of its own. It has the scenarios that every player has."""
    folder, club = seasons_folder(server_home) / ".nobody", server_home.club
    return Home(folder, content=server_home.host.content, remote=True, club=club)


def shared_options(server_home: ServerHome, game_id: str) -> list[Option]:
    home, referee = common_home(server_home), find_game(game_id).referee
    return [option for option in referee.options(referee.rules(home.content), home) if not is_a_sides(option.key)]


def start(server_home: ServerHome, by: str, terms: Terms, players: Iterable[str], seed: int | None = None) -> str:
    """Draw lots, and open the first round. Returns the season's id."""
    server_home.organisers.require(by, "start a season")
    terms = _checked(server_home, terms)
    with server_home.locked():
        registered = dict.fromkeys(server_home.players.names())
        names = sorted({pick(name, registered, "player") for name in players})
        if not FEWEST <= len(names) <= MOST:
            raise UserError(f"A season is for {FEWEST} to {MOST} players, and this has {len(names)}.")
        others = running(server_home).values()
        if any(fold(other.terms.name) == fold(terms.name) for other in others):
            raise UserError(f"A season called {terms.name} is still going. Pick another name.")
        if len(others) >= MOST_RUNNING:
            raise UserError(f"{MOST_RUNNING} seasons are going, which is the limit. One must end first.")
        removals = {name: count for name in names if (count := server_home.results.removals(name))}
        random.Random(seed).shuffle(names)
        season_id = f"s{secrets.token_hex(4)}"
        season = Season(terms, tuple(names), (Act(by, int(time.time()), "started the season"),), removals)
        move_on(server_home, season_id, season)
    return season_id


def _checked(server_home: ServerHome, terms: Terms) -> Terms:
    if not (name := tidy_name(terms.name)):
        raise UserError("A season needs a name.")
    pick(terms.kind, get_args(Kind), "kind of season")
    if not 1 <= terms.days <= LONGEST:
        raise UserError(f"A round lasts from 1 to {LONGEST} days.")
    if any(map(is_a_sides, terms.options)):
        raise UserError("Each player chooses their own force, for each fixture.")
    # So that a mistake is found now, by the one who can mend it.
    Match.new(find_game(terms.game), common_home(server_home), (Seat("human"), Seat("human")), terms.options)
    return replace(terms, name=name)


def correct(server_home: ServerHome, by: str, season_id: str, key: str, verdict: Verdict) -> None:
    """Set a fixture's result, whether or not it was played. A played game's is corrected in the record too."""
    with _acting(server_home, by, season_id, "correct a result") as state:
        fixture, season = _fixture(state, key), state.season
        if fixture.outcome and fixture.outcome.verdict == verdict:
            raise UserError("That is its result already.")
        rulings = season.rulings | {key: Ruling(verdict, "organiser", by)}
        if key in state.results and verdict != "neither":
            save(server_home, season_id, replace(season, closed=False))  # or a kill here could leave it unread
            server_home.results.correct(key, WON_BY.index(verdict) if verdict in WON_BY else None, by)
            if server_home.results.all()[key].corrected_by == by:  # the record says it all
                del rulings[key]
        new, game = in_words(state, fixture, verdict), called(state, fixture)
        what = f"awarded {game}: {new}"
        if fixture.outcome:
            what = f"corrected {game} to '{new}' from '{in_words(state, fixture, fixture.outcome.verdict)}'"
        _finish(server_home, state, replace(season, rulings=rulings), by, what)


def extend(server_home: ServerHome, by: str, season_id: str, days: int, key: str | None = None) -> None:
    """Give more time to every open fixture, or to one. One that was decided without being played opens again."""
    with _acting(server_home, by, season_id, "extend a deadline") as state:
        if not 1 <= days <= LONGEST:
            raise UserError(f"A deadline is extended by 1 to {LONGEST} days.")
        fixtures = [_fixture(state, key)] if key else state.open
        if not fixtures or not all(can_extend(state, fixture) for fixture in fixtures):
            raise UserError(
                "There is no deadline to extend: it has been played or has not opened, or a player has left."
            )
        now, season, more = int(server_home.uptime.now()), state.season, plural(days, "more day")
        later = {f.key: max(now if f.outcome else f.deadline or 0, now) + days * DAY for f in fixtures}
        rulings = {other: ruling for other, ruling in season.rulings.items() if other not in later}
        what = f"gave {called(state, fixtures[0]) if key else 'every open fixture'} {more}"
        if outcome := fixtures[0].outcome:
            what += f", in place of '{in_words(state, fixtures[0], outcome.verdict)}'"
        _finish(server_home, state, replace(season, deadlines=season.deadlines | later, rulings=rulings), by, what)


def cancel(server_home: ServerHome, by: str, season_id: str) -> None:
    """Its results stay in the record, and its games under way go on as ordinary ones."""
    with _acting(server_home, by, season_id, "cancel a season") as state:
        if state.finished:
            raise UserError("That season has finished.")
        _finish(server_home, state, replace(state.season, cancelled=True), by, "cancelled the season")


def can_extend(state: State, fixture: Fixture) -> bool:
    here = not any(name in state.left for name in state.named(fixture))
    return here and fixture.key not in state.results and (fixture.open or fixture.outcome is not None)


def set_aside(state: State, fixture: Fixture, verdict: Verdict | None) -> list[Fixture]:
    """The later fixtures of a knockout that would go if this one had another result, or none."""
    rulings = {key: ruling for key, ruling in state.season.rulings.items() if key != fixture.key}
    if verdict:
        rulings[fixture.key] = Ruling(verdict, "organiser")
    after = State(state.id, replace(state.season, rulings=rulings), state.record)
    return [other for key, other in state.fixtures.items() if key not in after.fixtures]


def in_words(state: State, fixture: Fixture, verdict: Verdict) -> str:
    first, second = state.named(fixture)
    return {"p1": f"{first} wins", "p2": f"{second} wins", "draw": "a draw", "neither": "both forfeit"}[verdict]


@contextmanager
def _acting(server_home: ServerHome, by: str, season_id: str, act: str) -> Iterator[State]:
    server_home.organisers.require(by, act)
    with server_home.locked():
        if not season_path(server_home, season_id).exists():
            raise UserError("There is no such season.")
        server_home.settle()
        state = State(season_id, load(server_home, season_id), server_home.results)
        if state.season.cancelled:
            raise UserError("That season has been cancelled.")
        yield state


def _fixture(state: State, key: str) -> Fixture:
    if key not in state.fixtures:
        raise UserError("That fixture is no longer in the season, as an earlier result has changed.")
    return state.fixtures[key]


def called(state: State, fixture: Fixture) -> str:
    return f"{' v '.join(state.named(fixture))} ({state.stage(fixture)})"


def _finish(server_home: ServerHome, before: State, season: Season, by: str, what: str) -> None:
    after = State(before.id, season, before.record)
    if gone := before.fixtures.keys() - after.fixtures.keys():
        what += f", which set aside {plural(len(gone), 'later fixture')}"
    move_on(server_home, before.id, replace(season, acts=(*season.acts, Act(by, int(time.time()), what))))
    withdraw_spent(server_home)
