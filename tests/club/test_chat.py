"""The lobby's chat and the organiser's notice."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from woth_tui.club.chat import BURST, BURST_SECONDS, KEPT, Chat
from woth_tui.club.notice import NoticeBoard
from woth_tui.errors import TooNew, UserError
from woth_tui.lobby.server_home import ServerHome


@pytest.fixture
def chat(home):
    return Chat(ServerHome(home))


def test_the_latest_lines_outlive_a_restart(chat, home):
    for number in range(KEPT + 3):
        chat.say(f"p{number}", f"line {number}")
    lines = Chat(ServerHome(home)).lines()
    assert [said.text for said in lines] == [f"line {number}" for number in range(3, KEPT + 3)]
    assert lines[-1].number == KEPT + 3


def test_nothing_is_lost_when_many_talk_at_once(chat):
    names = [f"p{number}" for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: chat.say(name, "hello"), names))
    assert sorted(said.by for said in chat.lines()) == sorted(names)


def test_text_stays_one_line_of_text(chat):
    chat.say("ann", "\x1b[2J[b]hi\u202e\nbob: bye\x07")
    assert chat.lines()[0].text == "[2J[b]hi bob: bye"
    for text, said in ((" \x1b ", "nothing to say"), ("x" * 201, "201 characters, and the limit is 200")):
        with pytest.raises(UserError, match=said):
            chat.say("ann", text)


@pytest.mark.parametrize("later", [BURST_SECONDS, -3600], ids=["in time", "with the clock set back"])
def test_one_who_talks_too_fast_must_wait(chat, home, monkeypatch, later):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000)
    for _ in range(BURST):
        chat.say("ann", "again")
    with pytest.raises(UserError, match=f"Wait {BURST_SECONDS} seconds"):
        Chat(ServerHome(home)).say("ann", "from another connection")
    chat.say("bob", "hush")
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000 + later)
    chat.say("ann", "sorry")
    assert len(chat.lines()) == BURST + 2


def test_a_damaged_chat_begins_again_and_a_newer_one_is_left_alone(chat):
    chat.say("ann", "one")
    chat.path.write_text("{")
    chat.say("ann", "two")
    assert [said.text for said in chat.lines()] == ["two"]
    chat.path.write_text('{"format": "woth-chat", "version": 2}')
    with pytest.raises(TooNew):
        chat.say("ann", "three")


def test_only_an_organiser_sets_or_clears_the_notice(home):
    server_home = ServerHome(home)
    server_home.organisers.appoint("zoe")
    board = NoticeBoard(server_home)
    board.post("zoe", "Thursday\n\x1bat eight")
    for name, text, said in (
        ("ann", "mine", "Only an organiser"),
        ("ann", "", "Only an organiser"),
        ("zoe", "x" * 141, "the limit is 140"),
    ):
        with pytest.raises(UserError, match=said):
            board.post(name, text)
    assert (board.read().by, board.read().text) == ("zoe", "Thursday at eight")
    board.post("zoe", " ")
    assert board.read() is None
