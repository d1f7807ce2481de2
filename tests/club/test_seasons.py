"""Seasons on a server's files: deadlines, removals, an organiser's acts, and a failure at any write."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.club.seasons import NAMES, Cup
from tests.lobby.people import join
from tests.lobby.test_lobby import move
from woth_tui.club.seasons import advance, due_fixtures, organising
from woth_tui.club.seasons.season import Terms, season_path
from woth_tui.club.seasons.table import champion, table
from woth_tui.errors import UserError
from woth_tui.lobby.limits import DAY, HOUR
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table.timing import TIMINGS
from woth_tui.storage import bells, files
from woth_tui.storage.home import Home


@pytest.fixture
def server_home(home):
    return ServerHome(home)


@pytest.fixture
def wait(monkeypatch, server_home):
    now = [1_800_000_000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def wait(seconds):
        now[0] += seconds
        advance(server_home)

    return wait


def points(cup):
    state = cup.state
    return {state.names[place.player]: place.points for place in table(state)}


def test_a_fixture_is_offered_played_and_counted(server_home):
    timing = TIMINGS["by turns, 3 days a move"]
    cup = Cup(server_home, 3, options={"mission": "hold"}, timing=timing, twice=True)
    (due,) = cup.due()
    (resting,) = set(NAMES[:3]) - set(due.players)
    assert (due.label, round(due.left / DAY), cup.due(resting)) == ("Winter Cup, round 1", 7, [])
    match = cup.begin(due, side=1)
    assert (match.names, match.record.timing, match.record.options["mission"]) == (due.players, timing, "hold")
    assert cup.due() == []
    match.resign(0)
    server_home.settle()
    advance(server_home)
    assert points(cup) == {due.players[1]: 3, due.players[0]: 0, resting: 0}
    assert [each.label for each in cup.due(resting)] == ["Winter Cup, round 2"]
    for _ in range(5):
        cup.play_round()
    assert cup.state.season.closed and champion(cup.state) is not None


def test_at_the_deadline_an_offer_wins_and_silence_forfeits_both(server_home, wait):
    cup = Cup(server_home)
    offered, ignored = cup.due()
    cup.offer(offered, side=1)
    wait(7 * DAY - 1)
    assert cup.outcome(offered) is None
    wait(1)
    assert (cup.outcome(offered), cup.outcome(ignored)) == (("p2", "unanswered"), ("neither", "unoffered"))
    assert not server_home.challenges() and not server_home.results.all()
    assert {(due.label, due.left) for due in cup.due()} == {("Winter Cup, round 2", 7 * DAY)}
    cup.offer(ignored)  # from a screen that was left open
    advance(server_home)
    assert not server_home.challenges() and cup.outcome(ignored) == ("neither", "unoffered")


def test_time_while_the_server_is_down_is_not_counted(server_home, wait):
    server_home.uptime.beat(starting=True)
    cup = Cup(server_home)
    wait(30 * DAY)
    server_home.uptime.beat(starting=True)
    advance(server_home)
    assert {(due.label, due.left) for due in cup.due()} == {("Winter Cup, round 1", 7 * DAY)}


def test_a_game_under_way_has_overtime_and_is_then_adjudged(server_home, wait):
    cup = Cup(server_home, 6)
    dues = late, stalled, slow = cup.due()
    matches = [cup.begin(due) for due in dues]
    for match in matches:
        move(match)
    wait(7 * DAY)
    assert [cup.outcome(due) for due in dues] == [None] * 3
    assert {due.label for due in cup.due()} == {"Winter Cup, round 2"}
    wait(7 * DAY - HOUR)
    matches[0].resign(1)
    move(matches[2])
    wait(HOUR)
    assert cup.outcome(late) == ("p1", "played")
    assert cup.outcome(stalled) == (["p2", "p1"][matches[1].player], "stalled")
    assert cup.outcome(slow) == ("draw", "unfinished")
    matches[2].resign(0)
    server_home.settle()
    assert cup.outcome(slow) == ("draw", "unfinished")


@pytest.mark.parametrize("kind", ["round robin", "knockout"])
def test_a_season_that_nobody_plays_ends_with_no_champion(server_home, wait, kind):
    cup = Cup(server_home, kind=kind)
    for _ in range(3):
        wait(7 * DAY)
    assert cup.state.season.closed and champion(cup.state) is None


@pytest.mark.parametrize("kind", ["round robin", "knockout"])
def test_a_removed_player_forfeits_and_a_newcomer_does_not_inherit(server_home, kind):
    cup = Cup(server_home, kind=kind)
    cup.play_round(lambda due: due.players.index("bob") if "bob" in due.players else 0)
    (due,) = cup.due("bob")
    server_home.remove_player("bob")
    join(server_home, "bob")
    assert cup.due("bob") == []
    advance(server_home)
    assert cup.outcome(due) == (["p2", "p1"][due.players.index("bob")], "left")
    while cup.due():
        assert cup.due("bob") == []
        cup.play_round()
    assert cup.state.finished and cup.state.names[champion(cup.state)] != "bob"
    assert Cup(server_home, name="Next", kind=kind).due("bob")


def test_a_level_tie_has_a_decider_and_then_goes_by_lot(server_home):
    cup = Cup(server_home, 3, kind="knockout", twice=True)
    first, second = cup.due()
    assert first.players == second.players[::-1]
    cup.play_round(lambda _: 0)
    (decider,) = cup.due()
    assert decider.label == "Winter Cup, semi-final decider"
    cup.end(decider, None)
    assert set(cup.due()[0].players) == set(cup.state.names[:2])


def test_a_correction_reaches_the_record_and_says_who_made_it(server_home):
    cup = Cup(server_home)
    played, unplayed = cup.due()
    cup.end(played, 0)
    cup.offer(unplayed)
    cup.organise("correct", played.key, "p2")
    cup.organise("correct", unplayed.key, "draw")
    result = server_home.results.all()[played.key]
    assert (result.winner, result.was, result.corrected_by) == (1, 0, "ann")
    assert [points(cup)[name] for name in (*played.players, *unplayed.players)] == [0, 3, 1, 1]
    assert {cup.state.fixtures[due.key].outcome.by for due in (played, unplayed)} == {"ann"}
    first, second = played.players
    assert (
        cup.state.season.acts[1].what
        == f"corrected {first} v {second} (round 1) to '{second} wins' from '{first} wins'"
    )
    assert unplayed.key not in server_home.results.all() and not server_home.challenges()
    for verdict in ("neither", "p2", "p1"):
        cup.organise("correct", played.key, verdict)
        assert cup.outcome(played) == (verdict, "organiser")
    with pytest.raises(UserError, match="already"):
        cup.organise("correct", played.key, "p1")


def test_correcting_a_knockout_sets_aside_what_followed_and_can_be_undone(server_home):
    cup = Cup(server_home, kind="knockout")
    semi, _ = cup.due()
    cup.play_round(lambda _: 0)
    (final,) = cup.due()
    cup.end(final, final.players.index(semi.players[0]))
    assert cup.state.season.closed
    cup.organise("correct", semi.key, "p2")
    (again,) = cup.due()
    assert semi.players[1] in again.players and champion(cup.state) is None
    assert cup.state.season.acts[-1].what.endswith("set aside 1 later fixture")
    with pytest.raises(UserError, match="no longer in the season"):
        cup.organise("correct", final.key, "draw")
    cup.offer(again)
    cup.organise("correct", semi.key, "p1")
    assert cup.state.names[champion(cup.state)] == semi.players[0] and not server_home.challenges()


def test_deadlines_are_extended_and_a_forfeit_is_opened_again(server_home, wait):
    cup = Cup(server_home)
    first, second = cup.due()
    cup.organise("extend", 2)
    cup.organise("extend", 3, second.key)
    assert [due.left for due in cup.due()] == [9 * DAY, 12 * DAY]
    wait(10 * DAY)
    assert (cup.outcome(first), cup.outcome(second)) == (("neither", "unoffered"), None)
    cup.organise("extend", 1, first.key)
    assert [(due.key, due.left) for due in cup.due()] == [(first.key, DAY), (second.key, 2 * DAY)]
    cup.end(first, 0)
    for days, key in ((1, first.key), (0, None), (61, None)):
        with pytest.raises(UserError, match="deadline"):
            cup.organise("extend", days, key)


def test_cancelling_withdraws_offers_and_stops_the_clock(server_home, wait):
    cup = Cup(server_home)
    due = cup.due()[0]
    cup.offer(due)
    friendly = Lobby(server_home, "bob").challenge("woth", {})
    cup.organise("cancel")
    wait(30 * DAY)
    assert (cup.due(), cup.outcome(due), [*server_home.challenges()]) == ([], None, [friendly])
    with pytest.raises(UserError, match="cancelled"):
        cup.organise("correct", due.key, "p1")


def test_only_an_organiser_can_organise(server_home):
    cup = Cup(server_home)
    before, key = cup.state.season, cup.due()[0].key
    server_home.organisers.appoint("ann", False)
    for by in ("bob", "ann"):
        for act in (("correct", key, "p1"), ("extend", 1), ("cancel",)):
            with pytest.raises(UserError, match="Only an organiser"):
                cup.organise(*act, by=by)
        with pytest.raises(UserError, match="Only an organiser"):
            organising.start(server_home, by, Terms("Mine", "woth"), NAMES[:3])
    assert cup.state.season == before


@pytest.mark.parametrize(
    ("terms", "players", "words"),
    [
        (Terms("Cup", "woth"), ["ann", "bob", "BOB"], "this has 2"),
        (Terms("Cup", "woth"), NAMES, "this has 33"),
        (Terms("Cup", "woth"), ["ann", "bob", "zed"], "unknown player 'zed'"),
        (Terms(" \x1b", "woth"), NAMES[:3], "needs a name"),
        (Terms("winter cup", "woth"), NAMES[:3], "still going"),
        (Terms("Cup", "woth", days=0), NAMES[:3], "1 to 60 days"),
        (Terms("Cup", "woth", options={"p1-faction": "yeti"}), NAMES[:3], "own force"),
        (Terms("Cup", "woth", options={"mission": "picnic"}), NAMES[:3], "picnic"),
    ],
)
def test_bad_terms_are_refused_with_the_cause(server_home, terms, players, words):
    Cup(server_home, 32)
    join(server_home, NAMES[32])
    with pytest.raises(UserError, match=words):
        organising.start(server_home, "ann", terms, players)


def test_a_damaged_season_stops_no_other(server_home, wait):
    broken, sound = Cup(server_home, name="One"), Cup(server_home, name="Two")
    broken.offer(broken.due()[0])
    season_path(server_home, broken.id).write_text('{"format": "woth-season", "version": 1, "terms": 3}')
    wait(7 * DAY)
    assert {due.label for due in due_fixtures(server_home)} == {"Two, round 2"} and sound.due()


def test_nothing_is_locked_or_written_until_something_is_due(server_home, monkeypatch):
    cup = Cup(server_home)
    cup.offer(cup.due()[0])
    for name in ("locked", "write_atomic"):
        monkeypatch.setattr(files, name, lambda *_: pytest.fail("it should only read"))
    advance(server_home)


def test_programs_that_advance_at_once_agree(server_home, monkeypatch):
    cup = Cup(server_home)
    later = time.time() + 7 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(advance, [ServerHome(server_home.host) for _ in range(4)]))
    assert len(cup.state.season.rulings) == 2 and {due.label for due in cup.due()} == {"Winter Cup, round 2"}


class Killed(BaseException):
    pass


@pytest.mark.parametrize("act", ["deadline", "correction"])
def test_a_kill_after_any_write_loses_and_doubles_nothing(server_home, tmp_path, monkeypatch, act):
    cup = Cup(server_home, kind="knockout")
    played, offered = cup.due()
    cup.begin(played).resign(0)
    cup.offer(offered)
    if act == "correction":
        cup.end(offered, 0)
        cup.play_round()
    later = time.time() + 7 * DAY + 1
    monkeypatch.setattr(time, "time", lambda: later)
    winner = played.players[act == "deadline"]

    for survived in count():
        shutil.copytree(server_home.host.root, root := tmp_path / str(survived))
        cup.server_home, writes = ServerHome(Home(root)), count()

        def ring(_, writes=writes, survived=survived):  # every write ends with it
            if next(writes) == survived:
                raise Killed

        monkeypatch.setattr(bells, "ring", ring)
        try:
            cup.organise("correct", played.key, "p1") if act == "correction" else advance(cup.server_home)
            break
        except Killed:
            cup.server_home = ServerHome(Home(root))
        if act == "correction" and not cup.server_home.results.all()[played.key].corrected_by:
            cup.organise("correct", played.key, "p1")  # it had not happened, and was never said to have
        advance(cup.server_home)
        assert [set(due.players) for due in cup.due()] == [{winner, offered.players[0]}]
        assert not cup.server_home.challenges()
        assert cup.server_home.results.path.read_text().count(played.key) == 1 + (act == "correction")
    assert survived >= 3
