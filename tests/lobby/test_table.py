"""Clocks, draw offers and spectators' talk, without a screen."""

import subprocess
import sys

import pytest

from tests.lobby.people import take
from tests.lobby.tables import KEY, LIVE, SLOW, Time, lay, move, play_until, status, to_the_turn_of
from woth_tui.club.keeper import kept_by_server
from woth_tui.errors import IllegalAnswer, StaleAnswer
from woth_tui.lobby.clocks import call_time, give_grace
from woth_tui.match.dice_audit import audit_text
from woth_tui.match.match import Match
from woth_tui.match.record import CHAT_KEPT
from woth_tui.match.replay import Replay
from woth_tui.match.report import verdict
from woth_tui.match.review import Review
from woth_tui.match.table import acts
from woth_tui.match.table.clock import DAY, GRACE, MOST_PLAYBACK, SETTLING
from woth_tui.match.table.timing import UNTIMED


@pytest.fixture
def time(monkeypatch):
    return Time(monkeypatch)


@pytest.fixture
def games(server_home, time):
    return server_home.games


def opened(server_home, *arguments):
    lay(server_home, *arguments)
    return server_home.games.open(KEY)


def running(server_home, time):
    """A live game in ann's turn, with no free time left."""
    match = to_the_turn_of(0, opened(server_home, LIVE))
    acts.come(match, 0, together=True)
    time.now += SETTLING
    return match


def left(match):
    return [match.record.clock.reading(side, match.uptime()) for side in (0, 1)]


def test_a_live_clock_waits_until_both_are_at_the_table_at_once(server_home, games, time):
    match = opened(server_home, LIVE)
    for side in (0, 1, 0):
        with games.seated(match, side):
            time.now += 3600
            move(match)
    assert left(match) == [300, 300]
    with games.seated(match, 0), games.seated(games.open(KEY), 1):
        match.refresh()
    time.now += SETTLING + 7
    assert (left(match)[match.player], left(match)[1 - match.player]) == (293, 300)
    assert (games.read(KEY).timing, games.read(KEY).due) == (LIVE, time.now + 293)


@pytest.mark.parametrize("came", [0, 1])
def test_a_no_show_loses_after_a_day_whoever_is_to_move(server_home, games, time, came):
    match = opened(server_home, LIVE)
    for _ in range(2):  # coming again does not put the day off
        acts.come(match, came, together=False)
        time.now += DAY / 2 - 1
        call_time(server_home)
        assert not games.read(KEY).over
    time.now += 2
    call_time(server_home)
    assert (games.read(KEY).winner, games.read(KEY).ending) == (
        came,
        f"{match.names[1 - came]} did not come to the table",
    )


def test_a_seat_left_by_a_killed_program_is_swept_away(server_home, games):
    (tables := server_home.root / "tables").mkdir(parents=True)
    (tables / "another-0@1.on").touch()
    with games.seated(opened(server_home, LIVE), 0):
        pass
    assert not list(tables.iterdir())


def test_passing_the_game_earns_the_increment_and_playback_is_free(server_home, time):
    match = running(server_home, time)
    time.now += 40
    play_until(match, lambda: match.player == 1)
    assert left(match) == [265, 300]
    assert time.now < match.record.clock.since <= time.now + MOST_PLAYBACK
    time.now = match.record.clock.since + 10
    assert left(match) == [265, 290]


def test_a_restart_leaves_time_to_connect_again(server_home, games, time):
    running(server_home, time)
    time.now += 297
    with kept_by_server(server_home):
        time.now += GRACE + 1
    match = games.open(KEY)
    assert (left(match), match.play.result) == ([2, 300], None)
    assert games.read(KEY).due == time.now + 2


def test_the_first_one_back_cannot_spend_the_others_grace(server_home, games, time):
    running(server_home, time)
    give_grace(server_home)
    time.now += 5
    give_grace(server_home)
    match = games.open(KEY)
    play_until(match, lambda: match.player == 1)
    time.now += GRACE
    assert left(match) == [305, 300]
    assert [said.text for said in match.record.chat] == ["The server restarted, so the clocks stop for 60 s."]


@pytest.mark.parametrize("timing", [LIVE, SLOW, UNTIMED])
def test_a_restart_changes_nothing_where_no_live_clock_runs(server_home, games, time, timing):
    before = opened(server_home, timing).record
    time.now += 100
    give_grace(server_home)
    assert (games.open(KEY).record.clock, games.open(KEY).record.chat) == (before.clock, [])


def test_a_rival_is_told_when_the_computer_takes_over(server_home, games):
    match = opened(server_home)
    for wanted in (True, False):
        acts.hand_over(match, 1, wanted)
        assert bool(games.open(KEY).record.handed[1]) == wanted
    said = [remark.text for remark in games.open(KEY).record.chat]
    assert said == ["bob lets the computer play on for them.", "bob takes the battle back."]


def test_undo_chat_and_offers_earn_no_time(server_home, time):
    match = opened(server_home, LIVE, "hex")
    play_until(match, lambda: status(match).turn and match.can_undo(match.player))
    acts.come(match, 0, together=True)
    side, due = match.player, match.record.summary.due
    time.now += SETTLING
    acts.offer_draw(match, side)
    for _ in range(3):
        time.now += 10
        match.undo(match.number, side)
        match.say("ann", "hm")
        move(match)
    assert match.record.summary.due == due
    while match.player == side:
        move(match)
    assert not match.can_undo(side)


def test_a_move_that_passes_the_game_cannot_be_undone_on_a_clock(server_home, games):
    for timing, key in ((LIVE, "a"), (UNTIMED, "b")):
        lay(server_home, timing, key=key)
        match = games.open(key)
        side = match.player
        play_until(match, lambda: match.player != side)  # noqa: B023
        assert match.can_undo(side) == (timing != LIVE)


def test_days_run_from_when_the_game_passes(server_home, games, time):
    lay(server_home, SLOW)
    call_time(server_home)  # nobody has opened it
    due = time.now + 3 * DAY
    assert games.read(KEY).due == due
    match = games.open(KEY)
    side = match.player
    time.now += DAY
    move(match)
    assert (match.player, games.read(KEY).due) == (side, due)
    play_until(match, lambda: match.player != side)
    assert games.read(KEY).due == due + DAY


def test_time_while_the_server_is_down_is_not_charged(server_home, monkeypatch):
    wall = [2e9]
    monkeypatch.setattr("time.time", lambda: wall[0])
    server_home.uptime.beat(starting=True)
    acts.come(match := opened(server_home, LIVE), 0, together=True)
    wall[0] += 5 * DAY
    call_time(server_home)
    server_home.uptime.beat(starting=True)
    call_time(server_home)
    assert not server_home.games.read(KEY).over
    assert left(match) == [300, 300]


@pytest.mark.parametrize("late", [move, lambda match: match.resign(1), lambda match: acts.accept_draw(match, 0)])
def test_what_comes_too_late_is_refused_and_the_game_is_lost_once(server_home, games, time, late):
    match, other = running(server_home, time), games.open(KEY)
    acts.offer_draw(match, 1)
    length = len(match.record.history)
    time.now += 300
    with pytest.raises(IllegalAnswer, match=r"too late|is over"):
        late(match)
    with pytest.raises(StaleAnswer):
        move(other)
    call_time(server_home)
    ended = games.open(KEY)
    assert [entry.answer for entry in ended.record.history[length:]] == ["time"]
    assert (ended.play.result.winner, ended.play.result.reason, left(ended)) == (1, "ann ran out of time", [0, 300])
    assert (games.read(KEY).due, games.read(KEY).draw_offer) == (None, None)


def test_calling_time_opens_only_what_is_due_and_passes_over_damage(server_home, games, time, monkeypatch):
    for key in ("a", "b"):
        lay(server_home, SLOW, key=key)
    lay(server_home, key="untimed")
    call_time(server_home)
    with monkeypatch.context() as patch:
        patch.setattr(Match, "open", None)
        call_time(server_home)
    for path in games.folder.rglob("*a.json*"):
        path.write_text(path.read_text().replace('"history"', '"mystery"'))
    time.now += 3 * DAY
    call_time(server_home)
    assert [game.id for game in games.list() if game.over] == ["b"]


@pytest.mark.parametrize(("ending", "played"), [("time", 0), ("time", 30), ("draw", 30)])
def test_replays_reviews_and_the_audit_cope_with_these_endings(server_home, games, time, ending, played):
    match = opened(server_home, LIVE)
    for _ in range(played):
        move(match)
    if ending == "draw":
        acts.offer_draw(match, 0)
        acts.accept_draw(match, 1)
    time.now += DAY
    replay = Replay(games.open(KEY))
    review = Review(replay)
    while not review.ready:
        review.take(review.further(50))
    assert replay.whole and replay.history[-1].answer == ending and verdict(review)
    assert review.swings[-1].chance in ((0.5,) if ending == "draw" else (0, 1))
    checked = subprocess.run([sys.executable, "-c", audit_text(replay)], capture_output=True, text=True, check=True)
    assert checked.stdout == f"{match.record.rolls} rolls follow from the seed.\n"


def test_a_draw_is_offered_once_a_turn_and_needs_both(server_home, games):
    match = to_the_turn_of(0, opened(server_home))
    acts.offer_draw(match, 0)
    assert (games.read(KEY).draw_offer, games.read(KEY).progress) == (0, "draw offered")
    with pytest.raises(IllegalAnswer, match="no longer stands"):
        acts.accept_draw(match, 0)
    other = games.open(KEY)
    acts.refuse_draw(match, 0, offered_by=0)
    with pytest.raises(IllegalAnswer, match="no longer stands"):
        acts.accept_draw(other, 1)
    with pytest.raises(IllegalAnswer, match="already offered a draw in this turn"):
        acts.offer_draw(match, 0)
    turn = status(match).turn
    play_until(match, lambda: status(match).turn > turn)
    acts.offer_draw(match, 0)
    acts.offer_draw(other, 1)  # they cross
    server_home.settle()
    assert server_home.results.all()[KEY].winner is None


def test_an_offer_outlasts_a_reaction_and_lapses_when_the_other_plays_on(server_home, games):
    match = opened(server_home, UNTIMED, "hex")
    play_until(match, lambda: status(match).active == 1 - match.player)
    side = status(match).active
    acts.offer_draw(match, side)
    assert to_the_turn_of(1 - side, match).record.draw_offer == side
    move(match)
    assert match.record.draw_offer is None and "declines" in match.record.chat[-1].text


def test_there_is_no_draw_offer_in_a_league(ann, bob):
    league = take(bob, ann.challenge("woth", {}, "bob", next(iter(ann.leagues("woth")))))
    league.fight()
    with pytest.raises(IllegalAnswer, match="single battle"):
        acts.offer_draw(league.match(), 0)


def test_spectators_neither_push_out_chat_nor_keep_a_game_alive(server_home, games, time):
    match = opened(server_home, SLOW)
    move(match)
    match.say("ann", "good luck")
    before = games.read(KEY)
    time.now += DAY
    for count in range(CHAT_KEPT + 1):
        match.say("cat", f"\x1b{count}")
    record = games.open(KEY).record
    assert [remark.text for remark in record.chat] == ["good luck"]
    assert (len(record.gallery), record.gallery[-1].text, games.read(KEY)) == (CHAT_KEPT, str(CHAT_KEPT), before)


def test_a_save_that_is_damaged_in_play_stays_one_game(server_home, games):
    match = opened(server_home)
    games.path(KEY).write_text("{")
    move(match)
    assert (games.keys(), games.open(KEY).number) == ({KEY}, match.number)
    assert [path.read_text() for path in games.folder.glob("*.damaged")] == ["{"]
