"""What a player hears of, and what is read to find it out."""

import os

import pytest

from tests.lobby.people import begin, id_of, join, take
from tests.lobby.test_lobby import move
from woth_tui.club.chat import Chat
from woth_tui.club.hall import Hall, arrives_in_lobby
from woth_tui.club.news import News
from woth_tui.club.notice import NoticeBoard
from woth_tui.club.seasons import advance, due_fixtures
from woth_tui.club.seasons.organising import start
from woth_tui.club.seasons.season import Terms
from woth_tui.lobby.clocks import call_time
from woth_tui.lobby.limits import DAY
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.server_home import ServerHome
from woth_tui.lobby.uptime import Uptime
from woth_tui.match.table.acts import offer_draw
from woth_tui.match.table.timing import Timing
from woth_tui.storage import files
from woth_tui.storage.reading import Reading


@pytest.fixture
def people(home):
    server_home = ServerHome(home)
    return [join(server_home, name) for name in ("ann", "bob", "cat", "dan")]


def told(news):
    texts = [item.text for item in news.fresh()]
    assert not news.fresh()
    return texts


def waiting_for(side, match):
    while match.player != side:
        move(match)
    return match


def days_pass(monkeypatch, days):
    now = Uptime.now
    monkeypatch.setattr(Uptime, "now", lambda self: now(self) + days * DAY)


def start_cup(people, timing=None):
    server_home = people[0].server_home
    server_home.organisers.appoint("dan")
    start(server_home, "dan", Terms("Cup", "woth", timing=timing or Timing()), [one.name for one in people], seed=1)
    (due,) = due_fixtures(server_home, "ann")
    return due, next(one for one in people if one.name == due.rival("ann"))


def test_a_game_is_told_of_once_at_each_step(people):
    ann, bob, cat, _ = people
    cat.challenge("hex", {}, "bob")
    hers, his = News(Hall(ann)), News(Hall(bob))
    key = ann.challenge("woth", {}, "bob")
    assert (told(hers), told(his)) == ([], ["ann challenges you to W.O.T.H."])
    match = waiting_for(1, take(bob, key))
    assert (told(hers), told(his)) == (["bob has accepted. W.O.T.H has begun."], ["Your move in W.O.T.H against ann."])
    assert his.waiting() == "1 move, 1 challenge"
    offer_draw(match, 0)
    assert (told(hers), told(his)) == ([], ["ann offers a draw in W.O.T.H."])
    match.resign(0)
    assert told(his) == ["You won W.O.T.H against ann: ann resigned."]


def test_a_time_out_and_a_refusal_are_told(people, monkeypatch):
    ann, bob, cat, _ = people
    waiting_for(0, take(bob, ann.challenge("woth", {}, "bob", timing=Timing(days=1))))
    key = ann.challenge("woth", {}, "cat")
    news = News(Hall(ann))
    cat.withdraw(key)
    days_pass(monkeypatch, 2)
    call_time(ann.server_home)
    assert told(news) == ["You lost W.O.T.H against bob: ann ran out of time.", "The challenge to cat is off."]


def test_the_game_on_the_screen_is_neither_followed_nor_told_of(people):
    ann, bob, cat, dan = people
    match, _ = waiting_for(1, begin(ann, bob)), begin(cat, dan)
    news = News(Hall(ann))
    assert news.files()[1:] == [match.file.path]
    ann.visiting = id_of(match)
    waiting_for(0, match)
    assert not told(news) and not news.files()[1:]
    match.resign(0)
    ann.visiting = ""
    assert not told(news)


def test_the_games_are_not_listed_for_chat_a_challenge_or_a_move(people, monkeypatch):
    ann, bob, *_ = people
    own = ServerHome(ann.server_home.host)
    news = News(Hall(Lobby(own, "ann")))
    monkeypatch.setattr(own.games, "keys", lambda: pytest.fail("the games were listed"))
    Chat(bob.server_home).say("bob", "hello")
    key = bob.challenge("woth", {}, "ann")
    assert news.chatter() and told(news)
    waiting_for(1, take(ann, key))
    assert told(news) == ["Your move in W.O.T.H against bob."]


def test_a_fixture_is_told_of_when_it_opens_is_offered_and_is_forfeit(people, monkeypatch):
    news = News(Hall(people[0]))
    due, rival = start_cup(people)
    assert told(news) == [f"You have a fixture against {rival.name}: Cup, round 1."]
    rival.offer(due.challenge(rival.name), due.key)
    assert told(news) == [f"{rival.name} is ready to play you: Cup, round 1."]
    assert news.waiting() == "1 fixture"
    days_pass(monkeypatch, 8)
    advance(rival.server_home)
    opened, lost = told(news)
    assert "Cup, round 2" in opened and lost == f"Cup, round 1: you lost to {rival.name} without a game."


def test_a_crowd_makes_one_sentence_which_favours_my_name(people):
    ann, bob, *_ = people
    chat = Chat(ann.server_home)
    chat.say("bob", "before ann came")
    news = News(Hall(ann))
    chat.say("ann", "my own")
    assert not news.chatter()
    bob.challenge("hex", {})
    assert (news.chatter(), told(news)) == ("[lobby] bob offers Hex battles to anyone.", [])
    chat.say("bob", "Ann, a game?")
    for number in range(20):
        chat.say(f"p{number}", "planning")
    assert (news.chatter(), news.chatter()) == ("[lobby +20] bob: Ann, a game?", "")


def test_a_changed_notice_is_told(people):
    server_home = people[0].server_home
    server_home.organisers.appoint("dan")
    news, board = News(Hall(people[0])), NoticeBoard(server_home)
    board.post("dan", "Thursday")
    assert told(news) == ["Notice from dan: Thursday"]
    board.post("dan", "")
    assert not told(news)


def test_a_reading_is_made_again_only_after_a_change(tmp_path):
    reads = []
    reading = Reading(lambda: reads.append(1) or len(reads), tmp_path)
    os.utime(tmp_path, (0, 0))
    assert (reading(), reading()) == (1, 1)
    files.write_atomic(tmp_path / "new", b"")
    assert reading() == 2


def test_who_arrives_in_the_lobby(people):
    ann, bob, cat, _ = people
    bob.challenge("woth", {}, "cat")
    assert (arrives_in_lobby(ann), arrives_in_lobby(cat)) == (False, True)
    ann.server_home.organisers.appoint("dan")
    assert arrives_in_lobby(ann)
    start_cup(people)
    ann.server_home.organisers.appoint("dan", False)
    assert arrives_in_lobby(ann)
